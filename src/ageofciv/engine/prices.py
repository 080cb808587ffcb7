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


def prices_for(s: State, seat: int, slot: int, targets: list[int]) -> list[int]:
    twin = as_mover(s, seat)
    return [cost_of(twin, slot, target) for target in targets]


def changed_costs(s: State, seat: int, lists: list[int]) -> dict[int, tuple[int, int]]:
    """Give the workers and coins of each slot in these lists that does not take what it shows."""
    twin, costs = as_mover(s, seat), {}
    for number in lists:
        abilities = s.arrays.ability_lists[number]
        for slot in range(abilities.first_slot, abilities.slots_end):
            workers, price = workers_for(twin, slot), slot_price(twin, slot)
            printed = s.arrays.abilities[slot]
            if workers != printed.workers or price != printed.price:
                costs[slot] = workers, price
    return costs


def open_actions(s: State, seat: int) -> list[int]:
    """List the places in the row of the action cards that the player may use."""
    twin = as_mover(s, seat)
    return list(range(first_open_action(twin), open_actions_end(twin)))


def varying_yields(s: State, seat: int, lists: list[int]) -> dict[int, tuple[int, int, int] | None]:
    """Give the yield of each ability in these lists that may not give what it shows."""
    yields = {}
    for number in lists:
        abilities = s.arrays.ability_lists[number]
        for index in range(abilities.first_slot, abilities.slots_end):
            if can_vary(s, index):
                yields[index] = yield_of(s, seat, index)
        for index in range(abilities.first_trigger, abilities.triggers_end):
            if can_vary(s, index):
                yields[index] = yield_of(s, seat, index)
    return yields


def can_vary(s: State, index: int) -> bool:
    """Tell whether an ability can be spent, or is a slot or final scoring whose gain can vary."""
    ability = s.arrays.abilities[index]
    if ability.once or (ability.timing == c.ON_STATIC and ability.tests):
        return True
    if ability.timing not in (0, c.ON_GAME_END, c.ON_USE):
        return False
    return bool(
        ability.per or ability.tests or ability.tribute or ability.plunder or ability.gain_workers
    )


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
