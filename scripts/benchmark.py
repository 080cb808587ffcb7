"""Random play beside other engines: `uv run --group dev --group benchmarks python scripts/benchmark.py`.

The games differ, so one engine's move is not another's amount of work. Each figure is the median
of several turns, which the engines take in rotation so that all meet the same noise.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import catanatron
import pyspiel

import ageofciv
from ageofciv.lab.bench import measure
from ageofciv.workers import process_pool

BOTH = ("world-change", "innovation")
PACK = ageofciv.load_pack()
OURS = "ageofciv, from Python"
Driver = Callable[[int, int], tuple[Any, int]]  # plays up to so many moves of a numbered game
uniform = random.Random(0).random
ENDLESS = 10**6


def ours(number: int, most: int) -> tuple[Any, int]:
    game = ageofciv.Game(4, number, PACK, BOTH)
    for played in range(most):
        if game.is_over:
            return game.copy, played
        moves = game.legal_moves()
        game.play(moves[int(uniform() * len(moves))])
    return game.copy, most


def open_spiel(game: Any, number: int, most: int) -> tuple[Any, int]:
    """Chance moves count as moves, and are picked uniformly, which is the quickest way."""
    state = game.new_initial_state()
    for played in range(most):
        if state.is_terminal():
            return state.clone, played
        moves = state.legal_actions()
        state.apply_action(moves[int(uniform() * len(moves))])
    return state.clone, most


def catan(number: int, most: int) -> tuple[Any, int]:
    game = catanatron.Game(
        [catanatron.RandomPlayer(colour) for colour in catanatron.Color], number + 1
    )
    for played in range(most):
        if game.winning_color() is not None or game.state.num_turns >= catanatron.game.TURNS_LIMIT:
            return game.copy, played
        moves = game.state.playable_actions
        game.execute(moves[int(uniform() * len(moves))], validate_action=False)
    return game.copy, most


def drive(driver: Driver, seconds: float) -> tuple[float, float, float]:
    """Moves, games and copies a second. The copies are of a game that is half played."""
    games = moves = 0
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        moves += driver(games, ENDLESS)[1]
        games += 1
    copy, copies = driver(0, moves // games // 2)[0], 0
    start = time.perf_counter()
    while (copying := time.perf_counter() - start) < seconds / 4:
        for _ in range(200):
            copy()
        copies += 200
    return moves / elapsed, games / elapsed, copies / copying


def inside(seconds: float) -> tuple[float, float, float]:
    speed = measure(PACK, 4, BOTH, seconds)
    return speed.moves_per_second, speed.games_per_second, 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each turn")
    arguments = parser.parse_args()
    spiel = {name: pyspiel.load_game(name) for name in ("hearts", "connect_four", "backgammon")}
    figures = defaultdict(list)
    with process_pool(2) as pool:

        def on_cores(cores: int, seconds: float) -> tuple[float, ...]:
            return tuple(map(sum, zip(*pool.map(inside, [seconds] * cores), strict=True)))

        on_cores(2, 1)  # so that both processes are up
        engines = {
            OURS: partial(drive, ours),
            "ageofciv, inside": partial(on_cores, 1),
            "ageofciv, two cores": partial(on_cores, 2),
            **{name: partial(drive, partial(open_spiel, game)) for name, game in spiel.items()},
            "catanatron": partial(drive, catan),
        }
        for _ in range(arguments.turns):
            for name, run in engines.items():
                figures[name].append(run(arguments.seconds))

    medians = {
        name: [*map(statistics.median, zip(*runs, strict=True))] for name, runs in figures.items()
    }
    print(f"{'a second':24}{'moves':>12}{'games':>12}{'copies':>12}")
    for name, row in medians.items():
        print(f"{name:24}" + "".join(f"{figure:12,.0f}" if figure else "" for figure in row))
    print("The games differ, so compare these with care.")
    moves = {name: row[0] for name, row in medians.items()}
    fastest = max([*spiel, "catanatron"], key=moves.__getitem__)
    cloner = max(spiel, key=lambda name: medians[name][2])
    for what, ratio in (
        (f"moves from Python, to {fastest}", moves[OURS] / moves[fastest]),
        (f"moves inside, to {fastest}", moves["ageofciv, inside"] / moves[fastest]),
        (f"copies, to {cloner}", medians[OURS][2] / medians[cloner][2]),
        ("two cores, to one", moves["ageofciv, two cores"] / moves["ageofciv, inside"]),
    ):
        print(f"{what:40}{ratio:6.2f} times")


if __name__ == "__main__":
    main()
