"""Counts, conditions and statics lie together, since each can depend on the others."""

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit
from ageofciv.engine.card_arrays import static_trait
from ageofciv.engine.holdings import first_holder, has_trait, holders_of, tokens_on
from ageofciv.engine.moves import card_of
from ageofciv.engine.state import State


def clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def ones_in(bits: int) -> int:
    ones = 0
    while bits:
        bits &= bits - 1
        ones += 1
    return ones


def shields(s: State, seat: int) -> int:
    """Return the player's shields. A static that counts shields sees only those with no count."""
    total = s.shield_sum[seat] + s.war_shields[seat]
    if s.is_scaling or not has_static(s, seat, c.MORE_SHIELDS):
        return clamp(total, 0, c.MAX_AMOUNT)
    if not s.shields_known >> seat & 1:
        s.is_scaling = True
        total += static_total(s, seat, c.MORE_SHIELDS, c.NO_SLOT)
        s.is_scaling = False
        s.known_shields[seat] = clamp(total, 0, c.MAX_AMOUNT)
        s.shields_known |= (1 << seat) if s.counting else 0
    return s.known_shields[seat]


def begin_counting(s: State) -> None:
    """Until `end_counting`, work out each player's shields only once. Nothing else may change."""
    s.counting += 1


def end_counting(s: State) -> None:
    s.counting -= 1
    if not s.counting:
        s.shields_known = 0


def is_weaker(s: State, other: int, seat: int) -> bool:
    return shields(s, other) < shields(s, seat)


def weaker_rivals(s: State, seat: int) -> int:
    count = 0
    for other in range(s.players):
        count += is_weaker(s, other, seat)
    return count


def civs_from(s: State, seat: int, regions: int, is_by_region: bool) -> int:
    """Count the player's civilizations from these regions, or else the regions that they cover."""
    civs = found = 0
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        card = s.arrays.cards[s.arrays.ability_lists[s.held[place]].card]
        if card.region & regions and s.held[place] == card.second_list and not s.is_copy[place]:
            civs += 1
            found |= card.region
    return ones_in(found) if is_by_region else civs


def count_of(s: State, seat: int, thing: int) -> int:
    """Return how many of a thing the player has. Tokens are a card's, and are not counted here."""
    count = 0
    if thing == c.PER_COIN:
        count = s.coins[seat]
    elif thing == c.PER_SHIELD:
        count = shields(s, seat)
    elif thing == c.PER_TECH:
        count = s.tech_count[seat]
    elif thing == c.PER_WONDER:
        count = s.wonder_count[seat]
    elif thing == c.PER_CIV:
        count = s.civ_count[seat]
    elif thing == c.PER_WORKER:
        count = s.workers[seat]
    elif thing == c.PER_POINT:
        count = s.points[seat]
    elif thing == c.PER_ROUND:
        count = s.round
    elif thing == c.PER_WEAKER_RIVAL:
        count = weaker_rivals(s, seat)
    elif thing == c.PER_STRONGER_RIVAL:
        for other in range(s.players):
            count += is_weaker(s, seat, other)
    elif thing == c.PER_COLUMN:
        for column in range(s.arrays.column_count):
            count += s.arrays.columns[column] & ~s.cubes[seat] == 0
    elif thing == c.PER_REGION:
        count = civs_from(s, seat, -1, True)
    elif thing == c.PER_WAR_WON:
        count = s.wars_won[seat]
    elif thing == c.PER_WAR_LOST:
        count = s.wars_lost[seat]
    elif thing == c.PER_RIVAL:
        count = s.players - 1
    return count


def sets_of(s: State, seat: int, row: int, ability_list: int) -> int:
    """Return how many whole sets of a count's things one player has."""
    count, least = s.arrays.counts[row], c.MAX_AMOUNT
    things = count.things
    while things:
        thing = lowest_bit(things)
        things &= things - 1
        if thing == c.PER_TOKEN:
            have = tokens_on(s, seat, ability_list)
        elif thing == c.PER_CIV and count.region:
            have = civs_from(s, seat, count.region, False)
        elif thing == c.PER_TECH and count.spaces:
            have = ones_in(s.cubes[seat] & count.spaces)
        else:
            have = count_of(s, seat, thing)
        least = min(least, have)
    return least


def is_neighbour(s: State, seat: int, other: int, which: int) -> bool:
    if which == c.NEXT_RIVAL:
        return other == (seat + 1) % s.players
    return which == c.PREVIOUS_RIVAL and seat == (other + 1) % s.players


def compound_count(s: State, seat: int, row: int, ability_list: int) -> int:
    whose, own = s.arrays.counts[row].whose, sets_of(s, seat, row, ability_list)
    if whose == c.OWN:
        return own
    total, top, bottom = 0, 0, c.MAX_AMOUNT
    for other in range(s.players):
        if other != seat:
            theirs = sets_of(s, other, row, ability_list)
            top, bottom = max(top, theirs), min(bottom, theirs)
            if whose in (c.RIVALS, c.EVERYONE) or is_neighbour(s, seat, other, whose):
                total += theirs
    if whose == c.EVERYONE:
        total += own
    elif whose == c.TOP_RIVAL:
        total = top
    elif whose == c.BOTTOM_RIVAL:
        total = bottom
    elif whose == c.LEAD:
        total = own - top
    elif whose == c.LAG:
        total = top - own
    return clamp(total, 0, c.MAX_AMOUNT)


def count_for(s: State, seat: int, count: int, ability_list: int) -> int:
    """Return the value of any count, as an ability in this list sees it."""
    if count < c.THINGS:
        return count_of(s, seat, count)
    begin_counting(s)
    total = compound_count(s, seat, count - c.THINGS, ability_list)
    end_counting(s)
    return total


def times_paid(s: State, seat: int, index: int) -> int:
    """Return how many times an ability would give its gain now."""
    ability = s.arrays.abilities[index]
    if ability.per == c.FLAT:
        return 1
    times = count_for(s, seat, ability.per, ability.ability_list) // ability.every
    return min(times, ability.up_to) if ability.up_to else times


def standings(s: State, count: int, ability_list: int) -> int:
    """Compare the players as in a war (R6): the fewest lose, even if all tie, and the most win."""
    fewest, most, losers, winners = c.MAX_AMOUNT, 0, 0, 0
    for seat in range(s.players):
        have = count_for(s, seat, count, ability_list)
        losers = losers * (have >= fewest) | (have <= fewest) << seat
        winners = winners * (have <= most) | (have >= most) << seat
        fewest, most = min(fewest, have), max(most, have)
    return losers << c.MAX_PLAYERS | winners & ~losers


def result_in(results: int, seat: int) -> int:
    """Return VICTORY, DEFEAT or NEITHER, from what `standings` gives."""
    return (results >> seat & 1) * c.VICTORY + (results >> c.MAX_PLAYERS + seat & 1) * c.DEFEAT


def standing(s: State, seat: int, count: int, ability_list: int) -> int:
    return result_in(standings(s, count, ability_list), seat)


def passes(s: State, seat: int, row: int, ability_list: int) -> bool:
    test = s.arrays.tests[row]
    if test.kind == c.MOST:
        return standing(s, seat, test.tally, ability_list) == c.VICTORY
    if test.kind == c.FEWEST:
        return standing(s, seat, test.tally, ability_list) == c.DEFEAT
    have = count_for(s, seat, test.tally, ability_list)
    if test.kind == c.AT_LEAST:
        return have >= test.number
    return have <= test.number if test.kind == c.AT_MOST else have == test.number


def meets_condition(s: State, seat: int, index: int) -> bool:
    ability = s.arrays.abilities[index]
    for row in range(ability.first_test, ability.first_test + ability.tests):
        if not passes(s, seat, row, ability.ability_list):
            return False
    return True


def names_slot(s: State, index: int, slot: int) -> bool:
    """Return whether an ability concerns this slot. One that names no card or kind concerns them all."""
    ability = s.arrays.abilities[index]
    named = s.arrays.abilities[max(slot, 0)]  # NO_SLOT comes only with statics that name none
    names_none = ability.kinds | ability.on_card == 0
    return (
        names_none | (ability.kinds & named.kinds != 0) | (ability.on_card == card_of(named.move))
    )


def has_static(s: State, seat: int, operation: int) -> bool:
    return has_trait(s, seat, static_trait(operation))


def static_total(s: State, seat: int, operation: int, slot: int) -> int:
    """Add up the player's statics of one operation. Those that change slots need the `slot`."""
    return add_up_statics(s, seat, operation, slot) if has_static(s, seat, operation) else 0


def add_up_statics(s: State, seat: int, operation: int, slot: int) -> int:
    total, holders = 0, holders_of(s, seat, static_trait(operation))
    begin_counting(s)
    while holders:
        number = first_holder(s, seat, holders)
        abilities = s.arrays.abilities_with(number, static_trait(operation))
        while abilities:
            index = s.arrays.ability_lists[number].first_trigger + lowest_bit(abilities)
            if names_slot(s, index, slot) and meets_condition(s, seat, index):
                total += amount_of(s, index, operation) * times_paid(s, seat, index)
            abilities &= abilities - 1
        holders &= holders - 1
    end_counting(s)
    return clamp(total, -c.MAX_AMOUNT, c.MAX_AMOUNT)


def amount_of(s: State, index: int, operation: int) -> int:
    ability, amount = s.arrays.abilities[index], 0
    for row in range(ability.first_effect, ability.first_effect + ability.effects):
        amount += s.arrays.effects[row].amount * (s.arrays.effects[row].operation == operation)
    return amount


def is_immune(s: State, seat: int, peril: int) -> bool:
    immunity = c.WAR_IMMUNITY if peril == c.WAR else c.PLAGUE_IMMUNITY
    return s.immunities[seat] & peril != 0 or static_total(s, seat, immunity, c.NO_SLOT) > 0


def worker_limit(s: State, seat: int) -> int:
    """Return how many workers the player may have (T5)."""
    return min(
        c.BASE_WORKER_LIMIT + static_total(s, seat, c.MORE_WORKERS, c.NO_SLOT), c.MAX_WORKERS
    )
