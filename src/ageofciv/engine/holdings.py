"""What a player holds, and what can be counted from it."""

from ageofciv.engine.constants import (
    MAX_HELD,
    PER_CIV,
    PER_POINT,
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
    s.held_count[seat] += 1
    abilities = s.tables.panels[panel]
    s.shield_sum[seat] += abilities.shields
    s.research_discount[seat] += abilities.research_discount
    s.build_discount[seat] += abilities.build_discount
    s.immunities[seat] |= abilities.immunities
    s.moments[seat] |= abilities.moments


def release(s: State, seat: int, panel: int) -> None:
    """Stop holding a panel, by taking up all the others afresh."""
    count = s.held_count[seat]
    s.held_count[seat] = s.shield_sum[seat] = s.immunities[seat] = s.moments[seat] = 0
    s.research_discount[seat] = s.build_discount[seat] = 0
    for nth in range(count):
        other = held_panel(s, seat, nth)
        if other != panel:
            hold(s, seat, other)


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


def count_of(s: State, seat: int, per: int) -> int:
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
    return s.points[seat] if per == PER_POINT else s.coins[seat]
