"""What a position is worth to a player, in hundredths of a point.

It reads only what abilities do, never which card they are on, so it works on any pack. It looks
at neither the market nor the deck. It is compiled with the engine and uses integers throughout,
so both builds choose alike.
"""

from typing import Final

from ageofciv.engine import constants as c
from ageofciv.engine.counts import (
    clamp,
    count_for,
    is_immune,
    meets_condition,
    shields,
    weaker_rivals,
)
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.decisions import decide
from ageofciv.engine.exchanges import make_exchange, named_by, next_exchange
from ageofciv.engine.gains import trigger
from ageofciv.engine.holdings import held_list, is_spent, list_of
from ageofciv.engine.last_decisions import accrue_last_decisions
from ageofciv.engine.rounds import arriving_card, war_result
from ageofciv.engine.state import State
from ageofciv.engine.sums import settle
from ageofciv.engine.turn import finish_own_turn, rest

POINT: Final = 100
CERTAIN: Final = 100  # chances and expected counts are in hundredths too
PLAIN_PLACEMENT: Final = 110  # what a worker earns on an ordinary slot
USEFUL_COINS: Final = 7  # about what can be spent in one turn
LARGEST_COUNT: Final = 30  # keeps the sums of an extreme pack inside 64 bits, and sane


def coin_worth(turns: int) -> int:
    return 42 + 4 * turns if turns else 0


def worker_worth(turns: int) -> int:
    """A lost worker can be had back by resting or at a Dawn, so its worth levels off."""
    return 80 + 30 * min(turns, 3) if turns else 0


def perils_ahead(s: State, turns: int, peril: int) -> int:
    count = 0
    for round_number in range(s.round + 1, s.round + turns + 1):
        if s.arrays.cards[arriving_card(s, round_number)].perils & peril:
            count += 1
    return count


def war_chance(s: State, seat: int, result: int) -> int:
    """The chance of this result in a coming war: others may yet gain shields."""
    if war_result(s, seat) == result:
        return 75
    return 15 if result == c.DEFEAT or shields(s, seat) else 0


def gain_worth(s: State, seat: int, index: int, turns: int) -> int:
    """One payment of an ability, allowing for the growth of what it counts."""
    ability = s.arrays.abilities[index]
    spendable = 0 if ability.timing == c.ON_GAME_END else turns
    worth = ability.gain_points * POINT + ability.gain_coins * coin_worth(spendable)
    worth += clamp(ability.gain_workers, -2, 2) * worker_worth(spendable) * 3 // 4
    coins_taken = min(ability.tribute, 3) * (s.players - 1) + min(
        ability.plunder, 3
    ) * weaker_rivals(s, seat)
    worth += coins_taken * coin_worth(spendable) + ability.worth
    if ability.per == c.FLAT:
        return worth
    count = min(count_for(s, seat, ability.per, ability.ability_list), LARGEST_COUNT) * CERTAIN
    growth = turns if ability.timing == c.ON_GAME_END else turns // 2
    if ability.per == c.PER_TECH:
        count += 70 * growth
    elif ability.per == c.PER_WONDER:
        count += 30 * growth
    elif ability.per == c.PER_COIN and turns:
        count = (count + 4 * CERTAIN) // 2
    elif ability.per == c.PER_WORKER and turns:
        count = (count + 2 * CERTAIN) // 2
    if ability.up_to:
        count = min(count, ability.up_to * ability.every * CERTAIN)
    return worth * count // (ability.every * CERTAIN)


def uses_left(s: State, seat: int, index: int, expected: int) -> int:
    """Cut an expected number of uses down to what a condition or a once-a-game limit allows."""
    ability = s.arrays.abilities[index]
    test = s.arrays.tests[ability.first_test]
    if ability.tests == 1 and test.tally == c.PER_ROUND and test.kind in (c.AT_LEAST, c.EXACTLY):
        first = max(test.number, s.round + 1)
        rounds = max(c.ROUNDS + 1 - first, 0) if test.kind == c.AT_LEAST else first == test.number
        expected = min(expected, rounds * CERTAIN)
    elif ability.tests:
        expected = expected * (80 if meets_condition(s, seat, index) else 25) // CERTAIN
    if ability.once == c.ONCE_A_GAME:
        return 0 if is_spent(s, seat, index) else min(expected, 85)
    return expected


def exchange_surplus(s: State, seat: int, index: int, turns: int) -> int:
    exchange = s.arrays.abilities[index]
    cost = exchange.price * coin_worth(turns) + exchange.workers * worker_worth(turns)
    return max(gain_worth(s, seat, index, turns) - cost - exchange.price_in_points * POINT, 0)


def placements_a_turn(s: State, seat: int, index: int) -> int:
    """How often a slot that this ability waits for gets used, in the turns to come."""
    ability = s.arrays.abilities[index]
    if s.arrays.cards[ability.on_card].kind == c.ACTION:
        for place in range(s.round, c.ACTION_CARDS):
            if s.actions[place] == ability.on_card:
                return 40
        return 0
    if ability.on_card != c.NO_CARD or ability.timing == c.ON_RED_SLOT:
        return 65
    if ability.kinds & (c.RED_SLOT | c.CIV_SLOT | c.TECH_SLOT):
        return 55
    return (35 if ability.kinds & (c.PERMANENT_SLOT | c.ACTION_SLOT) else 65) * max(
        s.workers[seat], 1
    )


def slot_surplus(s: State, seat: int, index: int, turns: int) -> int:
    """How much better a slot is than an ordinary one."""
    slot = s.arrays.abilities[index]
    worth = gain_worth(s, seat, index, turns) - slot.price * coin_worth(turns)
    if slot.takes == c.TECH:
        worth += 190 + 80 * slot.waives_price + 200 * slot.any_order
    elif slot.takes == c.WONDER and s.wonders_left:
        worth += 260 + 300 * slot.waives_price
    if slot.kinds & c.RED_SLOT:
        worth -= slot.workers * worker_worth(turns) * 3 // 4
    return max(worth - slot.workers * PLAIN_PLACEMENT, 0)


def expected_moments(s: State, seat: int, timing: int, turns: int) -> int:
    """Estimate the uses still to come of an ability whose moment has no fixed frequency."""
    if timing in (c.ON_CHOICE, c.ON_USE, c.ON_STATIC):
        return 65 * turns
    if timing == c.ON_RIVAL:
        return 35 * turns * (s.players - 1)
    if timing in (c.ON_ANNEX, c.ON_RISE, c.ON_PASS):
        dawns = min(room_for_civs(s, seat), turns)
        return CERTAIN * (turns - dawns) if timing == c.ON_PASS else 70 * dawns
    if timing == c.ON_RESEARCH:
        return 70 * turns
    if timing == c.ON_BUILD:
        return min(35 * turns, 50 * s.wonders_left)
    if timing == c.ON_WAR_WON:
        return perils_ahead(s, turns, c.WAR) * war_chance(s, seat, c.VICTORY)
    if timing == c.ON_WAR_LOST:
        return perils_ahead(s, turns, c.WAR) * war_chance(s, seat, c.DEFEAT)
    return CERTAIN if timing == c.ON_GAME_END else 0


def list_worth(s: State, seat: int, index: int, turns: int) -> int:
    """What an ability list's slots and triggers will still bring."""
    ability_list = s.arrays.ability_lists[index]
    may_decline = ability_list.card == s.leader[seat] and room_for_civs(s, seat) > 0 and turns > 0
    worth = 0
    for slot in range(ability_list.first_slot, ability_list.slots_end):
        worth += slot_surplus(s, seat, slot, turns) * uses_left(s, seat, slot, 65 * turns)
    for ability in range(ability_list.first_trigger, ability_list.triggers_end):
        timing = s.arrays.abilities[ability].timing
        times = s.arrays.abilities[ability].frequency * turns
        times = times or expected_moments(s, seat, timing, turns)
        if timing == c.ON_DECLINE and may_decline:
            times = 70
        elif timing in (c.ON_PLACE, c.ON_RED_SLOT):
            times = placements_a_turn(s, seat, ability) * turns
        each = gain_worth(s, seat, ability, turns)
        if timing == c.ON_RED_SLOT:
            each = worker_worth(turns) * 3 // 4
        elif timing in (c.ON_CHOICE, c.ON_USE):
            each = exchange_surplus(s, seat, ability, turns)
        worth += each * uses_left(s, seat, ability, times)
    # More action cards to choose from make each placement a little better.
    wider = (25 if ability_list.opens & c.PAST_CARDS else 0) + (
        25 if ability_list.opens & c.NEXT_CARD else 0
    )
    return worth // CERTAIN + wider * turns


def purse_worth(s: State, seat: int, turns: int) -> int:
    """Coins and discounts. Coins beyond what the turns left can spend are worth little."""
    useful = min(s.coins[seat], USEFUL_COINS + 3 * (turns - 1))
    spare = min(s.coins[seat] - useful, LARGEST_COUNT)
    saved = clamp(s.research_discount[seat], -3, 3) * expected_moments(
        s, seat, c.ON_RESEARCH, turns
    )
    saved += clamp(s.build_discount[seat], -4, 4) * expected_moments(s, seat, c.ON_BUILD, turns)
    return coin_worth(turns) * (useful * CERTAIN + spare * 20 + saved) // CERTAIN


def people_worth(s: State, seat: int, turns: int) -> int:
    """Workers, less coming losses, and the Dawns that can still bring more."""
    losses = 0
    if not is_immune(s, seat, c.WAR):
        losses += perils_ahead(s, turns, c.WAR) * war_chance(s, seat, c.DEFEAT)
    if not is_immune(s, seat, c.PLAGUE):
        losses += perils_ahead(s, turns, c.PLAGUE) * CERTAIN
    workers = s.workers[seat] * CERTAIN - losses * 3 // 4
    dawns = min(room_for_civs(s, seat), turns)
    # A rise replaces the workers, so with a Dawn in hand their number matters less.
    worth = workers * worker_worth(turns) // CERTAIN
    if dawns:
        worth = (worth * 3 + (c.BASE_WORKER_LIMIT - 2) * worker_worth(turns)) // 4
    return worth + dawns * (240 + 55 * turns)


def board_worth(s: State, seat: int, turns: int) -> int:
    """Slots on coming action cards, and the technologies now within reach."""
    worth = 0
    for place in range(s.round, s.round + turns + c.TILE_WIDTH - 1):
        ability_list = s.arrays.ability_lists[s.arrays.cards[s.actions[place]].ability_list]
        for slot in range(ability_list.first_slot, ability_list.slots_end):
            if s.arrays.abilities[slot].per != c.FLAT:
                worth += slot_surplus(s, seat, slot, turns) * min(turns, 2) // 2
    spaces = s.reached[seat] & ~s.cubes[seat]
    best = 0
    while spaces:
        tech = s.arrays.first_tech_in(spaces)
        prospect = list_worth(s, seat, list_of(s, seat, tech), turns - 1)
        best = max(best, prospect - s.arrays.cards[tech].price * coin_worth(turns))
        spaces &= spaces - 1
    return worth + best // 2 + s.tech_count[seat] * 12 * turns


def make_good_exchanges(s: State, turns: int) -> None:
    index = next_exchange(s, c.NO_SLOT)
    while index != c.NO_SLOT:
        if exchange_surplus(s, s.seat, index, turns):
            make_exchange(s, index)
        index = next_exchange(s, index)


def turn_worth(s: State, scratch: State, closing: int, foresight: int) -> int:
    """The position's worth to the player to move, after `end`, `rest` or a choice after them.

    `foresight` is the number of later turns to allow for. `scratch` is overwritten.
    """
    seat = s.seat
    scratch.copy_from(s)
    turns = min(c.ROUNDS - s.round, foresight)
    if closing == c.REST:
        rest(scratch)
    if closing in (c.REST, c.END):
        finish_own_turn(scratch)
    elif s.phase == c.DECIDING:
        decide(scratch, closing)
    elif closing != c.CHOOSE:
        make_exchange(scratch, named_by(scratch, closing))
    if closing != c.CHOOSE:
        make_good_exchanges(scratch, turns)
    worth = 0
    for place in range(seat * c.MAX_PENDING, seat * c.MAX_PENDING + scratch.pending_count[seat]):
        worth += s.arrays.abilities[scratch.pending_ability[place]].worth
    scratch.pending_count[seat] = 0
    if s.round == c.ROUNDS:  # exact, with G1's tie-breaks below the worth of a point
        trigger(scratch, seat, c.ON_GAME_END)
        accrue_last_decisions(scratch, seat)
        settle(scratch, seat)
        tie_break = scratch.workers[seat] * 20 + min(scratch.coins[seat], 19)
        return worth + scratch.points[seat] * POINT + tie_break
    worth += scratch.points[seat] * POINT
    for nth in range(scratch.held_count[seat]):
        worth += list_worth(scratch, seat, held_list(scratch, seat, nth), turns)
    worth += purse_worth(scratch, seat, turns) + people_worth(scratch, seat, turns)
    return worth + board_worth(scratch, seat, turns)
