"""The optional exchanges of step 4. Each can be made once a turn."""

from ageofciv.engine.actions import check_cost
from ageofciv.engine.conditions import check_applies
from ageofciv.engine.constants import (
    ALREADY_EXCHANGED,
    CHOOSE,
    EXCHANGED,
    LEGAL,
    NO_SLOT,
    NO_SUCH_EXCHANGE,
    ON_CHOICE,
    TOO_FEW_POINTS,
    TOO_FEW_WORKERS,
)
from ageofciv.engine.gains import count_ability, owe, settle
from ageofciv.engine.holdings import held_panel, is_spent, spend
from ageofciv.engine.moves import MoveList, shortfall
from ageofciv.engine.state import State


def exchange_of(s: State, move: int) -> int:
    """The held exchange that a move names."""
    for nth in range(s.held_count[s.seat]):
        panel = s.tables.panels[held_panel(s, s.seat, nth)]
        for index in range(panel.first_trigger, panel.triggers_end):
            if s.tables.abilities[index].move == move:
                return index
    return NO_SLOT


def check_exchange(s: State, index: int) -> int:
    if index == NO_SLOT or s.tables.abilities[index].moment != ON_CHOICE:
        return NO_SUCH_EXCHANGE
    exchange = s.tables.abilities[index]
    if is_spent(s, s.seat, index) and not exchange.once:
        return ALREADY_EXCHANGED
    return (
        shortfall(TOO_FEW_WORKERS, exchange.workers, s.workers[s.seat])
        or shortfall(TOO_FEW_POINTS, exchange.price_in_points, s.points[s.seat])
        or check_applies(s, s.seat, index)
        or check_cost(s, exchange.price)
    )


def next_exchange(s: State, last: int) -> int:
    """The exchanges that the player may make, one after another, starting from NO_SLOT."""
    if s.moments[s.seat] & ON_CHOICE:
        has_passed_last = last == NO_SLOT
        for nth in range(s.held_count[s.seat]):
            panel = s.tables.panels[held_panel(s, s.seat, nth)]
            if not panel.moments & ON_CHOICE:
                continue
            for index in range(panel.first_trigger, panel.triggers_end):
                if has_passed_last and check_exchange(s, index) == LEGAL:
                    return index
                has_passed_last = has_passed_last or index == last
    return NO_SLOT


def offer_exchanges(s: State, moves: MoveList) -> None:
    index = next_exchange(s, NO_SLOT)
    while index != NO_SLOT:
        moves.add(s.tables.abilities[index].move)
        index = next_exchange(s, index)
    moves.add(CHOOSE)


def make_exchange(s: State, index: int) -> None:
    """Pay, and then gain: `per` counts after paying."""
    exchange = s.tables.abilities[index]
    spend(s, s.seat, index)
    owe(s, EXCHANGED, s.seat, index, -exchange.price, -exchange.price_in_points, -exchange.workers)
    settle(s, s.seat)
    count_ability(s, s.seat, index)
    settle(s, s.seat)
