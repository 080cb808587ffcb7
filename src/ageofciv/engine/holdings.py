"""These functions keep track of the ability lists that each player holds."""

from ageofciv.engine import constants as c
from ageofciv.engine.state import State


def held_list(s: State, seat: int, nth: int) -> int:
    return s.held[seat * c.MAX_HELD + nth]


def held_lists(s: State, seat: int) -> list[int]:
    return [held_list(s, seat, nth) for nth in range(s.held_count[seat])]


def copied_lists(s: State, seat: int) -> list[int]:
    """List the ability lists that the player has copied from other players' cards."""
    first = seat * c.MAX_HELD
    return [s.held[n] for n in range(first, first + s.held_count[seat]) if s.is_copy[n]]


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
    s.timings[seat] |= abilities.timings
    s.watches[seat] |= abilities.watches
    s.statics[seat] |= abilities.statics
    s.opens[seat] |= abilities.opens


def release(s: State, seat: int, ability_list: int) -> None:
    """Stop holding an ability list, and add up the statics of the remaining ones afresh."""
    s.held_count[seat] -= 1
    s.shield_sum[seat] = s.immunities[seat] = 0
    s.timings[seat] = s.watches[seat] = s.statics[seat] = 0
    s.research_discount[seat] = s.build_discount[seat] = s.opens[seat] = 0
    gap, end = 0, seat * c.MAX_HELD + s.held_count[seat]
    for place in range(seat * c.MAX_HELD, end):
        gap |= s.held[place] == ability_list
        s.held[place] = s.held[place + gap]
        s.spent[place] = s.spent[place + gap]
        s.tokens[place] = s.tokens[place + gap]
        s.is_copy[place] = s.is_copy[place + gap]
        add_statics(s, seat, s.held[place])
    s.tokens[end] = s.is_copy[end] = 0


def held_place(s: State, seat: int, ability_list: int) -> int:
    """Return an ability list's index in `held` and `spent`, or -1 if the player lacks it."""
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        if s.held[place] == ability_list:
            return place
    return -1


def is_spent(s: State, seat: int, index: int) -> bool:
    ability = s.arrays.abilities[index]
    place = held_place(s, seat, ability.ability_list)
    return place >= 0 and s.spent[place] & ability.bit != 0


def spend(s: State, seat: int, index: int) -> None:
    ability = s.arrays.abilities[index]
    place = held_place(s, seat, ability.ability_list)
    if place >= 0:  # a decision can outlast its card
        s.spent[place] |= ability.bit


def renew(s: State, seat: int) -> None:
    """Make the player's once-a-turn abilities and exchanges usable again."""
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        if s.spent[place]:
            s.spent[place] &= ~s.arrays.ability_lists[s.held[place]].each_turn


def list_of(s: State, seat: int, card: int) -> int:
    """Return a card's first ability list for this player, whose tile may cover the card (I4)."""
    face = s.arrays.cards[card]
    tile = s.arrays.cards[s.innovation[seat]]
    if face.kind == c.TECH and face.spaces & tile.spaces and face.row < c.TECH_ROWS:
        return tile.ability_list if face.row == 1 else tile.second_list
    return face.ability_list


def hand(s: State, seat: int) -> int:
    return s.workers[seat] - s.on_slots if seat == s.seat else s.workers[seat]


def token_place(s: State, seat: int, ability_list: int) -> int:
    """Return the index in `tokens` for a list's card, or -1. A civilization's is its legacy's."""
    card = s.arrays.cards[s.arrays.ability_lists[ability_list].card]
    if card.kind != c.CIV:
        return held_place(s, seat, ability_list)
    main, legacy = held_place(s, seat, card.ability_list), held_place(s, seat, card.second_list)
    was_copied_first = 0 <= main < legacy and s.is_copy[main] != 0
    return main if legacy < 0 or was_copied_first else legacy


def tokens_on(s: State, seat: int, ability_list: int) -> int:
    place = token_place(s, seat, ability_list)
    return s.tokens[place] if place >= 0 else 0
