"""Features are what the bots' network sees of a position, for one player.

A position is a list of rows of the network's first layer. A row is either a scalar at a value,
or an ability or a card in a role. No row depends on the deck.
"""

from typing import Final

from ageofciv.engine import constants as c
from ageofciv.engine.actions import check_slot
from ageofciv.engine.counts import (
    begin_counting,
    clamp,
    end_counting,
    meets_condition,
    shields,
    times_paid,
    weaker_rivals,
)
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.holdings import hand, held_list, list_of
from ageofciv.engine.lookahead import turn_order, turns_left
from ageofciv.engine.rounds import arriving_card, event_of, next_start_seat
from ageofciv.engine.state import State

# Scalars. Each reads from 0 to BINS - 1.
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
SEE_POINT_LEAD: Final = 30
SEE_RIVAL_WORKERS: Final = 31
SEE_WONDER_LEAD: Final = 32
SEE_TOKENS: Final = 33
SCALARS: Final = 34
BINS: Final = 16
EVEN: Final = BINS // 2  # the value of a difference of 0
SCALAR_ROWS: Final = SCALARS * BINS

# Roles of an ability
AS_HELD: Final = 0
AS_MAIN: Final = 1  # a rise can still cover it
AS_EVENT: Final = 2  # the next event will end it
AS_DORMANT: Final = 3  # its condition fails, or its action card is out of reach
AS_FREE_SLOT: Final = 4
AS_DEAR_SLOT: Final = 5
AS_PENDING: Final = 6  # its decision is still to be made
# Roles of a card
AS_CIV_NOW: Final = 7
AS_CIV_LATER: Final = 8
AS_WONDER: Final = 9
AS_DEAR_WONDER: Final = 10
AS_RESERVED: Final = 11  # a wonder, for this player
AS_TECH: Final = 12
AS_DEAR_TECH: Final = 13
AS_TILE: Final = 14
AS_PERMANENT: Final = 15
AS_NEXT_EVENT: Final = 16
AS_LATER_EVENT: Final = 17
AS_RIVAL_MAIN: Final = 18
AS_STOCKED: Final = 19  # it holds tokens
AS_TOP_TECH: Final = 20  # in the top row, and one research away from being in reach
AS_ACTION: Final = 21  # and the four after it, by its place under the tile in the next turn
ROLES: Final = 26

STAGES: Final = 2 * c.ROUNDS + 1
MAX_SUMMED_ROWS: Final = 127  # so that their sum fits 16 bits; only an extreme pack has more


class Features:
    def __init__(self) -> None:
        self.count = 0
        self.stage = 0  # twice the turns not yet begun, and 1 in the middle of a turn
        self.sure_points = 0  # those in hand, and what final scoring would add today
        if not c.COMPILED:
            self.rows = [0] * MAX_SUMMED_ROWS

    def set_scalar(self, scalar: int, value: int) -> None:
        self.rows[scalar] = scalar * BINS + clamp(value, 0, BINS - 1)

    def add_ability(self, index: int, role: int) -> None:
        if self.count < MAX_SUMMED_ROWS:
            self.rows[self.count] = SCALAR_ROWS + index * ROLES + role
            self.count += 1

    def add_list(self, s: State, ability_list: int, role: int) -> None:
        self.add_ability(s.arrays.ability_count + ability_list, role)

    def add_card(self, s: State, card: int, role: int) -> None:
        if card != c.NO_CARD:
            self.add_list(s, s.arrays.cards[card].ability_list, role)

    def extract(self, s: State, seat: int) -> None:
        is_acting = seat == s.seat and s.phase != c.DAWN
        turns = turns_left(s, seat) - is_acting
        self.stage = 2 * turns + is_acting
        self.count = SCALARS
        begin_counting(s)
        encode_time(self, s, seat, turns)
        encode_means(self, s, seat)
        encode_rivals(self, s, seat)
        encode_available_slots(self, s, seat)
        encode_holdings(self, s, seat, turns)
        encode_market(self, s, seat, turns)
        if turns or is_acting:
            encode_offers(self, s, seat)
        if turns:
            encode_track(self, s, turns)
        encode_rivals_cards(self, s, seat)
        encode_tokens_and_decisions(self, s, seat)
        end_counting(s)


def phase_of(s: State) -> int:
    """Return the phase, counting a decision as part of the phase that it interrupts."""
    return s.resume if s.phase == c.DECIDING else s.phase


def encode_time(features: Features, s: State, seat: int, turns: int) -> None:
    features.set_scalar(SEE_TURNS, turns)
    phase = phase_of(s)
    step = 0 if seat != s.seat else 1 if phase == c.DAWN else 2 * phase + min(s.used_count, 1)
    features.set_scalar(SEE_STEP, step)
    own, now = turn_order(s, seat), turn_order(s, s.seat)
    own_next_round = (seat + s.players - next_start_seat(s)) % s.players
    has_dawned = own < now or step > 1
    features.set_scalar(SEE_WAIT, s.players - now + own_next_round if has_dawned else own - now)
    features.set_scalar(SEE_RIVALS_TO_COME, s.players - now - (1 if own >= now else 0))
    features.set_scalar(SEE_TABLE, s.players + (3 if s.options & c.BONUS_EVERY_ROUND else 0))
    wars = plagues = 0  # as bits, the nearest highest
    for round_number in range(s.round + 1, s.round + 5):
        perils = (
            s.arrays.cards[arriving_card(s, round_number)].perils if round_number <= c.ROUNDS else 0
        )
        wars = 2 * wars + (1 if perils & c.WAR else 0)
        plagues = 2 * plagues + (1 if perils & c.PLAGUE else 0)
    features.set_scalar(SEE_WARS, wars)
    features.set_scalar(SEE_PLAGUES, plagues)


def encode_means(features: Features, s: State, seat: int) -> None:
    features.set_scalar(SEE_COINS, s.coins[seat])
    features.set_scalar(SEE_SPARE_COINS, (s.coins[seat] - BINS + 3) >> 1)
    staying = s.workers[seat] - (s.on_red if seat == s.seat else 0)
    features.set_scalar(SEE_WORKERS, min(staying, c.BASE_WORKER_LIMIT))
    features.set_scalar(
        SEE_HAND, hand(s, seat) if seat == s.seat and phase_of(s) == c.ACTIONS else 0
    )
    features.set_scalar(SEE_CIVS, c.BASE_CIV_LIMIT - room_for_civs(s, seat))
    features.set_scalar(SEE_TECHS, s.tech_count[seat])
    features.set_scalar(SEE_WONDERS, s.wonder_count[seat])
    features.set_scalar(SEE_SHIELDS, shields(s, seat))
    features.set_scalar(SEE_RESEARCH_DISCOUNT, EVEN + s.research_discount[seat])
    features.set_scalar(SEE_BUILD_DISCOUNT, EVEN + s.build_discount[seat])
    features.set_scalar(SEE_IMMUNITIES, s.immunities[seat])
    features.set_scalar(SEE_OPENS, s.opens[seat])


def encode_rivals(features: Features, s: State, seat: int) -> None:
    weakest = c.MAX_AMOUNT
    strongest = techs = coins = dawns = points = workers = wonders = 0
    for rival in range(s.players):
        if rival != seat:
            weakest = min(weakest, shields(s, rival))
            strongest = max(strongest, shields(s, rival))
            techs = max(techs, s.tech_count[rival])
            coins = max(coins, s.coins[rival])
            dawns += room_for_civs(s, rival)
            points = max(points, s.points[rival])
            workers = max(workers, s.workers[rival])
            wonders = max(wonders, s.wonder_count[rival])
    features.set_scalar(SEE_OVER_WEAKEST, EVEN + shields(s, seat) - weakest)
    features.set_scalar(SEE_OVER_STRONGEST, EVEN + shields(s, seat) - strongest)
    features.set_scalar(SEE_WEAKER_RIVALS, weaker_rivals(s, seat))
    features.set_scalar(SEE_TECH_LEAD, EVEN + s.tech_count[seat] - techs)
    features.set_scalar(SEE_RIVAL_COINS, coins)
    features.set_scalar(SEE_RIVAL_DAWNS, dawns)
    features.set_scalar(SEE_POINT_LEAD, EVEN + ((s.points[seat] - points) >> 2))
    features.set_scalar(SEE_RIVAL_WORKERS, workers)
    features.set_scalar(SEE_WONDER_LEAD, EVEN + s.wonder_count[seat] - wonders)


def encode_rivals_cards(features: Features, s: State, seat: int) -> None:
    for rival in range(s.players):
        if rival != seat:
            features.add_card(s, s.leader[rival], AS_RIVAL_MAIN)


def encode_tokens_and_decisions(features: Features, s: State, seat: int) -> None:
    tokens = 0
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        if s.tokens[place]:
            tokens += s.tokens[place]
            features.add_card(s, s.arrays.ability_lists[s.held[place]].card, AS_STOCKED)
    features.set_scalar(SEE_TOKENS, tokens)
    for place in range(seat * c.MAX_PENDING, seat * c.MAX_PENDING + s.pending_count[seat]):
        features.add_ability(s.pending_ability[place], AS_PENDING)


def encode_available_slots(features: Features, s: State, seat: int) -> None:
    coins = points = 0
    if seat == s.seat and phase_of(s) == c.ACTIONS and hand(s, seat):
        for nth in range(s.available_count):
            index = s.available[nth]
            if check_slot(s, index, hand(s, seat)) != c.LEGAL:
                continue
            slot = s.arrays.abilities[index]
            if slot.price > s.coins[seat]:
                features.add_ability(index, AS_DEAR_SLOT)
                continue
            features.add_ability(index, AS_FREE_SLOT)
            times = times_paid(s, seat, index)
            coins = max(coins, slot.gain_coins * times)
            points = max(points, slot.gain_points * times)
    features.set_scalar(SEE_BEST_COINS, coins)
    features.set_scalar(SEE_BEST_POINTS, points)


def is_dormant(s: State, seat: int, index: int) -> bool:
    ability = s.arrays.abilities[index]
    if ability.tests and not meets_condition(s, seat, index):
        return True
    if s.arrays.cards[ability.on_card].kind != c.ACTION:
        return False
    for place in range(c.ROUNDS - turns_left(s, seat), c.ACTION_CARDS):
        if s.actions[place] == ability.on_card:
            return False
    return True


def encode_holdings(features: Features, s: State, seat: int, turns: int) -> None:
    coins = points = final_points = 0
    main = s.arrays.cards[s.leader[seat]].ability_list if turns and room_for_civs(s, seat) else -1
    for nth in range(s.held_count[seat]):
        number = held_list(s, seat, nth)
        ability_list, spent = s.arrays.ability_lists[number], s.spent[seat * c.MAX_HELD + nth]
        role = AS_MAIN if number == main else AS_HELD
        if s.arrays.cards[ability_list.card].kind == c.EVENT and s.round < c.ROUNDS:
            role = AS_EVENT
        if number == main:  # its shields and discounts go too
            features.add_list(s, number, AS_MAIN)
        for index in range(ability_list.first_slot, ability_list.slots_end):
            if not spent & s.arrays.abilities[index].bit:
                features.add_ability(index, AS_DORMANT if is_dormant(s, seat, index) else role)
        for index in range(ability_list.first_trigger, ability_list.triggers_end):
            ability = s.arrays.abilities[index]
            if ability.timing == c.ON_GAINED or (ability.once and spent & ability.bit):
                continue
            if is_dormant(s, seat, index):
                features.add_ability(index, AS_DORMANT)
                continue
            features.add_ability(index, role)
            if ability.timing == c.ON_GAME_END and role != AS_EVENT:
                final_points += ability.gain_points * times_paid(s, seat, index)
            elif ability.timing == c.ON_TURN_END:
                coins += ability.gain_coins * times_paid(s, seat, index)
                points += ability.gain_points * times_paid(s, seat, index)
    features.set_scalar(SEE_COIN_INCOME, coins + 2)
    features.set_scalar(SEE_POINT_INCOME, points + 2)
    features.sure_points = clamp(s.points[seat] + final_points, 0, c.MAX_AMOUNT)


def encode_market(features: Features, s: State, seat: int, turns: int) -> None:
    bonus = 0
    if turns and room_for_civs(s, seat):
        role = AS_CIV_NOW if seat == s.seat and s.phase == c.DAWN else AS_CIV_LATER
        for place in range(c.MARKET_SIZE):
            features.add_card(s, s.market[place], role)
            bonus = max(bonus, s.bonus[place])
    features.set_scalar(SEE_BEST_BONUS, bonus)


def encode_offers(features: Features, s: State, seat: int) -> None:
    for nth in range(c.TILE_WIDTH):
        features.add_card(s, s.arrays.first_permanent + nth, AS_PERMANENT)
    for place in range(s.wonders_left):
        price = s.arrays.cards[s.wonders[place]].price - s.build_discount[seat]
        if s.reserved[place] == seat + 1:
            features.add_card(s, s.wonders[place], AS_RESERVED)
        elif not s.reserved[place]:
            role = AS_DEAR_WONDER if price > s.coins[seat] else AS_WONDER
            features.add_card(s, s.wonders[place], role)
    spaces, beyond = s.reached[seat] & ~s.cubes[seat], 0
    while spaces:
        tech = s.arrays.first_tech_in(spaces)
        price = s.arrays.cards[tech].price - s.research_discount[seat]
        role = AS_DEAR_TECH if price > s.coins[seat] else AS_TECH
        features.add_list(s, list_of(s, seat, tech), role)
        beyond |= s.arrays.cards[tech].unlocks if s.arrays.cards[tech].row > 1 else 0
        spaces &= spaces - 1
    beyond &= ~(s.reached[seat] | s.cubes[seat])
    while beyond:
        features.add_card(s, s.arrays.first_tech_in(beyond), AS_TOP_TECH)
        beyond &= beyond - 1
    if s.innovation[seat] == c.NO_CARD:
        for place in range(s.innovations_left):
            if not s.arrays.cards[s.innovations[place]].spaces & s.cubes[seat]:
                features.add_card(s, s.innovations[place], AS_TILE)


def encode_track(features: Features, s: State, turns: int) -> None:
    first = c.ROUNDS - turns
    for place in range(first, c.ACTION_CARDS):
        features.add_card(s, s.actions[place], min(AS_ACTION + place - first, ROLES - 1))
    for round_number in range(s.round + 1, c.ROUNDS + 1):
        role = AS_NEXT_EVENT if round_number == s.round + 1 else AS_LATER_EVENT
        features.add_card(s, event_of(s, round_number), role)
