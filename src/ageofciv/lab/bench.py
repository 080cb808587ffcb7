"""Measure the engine's speed on one core."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.game.setup import make_setup


@dataclass(frozen=True)
class Speed:
    games_per_second: float
    moves_per_second: float
    compiled: bool
    games: int
    players: int
    seconds: float


def measure(pack: Pack, players: int, expansions: Sequence[str], seconds: float) -> Speed:
    """Shuffle, deal and play random games inside the engine for about this long."""
    chosen = make_setup(pack, players, 0, expansions, None, None).expansions
    setting = (pack.arrays, players, "world-change" in chosen, "innovation" in chosen)
    batch = 2000 if engine.compiled else 20
    rng = engine.RandomGenerator(0)
    games = moves = 0
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds or not games:
        moves += engine.random_games(*setting, batch, rng)
        games += batch
    return Speed(games / elapsed, moves / elapsed, bool(engine.compiled), games, players, elapsed)
