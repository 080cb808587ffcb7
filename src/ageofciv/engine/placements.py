"""These functions say which placements are legal (rules T6 to T9 and R16)."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import (
    check_available,
    check_cost,
    check_slot,
    check_target,
    check_workers,
    cost_of,
    offer_techs,
    offer_wonders,
    slot_of,
    slot_price,
)
from ageofciv.engine.counts import has_static
from ageofciv.engine.dead_ends import check_choice_left, has_room_to_decide, is_dead_end
from ageofciv.engine.holdings import hand
from ageofciv.engine.moves import MoveList, card_of, target_of
from ageofciv.engine.state import State


def check_placement(s: State, move: int) -> int:
    slot = slot_of(s, move)
    return (
        check_available(s, card_of(move), slot)
        or check_slot(s, slot, hand(s, s.seat))
        or check_target(s, slot, target_of(move))
        or check_cost(cost_of(s, slot, target_of(move)), s.coins[s.seat])
        or check_choice_left(s, slot)
    )


def offer_placements(s: State, moves: MoveList) -> None:
    """Offer each available slot, with each of its targets, that passes the checks above."""
    in_hand, coins = hand(s, s.seat), s.coins[s.seat]
    is_as_printed = has_room_to_decide(s) and not changes_slots(s)
    for nth in range(s.available_count if in_hand else 0):
        slot = s.available[nth]
        if is_as_printed & s.arrays.is_plain[slot]:  # of the checks, only these two can fail
            ability = s.arrays.abilities[slot]
            has_workers = check_workers(ability.workers, in_hand) == c.LEGAL
            moves.add_if(ability.move, has_workers & (check_cost(ability.price, coins) == c.LEGAL))
        elif check_slot(s, slot, in_hand) == c.LEGAL:
            offer_placements_on(s, moves, slot)


def changes_slots(s: State) -> bool:
    return has_static(s, s.seat, c.SLOT_WORKERS) | has_static(s, s.seat, c.SLOT_COINS)


def offer_placements_on(s: State, moves: MoveList, slot: int) -> None:
    ability, price = s.arrays.abilities[slot], slot_price(s, slot)
    if ability.takes == c.TECH:
        offer_techs(s, moves, slot, ability.move, price)
    elif ability.takes == c.WONDER:
        offer_wonders(s, moves, slot, ability.move, price)
    elif check_cost(price, s.coins[s.seat]) == c.LEGAL and not is_dead_end(s, moves, slot):
        moves.add(ability.move)
