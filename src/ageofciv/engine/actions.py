"""In step 2A of a turn, the player places workers (rules T6 to T9)."""

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit
from ageofciv.engine.conditions import answers, check_applies, check_fee
from ageofciv.engine.counts import clamp, has_static, static_total
from ageofciv.engine.gains import accrue_ability, accrue_held, accrue_list, is_awaited
from ageofciv.engine.holdings import first_holder, held_place, hold, holders_of, list_of, spend
from ageofciv.engine.moves import (
    MoveList,
    card_of,
    effect_subject,
    nth_of,
    shortfall,
    target_of,
    with_target,
)
from ageofciv.engine.slots import (
    add_available_slots,
    find_available_slots,
    is_available,
    is_occupied,
    occupy,
    workers_for,
)
from ageofciv.engine.state import State
from ageofciv.engine.sums import deduct, pay, settle


def slot_of(s: State, move: int) -> int:
    """Return the slot that a placement names, or NO_SLOT. A legacy's slots follow its main's."""
    card = s.arrays.cards[card_of(move)]
    first = list_of(s, s.seat, card_of(move))
    last = card.second_list if card.kind == c.CIV else first
    slot = s.arrays.ability_lists[first].first_slot + nth_of(move)
    # A special technology's slots go by the name of the space that it covers.
    if card.kind == c.INNOVATION or slot >= s.arrays.ability_lists[last].slots_end:
        return c.NO_SLOT
    return slot


def wonder_place(s: State, wonder: int) -> int:
    for place in range(s.wonders_left):
        if s.wonders[place] == wonder:
            return place
    return -1


def open_spaces(s: State, slot: int) -> int:
    """Return the spaces where this ability lets the player put a cube, as bits (T9)."""
    reached = s.arrays.all_spaces if s.arrays.abilities[slot].any_order else s.reached[s.seat]
    return reached & ~s.cubes[s.seat]


def is_reserved(s: State, place: int) -> bool:
    """Return whether a rival has reserved the wonder at this place in the row."""
    return s.reserved[place] != 0 and s.reserved[place] != s.seat + 1


def slot_price(s: State, slot: int) -> int:
    price = s.arrays.abilities[slot].price
    if not has_static(s, s.seat, c.SLOT_COINS):
        return price
    return max(price + static_total(s, s.seat, c.SLOT_COINS, slot), 0)


def discount_on(s: State, kind: int) -> int:
    if kind == c.TECH:
        return s.research_discount[s.seat] + static_total(s, s.seat, c.RESEARCH_DISCOUNT, c.NO_SLOT)
    return s.build_discount[s.seat] + static_total(s, s.seat, c.BUILD_DISCOUNT, c.NO_SLOT)


def target_cost(s: State, index: int, target: int, beside: int) -> int:
    """Return the cost of a card. `beside` is the slot's own price, less any discounts."""
    price = 0 if s.arrays.abilities[index].waives_price else s.arrays.cards[target].price
    return max(price + beside, 0)


def cost_of(s: State, slot: int, target: int) -> int:
    takes = s.arrays.abilities[slot].takes
    if not takes:
        return slot_price(s, slot)
    return target_cost(s, slot, target, slot_price(s, slot) - discount_on(s, takes))


def check_available(s: State, card: int, slot: int) -> int:
    if slot == c.NO_SLOT:
        return c.NO_SUCH_SLOT
    if is_available(s, slot):
        return c.LEGAL
    if is_occupied(s, slot):
        return c.OCCUPIED
    face = s.arrays.cards[card]
    if face.kind == c.ACTION:
        return c.NOT_UNDER_TILE
    if face.kind == c.CIV and held_place(s, s.seat, face.second_list) >= 0:
        return c.MAIN_IS_COVERED
    return c.NOT_HELD


def check_slot(s: State, slot: int, in_hand: int) -> int:
    """Check that the slot applies, and that the player has its fee and its workers (T6)."""
    return (
        check_applies(s, s.seat, slot)
        or check_fee(s, s.seat, slot)
        or check_workers(workers_for(s, slot), in_hand)
    )


def check_workers(workers: int, in_hand: int) -> int:
    return shortfall(c.TOO_FEW_WORKERS, workers, in_hand)


def check_target(s: State, slot: int, target: int) -> int:
    takes = s.arrays.abilities[slot].takes
    card = s.arrays.cards[target]
    if takes == c.TECH:
        if card.kind != c.TECH:
            return c.NEEDS_TECH
        if not card.spaces & open_spaces(s, slot):
            return c.ALREADY_RESEARCHED if card.spaces & s.cubes[s.seat] else c.NO_ARROW
    elif takes == c.WONDER:
        if card.kind != c.WONDER:
            return c.NEEDS_WONDER
        if wonder_place(s, target) < 0:
            return c.NOT_ON_OFFER
        if is_reserved(s, wonder_place(s, target)):
            return c.IS_RESERVED
    elif target != c.NO_CARD:
        return c.TAKES_NO_TARGET
    return c.LEGAL


def check_cost(cost: int, coins: int) -> int:
    return shortfall(c.TOO_FEW_COINS, cost, coins)


def offer_techs(s: State, moves: MoveList, index: int, move: int, price: int) -> None:
    """Offer the technologies that an ability can take, for `price` plus their own."""
    spare_coins = s.coins[s.seat] - price + discount_on(s, c.TECH)
    budget = c.MAX_PRICE if s.arrays.abilities[index].waives_price else spare_coins
    spaces = open_spaces(s, index) & s.arrays.techs_for[clamp(budget, 0, c.MAX_PRICE)]
    spaces *= spare_coins >= 0
    while spaces:
        moves.add(with_target(move, s.arrays.first_tech_in(spaces)))
        spaces &= spaces - 1


def offer_wonders(s: State, moves: MoveList, index: int, move: int, price: int) -> None:
    """Offer the wonders that an ability can take, for `price` plus their own."""
    beside, coins = price - discount_on(s, c.WONDER), s.coins[s.seat]
    if target_cost(s, index, s.arrays.cheapest_wonder, beside) > coins:
        return
    for place in range(s.wonders_left):
        if not is_reserved(s, place):
            cost = target_cost(s, index, s.wonders[place], beside)
            moves.add_if(with_target(move, s.wonders[place]), cost <= coins)


def take_target(s: State, card: int, moment: int) -> None:
    """Hold a new card. Its `gained` triggers and the older cards' for `moment` apply as one."""
    seat = s.seat
    ability_list = list_of(s, seat, card)
    held_before = s.held_count[seat]
    hold(s, seat, ability_list)
    if s.arrays.ability_lists[ability_list].opens:  # R13
        find_available_slots(s)
    else:
        add_available_slots(s, ability_list)
    accrue_list(s, seat, ability_list, c.ON_GAINED)
    accrue_held(s, seat, moment, held_before)
    settle(s, seat)


def research(s: State, tech: int) -> None:
    # Under a special technology, the space goes by the tile's name.
    s.note(c.RESEARCHED, s.seat, s.arrays.ability_lists[list_of(s, s.seat, tech)].card)
    s.cubes[s.seat] |= s.arrays.cards[tech].spaces
    s.reached[s.seat] |= s.arrays.cards[tech].unlocks
    s.tech_count[s.seat] += 1
    take_target(s, tech, c.ON_RESEARCH)


def build(s: State, wonder: int) -> None:
    s.note(c.BUILT, s.seat, wonder)
    for place in range(wonder_place(s, wonder), s.wonders_left - 1):
        s.wonders[place] = s.wonders[place + 1]
        s.reserved[place] = s.reserved[place + 1]
    s.wonders_left -= 1  # S2: never replaced
    s.wonder_count[s.seat] += 1
    take_target(s, wonder, c.ON_BUILD)


def gives_way(s: State, index: int, other: int) -> bool:
    """Return whether an ability can be used less often than the other, and so is worth saving."""
    once = s.arrays.abilities[index].once
    return once == c.ONCE_A_GAME or (once == c.ONCE_A_TURN and not s.arrays.abilities[other].once)


def is_spared(s: State) -> bool:
    """Return whether an ability makes the red slot just used count as white. It spends the ability.

    Of several such abilities, the one that can be used most often applies.
    """
    best_ability, holders = c.NO_SLOT, holders_of(s, s.seat, lowest_bit(c.ON_RED_SLOT))
    while holders:
        ability_list = s.arrays.ability_lists[first_holder(s, s.seat, holders)]
        holders &= holders - 1
        for index in range(ability_list.first_trigger, ability_list.triggers_end):
            is_better = best_ability == c.NO_SLOT or gives_way(s, best_ability, index)
            spares = s.arrays.abilities[index].timing == c.ON_RED_SLOT
            if spares and is_better and answers(s, s.seat, index):
                best_ability = index
    if best_ability != c.NO_SLOT:
        s.note(c.SPARED, s.seat, best_ability)
        if s.arrays.abilities[best_ability].once:
            spend(s, s.seat, best_ability)
    return best_ability != c.NO_SLOT


def place_workers(s: State, move: int) -> None:
    slot = slot_of(s, move)
    target = target_of(move)
    ability = s.arrays.abilities[slot]
    workers, cost = workers_for(s, slot), cost_of(s, slot, target)
    occupy(s, slot, workers)
    held_before = s.held_count[s.seat]
    if workers == ability.workers:
        pay(s, s.seat, c.PLACED, slot, cost, 0)
    else:
        subject = effect_subject(slot, 0, workers)
        s.note_change(c.PLACED_OTHERWISE, s.seat, subject, -cost, -ability.price_in_points, 0)
        deduct(s, s.seat, slot, cost, 0)
    is_lost = ability.kinds & c.RED_SLOT != 0
    if s.traits[s.seat] & c.ON_RED_SLOT and is_lost:
        is_lost = not is_spared(s)
    s.on_red += workers * is_lost
    s.used_how[s.used_count - 1] |= c.IS_LOST * is_lost
    accrue_ability(s, s.seat, slot)
    settle(s, s.seat)
    if ability.takes == c.TECH:
        research(s, target)
    elif ability.takes == c.WONDER:
        build(s, target)
    if is_awaited(s, s.seat, c.ON_PLACE):
        accrue_held(s, s.seat, c.ON_PLACE, held_before)
        settle(s, s.seat)
