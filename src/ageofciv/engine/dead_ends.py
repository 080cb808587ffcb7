"""A dead end is a move that gives nothing but decisions, with nothing to choose in them (R16).

Such a move is tried on a copy, so all that it pays, uses up and triggers is taken into account.
"""

from typing import Final

from ageofciv.engine import constants as c
from ageofciv.engine.actions import place_workers, slot_of
from ageofciv.engine.decisions import decide, drop_decision
from ageofciv.engine.gains import pay_and_gain
from ageofciv.engine.moves import MoveList, borrow_moves, kind_of, nth_of
from ageofciv.engine.state import State
from ageofciv.engine.targets import can_be_had, offer_effect

MAX_TRIES: Final = 64  # A move that needs more is allowed, so that no pack makes this slow.


def needs_choice(s: State, index: int) -> bool:
    """Return whether the ability gives nothing but decisions, in a game that is played by R16."""
    return s.arrays.gives_only_choices[index] and s.rules >= c.DEAD_END_RULES


def is_in_doubt(s: State, index: int) -> bool:
    """Return whether it takes a trial to tell if an ability is a dead end."""
    is_sure = s.arrays.has_sure_option[index]
    return needs_choice(s, index) and not (is_sure and has_room_to_decide(s))


def has_room_to_decide(s: State) -> bool:
    """Return whether the turn's limit allows a free action or a decision, and then another decision."""
    return s.extras + 1 < c.MAX_EXTRAS


def ability_behind(s: State, answer: int) -> int:
    """Return the option or the borrowed slot that an answer uses, or NO_SLOT."""
    effect = s.arrays.effects[s.pending_effect[s.seat * c.MAX_PENDING]]
    if effect.operation == c.OFFER_OPTIONS:
        return effect.amount + nth_of(answer)
    return slot_of(s, answer) if effect.operation == c.BORROW else c.NO_SLOT


def leaves_choice(trial: State, moves: MoveList, index: int, borrowed: int) -> bool:
    """Return whether a decision that the ability has just left on this copy has a choice that leads on.

    `borrowed` has a bit for each kind of borrowing so far. A second of a kind reaches no new slot.
    """
    first, before, found = trial.seat * c.MAX_PENDING, moves.count, False
    if trial.extras >= c.MAX_EXTRAS:
        return False
    while not found and trial.pending_count[trial.seat] and trial.pending_ability[first] == index:
        effect = trial.arrays.effects[trial.pending_effect[first]]
        kind = (1 << effect.detail) if effect.operation == c.BORROW else 0
        if not kind & borrowed:
            offer_effect(trial, moves, index, trial.pending_effect[first], 0)
        for nth in range(before, moves.count):
            found = found or leads_on(trial, moves, moves.moves[nth], borrowed | kind)
        moves.count = before
        drop_decision(trial, trial.seat, 0)
    return found


def leads_on(s: State, moves: MoveList, answer: int, borrowed: int) -> bool:
    """Return whether an answer to the first decision gives something, at once or after further choices."""
    index = ability_behind(s, answer)
    if index == c.NO_SLOT or not is_in_doubt(s, index) or not moves.tries_left:
        return True
    moves.tries_left -= 1
    return try_answer(s, moves, answer, index, borrowed)


def try_answer(s: State, moves: MoveList, answer: int, index: int, borrowed: int) -> bool:
    trial = s.copy()
    trial.pending_count[s.seat] = 1
    decide(trial, answer)
    return leaves_choice(trial, moves, index, borrowed)


def is_dead_end(s: State, moves: MoveList, index: int) -> bool:
    """Return whether a slot, an exchange or a free action is a dead end. `moves` is left as it was."""
    # A slot's target is part of its move.
    if not is_in_doubt(s, index) or s.arrays.abilities[index].takes:
        return False
    if moves.trial is None:
        return not try_on_copy(s, moves, index)
    moves.trial.copy_from(s)
    return not try_ability(moves.trial, moves, index)


def try_on_copy(s: State, moves: MoveList, index: int) -> bool:
    return try_ability(s.copy(), moves, index)


def try_ability(trial: State, moves: MoveList, index: int) -> bool:
    ability = trial.arrays.abilities[index]
    trial.pending_count[trial.seat] = 0
    if kind_of(ability.move) == c.PLACE:
        place_workers(trial, ability.move)
    else:
        trial.extras += ability.timing == c.ON_USE
        pay_and_gain(trial, trial.seat, c.PAID, index)
    moves.tries_left = MAX_TRIES
    return leaves_choice(trial, moves, index, 0)


def check_choice_left(s: State, index: int) -> int:
    """Refuse a slot, an exchange or a free action that is a dead end, and say what is to blame."""
    if not is_in_doubt(s, index) or s.arrays.abilities[index].takes:
        return c.LEGAL
    return check_trial(s, index)


def check_trial(s: State, index: int) -> int:
    ability, moves = s.arrays.abilities[index], borrow_moves()
    price = ability.price | ability.price_in_points | ability.price_in_tokens | ability.workers
    if try_on_copy(s, moves, index):
        refusal = c.LEGAL
    elif s.extras >= c.MAX_EXTRAS:
        refusal = c.TOO_MANY_EXTRAS
    elif price and can_be_had(s, moves, index, 0):
        refusal = c.NOTHING_LEFT
    else:
        refusal = c.NOTHING_TO_TAKE
    moves.is_lent = False
    return refusal


def drop_dead_ends(s: State, moves: MoveList) -> None:
    """Remove the dead ends from a list of answers to the first decision."""
    kept = 0
    for nth in range(moves.count):
        move = moves.moves[nth]
        moves.moves[kept], moves.tries_left = move, MAX_TRIES
        kept += leads_on(s, moves, move, 0)
    moves.count = kept
