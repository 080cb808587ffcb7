"""Step 1 of a turn, the Dawn of civilization: rules T1 to T4."""

from ageofciv.engine.constants import (
    ANNEX,
    ANNEXED,
    DECLINED,
    LAID_BONUS,
    LEGAL,
    MARKET_SIZE,
    MAX_CIVS,
    MUST_RISE,
    NEW_WORKERS,
    NO_CARD,
    NOT_IN_MARKET,
    ON_ANNEX,
    ON_DECLINE,
    ON_GAINED,
    ON_PASS,
    PASS,
    PASSED,
    REVEALED,
    RISE,
    ROSE,
    TOO_MANY_CIVS,
    TOOK_BONUS,
)
from ageofciv.engine.gains import count_held, count_panel, gain, settle, trigger
from ageofciv.engine.holdings import hold, release
from ageofciv.engine.moves import MoveList, make_move
from ageofciv.engine.state import State


def market_place(s: State, civ: int) -> int:
    for place in range(MARKET_SIZE):
        if s.market[place] == civ:
            return place
    return -1


def check_dawn_kind(s: State, kind: int) -> int:
    if s.round == 1 and kind != RISE:  # T1
        return MUST_RISE
    if kind != PASS and s.civ_count[s.seat] == MAX_CIVS:  # T4
        return TOO_MANY_CIVS
    return LEGAL


def check_dawn(s: State, kind: int, civ: int) -> int:
    refusal = check_dawn_kind(s, kind)
    if refusal == LEGAL and kind != PASS and market_place(s, civ) < 0:
        return NOT_IN_MARKET
    return refusal


def offer_dawn(s: State, moves: MoveList) -> None:
    for kind in range(RISE, ANNEX + 1):
        if check_dawn_kind(s, kind) == LEGAL:
            for place in range(MARKET_SIZE):
                moves.add(make_move(kind, s.market[place], 0))
    if check_dawn_kind(s, PASS) == LEGAL:
        moves.add(PASS)


def take_from_market(s: State, civ: int) -> None:
    """Take a card and its coins, and close the gap."""
    taken = market_place(s, civ)
    s.civ_count[s.seat] += 1
    gain(s, TOOK_BONUS, s.seat, civ, s.bonus[taken], 0)
    for place in range(taken, MARKET_SIZE - 1):
        s.market[place] = s.market[place + 1]
        s.bonus[place] = s.bonus[place + 1]


def refill_market(s: State) -> None:
    if s.round == 1 or s.bonus_every_round:  # T1, R1
        for place in range(MARKET_SIZE - 1):
            s.bonus[place] += 1
        s.note(LAID_BONUS, s.seat, 0)
    s.market[MARKET_SIZE - 1] = s.deck[s.drawn]
    s.bonus[MARKET_SIZE - 1] = 0
    s.note(REVEALED, s.seat, s.deck[s.drawn])
    s.drawn += 1


def decline(s: State) -> None:
    """The leader gives its legacy only from now on (T2, R12)."""
    seat = s.seat
    old = s.tables.cards[s.leader[seat]]
    s.note(DECLINED, seat, s.leader[seat])
    count_panel(s, seat, old.panel, ON_DECLINE)
    count_panel(s, seat, old.second_panel, ON_DECLINE)
    settle(s, seat)
    release(s, seat, old.panel)


def rise(s: State, civ: int) -> None:
    seat = s.seat
    card = s.tables.cards[civ]
    s.note(ROSE, seat, civ)
    if s.leader[seat] != NO_CARD:
        decline(s)
    take_from_market(s, civ)
    s.leader[seat] = civ
    hold(s, seat, card.panel)
    hold(s, seat, card.second_panel)
    gain(s, NEW_WORKERS, seat, civ, 0, card.workers - s.workers[seat])
    count_panel(s, seat, card.panel, ON_GAINED)
    count_panel(s, seat, card.second_panel, ON_GAINED)
    settle(s, seat)
    refill_market(s)


def annex(s: State, civ: int) -> None:
    seat = s.seat
    legacy = s.tables.cards[civ].second_panel
    s.note(ANNEXED, seat, civ)
    take_from_market(s, civ)
    held_before = s.held_count[seat]
    hold(s, seat, legacy)
    gain(s, NEW_WORKERS, seat, civ, 0, 1)
    count_panel(s, seat, legacy, ON_GAINED)
    count_held(s, seat, ON_ANNEX, held_before)
    settle(s, seat)
    refill_market(s)


def pass_dawn(s: State) -> None:
    s.note(PASSED, s.seat, 0)
    trigger(s, s.seat, ON_PASS)
