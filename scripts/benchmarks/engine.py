"""Time random play in our engine, in OpenSpiel, and in Catanatron if it is installed.

The games differ, so one engine's move is not another's amount of work. Times are processor time.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

from benchmarks.rotation import Rates, Subject, Turn, of_each_pack, rotate
from benchmarks.run import Run

BOTH = ("world-change", "innovation")
FROM_PYTHON, INSIDE, HEARTS = "moves from Python", "moves inside the engine", "moves in hearts"
Driver = Callable[[int, int], tuple[Any, int]]  # plays up to so many moves of a numbered game
uniform = random.Random(0).random
ENDLESS = 10**6


def from_python(pack: str | None) -> Turn:
    import ageofciv

    cards = ageofciv.load_pack(pack)

    def play(number: int, most: int) -> tuple[Any, int]:
        game = ageofciv.Game(4, number, cards, BOTH)
        for played in range(most):
            if game.is_over:
                return game.copy, played
            moves = game.legal_moves()
            game.play(moves[int(uniform() * len(moves))])
        return game.copy, most

    return partial(drive, play)


def inside(pack: str | None) -> Turn:
    import ageofciv
    from ageofciv.lab import bench

    cards = ageofciv.load_pack(pack)

    def turn(seconds: float) -> Rates:
        start = time.process_time()
        speed = bench.measure(cards, 4, BOTH, seconds)
        scale = speed.seconds / (time.process_time() - start)
        return {"moves": speed.moves_per_second * scale, "games": speed.games_per_second * scale}

    return turn


def open_spiel(name: str) -> Turn:
    """Chance moves count as moves, and are picked uniformly, which is quickest."""
    import pyspiel

    game = pyspiel.load_game(name)

    def play(_number: int, most: int) -> tuple[Any, int]:
        state = game.new_initial_state()
        for played in range(most):
            if state.is_terminal():
                return state.clone, played
            moves = state.legal_actions()
            state.apply_action(moves[int(uniform() * len(moves))])
        return state.clone, most

    return partial(drive, play)


def catan() -> Turn:
    import catanatron

    def play(number: int, most: int) -> tuple[Any, int]:
        players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
        game, last_turn = catanatron.Game(players, number + 1), catanatron.game.TURNS_LIMIT
        for played in range(most):
            if game.winning_color() is not None or game.state.num_turns >= last_turn:
                return game.copy, played
            moves = game.state.playable_actions
            game.execute(moves[int(uniform() * len(moves))], validate_action=False)
        return game.copy, most

    return partial(drive, play)


def drive(driver: Driver, seconds: float) -> Rates:
    """Play whole games, and then copy a half-played one."""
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
    return {"moves": moves / elapsed, "games": games / elapsed, "copies": copies / copying}


def measure(run: Run) -> None:
    subjects = [*of_each_pack(run, FROM_PYTHON, from_python), *of_each_pack(run, INSIDE, inside)]
    for name in ("hearts", "connect_four", "backgammon"):
        subjects.append(Subject(f"moves in {name}", open_spiel, {"name": name}, "OpenSpiel"))
    if find_spec("catanatron"):
        subjects.append(Subject("moves in Catan", catan, {}, "Catanatron"))
    rotate(run, subjects)
