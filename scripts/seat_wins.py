"""Measure each seat's share of the wins, under each ruling on the start token and the starting coins.

`hard` plays every seat, and half of the games have both expansions.
"""

import argparse
from functools import partial
from itertools import product

import numpy as np

from ageofciv import Game, bot
from ageofciv.game.options import OPTIONS
from ageofciv.game.setup import EXPANSIONS
from ageofciv.workers import cores, process_pool


def win_shares(players: int, options: dict[str, str], seed: int) -> list[float]:
    game = Game(players, seed, None, list(EXPANSIONS) if seed % 2 else [], None, options)
    player = bot("hard", seed, iterations=10)
    while not game.is_over:
        game.play(player.choose(game))
    winners = game.view()["winners"]
    return [(seat in winners) / len(winners) for seat in range(players)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each row")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.games)
    rows = product((2, 3, 4), OPTIONS["start_token"].values, OPTIONS["starting_coins"].values)
    with process_pool(cores()) as pool:
        for players, direction, coins in rows:
            play = partial(win_shares, players, {"start_token": direction, "starting_coins": coins})
            shares = np.mean(list(pool.map(play, seeds, chunksize=50)), axis=0)
            print(players, direction, coins, *(f"{each:.1%}" for each in shares), flush=True)


if __name__ == "__main__":
    main()
