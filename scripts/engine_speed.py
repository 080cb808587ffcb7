"""Time random play in our engine, in OpenSpiel, and in Catanatron if it is installed.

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
from importlib.util import find_spec
from typing import Any

import pyspiel

import ageofciv
from ageofciv.lab.bench import measure

BOTH = ("world-change", "innovation")
PACK = ageofciv.load_pack()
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
    """Play an OpenSpiel game. Chance moves count as moves, and are picked uniformly, which is quickest."""
    state = game.new_initial_state()
    for played in range(most):
        if state.is_terminal():
            return state.clone, played
        moves = state.legal_actions()
        state.apply_action(moves[int(uniform() * len(moves))])
    return state.clone, most


def catan(number: int, most: int) -> tuple[Any, int]:
    import catanatron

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
    """Return the moves, games and copies in a second of processor time. A half-played game is copied."""
    games = moves = 0
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds or not games:
        moves += driver(games, ENDLESS)[1]
        games += 1
    copy, copies = driver(0, moves // games // 2)[0], 0
    start = time.process_time()
    while (copying := time.process_time() - start) < seconds / 4 or not copies:
        for _ in range(200):
            copy()
        copies += 200
    return moves / elapsed, games / elapsed, copies / copying


def inside(seconds: float) -> tuple[float, float]:
    speed = measure(PACK, 4, BOTH, seconds)
    return speed.moves_per_second, speed.games_per_second


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each turn")
    arguments = parser.parse_args()
    engines = {"ageofciv, from Python": partial(drive, ours), "ageofciv, inside": inside}
    for name in ("hearts", "connect_four", "backgammon"):
        engines[name] = partial(drive, partial(open_spiel, pyspiel.load_game(name)))
    if find_spec("catanatron"):
        engines["catanatron"] = partial(drive, catan)
    figures = defaultdict(list)
    for _ in range(arguments.turns):
        for name, run in engines.items():
            figures[name].append(run(arguments.seconds))

    print(f"{'a second':24}{'moves':>12}{'games':>12}{'copies':>12}")
    for name, runs in figures.items():
        medians = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:24}" + "".join(f"{figure:12,.0f}" for figure in medians))


if __name__ == "__main__":
    main()
