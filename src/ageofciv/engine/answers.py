"""These functions say which answers to the first waiting decision are legal."""

from ageofciv.engine import constants as c
from ageofciv.engine.dead_ends import drop_dead_ends
from ageofciv.engine.decisions import drop_decision, is_open_offer
from ageofciv.engine.locks import acquire_lock, new_lock, release_lock
from ageofciv.engine.moves import MoveList, borrow_moves
from ageofciv.engine.state import State
from ageofciv.engine.targets import offer_effect

# `borrow_moves` takes the GIL, for which a batch's step could wait long on a busy program.
_spare_moves = MoveList()
_spare_lock = new_lock()


def offer_answers(s: State, moves: MoveList) -> None:
    """Offer every answer but skipping. Dead ends are still among them."""
    index, row = s.pending_ability[s.seat * c.MAX_PENDING], s.pending_effect[s.seat * c.MAX_PENDING]
    if is_open_offer(s, s.seat, index):
        offer_effect(s, moves, index, row, 0)


def offer_decision(s: State, moves: MoveList) -> None:
    """Offer the legal answers. A player can skip what says "may", and what could cost them."""
    index, row = s.pending_ability[s.seat * c.MAX_PENDING], s.pending_effect[s.seat * c.MAX_PENDING]
    operation, is_optional = s.arrays.effects[row].operation, s.arrays.abilities[index].is_optional
    offer_answers(s, moves)
    drop_dead_ends(s, moves)
    if moves.count and (is_optional or operation in (c.RESEARCH, c.BUILD, c.BORROW, c.TAKE_CIV)):
        moves.add(c.SKIP)


def check_decision(s: State, move: int) -> int:
    moves, refusal = borrow_moves(), c.LEGAL
    offer_decision(s, moves)
    if not moves.has(move):
        moves.count = 0
        offer_answers(s, moves)
        refusal = c.LEADS_NOWHERE if moves.has(move) else c.DECISION_COMES_FIRST
    moves.is_lent = False
    return refusal


def has_decision(s: State) -> bool:
    """Return whether a decision waits, after those with nothing to offer have lapsed."""
    if not s.pending_count[s.seat]:
        return False
    index = s.pending_ability[s.seat * c.MAX_PENDING]
    if (
        s.arrays.has_sure_option[index]
        and s.extras < c.MAX_EXTRAS
        and is_open_offer(s, s.seat, index)
    ):
        return True
    if acquire_lock(_spare_lock, False):
        drop_lapsed_decisions(s, _spare_moves)
        release_lock(_spare_lock)
    else:
        drop_lapsed_with_gil(s)
    return s.pending_count[s.seat] > 0


def drop_lapsed_with_gil(s: State) -> None:
    moves = borrow_moves()
    drop_lapsed_decisions(s, moves)
    moves.is_lent = False


def drop_lapsed_decisions(s: State, moves: MoveList) -> None:
    moves.count = 0
    while s.pending_count[s.seat] and not moves.count:
        if s.extras < c.MAX_EXTRAS:
            offer_decision(s, moves)
        if not moves.count:
            s.note(c.LAPSED, s.seat, s.pending_ability[s.seat * c.MAX_PENDING])
            drop_decision(s, s.seat, 0)
