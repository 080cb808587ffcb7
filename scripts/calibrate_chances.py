"""Fit and check the chances of winning, and check the review, on games between bots.

Games have 2 to 4 players and any expansions, and each seat is `normal` or a brief `hard`.
"""

import argparse
import math
import random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from ageofciv import Game, bot, load_pack
from ageofciv.analysis.chances import WEIGHTS, stake, uncertainties
from ageofciv.analysis.plans import Analyst
from ageofciv.analysis.review import judge_turn, mistakes, position_before
from ageofciv.game.history import turns_of, unforeseen
from ageofciv.game.setup import EXPANSIONS
from ageofciv.workers import cores, process_pool

FIRST_SEEDS = {"fit": 10**6, "check": 2 * 10**6, "blunders": 3 * 10**6}  # so none shares a game


def bot_game(seed: int, wasted: tuple[int, int] | None = None) -> Game:
    """Play a game. `wasted` names a round, and a seat that passes and does nothing in it."""
    rng = random.Random(seed)
    game = Game(2 + seed % 3, seed, expansions=[n for n in EXPANSIONS if rng.random() < 0.4])
    players = [
        bot("hard", seed, iterations=300) if rng.random() < 0.5 else bot("normal", seed)
        for _ in range(4)
    ]
    s = game.state
    while not game.is_over:
        idle = [move for move in game.legal_moves() if move in ("pass", "end", "choose none")]
        is_idle = idle and (s.round, s.seat) == wasted  # Some decisions cannot be declined.
        game.play(idle[0] if is_idle else players[s.seat].choose(game))
    return game


def forecasts(seed: int) -> list[tuple[np.ndarray, ...]]:
    """Return the uncertainties, scaled points, chances and real result after each turn but the last."""
    game, analyst, found = bot_game(seed), Analyst(load_pack(), math.inf), []
    result = analyst.outlook(game.state).chances
    for turn in turns_of(game)[:-1]:
        s = unforeseen(position_before(game, turn), turn.moves)
        chances, points = analyst.outlook(s)
        row = uncertainties(s), np.divide(points, stake(s, points)), chances, result
        found.append(tuple(map(np.array, row)))
    return found


def fit(games: list[list[tuple[np.ndarray, ...]]]) -> None:
    rows = [row for game in games for row in game]
    tables = [
        [np.array(column) for column in zip(*(r for r in rows if len(r[1]) == n), strict=True)]
        for n in sorted({len(row[1]) for row in rows})
    ]

    def surprise(weights: np.ndarray) -> float:
        return -sum(
            np.sum(results * log_softmax(points / np.exp(uncertainty @ weights)[:, None], axis=1))
            for uncertainty, points, _, results in tables
        ) / len(rows)

    print("WEIGHTS =", tuple(round(float(w), 3) for w in minimize(surprise, WEIGHTS).x))


def check(games: list[list[tuple[np.ndarray, ...]]]) -> None:
    """Compare forecasts with results. Those of one game are related, so the interval resamples games."""
    sums = np.zeros((len(games), 3, 10))
    for totals, game in zip(sums, games, strict=True):
        said, came = (np.concatenate([row[n] for row in game]) for n in (2, 3))
        tenths = np.minimum(said * 10, 9).astype(int)
        totals[:] = [np.bincount(tenths, weights, 10) for weights in (None, said, came)]
    sums = sums[:, :, sums[:, 0].any(axis=0)]  # A short run may have no forecast in some tenth.
    samples = np.random.default_rng(0).multinomial(len(games), [1 / len(games)] * len(games), 1000)
    low, high = np.percentile(samples @ sums[:, 2] / (samples @ sums[:, 0]), [2.5, 97.5], axis=0)
    count, said, came = sums.sum(0)
    print("forecasts   said    won   95% interval")
    for row in zip(count, said / count, came / count, low, high, strict=True):
        print("{:9.0f} {:6.1%} {:6.1%}   {:.1%} to {:.1%}".format(*row))
    print(f"The largest gap is {100 * np.max(abs(said - came) / count):.1f} points.")


def planted(seed: int) -> tuple[bool, bool, float]:
    """Review a game in which one player wastes a turn.

    Return whether that turn is listed, whether it is the player's worst, and the share of their
    other turns that are listed.
    """
    rng = random.Random(-seed)
    wasted = rng.randint(2, 6), rng.randrange(2 + seed % 3)
    game = bot_game(seed, wasted)
    turns = [turn for turn in turns_of(game) if turn.seat == wasted[1]]
    rounds = [each.turn.round for each in mistakes([judge_turn(game, turn) for turn in turns])]
    return wasted[0] in rounds, rounds[:1] == [wasted[0]], len(set(rounds) - {wasted[0]}) / 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "job", choices=FIRST_SEEDS, help="`fit` prints WEIGHTS for analysis/chances.py"
    )
    parser.add_argument("--games", type=int, default=1200, help="300 are too few for a fit")
    given = parser.parse_args()
    seeds = range(FIRST_SEEDS[given.job], FIRST_SEEDS[given.job] + given.games)
    with process_pool(cores()) as pool:
        found = list(pool.map(planted if given.job == "blunders" else forecasts, seeds))
    if given.job == "blunders":
        shares = np.mean(found, axis=0)
        print("Listed {:.1%}; listed first {:.1%}; other turns listed {:.1%}".format(*shares))
    else:
        (fit if given.job == "fit" else check)(found)


if __name__ == "__main__":
    main()
