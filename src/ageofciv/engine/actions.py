"""Step 2A of a turn, placing workers: rules T6 to T9."""

from ageofciv.engine.conditions import check_applies, is_set_off
from ageofciv.engine.constants import (
    ACTION,
    ALREADY_RESEARCHED,
    BUILT,
    CIV,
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
    ON_PLACE,
    ON_RED_SLOT,
    ON_RESEARCH,
    PLACED,
    RED_SLOT,
    RESEARCHED,
    SPARED,
    TAKES_NO_TARGET,
    TECH,
    TOO_FEW_COINS,
    TOO_FEW_WORKERS,
    WONDER,
)
from ageofciv.engine.gains import count_ability, count_held, count_panel, pay, settle
from ageofciv.engine.holdings import hand, held_panel, held_place, hold, panel_of, spend
from ageofciv.engine.moves import MoveList, card_of, nth_of, shortfall, target_of, with_target
from ageofciv.engine.slots import find_free_slots, is_free, is_occupied, occupy
from ageofciv.engine.state import State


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


def open_spaces(s: State, slot: int) -> int:
    """T9: the spaces where the player may put a cube, as bits."""
    reached = s.tables.all_spaces if s.tables.abilities[slot].any_order else s.reached[s.seat]
    return reached & ~s.cubes[s.seat]


def cost_of(s: State, slot: int, target: int) -> int:
    ability = s.tables.abilities[slot]
    if not ability.takes:
        return ability.price
    discount = s.research_discount[s.seat] if ability.takes == TECH else s.build_discount[s.seat]
    price = 0 if ability.is_free else s.tables.cards[target].price
    return max(ability.price + price - discount, 0)


def check_free(s: State, card: int, slot: int) -> int:
    if slot == NO_SLOT:
        return NO_SUCH_SLOT
    if is_free(s, slot):
        return LEGAL
    if is_occupied(s, slot):
        return OCCUPIED
    face = s.tables.cards[card]
    if face.kind == ACTION:
        return NOT_UNDER_TILE
    if face.kind == CIV and held_place(s, s.seat, face.second_panel) >= 0:
        return MAIN_IS_COVERED
    return NOT_HELD


def check_slot(s: State, slot: int) -> int:
    """T6: the slot applies, and the hand holds the workers that it shows."""
    need = s.tables.abilities[slot].workers
    return check_applies(s, s.seat, slot) or shortfall(TOO_FEW_WORKERS, need, hand(s, s.seat))


def check_target(s: State, slot: int, target: int) -> int:
    takes = s.tables.abilities[slot].takes
    card = s.tables.cards[target]
    if takes == TECH:
        if card.kind != TECH:
            return NEEDS_TECH
        if not card.spaces & open_spaces(s, slot):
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
    return shortfall(TOO_FEW_COINS, cost, s.coins[s.seat])


def check_placement(s: State, move: int) -> int:
    slot = slot_of(s, move)
    return (
        check_free(s, card_of(move), slot)
        or check_slot(s, slot)
        or check_target(s, slot, target_of(move))
        or check_cost(s, cost_of(s, slot, target_of(move)))
    )


def offer_if_affordable(s: State, moves: MoveList, slot: int, target: int) -> None:
    move = with_target(s.tables.abilities[slot].move, target)
    moves.add_if(move, check_cost(s, cost_of(s, slot, target)) == LEGAL)


def offer_targets(s: State, moves: MoveList, slot: int) -> None:
    if s.tables.abilities[slot].takes == TECH:
        spaces = open_spaces(s, slot)
        while spaces:
            offer_if_affordable(s, moves, slot, s.tables.first_tech_in(spaces))
            spaces &= spaces - 1
    else:
        for place in range(s.wonders_left):
            offer_if_affordable(s, moves, slot, s.wonders[place])


def offer_placements(s: State, moves: MoveList) -> None:
    """Walk the free slots and their targets, and let the checks above decide."""
    if hand(s, s.seat) == 0:
        return
    for nth in range(s.free_count):
        slot = s.free[nth]
        if not s.tables.abilities[slot].takes:
            refusal = check_slot(s, slot) | check_cost(s, cost_of(s, slot, NO_CARD))
            moves.add_if(s.tables.abilities[slot].move, refusal == LEGAL)
        elif check_slot(s, slot) == LEGAL:
            offer_targets(s, moves, slot)


def take_target(s: State, card: int, moment: int) -> None:
    """As one moment: the new card's `gained`, and `moment` for all held before it came."""
    seat = s.seat
    panel = panel_of(s, seat, card)
    held_before = s.held_count[seat]
    hold(s, seat, panel)
    new = s.tables.panels[panel]
    if new.opens or new.slots_end > new.first_slot:  # R13
        find_free_slots(s)
    count_panel(s, seat, panel, ON_GAINED)
    count_held(s, seat, moment, held_before)
    settle(s, seat)


def research(s: State, tech: int) -> None:
    # Under a special technology, the space goes by the tile's name.
    s.note(RESEARCHED, s.seat, s.tables.panels[panel_of(s, s.seat, tech)].card)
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


def is_spared(s: State) -> bool:
    """Whether the red slot just used counts as white. A once-a-game ability is the last resort."""
    saviour = NO_SLOT
    for nth in range(s.held_count[s.seat]):
        panel = s.tables.panels[held_panel(s, s.seat, nth)]
        for index in range(panel.first_trigger, panel.triggers_end):
            is_better = saviour == NO_SLOT or s.tables.abilities[saviour].once
            if is_better and is_set_off(s, s.seat, index, ON_RED_SLOT):
                saviour = index
    if saviour != NO_SLOT:
        s.note(SPARED, s.seat, saviour)
        if s.tables.abilities[saviour].once:
            spend(s, s.seat, saviour)
    return saviour != NO_SLOT


def place_workers(s: State, move: int) -> None:
    slot = slot_of(s, move)
    target = target_of(move)
    ability = s.tables.abilities[slot]
    occupy(s, slot)
    s.on_slots += ability.workers
    held_before = s.held_count[s.seat]
    pay(s, PLACED, slot, cost_of(s, slot, target))
    if ability.kinds & RED_SLOT and not (s.moments[s.seat] & ON_RED_SLOT and is_spared(s)):
        s.on_red += ability.workers
    count_ability(s, s.seat, slot)
    settle(s, s.seat)
    if ability.takes == TECH:
        research(s, target)
    elif ability.takes == WONDER:
        build(s, target)
    if s.moments[s.seat] & ON_PLACE:
        count_held(s, s.seat, ON_PLACE, held_before)
        settle(s, s.seat)
