"""These functions say which slots a player may use in this turn (rules T6, T7 and R13)."""

from ageofciv.engine import constants as c
from ageofciv.engine.counts import clamp, has_static, static_total
from ageofciv.engine.holdings import first_holder, holders_of
from ageofciv.engine.state import State


def first_open_action(s: State) -> int:
    """Return the place of the first open action card. An ability can open past ones (T7)."""
    return 0 if s.opens[s.seat] & c.PAST_CARDS else s.round - 1


def open_actions_end(s: State) -> int:
    if s.opens[s.seat] & c.LATER_CARDS:
        return c.ACTION_CARDS
    beyond = 1 if s.opens[s.seat] & c.NEXT_CARD else 0
    return min(s.round - 1 + c.TILE_WIDTH + beyond, c.ACTION_CARDS)


def is_occupied(s: State, slot: int) -> bool:
    uses = 0
    for nth in range(s.used_count):
        uses += s.used[nth] == slot and not s.used_how[nth] & c.IS_REOPENED
    return uses > max(static_total(s, s.seat, c.MORE_USES, slot), 0)


def workers_for(s: State, slot: int) -> int:
    printed = s.arrays.abilities[slot].workers
    if not has_static(s, s.seat, c.SLOT_WORKERS):
        return printed
    return clamp(printed + static_total(s, s.seat, c.SLOT_WORKERS, slot), 1, c.MAX_WORKERS)


def is_available(s: State, slot: int) -> bool:
    found = False
    for nth in range(s.available_count):
        found |= s.available[nth] == slot
    return found


def add_available_slots(s: State, index: int) -> None:
    first, count = s.arrays.ability_lists[index].first_slot, s.available_count
    slots = s.arrays.ability_lists[index].slots_end - first
    # Nearly every list has at most two slots, and writing two that may not count needs no branch.
    s.available[count] = first
    s.available[count + 1] = first + 1
    for nth in range(2, slots):
        s.available[count + nth] = first + nth
    s.available_count = count + slots


def find_available_slots(s: State) -> None:
    """Refill `available` from the permanent actions, open action cards and held cards (T7).

    Placing workers closes a slot, and a new card adds its own. Whatever else changes them calls this.
    """
    for nth in range(c.MAX_PERMANENT_SLOTS):  # a copy of fixed length is quickest
        s.available[nth] = s.arrays.permanent_slots[nth]
    s.available_count = s.arrays.permanent_slot_count
    for place in range(first_open_action(s), open_actions_end(s)):
        add_available_slots(s, s.arrays.cards[s.actions[place]].ability_list)
    holders = holders_of(s, s.seat, c.HAS_SLOT)
    while holders:
        add_available_slots(s, first_holder(s, s.seat, holders))
        holders &= holders - 1
    for nth in range(s.used_count):
        if is_occupied(s, s.used[nth]):
            close_slot(s, s.used[nth])


def occupy(s: State, slot: int, workers: int) -> None:
    s.used[s.used_count], s.used_how[s.used_count] = slot, workers
    s.used_count += 1
    s.on_slots += workers
    s.has_placed = 1
    close_slot(s, slot)


def close_slot(s: State, slot: int) -> None:
    """Replace a slot with one that nobody can use. Whole blocks take a few vector instructions."""
    closed = s.arrays.closed_slot
    for start in range(0, s.available_count, c.SLOT_BLOCK):
        for nth in range(c.SLOT_BLOCK):
            other = s.available[start + nth]
            s.available[start + nth] = closed if other == slot else other


def recall(s: State, slot: int) -> None:
    """Take a slot's workers back to the hand. Of two placements there, a lost one comes back."""
    taken = -1
    for nth in range(s.used_count):
        if s.used[nth] == slot and (taken < 0 or s.used_how[nth] & c.IS_LOST):
            taken = nth
    workers = s.used_how[taken] & c.PLACED_WORKERS
    s.on_slots -= workers
    s.on_red -= workers if s.used_how[taken] & c.IS_LOST else 0
    s.used_count -= 1
    for nth in range(taken, s.used_count):
        s.used[nth], s.used_how[nth] = s.used[nth + 1], s.used_how[nth + 1]


def reopen(s: State, slot: int) -> None:
    """Let a slot be used again, although its workers stay on it."""
    for nth in range(s.used_count):
        if s.used[nth] == slot and not s.used_how[nth] & c.IS_REOPENED:
            s.used_how[nth] |= c.IS_REOPENED
            return
