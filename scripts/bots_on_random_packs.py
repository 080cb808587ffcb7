"""Play `hard` against `normal` on random packs, with a new pack for every few deals.

The packs come from the tests' generator, and none is used in training. Each deal is played twice,
with the seats swapped. On some packs `normal` would plan for minutes, so it has a time limit, as at
a table. `hard` gets the time that `normal` takes on that pack.
"""

import argparse
import math
import statistics
import sys
import time
from functools import partial
from pathlib import Path

from ageofciv import Bot, Game
from ageofciv.bots import timed_bot
from ageofciv.bots.weights import load_weights
from ageofciv.cards.loading import pack_from_data
from ageofciv.lab.parallel import run_in_parallel
from ageofciv.workers import cores

TURNS = 6  # of one seat


def play(game: Game, players: list[Bot]) -> list[float]:
    """Play the game to its end, and return the seconds that each seat thought for."""
    seconds = [0.0, 0.0]
    while not game.is_over:
        start, seat = time.perf_counter(), game.seat
        move = players[seat].choose(game)
        seconds[seat] += time.perf_counter() - start
        game.play(move)
    return seconds


def contest(given: argparse.Namespace, seeds: range) -> list[tuple[float, float, float]]:
    """Return, for each pack, `hard`'s share of the wins, its seconds, and those of `normal`."""
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    from packs import wild_data

    found, weights = [], given.weights and load_weights(given.weights)
    for seed in seeds:
        pack = pack_from_data(wild_data(seed), "random")
        normal = timed_bot("normal", seed, given.seconds)
        seconds = statistics.mean(play(Game(2, given.deals, pack), [normal, normal])) / TURNS
        hard = timed_bot("hard", seed, given.share * min(seconds, given.seconds), weights)
        won = ours = theirs = 0.0
        for number in range(2 * given.deals):
            deal, seat = divmod(number, 2)
            game = Game(2, deal, pack)
            took = play(game, [normal, hard] if seat else [hard, normal])
            winners = game.view()["winners"]
            won += (seat in winners) / len(winners)
            ours, theirs = ours + took[seat], theirs + took[1 - seat]
        found.append((won / (2 * given.deals), ours, theirs))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.05, help="the most for a turn")
    parser.add_argument("--share", type=float, default=1, help="of its time that hard gets")
    parser.add_argument("--packs", type=int, default=100)
    parser.add_argument("--deals", type=int, default=10, help="on each pack")
    parser.add_argument("--seed", type=int, default=0, help="of the first pack")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.packs)
    found = run_in_parallel(partial(contest, given), seeds, given.jobs)
    shares, ours, theirs = zip(*found, strict=True)
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(len(shares))
    print(f"Wins {statistics.mean(shares):.1%} ± {margin:.1%}, with the interval by whole packs,")
    print(f"thinking for {sum(ours) / sum(theirs):.2f} times as long.")


if __name__ == "__main__":
    main()
