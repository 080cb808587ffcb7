"""Decisions that outlast the final turn are made for the player, for the most points."""

from ageofciv.engine import constants as c
from ageofciv.engine.conditions import check_payment
from ageofciv.engine.counts import times_paid
from ageofciv.engine.dead_ends import needs_choice
from ageofciv.engine.decisions import accrue_option, drop_decision, is_open_offer
from ageofciv.engine.effects import affect, has_most
from ageofciv.engine.state import State


def option_points(s: State, seat: int, option: int, times: int) -> int:
    """Return what an option is worth in points, with those that it steals from a rival."""
    ability = s.arrays.abilities[option]
    points = ability.gain_points
    for row in range(ability.first_effect, ability.first_effect + ability.effects):
        effect = s.arrays.effects[row]
        points += effect.points if effect.operation == c.STEAL else 0
    return points * times * times_paid(s, seat, option) - ability.price_in_points


def take_best_option(s: State, seat: int) -> bool:
    """Take the best of all the options that wait, and return whether any was worth taking.

    All decisions are weighed together, since paying for one can rule out another.
    """
    best, best_nth, most = c.NO_SLOT, 0, 0
    for nth in range(s.pending_count[seat]):
        place = seat * c.MAX_PENDING + nth
        index, effect = s.pending_ability[place], s.arrays.effects[s.pending_effect[place]]
        if effect.operation != c.OFFER_OPTIONS or not is_open_offer(s, seat, index):
            continue
        for option in range(effect.amount, effect.amount + effect.detail):
            points = option_points(s, seat, option, s.pending_times[place])
            is_wanted = points > 0 or not s.arrays.abilities[index].is_optional
            is_better = is_wanted and (best == c.NO_SLOT or points > most)
            is_idle = needs_choice(s, option)  # nobody is left to choose
            if is_better and not is_idle and check_payment(s, seat, option) == c.LEGAL:
                best, best_nth, most = option, nth, points
    if best != c.NO_SLOT:
        place = seat * c.MAX_PENDING + best_nth
        index, times = s.pending_ability[place], s.pending_times[place]
        drop_decision(s, seat, best_nth)
        accrue_option(s, seat, index, best, times)
    return best != c.NO_SLOT


def accrue_last_decisions(s: State, seat: int) -> None:
    """Take the best options, and pick the rival with the most points. Other decisions lapse."""
    while take_best_option(s, seat):
        pass
    rival = (seat + 1) % s.players
    while not has_most(s, seat, rival, c.PER_POINT):
        rival = (rival + 1) % s.players
    for place in range(seat * c.MAX_PENDING, seat * c.MAX_PENDING + s.pending_count[seat]):
        index, row = s.pending_ability[place], s.pending_effect[place]
        if s.arrays.effects[row].operation in (c.GIVE, c.STEAL):
            affect(s, seat, rival, index, row, s.pending_times[place])
        else:
            s.note(c.LAPSED, seat, index)
    s.pending_count[seat] = 0
