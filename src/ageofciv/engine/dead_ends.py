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
    ability = s.arrays.abilities[index]
    if not ability.effects | ability.takes or s.rules < c.DEAD_END_RULES:
        return False
    amounts = ability.gain_coins | ability.gain_points | ability.gain_workers
    if amounts | ability.tribute | ability.plunder:
        return False
    for row in range(ability.first_effect, ability.first_effect + ability.effects):
        if s.arrays.effects[row].operation < c.FIRST_DECISION:
            return False
    return True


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
    if index == c.NO_SLOT or not needs_choice(s, index) or not moves.tries_left:
        return True
    moves.tries_left -= 1
    trial = s.copy()
    trial.pending_count[s.seat] = 1
    decide(trial, answer)
    return leaves_choice(trial, moves, index, borrowed)


def is_dead_end(s: State, moves: MoveList, index: int) -> bool:
    """Return whether a slot, an exchange or a free action is a dead end. `moves` is left as it was."""
    ability = s.arrays.abilities[index]
    if ability.takes or not needs_choice(s, index):  # a slot's target is part of its move
        return False
    trial = s.copy()
    trial.pending_count[s.seat] = 0
    if kind_of(ability.move) == c.PLACE:
        place_workers(trial, ability.move)
    else:
        trial.extras += ability.timing == c.ON_USE
        pay_and_gain(trial, s.seat, c.PAID, index)
    moves.tries_left = MAX_TRIES
    return not leaves_choice(trial, moves, index, 0)


def check_choice_left(s: State, index: int) -> int:
    """Refuse a slot, an exchange or a free action that is a dead end, and say what is to blame."""
    if not needs_choice(s, index):
        return c.LEGAL
    ability, moves = s.arrays.abilities[index], borrow_moves()
    price = ability.price | ability.price_in_points | ability.price_in_tokens | ability.workers
    if not is_dead_end(s, moves, index):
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
    """Remove the dead ends from a list of placements, or of answers to the first decision."""
    kept = 0
    for nth in range(moves.count):
        move = moves.moves[nth]
        moves.moves[kept], moves.tries_left = move, MAX_TRIES
        if kind_of(move) == c.PLACE:
            kept += not is_dead_end(s, moves, slot_of(s, move))
        else:
            kept += leads_on(s, moves, move, 0)
    moves.count = kept
