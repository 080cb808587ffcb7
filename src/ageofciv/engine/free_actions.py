"""A free action takes no worker, and can be used between the Dawn and the end of the turn."""

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit
from ageofciv.engine.conditions import check_payment
from ageofciv.engine.dead_ends import check_choice_left, is_dead_end
from ageofciv.engine.exchanges import named_by
from ageofciv.engine.gains import pay_and_gain
from ageofciv.engine.holdings import first_holder, holders_of
from ageofciv.engine.moves import MoveList, borrow_moves
from ageofciv.engine.state import State
from ageofciv.engine.targets import passes_rules_1


def check_free_action(s: State, moves: MoveList, index: int) -> int:
    if s.extras >= c.MAX_EXTRAS - c.LAST_EXTRAS:
        return c.TOO_MANY_EXTRAS
    refusal = check_payment(s, s.seat, index)
    return refusal or (c.LEGAL if passes_rules_1(s, moves, index) else c.NOTHING_TO_TAKE)


def check_use(s: State, move: int) -> int:
    index = named_by(s, move)
    if index == c.NO_SLOT:
        return c.NO_SUCH_FREE_ACTION
    moves = borrow_moves()
    refusal = check_free_action(s, moves, index)
    moves.is_lent = False
    return refusal or check_choice_left(s, index)


def offer_free_actions(s: State, moves: MoveList) -> None:
    holders = holders_of(s, s.seat, lowest_bit(c.ON_USE))
    while holders:
        ability_list = s.arrays.ability_lists[first_holder(s, s.seat, holders)]
        holders &= holders - 1
        for index in range(ability_list.first_trigger, ability_list.triggers_end):
            if s.arrays.abilities[index].timing != c.ON_USE:
                continue
            if check_free_action(s, moves, index) == c.LEGAL and not is_dead_end(s, moves, index):
                moves.add(s.arrays.abilities[index].move)


def use(s: State, move: int) -> None:
    s.extras += 1
    pay_and_gain(s, s.seat, c.USED, named_by(s, move))
