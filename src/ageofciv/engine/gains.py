"""One moment is one step (R14): count every gain, then apply the sums, then clamp."""

from ageofciv.engine.constants import CLAMPED, FLAT, GAINED, MAX_AMOUNT, MAX_WORKERS
from ageofciv.engine.holdings import count_of, hand, held_panel
from ageofciv.engine.state import State


def clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def times_paid(s: State, seat: int, index: int) -> int:
    """How many times an ability would give its gain now."""
    ability = s.tables.abilities[index]
    return 1 if ability.per == FLAT else count_of(s, seat, ability.per) // ability.every


def owe(
    s: State, kind: int, seat: int, subject: int, coins: int, points: int, workers: int
) -> None:
    s.note_change(kind, seat, subject, coins, points, workers)
    s.due_coins += coins
    s.due_points += points
    s.due_workers += workers


def count_ability(s: State, seat: int, index: int) -> None:
    ability = s.tables.abilities[index]
    times = times_paid(s, seat, index)
    coins = ability.gain_coins * times
    points = ability.gain_points * times
    owe(s, GAINED, seat, index, coins, points, ability.gain_workers * times)


def count_panel(s: State, seat: int, panel: int, moment: int) -> None:
    abilities = s.tables.panels[panel]
    if abilities.moments & moment:
        for index in range(abilities.first_trigger, abilities.triggers_end):
            if s.tables.abilities[index].moment == moment:
                count_ability(s, seat, index)


def count_held(s: State, seat: int, moment: int, panels: int) -> None:
    """Count the triggers on the first `panels` that the player holds."""
    if s.moments[seat] & moment:
        for nth in range(panels):
            count_panel(s, seat, held_panel(s, seat, nth), moment)


def settle(s: State, seat: int) -> None:
    """Apply what is due. Workers are lost from the hand only, and 4 is the limit (T5, R8)."""
    coins = clamp(s.due_coins, -s.coins[seat], MAX_AMOUNT - s.coins[seat])
    points = clamp(s.due_points, -s.points[seat], MAX_AMOUNT - s.points[seat])
    workers = clamp(s.due_workers, -hand(s, seat), MAX_WORKERS - s.workers[seat])
    s.coins[seat] += coins
    s.points[seat] += points
    s.workers[seat] += workers
    if s.log is not None and (
        coins != s.due_coins or points != s.due_points or workers != s.due_workers
    ):
        s.note_change(
            CLAMPED, seat, 0, coins - s.due_coins, points - s.due_points, workers - s.due_workers
        )
    s.due_coins = s.due_points = s.due_workers = 0


def gain(s: State, kind: int, seat: int, subject: int, coins: int, workers: int) -> None:
    """A gain or payment that the rules themselves give."""
    owe(s, kind, seat, subject, coins, 0, workers)
    settle(s, seat)


def trigger(s: State, seat: int, moment: int) -> None:
    """A moment for all that the player holds."""
    if s.moments[seat] & moment:
        count_held(s, seat, moment, s.held_count[seat])
        settle(s, seat)
