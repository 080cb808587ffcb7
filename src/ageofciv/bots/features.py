"""What the `hard` bot's network sees of a position, for one player.

A position is a list of rows of the network's first layer. A row is either a gauge at a reading,
or an ability or a card in a role. No row depends on which card it is, or on the deck.
"""

from array import array
from typing import Final

from ageofciv.engine.actions import check_slot
from ageofciv.engine.conditions import meets_condition
from ageofciv.engine.constants import (
    ACTION,
    ACTION_CARDS,
    ACTIONS,
    ALWAYS,
    COMPILED,
    DAWN,
    EVENT,
    LEGAL,
    MARKET_SIZE,
    MAX_AMOUNT,
    MAX_CIVS,
    MAX_HELD,
    NO_CARD,
    ON_GAINED,
    ON_GAME_END,
    ON_TURN_END,
    PLAGUE,
    ROUNDS,
    TILE_WIDTH,
    WAR,
)
from ageofciv.engine.gains import clamp, times_paid
from ageofciv.engine.holdings import hand, held_panel, panel_of, shields, weaker_rivals
from ageofciv.engine.lookahead import turn_order, turns_left
from ageofciv.engine.rounds import arriving_card, event_of
from ageofciv.engine.state import State

# Gauges. Each reads from 0 to READINGS - 1.
SEE_TURNS: Final = 0
SEE_STEP: Final = 1
SEE_WAIT: Final = 2
SEE_RIVALS_TO_COME: Final = 3
SEE_TABLE: Final = 4
SEE_COINS: Final = 5
SEE_SPARE_COINS: Final = 6
SEE_WORKERS: Final = 7
SEE_HAND: Final = 8
SEE_CIVS: Final = 9
SEE_TECHS: Final = 10
SEE_WONDERS: Final = 11
SEE_SHIELDS: Final = 12
SEE_RESEARCH_DISCOUNT: Final = 13
SEE_BUILD_DISCOUNT: Final = 14
SEE_IMMUNITIES: Final = 15
SEE_OPENS: Final = 16
SEE_COIN_INCOME: Final = 17
SEE_POINT_INCOME: Final = 18
SEE_OVER_WEAKEST: Final = 19
SEE_OVER_STRONGEST: Final = 20
SEE_WEAKER_RIVALS: Final = 21
SEE_TECH_LEAD: Final = 22
SEE_RIVAL_COINS: Final = 23
SEE_RIVAL_DAWNS: Final = 24
SEE_WARS: Final = 25
SEE_PLAGUES: Final = 26
SEE_BEST_BONUS: Final = 27
SEE_BEST_COINS: Final = 28
SEE_BEST_POINTS: Final = 29
GAUGES: Final = 30
READINGS: Final = 16
EVEN: Final = READINGS // 2  # the reading of a difference of 0
GAUGE_ROWS: Final = GAUGES * READINGS

# Roles of an ability
AS_HELD: Final = 0
AS_MAIN: Final = 1  # a rise can still cover it
AS_EVENT: Final = 2  # the next event will end it
AS_DORMANT: Final = 3  # its condition fails, or its action card is out of reach
AS_FREE_SLOT: Final = 4
AS_DEAR_SLOT: Final = 5
# Roles of a card
AS_CIV_NOW: Final = 6
AS_CIV_LATER: Final = 7
AS_WONDER: Final = 8
AS_DEAR_WONDER: Final = 9
AS_TECH: Final = 10
AS_TILE: Final = 11
AS_PERMANENT: Final = 12
AS_NEXT_EVENT: Final = 13
AS_LATER_EVENT: Final = 14
AS_ACTION: Final = 15  # and the four after it, by its place under the tile in the next turn
ROLES: Final = 20

STAGES: Final = 2 * ROUNDS + 1
MOST_ROWS: Final = 127  # so that their sum fits 16 bits; only an extreme pack has more


class Sight:
    def __init__(self) -> None:
        self.count = 0
        self.stage = 0  # twice the turns not yet begun, and 1 in the middle of a turn
        self.sure_points = 0  # those in hand, and what final scoring would add today
        if not COMPILED:
            self.rows = [0] * MOST_ROWS

    def read(self, gauge: int, reading: int) -> None:
        self.rows[gauge] = gauge * READINGS + clamp(reading, 0, READINGS - 1)

    def see_ability(self, index: int, role: int) -> None:
        if self.count < MOST_ROWS:
            self.rows[self.count] = GAUGE_ROWS + index * ROLES + role
            self.count += 1

    def see_panel(self, s: State, panel: int, role: int) -> None:
        self.see_ability(s.tables.ability_count + panel, role)

    def see_card(self, s: State, card: int, role: int) -> None:
        if card != NO_CARD:
            self.see_panel(s, s.tables.cards[card].panel, role)

    def packed(self) -> bytes:
        """The rows as C integers, for training."""
        return array("i", [self.rows[nth] for nth in range(self.count)]).tobytes()

    def look(self, s: State, seat: int) -> None:
        is_acting = seat == s.seat and s.phase != DAWN
        turns = turns_left(s, seat) - is_acting
        self.stage = 2 * turns + is_acting
        self.count = GAUGES
        look_at_time(self, s, seat, turns)
        look_at_means(self, s, seat)
        look_at_rivals(self, s, seat)
        look_at_free_slots(self, s, seat)
        look_at_holdings(self, s, seat, turns)
        look_at_market(self, s, seat, turns)
        if turns or is_acting:
            look_at_offers(self, s, seat)
        if turns:
            look_at_track(self, s, turns)


def look_at_time(sight: Sight, s: State, seat: int, turns: int) -> None:
    sight.read(SEE_TURNS, turns)
    step = 0 if seat != s.seat else 1 if s.phase == DAWN else 2 * s.phase + min(s.used_count, 1)
    sight.read(SEE_STEP, step)
    own, now = turn_order(s, seat), turn_order(s, s.seat)
    own_next_round = own + 1 if own + 1 < s.players else 0  # R3
    has_dawned = own < now or step > 1
    sight.read(SEE_WAIT, s.players - now + own_next_round if has_dawned else own - now)
    sight.read(SEE_RIVALS_TO_COME, s.players - now - (1 if own >= now else 0))
    sight.read(SEE_TABLE, s.players + 3 * s.bonus_every_round)
    wars = plagues = 0  # as bits, the nearest highest
    for round_number in range(s.round + 1, s.round + 5):
        perils = (
            s.tables.cards[arriving_card(s, round_number)].perils if round_number <= ROUNDS else 0
        )
        wars = 2 * wars + (1 if perils & WAR else 0)
        plagues = 2 * plagues + (1 if perils & PLAGUE else 0)
    sight.read(SEE_WARS, wars)
    sight.read(SEE_PLAGUES, plagues)


def look_at_means(sight: Sight, s: State, seat: int) -> None:
    sight.read(SEE_COINS, s.coins[seat])
    sight.read(SEE_SPARE_COINS, (s.coins[seat] - READINGS + 3) >> 1)
    sight.read(SEE_WORKERS, s.workers[seat] - (s.on_red if seat == s.seat else 0))
    sight.read(SEE_HAND, hand(s, seat) if seat == s.seat and s.phase == ACTIONS else 0)
    sight.read(SEE_CIVS, s.civ_count[seat])
    sight.read(SEE_TECHS, s.tech_count[seat])
    sight.read(SEE_WONDERS, s.wonder_count[seat])
    sight.read(SEE_SHIELDS, shields(s, seat))
    sight.read(SEE_RESEARCH_DISCOUNT, EVEN + s.research_discount[seat])
    sight.read(SEE_BUILD_DISCOUNT, EVEN + s.build_discount[seat])
    sight.read(SEE_IMMUNITIES, s.immunities[seat])
    sight.read(SEE_OPENS, s.opens[seat])


def look_at_rivals(sight: Sight, s: State, seat: int) -> None:
    weakest = MAX_AMOUNT
    strongest = techs = coins = dawns = 0
    for rival in range(s.players):
        if rival != seat:
            weakest = min(weakest, shields(s, rival))
            strongest = max(strongest, shields(s, rival))
            techs = max(techs, s.tech_count[rival])
            coins = max(coins, s.coins[rival])
            dawns += MAX_CIVS - s.civ_count[rival]
    sight.read(SEE_OVER_WEAKEST, EVEN + shields(s, seat) - weakest)
    sight.read(SEE_OVER_STRONGEST, EVEN + shields(s, seat) - strongest)
    sight.read(SEE_WEAKER_RIVALS, weaker_rivals(s, seat))
    sight.read(SEE_TECH_LEAD, EVEN + s.tech_count[seat] - techs)
    sight.read(SEE_RIVAL_COINS, coins)
    sight.read(SEE_RIVAL_DAWNS, dawns)


def look_at_free_slots(sight: Sight, s: State, seat: int) -> None:
    coins = points = 0
    if seat == s.seat and s.phase == ACTIONS and hand(s, seat):
        for nth in range(s.free_count):
            index = s.free[nth]
            if check_slot(s, index) != LEGAL:
                continue
            slot = s.tables.abilities[index]
            if slot.price > s.coins[seat]:
                sight.see_ability(index, AS_DEAR_SLOT)
                continue
            sight.see_ability(index, AS_FREE_SLOT)
            times = times_paid(s, seat, index)
            coins = max(coins, slot.gain_coins * times)
            points = max(points, slot.gain_points * times)
    sight.read(SEE_BEST_COINS, coins)
    sight.read(SEE_BEST_POINTS, points)


def is_dormant(s: State, seat: int, index: int) -> bool:
    ability = s.tables.abilities[index]
    if ability.condition != ALWAYS and not meets_condition(s, seat, index):
        return True
    if s.tables.cards[ability.on_card].kind != ACTION:
        return False
    for place in range(ROUNDS - turns_left(s, seat), ACTION_CARDS):
        if s.actions[place] == ability.on_card:
            return False
    return True


def look_at_holdings(sight: Sight, s: State, seat: int, turns: int) -> None:
    coins = points = final_points = 0
    main = s.tables.cards[s.leader[seat]].panel if turns and s.civ_count[seat] < MAX_CIVS else -1
    for nth in range(s.held_count[seat]):
        number = held_panel(s, seat, nth)
        panel, spent = s.tables.panels[number], s.spent[seat * MAX_HELD + nth]
        role = AS_MAIN if number == main else AS_HELD
        if s.tables.cards[panel.card].kind == EVENT and s.round < ROUNDS:
            role = AS_EVENT
        if number == main:  # its shields and discounts go too
            sight.see_panel(s, number, AS_MAIN)
        for index in range(panel.first_slot, panel.slots_end):
            if not spent & s.tables.abilities[index].bit:
                sight.see_ability(index, AS_DORMANT if is_dormant(s, seat, index) else role)
        for index in range(panel.first_trigger, panel.triggers_end):
            ability = s.tables.abilities[index]
            if ability.moment == ON_GAINED or (ability.once and spent & ability.bit):
                continue
            if is_dormant(s, seat, index):
                sight.see_ability(index, AS_DORMANT)
                continue
            sight.see_ability(index, role)
            if ability.moment == ON_GAME_END and role != AS_EVENT:
                final_points += ability.gain_points * times_paid(s, seat, index)
            elif ability.moment == ON_TURN_END:
                coins += ability.gain_coins * times_paid(s, seat, index)
                points += ability.gain_points * times_paid(s, seat, index)
    sight.read(SEE_COIN_INCOME, coins + 2)
    sight.read(SEE_POINT_INCOME, points + 2)
    sight.sure_points = clamp(s.points[seat] + final_points, 0, MAX_AMOUNT)


def look_at_market(sight: Sight, s: State, seat: int, turns: int) -> None:
    bonus = 0
    if turns and s.civ_count[seat] < MAX_CIVS:
        role = AS_CIV_NOW if seat == s.seat and s.phase == DAWN else AS_CIV_LATER
        for place in range(MARKET_SIZE):
            sight.see_card(s, s.market[place], role)
            bonus = max(bonus, s.bonus[place])
    sight.read(SEE_BEST_BONUS, bonus)


def look_at_offers(sight: Sight, s: State, seat: int) -> None:
    for nth in range(TILE_WIDTH):
        sight.see_card(s, s.tables.first_permanent + nth, AS_PERMANENT)
    for place in range(s.wonders_left):
        price = s.tables.cards[s.wonders[place]].price - s.build_discount[seat]
        sight.see_card(s, s.wonders[place], AS_DEAR_WONDER if price > s.coins[seat] else AS_WONDER)
    spaces = s.reached[seat] & ~s.cubes[seat]
    while spaces:
        sight.see_panel(s, panel_of(s, seat, s.tables.first_tech_in(spaces)), AS_TECH)
        spaces &= spaces - 1
    if s.innovation[seat] == NO_CARD:
        for place in range(s.innovations_left):
            if not s.tables.cards[s.innovations[place]].spaces & s.cubes[seat]:
                sight.see_card(s, s.innovations[place], AS_TILE)


def look_at_track(sight: Sight, s: State, turns: int) -> None:
    first = ROUNDS - turns
    for place in range(first, ACTION_CARDS):
        sight.see_card(s, s.actions[place], min(AS_ACTION + place - first, ROLES - 1))
    for round_number in range(s.round + 1, ROUNDS + 1):
        role = AS_NEXT_EVENT if round_number == s.round + 1 else AS_LATER_EVENT
        sight.see_card(s, event_of(s, round_number), role)
