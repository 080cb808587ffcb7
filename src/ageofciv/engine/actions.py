"""Step 2A of a turn, placing workers: rules T6 to T9."""

from ageofciv.engine.constants import (
    ACTION,
    ALREADY_RESEARCHED,
    BUILT,
    CIV,
    COMMON_CARDS,
    INNOVATION,
    LEGAL,
    MAIN_IS_COVERED,
    NEEDS_TECH,
    NEEDS_WONDER,
    NO_ARROW,
    NO_CARD,
    NO_SLOT,
    NO_SUCH_SLOT,
    NOT_HELD,
    NOT_ON_OFFER,
    NOT_UNDER_TILE,
    OCCUPIED,
    ON_BUILD,
    ON_GAINED,
    ON_RESEARCH,
    PLACED,
    RESEARCHED,
    TAKES_NO_TARGET,
    TECH,
    TILE_WIDTH,
    TOO_FEW_COINS,
    TOO_FEW_WORKERS,
    WONDER,
)
from ageofciv.engine.gains import count_ability, count_held, count_panel, gain, settle
from ageofciv.engine.holdings import hand, held_panel, hold, panel_of
from ageofciv.engine.moves import MoveList, card_of, nth_of, shortfall, target_of, with_target
from ageofciv.engine.state import State


def open_panel_count(s: State) -> int:
    return COMMON_CARDS + s.held_count[s.seat]


def open_panel(s: State, nth: int) -> int:
    """T7: the permanent actions, the action cards under the tile, then all that is held."""
    if nth < TILE_WIDTH:
        return s.tables.cards[s.tables.first_permanent + nth].panel
    if nth < COMMON_CARDS:
        return s.tables.cards[s.actions[s.round - 1 + nth - TILE_WIDTH]].panel
    return held_panel(s, s.seat, nth - COMMON_CARDS)


def is_open(s: State, panel: int) -> bool:
    nth = 0
    while nth < open_panel_count(s) and open_panel(s, nth) != panel:
        nth += 1
    return nth < open_panel_count(s)


def slot_of(s: State, move: int) -> int:
    """The ability that a placement names. A civilization's legacy slots follow its main's."""
    card = s.tables.cards[card_of(move)]
    first = panel_of(s, s.seat, card_of(move))
    last = card.second_panel if card.kind == CIV else first
    slot = s.tables.panels[first].first_slot + nth_of(move)
    # A special technology's slots go by the name of the space that it covers.
    if card.kind == INNOVATION or slot >= s.tables.panels[last].slots_end:
        return NO_SLOT
    return slot


def wonder_place(s: State, wonder: int) -> int:
    for place in range(s.wonders_left):
        if s.wonders[place] == wonder:
            return place
    return -1


def unresearched_reach(s: State) -> int:
    """T9: the spaces where the player may put a cube, as bits."""
    return s.reached[s.seat] & ~s.cubes[s.seat]


def cost_of(s: State, slot: int, target: int) -> int:
    ability = s.tables.abilities[slot]
    if target == NO_CARD:
        return ability.price
    discount = s.research_discount[s.seat] if ability.takes == TECH else s.build_discount[s.seat]
    return max(ability.price + s.tables.cards[target].price - discount, 0)


def check_open(s: State, card: int, slot: int) -> int:
    if slot == NO_SLOT:
        return NO_SUCH_SLOT
    if is_open(s, s.tables.abilities[slot].panel):
        return LEGAL
    face = s.tables.cards[card]
    if face.kind == ACTION:
        return NOT_UNDER_TILE
    if face.kind == CIV and is_open(s, face.second_panel):
        return MAIN_IS_COVERED
    return NOT_HELD


def check_workers(s: State, slot: int) -> int:
    """T6: the slot is free, and the hand holds the workers that it shows."""
    for nth in range(s.used_count):
        if s.used[nth] == slot:
            return OCCUPIED
    need = s.tables.abilities[slot].workers
    if need > hand(s, s.seat):
        return shortfall(TOO_FEW_WORKERS, need, hand(s, s.seat))
    return LEGAL


def check_target(s: State, slot: int, target: int) -> int:
    takes = s.tables.abilities[slot].takes
    card = s.tables.cards[target]
    if takes == TECH:
        if card.kind != TECH:
            return NEEDS_TECH
        if not card.spaces & unresearched_reach(s):
            return ALREADY_RESEARCHED if card.spaces & s.cubes[s.seat] else NO_ARROW
    elif takes == WONDER:
        if card.kind != WONDER:
            return NEEDS_WONDER
        if wonder_place(s, target) < 0:
            return NOT_ON_OFFER
    elif target != NO_CARD:
        return TAKES_NO_TARGET
    return LEGAL


def check_cost(s: State, cost: int) -> int:
    if cost > s.coins[s.seat]:
        return shortfall(TOO_FEW_COINS, cost, s.coins[s.seat])
    return LEGAL


def check_placement(s: State, move: int) -> int:
    slot = slot_of(s, move)
    return (
        check_open(s, card_of(move), slot)
        or check_workers(s, slot)
        or check_target(s, slot, target_of(move))
        or check_cost(s, cost_of(s, slot, target_of(move)))
    )


def offer_if_affordable(s: State, moves: MoveList, slot: int, target: int) -> None:
    if check_cost(s, cost_of(s, slot, target)) == LEGAL:
        moves.add(with_target(s.tables.abilities[slot].move, target))


def offer_slot(s: State, moves: MoveList, slot: int) -> None:
    takes = s.tables.abilities[slot].takes
    if takes == TECH:
        tech = s.tables.first_tech
        spaces = unresearched_reach(s)
        while spaces:
            if spaces & 1:
                offer_if_affordable(s, moves, slot, tech)
            spaces >>= 1
            tech += 1
    elif takes == WONDER:
        for place in range(s.wonders_left):
            offer_if_affordable(s, moves, slot, s.wonders[place])
    else:
        offer_if_affordable(s, moves, slot, NO_CARD)


def offer_placements(s: State, moves: MoveList) -> None:
    """Walk the open slots and their targets, and let the checks above decide."""
    if hand(s, s.seat) == 0:
        return
    for nth in range(open_panel_count(s)):
        panel = s.tables.panels[open_panel(s, nth)]
        for slot in range(panel.first_slot, panel.slots_end):
            if check_workers(s, slot) == LEGAL:
                offer_slot(s, moves, slot)


def take_target(s: State, card: int, moment: int) -> None:
    """As one moment: the new card's `gained`, and `moment` for all held before it came."""
    seat = s.seat
    panel = panel_of(s, seat, card)
    held_before = s.held_count[seat]
    hold(s, seat, panel)
    count_panel(s, seat, panel, ON_GAINED)
    count_held(s, seat, moment, held_before)
    settle(s, seat)


def research(s: State, tech: int) -> None:
    s.note(RESEARCHED, s.seat, tech)
    s.cubes[s.seat] |= s.tables.cards[tech].spaces
    s.reached[s.seat] |= s.tables.cards[tech].unlocks
    s.tech_count[s.seat] += 1
    take_target(s, tech, ON_RESEARCH)


def build(s: State, wonder: int) -> None:
    s.note(BUILT, s.seat, wonder)
    for place in range(wonder_place(s, wonder), s.wonders_left - 1):
        s.wonders[place] = s.wonders[place + 1]
    s.wonders_left -= 1  # S2: never replaced
    s.wonder_count[s.seat] += 1
    take_target(s, wonder, ON_BUILD)


def place_workers(s: State, move: int) -> None:
    slot = slot_of(s, move)
    target = target_of(move)
    ability = s.tables.abilities[slot]
    s.used[s.used_count] = slot
    s.used_count += 1
    s.on_slots += ability.workers
    if ability.is_red:
        s.on_red += ability.workers
    gain(s, PLACED, s.seat, slot, -cost_of(s, slot, target), 0)
    count_ability(s, s.seat, slot)
    settle(s, s.seat)
    if ability.takes == TECH:
        research(s, target)
    elif ability.takes == WONDER:
        build(s, target)
