"""Time the engine, or play a bot, against another checkout.

Both sides use the other checkout's rules, and by default its built-in cards, which this one can
always open.
"""

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import ageofciv
from ageofciv.lab.bench import measure

BOTH = ("world-change", "innovation")
Record = dict[str, Any]


def deal(players: int, seed: int, pack: str | None) -> Record:
    return ageofciv.Game(players, seed, _pack(pack)).record()


@cache
def _pack(path: str | None) -> Any:
    return ageofciv.load_pack(path)


@cache
def _bot(name: str, weights: str | None) -> Any:
    """Make a bot such as `hard@1000` or `hard@0.2s`, through what every release has."""
    level, _, budget = name.partition("@")
    if budget.endswith("s"):
        return ageofciv.bot(level, 0, seconds=float(budget[:-1]), weights=weights)
    return ageofciv.bot(level, 0, iterations=int(budget) if budget else None, weights=weights)


def choose(record: Record, name: str, weights: str | None) -> tuple[str, float]:
    """Return the move that a bot plays, and the seconds that it thought for."""
    game = ageofciv.Game.from_record(record)
    _bot("hard@1", weights).choose(game)  # so that loading the network is not timed
    start = time.perf_counter()
    return _bot(name, weights).choose(game), time.perf_counter() - start


def speed(record: Record, seconds: float) -> tuple[float, float]:
    """Return the random moves played in a second, from Python and inside the engine."""
    # Every release pickles a game with its pack, but not every one has `Game.pack`.
    pack = ageofciv.Game.from_record(record).__getstate__()["pack"]
    uniform, played, start = random.Random(0).random, 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds or not played:
        game = ageofciv.Game(4, played, pack, BOTH)
        while not game.is_over:
            moves = game.legal_moves()
            game.play(moves[int(uniform() * len(moves))])
            played += 1
    return played / elapsed, measure(pack, 4, BOTH, seconds).moves_per_second


def serve() -> None:
    """In the other checkout, answer each call on standard input with a line of JSON."""
    calls: dict[str, Callable[..., Any]] = {each.__name__: each for each in (deal, choose, speed)}
    for line in sys.stdin:
        name, arguments = json.loads(line)
        print(json.dumps(calls[name](*arguments)), flush=True)


def compare_speed(theirs: Callable[..., Any], given: argparse.Namespace) -> None:
    asked = theirs(deal, 2, 0, None), given.seconds
    pairs = [(speed(*asked), theirs(speed, *asked)) for _ in range(given.count)]
    for nth, name in enumerate(("from Python", "inside")):
        own, other = (statistics.median(pair[side][nth] for pair in pairs) for side in (0, 1))
        print(f"{name:12}{own:12,.0f} moves a second, {own / other:.0%} of {other:,.0f}")


def compare_play(theirs: Callable[..., Any], given: argparse.Namespace) -> None:
    """Play each deal once from every seat, with the other checkout's bot in the other seats."""
    shares, thought = [0.0] * given.count, {True: 0.0, False: 0.0}
    for nth in range(given.count):
        dealt = theirs(deal, given.players, given.seed + nth, given.pack)
        for seat in range(given.players):
            game = ageofciv.Game.from_record(dealt)
            while not game.is_over:
                is_ours = game.seat == seat
                if len(moves := game.legal_moves()) == 1:
                    move, took = moves[0], 0.0
                elif is_ours:
                    move, took = choose(game.record(), given.bot, given.weights)
                else:
                    move, took = theirs(choose, game.record(), given.against or given.bot, None)
                thought[is_ours] += took / (1 if is_ours else given.players - 1)
                game.play(move)
            winners = game.view()["winners"]
            shares[nth] += (seat in winners) / len(winners) / given.players
    margin = 1.96 * statistics.pstdev(shares) / math.sqrt(given.count)
    print(f"This checkout wins {statistics.mean(shares):.1%} ± {margin:.1%},")
    print(f"thinking for {thought[True] / thought[False]:.2f} times as long.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    timing, playing = commands.add_parser("speed"), commands.add_parser("play")
    for command, run in ((timing, compare_speed), (playing, compare_play)):
        command.set_defaults(run=run)
        command.add_argument("python", help="the other's, such as CHECKOUT/.venv/bin/python")
    timing.add_argument("--count", type=int, default=9, help="how many times to measure")
    timing.add_argument("--seconds", type=float, default=1.0, help="for each measurement")
    playing.add_argument("--count", type=int, default=400, help="how many deals to play")
    playing.add_argument("--bot", default="hard@1000", help="this checkout's")
    playing.add_argument("--against", help="the other checkout's bot, if it differs")
    playing.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    playing.add_argument("--pack")
    playing.add_argument("--weights", help="for this checkout's bot")
    playing.add_argument("--seed", type=int, default=0, help="of the first deal")
    given = parser.parse_args()
    command, pipe = [given.python, __file__, "--serve"], subprocess.PIPE
    environment = os.environ | {"PYTHONPATH": ""}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True) as other:

        def theirs(call: Callable[..., Any], *arguments: object) -> Any:
            print(json.dumps([call.__name__, arguments]), file=other.stdin, flush=True)
            return json.loads(other.stdout.readline())

        given.run(theirs, given)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        main()
