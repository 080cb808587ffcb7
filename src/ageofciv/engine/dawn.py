"""Step 1 of a turn is the Dawn of civilization (rules T1 to T4)."""

from ageofciv.engine import constants as c
from ageofciv.engine.counts import clamp, static_total
from ageofciv.engine.gains import accrue_held, accrue_list, trigger
from ageofciv.engine.holdings import hold, release
from ageofciv.engine.moves import MoveList, make_move
from ageofciv.engine.state import State
from ageofciv.engine.sums import gain, settle


def market_place(s: State, civ: int) -> int:
    found = -1
    for place in range(c.MARKET_SIZE - 1, -1, -1):
        found = place if s.market[place] == civ else found
    return found


def room_for_civs(s: State, seat: int) -> int:
    """Return how many more civilizations the player may take (T4).

    An ability can raise the limit, but only while the deck has cards to spare.
    """
    held = s.civ_count[seat]
    limit = min(c.BASE_CIV_LIMIT + static_total(s, seat, c.MORE_CIVS, c.NO_SLOT), c.MAX_CIVS)
    return clamp(limit - held, 0, max(c.BASE_CIV_LIMIT - held, 0) + s.spare_civs)


def check_dawn_kind(s: State, kind: int, room: int) -> int:
    if s.round == 1 and kind != c.RISE:  # T1
        return c.MUST_RISE
    if kind != c.PASS and not room:
        return c.TOO_MANY_CIVS
    return c.LEGAL


def check_dawn(s: State, kind: int, civ: int) -> int:
    refusal = check_dawn_kind(s, kind, room_for_civs(s, s.seat))
    if refusal == c.LEGAL and kind != c.PASS and market_place(s, civ) < 0:
        return c.NOT_IN_MARKET
    return refusal


def offer_dawn(s: State, moves: MoveList) -> None:
    room = room_for_civs(s, s.seat)
    for kind in range(c.RISE, c.ANNEX + 1):
        is_legal = check_dawn_kind(s, kind, room) == c.LEGAL
        for place in range(c.MARKET_SIZE):
            moves.add_if(make_move(kind, s.market[place], 0), is_legal)
    moves.add_if(c.PASS, check_dawn_kind(s, c.PASS, room) == c.LEGAL)


def take_from_market(s: State, civ: int) -> None:
    """Take a card and its coins, and close the gap."""
    taken = market_place(s, civ)
    s.spare_civs -= s.civ_count[s.seat] >= c.BASE_CIV_LIMIT
    s.civ_count[s.seat] += 1
    gain(s, c.TOOK_BONUS, s.seat, civ, s.bonus[taken], 0)
    for place in range(c.MARKET_SIZE - 1):
        s.market[place] = s.market[place + (place >= taken)]
        s.bonus[place] = s.bonus[place + (place >= taken)]


def refill_market(s: State) -> None:
    if s.round == 1 or s.options & c.BONUS_EVERY_ROUND:  # T1, R1
        for place in range(c.MARKET_SIZE - 1):
            s.bonus[place] += 1
        s.note(c.LAID_BONUS, s.seat, 0)
    s.market[c.MARKET_SIZE - 1] = s.deck[s.drawn]
    s.bonus[c.MARKET_SIZE - 1] = 0
    s.note(c.REVEALED, s.seat, s.deck[s.drawn])
    s.drawn += 1


def decline(s: State) -> None:
    """Let the player's leader decline, so that it gives only its legacy from now on (T2, R12)."""
    seat = s.seat
    old = s.arrays.cards[s.leader[seat]]
    s.note(c.DECLINED, seat, s.leader[seat])
    accrue_list(s, seat, old.ability_list, c.ON_DECLINE)
    accrue_list(s, seat, old.second_list, c.ON_DECLINE)
    settle(s, seat)
    release(s, seat, old.ability_list)


def rise(s: State, civ: int) -> None:
    seat = s.seat
    card = s.arrays.cards[civ]
    s.note(c.ROSE, seat, civ)
    if s.leader[seat] != c.NO_CARD:
        decline(s)
    take_from_market(s, civ)
    s.leader[seat] = civ
    held_before = s.held_count[seat]
    hold(s, seat, card.ability_list)
    hold(s, seat, card.second_list)
    gain(s, c.NEW_WORKERS, seat, civ, 0, card.workers - s.workers[seat])
    accrue_list(s, seat, card.ability_list, c.ON_GAINED)
    accrue_list(s, seat, card.second_list, c.ON_GAINED)
    accrue_held(s, seat, c.ON_RISE, held_before)
    settle(s, seat)
    refill_market(s)


def annex(s: State, civ: int) -> None:
    seat = s.seat
    legacy = s.arrays.cards[civ].second_list
    s.note(c.ANNEXED, seat, civ)
    take_from_market(s, civ)
    held_before = s.held_count[seat]
    has_main = static_total(s, seat, c.ANNEX_MAINS, c.NO_SLOT) > 0
    if has_main:
        s.note(c.TOOK_MAIN, seat, civ)
        hold(s, seat, s.arrays.cards[civ].ability_list)
    hold(s, seat, legacy)
    gain(s, c.NEW_WORKERS, seat, civ, 0, 1)
    if has_main:
        accrue_list(s, seat, s.arrays.cards[civ].ability_list, c.ON_GAINED)
    accrue_list(s, seat, legacy, c.ON_GAINED)
    accrue_held(s, seat, c.ON_ANNEX, held_before)
    settle(s, seat)
    refill_market(s)


def pass_dawn(s: State) -> None:
    s.note(c.PASSED, s.seat, 0)
    trigger(s, s.seat, c.ON_PASS)
