"""These functions say what a card would cost or give to any one player now, for its face."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import cost_of, slot_price
from ageofciv.engine.conditions import check_applies
from ageofciv.engine.gains import accrue_ability
from ageofciv.engine.holdings import hand, token_place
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


def yield_of(s: State, seat: int, index: int) -> tuple[int, int, int] | None:
    """Return the points, coins and workers that an ability would give, or None if it cannot."""
    if check_applies(s, seat, index) != c.LEGAL:
        return None
    if s.arrays.abilities[index].timing == c.ON_STATIC:
        return 0, 0, 0
    twin = as_mover(s, seat)
    pay_what_one_can(twin, index)
    points, coins, workers = twin.points[seat], twin.coins[seat], twin.workers[seat]
    accrue_ability(twin, seat, index)
    settle(twin, seat)
    return twin.points[seat] - points, twin.coins[seat] - coins, twin.workers[seat] - workers


def pay_what_one_can(s: State, index: int) -> None:
    """Take an ability's cost from the mover, since its gain is counted after paying."""
    ability = s.arrays.abilities[index]
    price = ability.price if ability.timing else slot_price(s, index)
    s.coins[s.seat] = max(s.coins[s.seat] - price, 0)
    s.points[s.seat] = max(s.points[s.seat] - ability.price_in_points, 0)
    place = token_place(s, s.seat, ability.ability_list)
    if place >= 0:
        s.tokens[place] = max(s.tokens[place] - ability.price_in_tokens, 0)
    if ability.timing:
        s.workers[s.seat] -= min(ability.workers, hand(s, s.seat))
    else:
        s.on_slots += min(workers_for(s, index), hand(s, s.seat))
