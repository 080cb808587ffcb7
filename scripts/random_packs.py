"""`hard` against `normal` on random packs of the whole language, a new pack for every ten deals.

The packs come from the tests' generator, and none is used in training. Each deal is played twice,
with the seats swapped. With no `--hard`, it gets as much time as `normal` would take on that pack.
"""

import argparse
import math
import statistics
import sys
import time
from functools import partial
from pathlib import Path

from ageofciv import Game, Pack, bot
from ageofciv.bots.weights import load_weights
from ageofciv.cards.loading import pack_from_data
from ageofciv.lab.arena import Match
from ageofciv.lab.parallel import run_in_parallel
from ageofciv.workers import cores

DEALS = 10  # on each pack


def normals_seconds(pack: Pack) -> float:
    """For a turn."""
    start, player = time.perf_counter(), bot("normal", 0)
    for seed in range(DEALS):
        game = Game(2, seed, pack)
        while not game.is_over:
            game.play(player.choose(game))
    return (time.perf_counter() - start) / DEALS / 12


def win_shares(given: argparse.Namespace, seeds: range) -> list[float]:
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    from packs import wild_data

    shares, weights = [], given.weights and load_weights(given.weights)
    for seed in seeds:
        pack = pack_from_data(wild_data(seed), "random")
        hard = given.hard or f"hard@{normals_seconds(pack):f}s"
        results = Match((hard, "normal"), seed, pack, weights=(weights, None)).play(
            range(2 * DEALS)
        )
        shares.append(statistics.mean(result.scores[0].win_share for result in results))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hard", help="with its budget, as in hard@0.05s")
    parser.add_argument("--packs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first pack")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.packs)
    shares = list(run_in_parallel(partial(win_shares, given), seeds, given.jobs))
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(len(shares))
    print(f"Wins {statistics.mean(shares):.1%} ± {margin:.1%}, with the interval by whole packs.")


if __name__ == "__main__":
    main()
