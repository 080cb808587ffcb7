"""What a player holds, and what can be counted from it."""

from ageofciv.engine import constants as c
from ageofciv.engine.state import State


def held_list(s: State, seat: int, nth: int) -> int:
    return s.held[seat * c.MAX_HELD + nth]


def held_lists(s: State, seat: int) -> list[int]:
    return [held_list(s, seat, nth) for nth in range(s.held_count[seat])]


def hold(s: State, seat: int, ability_list: int) -> None:
    s.held[seat * c.MAX_HELD + s.held_count[seat]] = ability_list
    s.spent[seat * c.MAX_HELD + s.held_count[seat]] = 0
    s.held_count[seat] += 1
    add_statics(s, seat, ability_list)


def add_statics(s: State, seat: int, ability_list: int) -> None:
    abilities = s.arrays.ability_lists[ability_list]
    s.shield_sum[seat] += abilities.shields
    s.research_discount[seat] += abilities.research_discount
    s.build_discount[seat] += abilities.build_discount
    s.immunities[seat] |= abilities.immunities
    s.moments[seat] |= abilities.moments
    s.opens[seat] |= abilities.opens


def release(s: State, seat: int, ability_list: int) -> None:
    """Stop holding an ability list: close the gap, and add up the others afresh."""
    s.held_count[seat] -= 1
    s.shield_sum[seat] = s.immunities[seat] = s.moments[seat] = 0
    s.research_discount[seat] = s.build_discount[seat] = s.opens[seat] = 0
    gap = 0
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        gap |= s.held[place] == ability_list
        s.held[place] = s.held[place + gap]
        s.spent[place] = s.spent[place + gap]
        add_statics(s, seat, s.held[place])


def held_place(s: State, seat: int, ability_list: int) -> int:
    """Where an ability list is in `held` and `spent`, or -1."""
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        if s.held[place] == ability_list:
            return place
    return -1


def is_spent(s: State, seat: int, index: int) -> bool:
    ability = s.arrays.abilities[index]
    place = held_place(s, seat, ability.ability_list)
    return place >= 0 and s.spent[place] & ability.bit != 0


def spend(s: State, seat: int, index: int) -> None:
    """Only abilities on held cards can be used up."""
    ability = s.arrays.abilities[index]
    s.spent[held_place(s, seat, ability.ability_list)] |= ability.bit


def renew_exchanges(s: State, seat: int) -> None:
    for nth in range(s.held_count[seat]):
        s.spent[seat * c.MAX_HELD + nth] &= ~s.arrays.ability_lists[
            held_list(s, seat, nth)
        ].each_turn


def list_of(s: State, seat: int, card: int) -> int:
    """The card's first ability list for this player: a special technology covers two spaces (I4)."""
    face = s.arrays.cards[card]
    tile = s.arrays.cards[s.innovation[seat]]
    if face.kind == c.TECH and face.spaces & tile.spaces and face.row < c.TECH_ROWS:
        return tile.ability_list if face.row == 1 else tile.second_list
    return face.ability_list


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
    if per == c.PER_COIN:
        return s.coins[seat]
    if per == c.PER_SHIELD:
        return shields(s, seat)
    if per == c.PER_TECH:
        return s.tech_count[seat]
    if per == c.PER_WONDER:
        return s.wonder_count[seat]
    if per == c.PER_CIV:
        return s.civ_count[seat]
    if per == c.PER_WORKER:
        return s.workers[seat]
    if per == c.PER_POINT:
        return s.points[seat]
    return s.round if per == c.PER_ROUND else weaker_rivals(s, seat)
