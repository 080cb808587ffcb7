"""What a player holds, and what can be counted from it."""

from ageofciv.engine.constants import (
    MAX_HELD,
    PER_CIV,
    PER_COIN,
    PER_POINT,
    PER_ROUND,
    PER_SHIELD,
    PER_TECH,
    PER_WONDER,
    PER_WORKER,
    TECH,
    TECH_ROWS,
)
from ageofciv.engine.state import State


def held_panel(s: State, seat: int, nth: int) -> int:
    return s.held[seat * MAX_HELD + nth]


def held_panels(s: State, seat: int) -> list[int]:
    return [held_panel(s, seat, nth) for nth in range(s.held_count[seat])]


def hold(s: State, seat: int, panel: int) -> None:
    s.held[seat * MAX_HELD + s.held_count[seat]] = panel
    s.spent[seat * MAX_HELD + s.held_count[seat]] = 0
    s.held_count[seat] += 1
    add_statics(s, seat, panel)


def add_statics(s: State, seat: int, panel: int) -> None:
    abilities = s.tables.panels[panel]
    s.shield_sum[seat] += abilities.shields
    s.research_discount[seat] += abilities.research_discount
    s.build_discount[seat] += abilities.build_discount
    s.immunities[seat] |= abilities.immunities
    s.moments[seat] |= abilities.moments
    s.opens[seat] |= abilities.opens


def release(s: State, seat: int, panel: int) -> None:
    """Stop holding a panel: close the gap, and add up the others afresh."""
    s.held_count[seat] -= 1
    s.shield_sum[seat] = s.immunities[seat] = s.moments[seat] = 0
    s.research_discount[seat] = s.build_discount[seat] = s.opens[seat] = 0
    gap = 0
    for place in range(seat * MAX_HELD, seat * MAX_HELD + s.held_count[seat]):
        gap |= s.held[place] == panel
        s.held[place] = s.held[place + gap]
        s.spent[place] = s.spent[place + gap]
        add_statics(s, seat, s.held[place])


def held_place(s: State, seat: int, panel: int) -> int:
    """Where a panel is in `held` and `spent`, or -1."""
    for place in range(seat * MAX_HELD, seat * MAX_HELD + s.held_count[seat]):
        if s.held[place] == panel:
            return place
    return -1


def is_spent(s: State, seat: int, index: int) -> bool:
    ability = s.tables.abilities[index]
    place = held_place(s, seat, ability.panel)
    return place >= 0 and s.spent[place] & ability.bit != 0


def spend(s: State, seat: int, index: int) -> None:
    """Only abilities on held cards can be used up."""
    ability = s.tables.abilities[index]
    s.spent[held_place(s, seat, ability.panel)] |= ability.bit


def renew_exchanges(s: State, seat: int) -> None:
    for nth in range(s.held_count[seat]):
        s.spent[seat * MAX_HELD + nth] &= ~s.tables.panels[held_panel(s, seat, nth)].each_turn


def panel_of(s: State, seat: int, card: int) -> int:
    """The card's first panel for this player: a special technology covers two spaces (I4)."""
    face = s.tables.cards[card]
    tile = s.tables.cards[s.innovation[seat]]
    if face.kind == TECH and face.spaces & tile.spaces and face.row < TECH_ROWS:
        return tile.panel if face.row == 1 else tile.second_panel
    return face.panel


def shields(s: State, seat: int) -> int:
    return max(s.shield_sum[seat], 0)


def is_immune(s: State, seat: int, peril: int) -> bool:
    return s.immunities[seat] & peril != 0


def hand(s: State, seat: int) -> int:
    return s.workers[seat] - s.on_slots if seat == s.seat else s.workers[seat]


def is_weaker(s: State, other: int, seat: int) -> bool:
    return shields(s, other) < shields(s, seat)


def weaker_rivals(s: State, seat: int) -> int:
    count = 0
    for other in range(s.players):
        count += is_weaker(s, other, seat)
    return count


def count_of(s: State, seat: int, per: int) -> int:
    if per == PER_COIN:
        return s.coins[seat]
    if per == PER_SHIELD:
        return shields(s, seat)
    if per == PER_TECH:
        return s.tech_count[seat]
    if per == PER_WONDER:
        return s.wonder_count[seat]
    if per == PER_CIV:
        return s.civ_count[seat]
    if per == PER_WORKER:
        return s.workers[seat]
    if per == PER_POINT:
        return s.points[seat]
    return s.round if per == PER_ROUND else weaker_rivals(s, seat)
