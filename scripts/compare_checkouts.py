"""Time the engine, or play `hard`, against another checkout.

Both sides use the other checkout's built-in cards and rules, which this one can always open.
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
from typing import Any

import ageofciv
from ageofciv.lab.bench import measure

BOTH = ("world-change", "innovation")
Record = dict[str, Any]


def deal(seed: int) -> Record:
    return ageofciv.Game(2, seed).record()


def choose(record: Record, seconds: float) -> tuple[str, float]:
    """Return the move that `hard` plays, and the seconds that it thought for."""
    game, player = ageofciv.Game.from_record(record), ageofciv.bot("hard", seconds=seconds)
    ageofciv.bot("hard", iterations=1).choose(game)  # so that loading the network is not timed
    start = time.perf_counter()
    return player.choose(game), time.perf_counter() - start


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


def compare_speed(theirs: Callable[..., Any], turns: int, seconds: float) -> None:
    record = theirs(deal, 0)
    pairs = [(speed(record, seconds), theirs(speed, record, seconds)) for _ in range(turns)]
    for nth, name in enumerate(("from Python", "inside")):
        own, other = (statistics.median(pair[side][nth] for pair in pairs) for side in (0, 1))
        print(f"{name:12}{own:12,.0f} moves a second, {own / other:.0%} of {other:,.0f}")


def compare_play(theirs: Callable[..., Any], deals: int, seconds: float) -> None:
    """Play each deal twice, with the seats swapped."""
    shares, thought = [0.0] * deals, {True: 0.0, False: 0.0}
    for seed in range(deals):
        for seat in (0, 1):
            game = ageofciv.Game.from_record(theirs(deal, seed))
            while not game.is_over:
                is_ours, asked = game.view()["seat"] == seat, (game.record(), seconds)
                move, took = choose(*asked) if is_ours else theirs(choose, *asked)
                thought[is_ours] += took
                game.play(move)
            winners = game.view()["winners"]
            shares[seed] += (seat in winners) / len(winners) / 2
    margin = 1.96 * statistics.pstdev(shares) / math.sqrt(deals)
    print(f"This checkout wins {statistics.mean(shares):.1%} ± {margin:.1%},")
    print(f"thinking for {thought[True] / thought[False]:.2f} times as long.")


COMPARISONS = {"speed": (compare_speed, 9, 1.0), "play": (compare_play, 200, 0.02)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=COMPARISONS)
    parser.add_argument("python", help="the other checkout's, such as CHECKOUT/.venv/bin/python")
    parser.add_argument("--count", type=int, help="how many times to measure, or deals to play")
    parser.add_argument("--seconds", type=float, help="for each measurement, or for a turn")
    given = parser.parse_args()
    compare, count, seconds = COMPARISONS[given.what]
    command, pipe = [given.python, __file__, "--serve"], subprocess.PIPE
    environment = os.environ | {"PYTHONPATH": ""}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True) as other:

        def theirs(call: Callable[..., Any], *arguments: object) -> Any:
            print(json.dumps([call.__name__, arguments]), file=other.stdin, flush=True)
            return json.loads(other.stdout.readline())

        compare(theirs, given.count or count, given.seconds or seconds)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        main()
