"""These play and compare batches of games."""

import numpy as np

ARRAYS = ("observations", "masks", "seats", "rewards", "terminated")


class FailingRival:
    def __init__(self, is_failing=True):
        self.is_failing = is_failing

    def choose(self, game):
        if self.is_failing:
            raise RuntimeError("The rival failed")
        return game.legal_moves()[-1]


def any_legal(games, rng):
    return (rng.random(games.masks.shape) + games.masks).argmax(axis=1)


def played(games, steps, seed=0):
    rng = np.random.default_rng(seed)
    for _ in range(steps):
        games.step(any_legal(games, rng))
    return games


def everything(games):
    records = [games.game(row) for row in range(len(games))]
    records = [(game.setup.piles, game.moves) for game in records]
    return [getattr(games, name).tolist() for name in ARRAYS], records
