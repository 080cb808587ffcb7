"""Which slots a player may use this turn: rules T6, T7 and R13."""

from ageofciv.engine.constants import (
    ACTION_CARDS,
    LATER_CARDS,
    MAX_LIST,
    NEXT_CARD,
    PAST_CARDS,
    TILE_WIDTH,
)
from ageofciv.engine.holdings import held_panel
from ageofciv.engine.state import State


def first_open_action(s: State) -> int:
    """T7: the three action cards under the tile are open, and abilities may open more."""
    return 0 if s.opens[s.seat] & PAST_CARDS else s.round - 1


def open_actions_end(s: State) -> int:
    if s.opens[s.seat] & LATER_CARDS:
        return ACTION_CARDS
    beyond = 1 if s.opens[s.seat] & NEXT_CARD else 0
    return min(s.round - 1 + TILE_WIDTH + beyond, ACTION_CARDS)


def is_occupied(s: State, slot: int) -> bool:
    found = False
    for nth in range(s.used_count):
        found |= s.used[nth] == slot
    return found


def is_free(s: State, slot: int) -> bool:
    found = False
    for nth in range(s.free_count):
        found |= s.free[nth] == slot
    return found


def add_free_slots(s: State, index: int) -> None:
    panel = s.tables.panels[index]
    # Writing as many as there could be is one instruction in C, and counting them is another.
    for nth in range(MAX_LIST):
        s.free[s.free_count + nth] = panel.first_slot + nth
    s.free_count += panel.slots_end - panel.first_slot


def find_free_slots(s: State) -> None:
    """T7: those of the permanent actions, of the open action cards, and of all that is held."""
    s.free_count = 0
    for nth in range(TILE_WIDTH):
        add_free_slots(s, s.tables.cards[s.tables.first_permanent + nth].panel)
    for place in range(first_open_action(s), open_actions_end(s)):
        add_free_slots(s, s.tables.cards[s.actions[place]].panel)
    for nth in range(s.held_count[s.seat]):
        add_free_slots(s, held_panel(s, s.seat, nth))
    for nth in range(s.used_count):
        drop_free_slot(s, s.used[nth])


def occupy(s: State, slot: int) -> None:
    s.used[s.used_count] = slot
    s.used_count += 1
    drop_free_slot(s, slot)


def drop_free_slot(s: State, slot: int) -> None:
    kept = 0
    for nth in range(s.free_count):
        other = s.free[nth]
        s.free[kept] = other
        kept += other != slot
    s.free_count = kept
