"""At a moment, the gains of abilities accrue as sums that are due. `sums.py` then applies them."""

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit, only_bit
from ageofciv.engine.conditions import answers
from ageofciv.engine.counts import is_weaker, times_paid
from ageofciv.engine.effects import apply_effect
from ageofciv.engine.holdings import first_holder, held_list, holders_of, spend
from ageofciv.engine.state import State
from ageofciv.engine.sums import owe, pay, settle


def accrue_ability(s: State, seat: int, index: int) -> None:
    accrue_times(s, seat, index, times_paid(s, seat, index))


def accrue_times(s: State, seat: int, index: int, times: int) -> None:
    ability = s.arrays.abilities[index]
    coins = ability.gain_coins * times
    points = ability.gain_points * times
    owe(s, c.GAINED, seat, index, coins, points, ability.gain_workers * times)
    if ability.tribute | ability.plunder | ability.effects | ability.once:
        accrue_the_rest(s, seat, index, times)


def is_spent_when_accepted(s: State, index: int) -> bool:
    ability = s.arrays.abilities[index]
    return ability.is_optional != 0 and ability.once == c.ONCE_A_GAME


def accrue_the_rest(s: State, seat: int, index: int, times: int) -> None:
    ability = s.arrays.abilities[index]
    if ability.tribute or ability.plunder:
        demand(s, seat, index, times)
    for row in range(ability.first_effect, ability.first_effect + ability.effects):
        apply_effect(s, seat, index, row, times)
    if ability.once and not is_spent_when_accepted(s, index):
        spend(s, seat, index)


def demand(s: State, seat: int, index: int, times: int) -> None:
    """Accrue tribute from every rival, and plunder from those with fewer shields."""
    ability = s.arrays.abilities[index]
    s.note(c.DEMANDED, seat, index)
    s.has_more_due = s.has_demands = True
    for rival in range(s.players):
        if rival != seat:
            each = ability.tribute + (ability.plunder if is_weaker(s, rival, seat) else 0)
            s.demands[seat * c.MAX_PLAYERS + rival] += each * times


def accrue_list(s: State, seat: int, ability_list: int, moment: int) -> None:
    abilities = s.arrays.abilities_with(ability_list, lowest_bit(moment))
    while abilities:
        index = s.arrays.ability_lists[ability_list].first_trigger + lowest_bit(abilities)
        if answers(s, seat, index):
            accrue_ability(s, seat, index)
        abilities &= abilities - 1


def accrue_held(s: State, seat: int, moment: int, ability_lists: int) -> None:
    """Accrue the player's triggers on their first `ability_lists`, and the rivals' that watch."""
    holders = holders_of(s, seat, lowest_bit(moment)) & only_bit(ability_lists) - 1
    while holders:
        accrue_list(s, seat, first_holder(s, seat, holders), moment)
        holders &= holders - 1
    if watched_moments(s) & moment:
        accrue_rivals(s, seat, moment)


def watched_moments(s: State) -> int:
    watched = 0
    for seat in range(c.MAX_PLAYERS):
        watched |= s.watches[seat]
    return watched


def accrue_rivals(s: State, seat: int, moment: int) -> None:
    """Accrue the rivals' triggers that watch this player's moment."""
    for rival in range(s.players):
        if rival == seat or not s.watches[rival] & moment:
            continue
        for nth in range(s.held_count[rival]):
            abilities = s.arrays.ability_lists[held_list(s, rival, nth)]
            if not abilities.watches & moment:
                continue
            for index in range(abilities.first_trigger, abilities.triggers_end):
                if s.arrays.abilities[index].watches == moment and answers(s, rival, index):
                    s.has_more_due = True
                    accrue_ability(s, rival, index)


def is_awaited(s: State, seat: int, moment: int) -> bool:
    """Return whether the player has a trigger for this moment, or anyone watches for it."""
    return (s.traits[seat] | watched_moments(s)) & moment != 0


def trigger(s: State, seat: int, moment: int) -> None:
    """Accrue and settle every trigger for this moment of the player."""
    if is_awaited(s, seat, moment):
        accrue_held(s, seat, moment, s.held_count[seat])
        settle(s, seat)


def pay_and_gain(s: State, seat: int, kind: int, index: int) -> None:
    """Pay for an exchange or a free action, and apply its gain. `per` counts after paying."""
    ability = s.arrays.abilities[index]
    pay(s, seat, kind, index, ability.price, ability.workers)
    accrue_ability(s, seat, index)
    settle(s, seat)
