"""Play a bot against another checkout's.

Both sides use the other checkout's rules, and by default its built-in cards, which this one can
always open.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import ageofciv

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


def serve() -> None:
    """In the other checkout, answer each call on standard input with a line of JSON."""
    calls: dict[str, Callable[..., Any]] = {each.__name__: each for each in (deal, choose)}
    for line in sys.stdin:
        name, arguments = json.loads(line)
        print(json.dumps(calls[name](*arguments)), flush=True)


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
    parser.add_argument("python", help="the other's, such as CHECKOUT/.venv/bin/python")
    parser.add_argument("--count", type=int, default=400, help="how many deals to play")
    parser.add_argument("--bot", default="hard@1000", help="this checkout's")
    parser.add_argument("--against", help="the other checkout's bot, if it differs")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--pack")
    parser.add_argument("--weights", help="for this checkout's bot")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    given = parser.parse_args()
    command, pipe = [given.python, __file__, "--serve"], subprocess.PIPE
    environment = os.environ | {"PYTHONPATH": ""}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True) as other:

        def theirs(call: Callable[..., Any], *arguments: object) -> Any:
            print(json.dumps([call.__name__, arguments]), file=other.stdin, flush=True)
            return json.loads(other.stdout.readline())

        compare_play(theirs, given)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        main()
