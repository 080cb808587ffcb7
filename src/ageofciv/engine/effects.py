"""Effects are the gains other than a player's own coins, points and workers."""

from ageofciv.engine import constants as c
from ageofciv.engine.counts import clamp, count_of, is_neighbour, is_weaker
from ageofciv.engine.holdings import hand, token_place
from ageofciv.engine.moves import effect_subject
from ageofciv.engine.state import State
from ageofciv.engine.sums import owe


def apply_effect(s: State, seat: int, index: int, row: int, times: int) -> None:
    effect = s.arrays.effects[row]
    amount = clamp(effect.amount * times, -c.MAX_AMOUNT, c.MAX_AMOUNT)
    s.has_more_due = True
    if effect.operation >= c.FIRST_DECISION:
        postpone(s, seat, index, row, times)
    elif effect.operation == c.ADD_SHIELDS:
        s.due_shields[seat] += amount
        note_amount(s, seat, index, c.ADD_SHIELDS, amount)
    elif effect.operation == c.ADD_TOKENS:
        place = token_place(s, seat, s.arrays.abilities[index].ability_list)
        if place >= 0:
            s.has_tokens_due = True
            s.due_tokens[place] = clamp(s.due_tokens[place] + amount, -c.MAX_AMOUNT, c.MAX_AMOUNT)
            note_amount(s, seat, index, c.ADD_TOKENS, amount)
    elif effect.detail == c.CHOSEN_RIVAL and s.players > c.MIN_PLAYERS:
        if times:
            postpone(s, seat, index, row, times)
    elif effect.operation in (c.GIVE, c.STEAL):
        for rival in range(s.players):
            if rival != seat and is_meant(s, seat, rival, effect.detail):
                affect(s, seat, rival, index, row, times)


def note_amount(s: State, seat: int, index: int, operation: int, amount: int) -> None:
    if amount:
        s.note(c.EFFECT_APPLIED, seat, effect_subject(index, operation, amount))


def is_meant(s: State, seat: int, rival: int, who: int) -> bool:
    if who == c.WEAKER_RIVALS:
        return is_weaker(s, rival, seat)
    if who == c.STRONGER_RIVALS:
        return is_weaker(s, seat, rival)
    if who == c.RIVALS_AHEAD:
        return s.points[rival] > s.points[seat]
    if who == c.MOVING_RIVAL:
        return rival == s.seat
    if who in (c.RICHEST_RIVALS, c.WINNING_RIVALS):
        return has_most(s, seat, rival, c.PER_COIN if who == c.RICHEST_RIVALS else c.PER_POINT)
    return who in (c.RIVALS, c.CHOSEN_RIVAL) or is_neighbour(s, seat, rival, who)


def has_most(s: State, seat: int, rival: int, thing: int) -> bool:
    """Return whether no other rival of this seat has more of the thing than this rival does."""
    for other in range(s.players):
        if other != seat and count_of(s, other, thing) > count_of(s, rival, thing):
            return False
    return True


def affect(s: State, seat: int, rival: int, index: int, row: int, times: int) -> None:
    """Accrue a rival's gain or loss, or steal from what the moment has left them so far."""
    effect = s.arrays.effects[row]
    coins, points, workers = effect.amount * times, effect.points * times, effect.workers * times
    s.has_more_due = True
    cause = effect_subject(index, effect.operation, seat)
    if effect.operation == c.GIVE:
        owe(s, c.AFFECTED, rival, cause, coins, points, workers)
        return
    coins = clamp(s.coins[rival] + s.due_coins[rival], 0, coins)
    points = clamp(s.points[rival] + s.due_points[rival], 0, points)
    workers = clamp(hand(s, rival) + s.due_workers[rival], 0, workers)
    owe(s, c.AFFECTED, rival, cause, -coins, -points, -workers)
    owe(s, c.GAINED, seat, index, coins, points, workers)


def postpone(s: State, seat: int, index: int, row: int, times: int) -> None:
    """Queue a decision until the player can make it, since only the player to move decides."""
    if s.pending_count[seat] == c.MAX_PENDING:
        s.note(c.LAPSED, seat, index)
        return
    place = seat * c.MAX_PENDING + s.pending_count[seat]
    s.pending_ability[place], s.pending_effect[place], s.pending_times[place] = index, row, times
    s.pending_count[seat] += 1
