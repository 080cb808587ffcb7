"""A moment is one step (R14): every gain accrues, and then the sums are applied and clamped."""

from ageofciv.engine import constants as c
from ageofciv.engine.counts import clamp, has_static, worker_limit
from ageofciv.engine.holdings import hand, token_place
from ageofciv.engine.state import State


def owe(
    s: State, kind: int, seat: int, subject: int, coins: int, points: int, workers: int
) -> None:
    s.note_change(kind, seat, subject, coins, points, workers)
    s.due_coins[seat] += coins
    s.due_points[seat] += points
    s.due_workers[seat] += workers


def apply_sums(s: State, seat: int) -> None:
    """Apply what is due to the player. Workers are lost from the hand only (R8)."""
    coins = clamp(s.due_coins[seat], -s.coins[seat], c.MAX_AMOUNT - s.coins[seat])
    points = clamp(s.due_points[seat], -s.points[seat], c.MAX_AMOUNT - s.points[seat])
    limit = c.BASE_WORKER_LIMIT
    if has_static(s, seat, c.MORE_WORKERS) and s.workers[seat] + s.due_workers[seat] > limit:
        limit = worker_limit(s, seat)  # It is never lower, and is slow to add up.
    workers = clamp(s.due_workers[seat], -hand(s, seat), limit - s.workers[seat])
    s.coins[seat] += coins
    s.points[seat] += points
    s.workers[seat] += workers
    if s.log is not None:
        note_clamping(s, seat, coins, points, workers)
    s.due_coins[seat] = s.due_points[seat] = s.due_workers[seat] = 0


def note_clamping(s: State, seat: int, coins: int, points: int, workers: int) -> None:
    """Log what the limits cut from this moment's sums, and apart from that what else they took."""
    excess = min(workers - min(s.due_workers[seat], 0), 0)
    coins, points = coins - s.due_coins[seat], points - s.due_points[seat]
    workers -= s.due_workers[seat] + excess
    if coins or points or workers:
        s.note_change(c.CLAMPED, seat, 0, coins, points, workers)
    if excess:
        s.note_change(c.OVER_LIMIT, seat, 0, 0, 0, excess)


def collect_demands(s: State) -> None:
    """Move tribute and plunder. Takers go in seat order, and rivals give as much as they have."""
    s.has_demands = False
    for seat in range(s.players):
        for rival in range(s.players):
            coins = min(s.demands[seat * c.MAX_PLAYERS + rival], s.coins[rival])
            s.demands[seat * c.MAX_PLAYERS + rival] = 0
            if coins:
                gain(s, c.TOOK_COINS, seat, rival, coins, 0)
                gain(s, c.GAVE_COINS, rival, seat, -coins, 0)


def apply_tokens(s: State, seat: int) -> None:
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        s.tokens[place] = clamp(s.tokens[place] + s.due_tokens[place], 0, c.MAX_TOKENS)
        s.due_tokens[place] = 0


def apply_the_rest(s: State) -> None:
    """Apply the other seats' sums, shields and tokens, and last of all tribute and plunder."""
    s.has_more_due = False
    for seat in range(s.players):
        if s.due_coins[seat] | s.due_points[seat] | s.due_workers[seat]:
            apply_sums(s, seat)
        if s.due_shields[seat]:
            total = s.war_shields[seat] + s.due_shields[seat]
            s.war_shields[seat], s.due_shields[seat] = clamp(total, -c.MAX_AMOUNT, c.MAX_AMOUNT), 0
        if s.has_tokens_due:
            apply_tokens(s, seat)
    s.has_tokens_due = False
    if s.has_demands:
        collect_demands(s)


def settle(s: State, seat: int) -> None:
    apply_sums(s, seat)
    if s.has_more_due:
        apply_the_rest(s)


def settle_everyone(s: State) -> None:
    """End a moment that all players share. All gains accrued first, so none saw another's."""
    for seat in range(s.players):
        apply_sums(s, seat)
    if s.has_more_due:
        apply_the_rest(s)


def gain(s: State, kind: int, seat: int, subject: int, coins: int, workers: int) -> None:
    """Apply a gain or a loss that the rules themselves give."""
    owe(s, kind, seat, subject, coins, 0, workers)
    apply_sums(s, seat)


def pay(s: State, seat: int, kind: int, index: int, coins: int, workers: int) -> None:
    """Log and deduct an ability's whole cost. It was checked, so nothing needs clamping."""
    s.note_change(kind, seat, index, -coins, -s.arrays.abilities[index].price_in_points, -workers)
    deduct(s, seat, index, coins, workers)


def deduct(s: State, seat: int, index: int, coins: int, workers: int) -> None:
    ability = s.arrays.abilities[index]
    s.coins[seat] -= coins
    s.points[seat] -= ability.price_in_points
    s.workers[seat] -= workers
    if ability.price_in_tokens:
        s.tokens[token_place(s, seat, ability.ability_list)] -= ability.price_in_tokens
