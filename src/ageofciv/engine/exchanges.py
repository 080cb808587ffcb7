"""In step 4 of a turn, the player may make each of their exchanges once."""

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit
from ageofciv.engine.conditions import check_payment
from ageofciv.engine.dead_ends import check_choice_left
from ageofciv.engine.gains import pay_and_gain
from ageofciv.engine.holdings import first_holder, holders_of, is_spent, spend
from ageofciv.engine.moves import MoveList, kind_of
from ageofciv.engine.state import State


def named_by(s: State, move: int) -> int:
    """Return the held exchange or free action that a move names, or NO_SLOT."""
    timing = c.ON_USE if kind_of(move) == c.USE else c.ON_CHOICE
    holders = holders_of(s, s.seat, lowest_bit(timing))
    while holders:
        ability_list = s.arrays.ability_lists[first_holder(s, s.seat, holders)]
        for index in range(ability_list.first_trigger, ability_list.triggers_end):
            if s.arrays.abilities[index].move == move:
                return index
        holders &= holders - 1
    return c.NO_SLOT


def check_exchange(s: State, index: int) -> int:
    if index == c.NO_SLOT or s.arrays.abilities[index].timing != c.ON_CHOICE:
        return c.NO_SUCH_EXCHANGE
    exchange = s.arrays.abilities[index]
    if is_spent(s, s.seat, index) and not exchange.once:
        return c.ALREADY_EXCHANGED
    return check_payment(s, s.seat, index) or check_choice_left(s, index)


def next_exchange(s: State, last: int) -> int:
    """Return the next legal exchange after `last`. NO_SLOT both starts and ends the walk."""
    holders, has_passed_last = holders_of(s, s.seat, lowest_bit(c.ON_CHOICE)), last == c.NO_SLOT
    while holders:
        number = first_holder(s, s.seat, holders)
        exchanges = s.arrays.abilities_with(number, lowest_bit(c.ON_CHOICE))
        while exchanges:
            index = s.arrays.ability_lists[number].first_trigger + lowest_bit(exchanges)
            exchanges &= exchanges - 1
            if has_passed_last and check_exchange(s, index) == c.LEGAL:
                return index
            has_passed_last = has_passed_last or index == last
        holders &= holders - 1
    return c.NO_SLOT


def offer_exchanges(s: State, moves: MoveList) -> None:
    index = next_exchange(s, c.NO_SLOT)
    while index != c.NO_SLOT:
        moves.add(s.arrays.abilities[index].move)
        index = next_exchange(s, index)
    moves.add(c.CHOOSE)


def make_exchange(s: State, index: int) -> None:
    spend(s, s.seat, index)
    pay_and_gain(s, s.seat, c.EXCHANGED, index)
