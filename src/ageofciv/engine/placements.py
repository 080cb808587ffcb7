"""These functions say which placements are legal (rules T6 to T9 and R16)."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import (
    check_available,
    check_cost,
    check_slot,
    check_target,
    cost_of,
    offer_targets,
    slot_of,
    slot_price,
)
from ageofciv.engine.dead_ends import check_choice_left, is_dead_end, is_in_doubt
from ageofciv.engine.holdings import hand
from ageofciv.engine.moves import MoveList, card_of, target_of
from ageofciv.engine.state import State


def check_placement(s: State, move: int) -> int:
    slot = slot_of(s, move)
    return (
        check_available(s, card_of(move), slot)
        or check_slot(s, slot, hand(s, s.seat))
        or check_target(s, slot, target_of(move))
        or check_cost(s, cost_of(s, slot, target_of(move)))
        or check_choice_left(s, slot)
    )


def offer_placements(s: State, moves: MoveList) -> None:
    """Offer each available slot, with each of its targets, that passes the checks above."""
    in_hand = hand(s, s.seat)
    for nth in range(s.available_count if in_hand else 0):
        slot = s.available[nth]
        takes, move = s.arrays.abilities[slot].takes, s.arrays.abilities[slot].move
        price = slot_price(s, slot)
        refusal = check_slot(s, slot, in_hand)
        if takes:
            if refusal == c.LEGAL:
                offer_targets(s, moves, slot, takes, move, price)
            continue
        is_legal = refusal | check_cost(s, price) == c.LEGAL
        if is_in_doubt(s, slot) and is_legal:
            is_legal = not is_dead_end(s, moves, slot)
        moves.add_if(move, is_legal)
