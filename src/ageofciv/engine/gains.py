"""One moment is one step (R14): count every gain, then apply the sums, then clamp."""

from ageofciv.engine import constants as c
from ageofciv.engine.conditions import is_triggered
from ageofciv.engine.holdings import count_of, hand, held_list, is_weaker, spend
from ageofciv.engine.state import State


def clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def times_paid(s: State, seat: int, index: int) -> int:
    """How many times an ability would give its gain now."""
    ability = s.arrays.abilities[index]
    return 1 if ability.per == c.FLAT else count_of(s, seat, ability.per) // ability.every


def owe(
    s: State, kind: int, seat: int, subject: int, coins: int, points: int, workers: int
) -> None:
    s.note_change(kind, seat, subject, coins, points, workers)
    s.due_coins[seat] += coins
    s.due_points[seat] += points
    s.due_workers[seat] += workers


def count_ability(s: State, seat: int, index: int) -> None:
    ability = s.arrays.abilities[index]
    times = times_paid(s, seat, index)
    coins = ability.gain_coins * times
    points = ability.gain_points * times
    owe(s, c.GAINED, seat, index, coins, points, ability.gain_workers * times)
    if ability.tribute or ability.plunder:
        demand(s, seat, index, times)
    if ability.once:
        spend(s, seat, index)


def demand(s: State, seat: int, index: int, times: int) -> None:
    """Count tribute from every rival, and plunder from those with fewer shields."""
    ability = s.arrays.abilities[index]
    s.note(c.DEMANDED, seat, index)
    s.has_demands = True
    for rival in range(s.players):
        if rival != seat:
            each = ability.tribute + (ability.plunder if is_weaker(s, rival, seat) else 0)
            s.demands[seat * c.MAX_PLAYERS + rival] += each * times


def count_list(s: State, seat: int, ability_list: int, moment: int) -> None:
    abilities = s.arrays.ability_lists[ability_list]
    if abilities.moments & moment:
        for index in range(abilities.first_trigger, abilities.triggers_end):
            if is_triggered(s, seat, index, moment):
                count_ability(s, seat, index)


def count_held(s: State, seat: int, moment: int, ability_lists: int) -> None:
    """Count the triggers on the first `ability_lists` that the player holds."""
    if s.moments[seat] & moment:
        for nth in range(ability_lists):
            count_list(s, seat, held_list(s, seat, nth), moment)


def apply_sums(s: State, seat: int) -> None:
    """Apply what is due. Workers are lost from the hand only, and 4 is the limit (T5, R8)."""
    coins = clamp(s.due_coins[seat], -s.coins[seat], c.MAX_AMOUNT - s.coins[seat])
    points = clamp(s.due_points[seat], -s.points[seat], c.MAX_AMOUNT - s.points[seat])
    workers = clamp(s.due_workers[seat], -hand(s, seat), c.MAX_WORKERS - s.workers[seat])
    s.coins[seat] += coins
    s.points[seat] += points
    s.workers[seat] += workers
    if s.log is not None and (
        coins != s.due_coins[seat] or points != s.due_points[seat] or workers != s.due_workers[seat]
    ):
        s.note_change(
            c.CLAMPED,
            seat,
            0,
            coins - s.due_coins[seat],
            points - s.due_points[seat],
            workers - s.due_workers[seat],
        )
    s.due_coins[seat] = s.due_points[seat] = s.due_workers[seat] = 0


def collect_demands(s: State) -> None:
    """Takers go in seat order, and each rival gives as much as they have."""
    s.has_demands = False
    for seat in range(s.players):
        for rival in range(s.players):
            coins = min(s.demands[seat * c.MAX_PLAYERS + rival], s.coins[rival])
            s.demands[seat * c.MAX_PLAYERS + rival] = 0
            if coins:
                gain(s, c.TOOK_COINS, seat, rival, coins, 0)
                gain(s, c.GAVE_COINS, rival, seat, -coins, 0)


def settle(s: State, seat: int) -> None:
    apply_sums(s, seat)
    if s.has_demands:
        collect_demands(s)


def settle_everyone(s: State) -> None:
    """End a moment that all share. All were counted first, so no seat saw another's gains."""
    for seat in range(s.players):
        apply_sums(s, seat)
    if s.has_demands:
        collect_demands(s)


def gain(s: State, kind: int, seat: int, subject: int, coins: int, workers: int) -> None:
    """A gain or loss that the rules themselves give."""
    owe(s, kind, seat, subject, coins, 0, workers)
    apply_sums(s, seat)


def pay(s: State, kind: int, subject: int, coins: int) -> None:
    """A cost that has been checked, so nothing needs clamping."""
    s.note_change(kind, s.seat, subject, -coins, 0, 0)
    s.coins[s.seat] -= coins


def trigger(s: State, seat: int, moment: int) -> None:
    """A moment for all that the player holds."""
    if s.moments[seat] & moment:
        count_held(s, seat, moment, s.held_count[seat])
        settle(s, seat)
