"""Abilities can leave decisions, which the player makes one by one after the move."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import (
    build,
    discount_on,
    research,
    slot_of,
    slot_price,
    target_cost,
    wonder_place,
)
from ageofciv.engine.counts import times_paid
from ageofciv.engine.dawn import annex, market_place
from ageofciv.engine.effects import affect, postpone
from ageofciv.engine.gains import accrue_ability, accrue_list, accrue_times, is_spent_when_accepted
from ageofciv.engine.holdings import hold, is_spent, spend
from ageofciv.engine.moves import card_of, effect_subject, kind_of, nth_of, target_of
from ageofciv.engine.slots import recall, reopen
from ageofciv.engine.state import State
from ageofciv.engine.sums import gain, pay, settle
from ageofciv.engine.targets import list_to_copy


def pending_decisions(s: State, seat: int) -> list[tuple[int, int]]:
    """List the ability and the effect of each decision that waits, the earliest first."""
    first = seat * c.MAX_PENDING
    end = first + s.pending_count[seat]
    return [(s.pending_ability[place], s.pending_effect[place]) for place in range(first, end)]


def is_open_offer(s: State, seat: int, index: int) -> bool:
    """Return whether an offer still stands. One that works once can be made twice before it is taken."""
    return not (is_spent_when_accepted(s, index) and is_spent(s, seat, index))


def drop_decision(s: State, seat: int, nth: int) -> None:
    s.pending_count[seat] -= 1
    for place in range(seat * c.MAX_PENDING + nth, seat * c.MAX_PENDING + s.pending_count[seat]):
        s.pending_ability[place] = s.pending_ability[place + 1]
        s.pending_effect[place] = s.pending_effect[place + 1]
        s.pending_times[place] = s.pending_times[place + 1]


def decide(s: State, move: int) -> None:
    seat, first = s.seat, s.seat * c.MAX_PENDING
    index, row, times = s.pending_ability[first], s.pending_effect[first], s.pending_times[first]
    drop_decision(s, seat, 0)
    s.extras += 1
    if move == c.SKIP:
        s.note(c.SKIPPED, seat, index)
    elif kind_of(move) == c.OPTION:
        accrue_option(s, seat, index, s.arrays.effects[row].amount + nth_of(move), times)
        settle(s, seat)
    elif kind_of(move) == c.RIVAL:
        affect(s, seat, nth_of(move), index, row, times)
        settle(s, seat)
    elif kind_of(move) == c.ANNEX:
        annex(s, card_of(move))
    elif kind_of(move) == c.PICK_SLOT:
        take_slot(s, index, s.arrays.effects[row].operation, slot_of(s, move))
    else:
        take_card(s, index, row, target_of(move))


def accrue_option(s: State, seat: int, index: int, option: int, times: int) -> None:
    """Pay for an option and accrue its gain. `times` was its ability's count at the offer."""
    if is_spent_when_accepted(s, index):
        spend(s, seat, index)
    pay(
        s,
        seat,
        c.PAID,
        option,
        s.arrays.abilities[option].price,
        s.arrays.abilities[option].workers,
    )
    accrue_times(s, seat, option, times * times_paid(s, seat, option))


def take_slot(s: State, index: int, operation: int, slot: int) -> None:
    ability = s.arrays.abilities[slot]
    card = s.arrays.ability_lists[ability.ability_list].card
    s.note(c.EFFECT_APPLIED, s.seat, effect_subject(index, operation, card))
    if operation == c.RECALL:
        recall(s, slot)
    elif operation == c.REOPEN:
        reopen(s, slot)
    elif operation == c.BORROW:
        pay(s, s.seat, c.PAID, slot, slot_price(s, slot), 0)
        accrue_ability(s, s.seat, slot)
        settle(s, s.seat)
        if ability.takes:
            row = c.RESEARCH_EFFECT if ability.takes == c.TECH else c.BUILD_EFFECT
            postpone(s, s.seat, slot, row, 1)


def take_card(s: State, index: int, row: int, card: int) -> None:
    seat, effect = s.seat, s.arrays.effects[row]
    if effect.operation in (c.RESEARCH, c.BUILD):
        cost = target_cost(s, index, card, -discount_on(s, s.arrays.cards[card].kind))
        gain(s, c.PAID, seat, index, -cost, 0)
    if effect.operation == c.RESEARCH:
        research(s, card)
    elif effect.operation == c.BUILD:
        build(s, card)
    elif effect.operation == c.TAKE_BONUS:
        gain(s, c.TOOK_BONUS, seat, card, s.bonus[market_place(s, card)], 0)
        s.bonus[market_place(s, card)] = 0
    elif effect.operation == c.RESERVE:
        s.note(c.EFFECT_APPLIED, seat, effect_subject(index, c.RESERVE, card))
        s.reserved[wonder_place(s, card)] = seat + 1
    elif effect.operation == c.COPY:
        s.note(c.EFFECT_APPLIED, seat, effect_subject(index, c.COPY, card))
        s.is_copy[seat * c.MAX_HELD + s.held_count[seat]] = 1
        hold(s, seat, list_to_copy(s, card, effect.detail))
        accrue_list(s, seat, list_to_copy(s, card, effect.detail), c.ON_GAINED)
        settle(s, seat)
