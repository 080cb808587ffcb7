"""These functions keep track of the ability lists that each player holds."""

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit, only_bit
from ageofciv.engine.random_generator import scramble
from ageofciv.engine.state import State


def held_list(s: State, seat: int, nth: int) -> int:
    return s.held[seat * c.MAX_HELD + nth]


def held_lists(s: State, seat: int) -> list[int]:
    return [held_list(s, seat, nth) for nth in range(s.held_count[seat])]


def has_trait(s: State, seat: int, trait: int) -> bool:
    return s.traits[seat] >> trait & 1 != 0


def holders_of(s: State, seat: int, trait: int) -> int:
    """Return which of the player's ability lists have a trait, as bits in the order taken."""
    return s.holders[seat * c.TRAITS + trait]


def first_holder(s: State, seat: int, holders: int) -> int:
    return held_list(s, seat, lowest_bit(holders))


def hold(s: State, seat: int, ability_list: int) -> None:
    nth, traits = s.held_count[seat], s.arrays.traits[ability_list]
    s.held[seat * c.MAX_HELD + nth] = ability_list
    s.spent[seat * c.MAX_HELD + nth] = 0
    s.held_count[seat] += 1
    s.held_key[seat] ^= scramble(ability_list)
    add_amounts(s, seat, ability_list, 1)
    add_flags(s, seat, ability_list)
    s.traits[seat] |= traits
    while traits:
        s.holders[seat * c.TRAITS + lowest_bit(traits)] |= only_bit(nth)
        traits &= traits - 1


def add_amounts(s: State, seat: int, ability_list: int, times: int) -> None:
    abilities = s.arrays.ability_lists[ability_list]
    s.shield_sum[seat] += abilities.shields * times
    s.research_discount[seat] += abilities.research_discount * times
    s.build_discount[seat] += abilities.build_discount * times


def add_flags(s: State, seat: int, ability_list: int) -> None:
    abilities = s.arrays.ability_lists[ability_list]
    s.immunities[seat] |= abilities.immunities
    s.watches[seat] |= abilities.watches
    s.opens[seat] |= abilities.opens


def release(s: State, seat: int, ability_list: int) -> None:
    """Stop holding an ability list, and close the gap."""
    s.held_count[seat] -= 1
    s.held_key[seat] ^= scramble(ability_list)
    first = seat * c.MAX_HELD
    gap = end = first + s.held_count[seat]
    while gap > first and s.held[gap] != ability_list:
        gap -= 1
    for place in range(gap, end):
        s.held[place], s.spent[place] = s.held[place + 1], s.spent[place + 1]
        s.tokens[place], s.is_copy[place] = s.tokens[place + 1], s.is_copy[place + 1]
    s.tokens[end] = s.is_copy[end] = 0
    drop_holder(s, seat, gap - first)
    add_amounts(s, seat, ability_list, -1)
    abilities = s.arrays.ability_lists[ability_list]
    if abilities.immunities | abilities.watches | abilities.opens:  # other lists may have them too
        s.immunities[seat] = s.watches[seat] = s.opens[seat] = 0
        for place in range(first, end):
            add_flags(s, seat, s.held[place])


def drop_holder(s: State, seat: int, nth: int) -> None:
    traits, earlier = s.traits[seat], only_bit(nth) - 1
    while traits:
        trait = lowest_bit(traits)
        holders = holders_of(s, seat, trait)
        holders = holders & earlier | holders >> 1 & ~earlier
        s.holders[seat * c.TRAITS + trait] = holders
        s.traits[seat] ^= only_bit(trait) * (holders == 0)
        traits &= traits - 1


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
        s.spenders |= 1 << seat


def renew(s: State) -> None:
    """Make once-a-turn abilities and exchanges usable again."""
    while s.spenders:
        seat = lowest_bit(s.spenders)
        for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
            s.spent[place] &= ~s.arrays.ability_lists[s.held[place]].each_turn
        s.spenders &= s.spenders - 1


def list_of(s: State, seat: int, card: int) -> int:
    """Return a card's first ability list for this player, whose tile may cover the card (I4)."""
    face = s.arrays.cards[card]
    tile = s.arrays.cards[s.innovation[seat]]
    if face.spaces & tile.spaces and face.kind == c.TECH and face.row < c.TECH_ROWS:
        return tile.ability_list if face.row == 1 else tile.second_list
    return face.ability_list


def hand(s: State, seat: int) -> int:
    return s.workers[seat] - s.on_slots * (seat == s.seat)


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
