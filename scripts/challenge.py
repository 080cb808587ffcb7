"""`hard` against the `hard` of another checkout, at equal time and on that checkout's cards.

The other checkout needs its own `.venv`. Each deal is played twice, with the seats swapped.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import ageofciv


def serve(pack: Path, seconds: float) -> None:
    """In the other checkout: for each deal and its moves so far, a move and the time it took."""
    cards, player = ageofciv.load_pack(pack), ageofciv.bot("hard", seconds=seconds)
    for line in sys.stdin:
        seed, moves = json.loads(line)
        game = ageofciv.Game(2, seed, cards)
        for move in moves:
            game.play(move)
        start = time.perf_counter()
        print(json.dumps([player.choose(game), time.perf_counter() - start]), flush=True)


def play(
    given: argparse.Namespace, pack: Path, flags: list[str], seeds: range
) -> list[tuple[float, ...]]:
    """For each deal: our share of its two wins, our mean lead, our seconds and theirs."""
    command = [given.checkout / ".venv/bin/python", __file__, *flags, "--serve"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    cards, found = ageofciv.load_pack(pack), []
    player = ageofciv.bot("hard", seconds=given.share * given.seconds, weights=given.weights)
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": ""}, **pipes) as other:
        for seed in seeds:
            won = lead = ours = theirs = 0.0
            for seat in (0, 1):
                game, moves = ageofciv.Game(2, seed, cards), []
                while not game.is_over:
                    if game.view()["seat"] == seat:
                        start, move = time.perf_counter(), player.choose(game)
                        ours += time.perf_counter() - start
                    else:
                        print(json.dumps([seed, moves]), file=other.stdin, flush=True)
                        move, took = json.loads(other.stdout.readline())
                        theirs += took
                    game.play(move)
                    moves.append(move)
                view = game.view()
                won += (seat in view["winners"]) / len(view["winners"])
                lead += view["players"][seat]["points"] - view["players"][1 - seat]["points"]
            found.append((won / 2, lead / 2, ours, theirs))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    parser.add_argument("--seconds", type=float, default=0.02, help="for a turn")
    parser.add_argument("--share", type=float, default=1, help="of those seconds that ours gets")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    [pack] = given.checkout.glob("src/ageofciv/**/standard.toml")
    if given.serve:
        return serve(pack, given.seconds)
    from ageofciv.lab.parallel import run_in_parallel  # the other checkout may not have it

    seeds = range(given.seed, given.seed + given.deals)
    deals = run_in_parallel(partial(play, given, pack, sys.argv[1:]), seeds, given.jobs, None, 50)
    wins, leads, ours, theirs = zip(*deals, strict=True)
    margin = 1.96 * statistics.stdev(wins) / math.sqrt(len(wins))
    print(
        f"Wins {statistics.mean(wins):.1%} ± {margin:.1%}, by {statistics.mean(leads):+.2f} points,"
    )
    print(f"thinking for {sum(ours) / sum(theirs):.2f} times as long.")
    return None


if __name__ == "__main__":
    main()
