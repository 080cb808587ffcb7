"""These functions end a round and the game (rules E1 to E4, W1 and G1)."""

from ageofciv.engine import constants as c
from ageofciv.engine.counts import count_of, is_immune, result_in, shields, standings
from ageofciv.engine.gains import accrue_held, accrue_list, is_awaited
from ageofciv.engine.holdings import hold, release
from ageofciv.engine.last_decisions import accrue_last_decisions
from ageofciv.engine.state import State
from ageofciv.engine.sums import gain, settle_everyone


def arriving_card(s: State, round_number: int) -> int:
    """Return the action card that the tile moves onto as this round begins (E2)."""
    return s.actions[round_number + c.TILE_WIDTH - 2]


def lose_worker(s: State, seat: int, peril: int) -> None:
    if is_immune(s, seat, peril):
        s.note(c.WAS_IMMUNE, seat, peril)
    elif s.workers[seat]:
        gain(s, c.LOST_WORKER, seat, peril, 0, -1)


def note_war(s: State, seat: int, result: int) -> None:
    if result == c.NEITHER:
        s.note(c.WITHSTOOD_WAR, seat, shields(s, seat))
    else:
        s.note(c.WON_WAR if result == c.VICTORY else c.LOST_WAR, seat, shields(s, seat))


def wage_war(s: State) -> None:
    results = standings(s, c.PER_SHIELD, 0)  # Shields can depend on what the war changes.
    for seat in range(s.players if s.log is not None else 0):
        note_war(s, seat, result_in(results, seat))
    for seat in range(s.players):
        s.wars_won[seat] += result_in(results, seat) == c.VICTORY
        if result_in(results, seat) == c.DEFEAT:
            lose_worker(s, seat, c.WAR)
            s.wars_lost[seat] += 1
    for seat in range(s.players):
        result = result_in(results, seat)
        moment = c.ON_WAR_WON * (result == c.VICTORY) | c.ON_WAR_LOST * (result == c.DEFEAT)
        if is_awaited(s, seat, moment):
            accrue_held(s, seat, moment, s.held_count[seat])
    for seat in range(s.players):
        s.war_shields[seat] = 0
    settle_everyone(s)


def event_of(s: State, round_number: int) -> int:
    if round_number < c.FIRST_EVENT_ROUND:
        return c.NO_CARD
    return s.events[round_number - c.FIRST_EVENT_ROUND]


def begin_event(s: State) -> None:
    """Replace the old event with this round's (R10)."""
    old = s.arrays.cards[event_of(s, s.round - 1)].ability_list
    new = s.arrays.cards[event_of(s, s.round)].ability_list
    s.note(c.EVENT_BEGAN, s.seat, event_of(s, s.round))
    for seat in range(s.players):
        if s.round > c.FIRST_EVENT_ROUND:
            release(s, seat, old)
        hold(s, seat, new)
    for seat in range(s.players):
        accrue_list(s, seat, new, c.ON_GAINED)
    settle_everyone(s)


def next_start_seat(s: State) -> int:
    """Return the seat that starts the next round (E1, R3)."""
    if s.options & c.CLOCKWISE:
        return s.start_seat + 1 if s.start_seat + 1 < s.players else 0
    return (s.start_seat or s.players) - 1


def turns_since_own(s: State) -> int:
    """Return how many turns ago the player to move had their last, from round 2 on."""
    last_start = (2 * s.start_seat + s.players - next_start_seat(s)) % s.players
    now = (s.seat + s.players - s.start_seat) % s.players
    return now + s.players - (s.seat + s.players - last_start) % s.players


def end_round(s: State) -> None:
    s.start_seat = next_start_seat(s)
    s.seat = s.start_seat
    s.round += 1  # E2
    s.note(c.ROUND_BEGAN, s.seat, s.round)
    card = arriving_card(s, s.round)
    if s.arrays.cards[card].perils & c.WAR:  # E3
        s.note(c.WAR_BEGAN, s.seat, card)
        wage_war(s)
    if s.arrays.cards[card].perils & c.PLAGUE:  # E4
        s.note(c.PLAGUE_BEGAN, s.seat, card)
        for seat in range(s.players):
            lose_worker(s, seat, c.PLAGUE)
    if event_of(s, s.round) != c.NO_CARD:  # W1
        begin_event(s)


def end_game(s: State) -> None:
    s.phase = c.OVER
    s.note(c.FINAL_SCORING, s.seat, 0)
    for seat in range(s.players):
        accrue_held(s, seat, c.ON_GAME_END, s.held_count[seat])
    for seat in range(s.players):
        if s.pending_count[seat]:
            accrue_last_decisions(s, seat)
    settle_everyone(s)


def deciding_count(s: State, seat: int, other: int) -> int:
    """Return the first of points, workers and coins that parts two players, or FLAT (G1)."""
    if s.points[seat] != s.points[other]:
        return c.PER_POINT
    if s.workers[seat] != s.workers[other]:
        return c.PER_WORKER
    return c.PER_COIN if s.coins[seat] != s.coins[other] else c.FLAT


def finishes_ahead(s: State, seat: int, other: int) -> bool:
    count = deciding_count(s, seat, other)
    return count != c.FLAT and count_of(s, seat, count) > count_of(s, other, count)


def final_place(s: State, seat: int) -> int:
    """Return the player's place, from 1. Players who tie on everything share a place (R11)."""
    place = 1
    for other in range(s.players):
        place += finishes_ahead(s, other, seat)
    return place
