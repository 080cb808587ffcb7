"""These functions say what would hold for any one player now, so that card faces can show it."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import cost_of, slot_price
from ageofciv.engine.conditions import check_applies
from ageofciv.engine.counts import is_immune
from ageofciv.engine.gains import accrue_ability
from ageofciv.engine.slots import first_open_action, open_actions_end, workers_for
from ageofciv.engine.state import State
from ageofciv.engine.sums import settle


def as_mover(s: State, seat: int) -> State:
    """Return a copy of the position in which this player is to move."""
    twin = s.copy()
    if seat != s.seat:
        twin.seat = seat
        twin.used_count = twin.on_slots = twin.on_red = 0
    return twin


def price_for(s: State, seat: int, slot: int, target: int) -> int:
    return cost_of(as_mover(s, seat), slot, target)


def slot_cost(s: State, seat: int, slot: int) -> tuple[int, int]:
    """Return the workers and the coins that a slot would cost this player."""
    twin = as_mover(s, seat)
    return workers_for(twin, slot), slot_price(twin, slot)


def open_actions(s: State, seat: int) -> list[int]:
    """List the places in the row of the action cards that the player may use."""
    twin = as_mover(s, seat)
    return list(range(first_open_action(twin), open_actions_end(twin)))


def closing_actions(s: State, seat: int) -> list[int]:
    """List the places in the row of the action cards that the next round will close."""
    twin = as_mover(s, seat)
    first = first_open_action(twin)
    twin.round = min(s.round + 1, c.ROUNDS)
    return list(range(first, first_open_action(twin)))


def yield_of(s: State, seat: int, index: int) -> tuple[int, int, int] | None:
    """Return the points, coins and workers that an ability would give, or None if it cannot."""
    if check_applies(s, seat, index) != c.LEGAL:
        return None
    if s.arrays.abilities[index].timing == c.ON_STATIC:
        return 0, 0, 0
    twin = as_mover(s, seat)
    coins = max(s.coins[seat] - s.arrays.abilities[index].price, 0)
    twin.coins[seat] = coins
    accrue_ability(twin, seat, index)
    settle(twin, seat)
    points = twin.points[seat] - s.points[seat]
    return points, twin.coins[seat] - coins, twin.workers[seat] - s.workers[seat]


def would_lose_worker(s: State, seat: int, peril: int) -> bool:
    return s.workers[seat] > 0 and not is_immune(s, seat, peril)
