"""In step 4 of a turn, the player may make each of their exchanges once."""

from ageofciv.engine import constants as c
from ageofciv.engine.conditions import check_payment
from ageofciv.engine.dead_ends import check_choice_left
from ageofciv.engine.gains import pay_and_gain
from ageofciv.engine.holdings import held_list, is_spent, spend
from ageofciv.engine.moves import MoveList
from ageofciv.engine.state import State


def named_by(s: State, move: int) -> int:
    """Return the held exchange or free action that a move names, or NO_SLOT."""
    for nth in range(s.held_count[s.seat]):
        ability_list = s.arrays.ability_lists[held_list(s, s.seat, nth)]
        for index in range(ability_list.first_trigger, ability_list.triggers_end):
            if s.arrays.abilities[index].move == move:
                return index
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
    if s.timings[s.seat] & c.ON_CHOICE:
        has_passed_last = last == c.NO_SLOT
        for nth in range(s.held_count[s.seat]):
            ability_list = s.arrays.ability_lists[held_list(s, s.seat, nth)]
            if not ability_list.timings & c.ON_CHOICE:
                continue
            for index in range(ability_list.first_trigger, ability_list.triggers_end):
                if has_passed_last and check_exchange(s, index) == c.LEGAL:
                    return index
                has_passed_last = has_passed_last or index == last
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
