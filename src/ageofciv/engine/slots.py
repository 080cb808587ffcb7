"""Which slots a player may use this turn: rules T6, T7 and R13."""

from ageofciv.engine import constants as c
from ageofciv.engine.holdings import held_list
from ageofciv.engine.state import State


def first_open_action(s: State) -> int:
    """T7: the three action cards under the tile are open, and abilities may open more."""
    return 0 if s.opens[s.seat] & c.PAST_CARDS else s.round - 1


def open_actions_end(s: State) -> int:
    if s.opens[s.seat] & c.LATER_CARDS:
        return c.ACTION_CARDS
    beyond = 1 if s.opens[s.seat] & c.NEXT_CARD else 0
    return min(s.round - 1 + c.TILE_WIDTH + beyond, c.ACTION_CARDS)


def is_occupied(s: State, slot: int) -> bool:
    found = False
    for nth in range(s.used_count):
        found |= s.used[nth] == slot
    return found


def is_available(s: State, slot: int) -> bool:
    found = False
    for nth in range(s.available_count):
        found |= s.available[nth] == slot
    return found


def add_available_slots(s: State, index: int) -> None:
    ability_list = s.arrays.ability_lists[index]
    # Writing as many as there could be is one instruction in C, and counting them is another.
    for nth in range(c.MAX_LIST):
        s.available[s.available_count + nth] = ability_list.first_slot + nth
    s.available_count += ability_list.slots_end - ability_list.first_slot


def find_available_slots(s: State) -> None:
    """T7: those of the permanent actions, of the open action cards, and of all that is held."""
    s.available_count = 0
    for nth in range(c.TILE_WIDTH):
        add_available_slots(s, s.arrays.cards[s.arrays.first_permanent + nth].ability_list)
    for place in range(first_open_action(s), open_actions_end(s)):
        add_available_slots(s, s.arrays.cards[s.actions[place]].ability_list)
    for nth in range(s.held_count[s.seat]):
        add_available_slots(s, held_list(s, s.seat, nth))
    for nth in range(s.used_count):
        drop_available_slot(s, s.used[nth])


def occupy(s: State, slot: int) -> None:
    s.used[s.used_count] = slot
    s.used_count += 1
    drop_available_slot(s, slot)


def drop_available_slot(s: State, slot: int) -> None:
    kept = 0
    for nth in range(s.available_count):
        other = s.available[nth]
        s.available[kept] = other
        kept += other != slot
    s.available_count = kept
