"""A bot that no retraining or calibration changes, for tests that follow whole games closely.

A server's workers import this module, so it imports little.
"""

import lzma
import threading
import zlib
from functools import cache
from pathlib import Path

from ageofciv.bots.levels import Level
from ageofciv.bots.weights import restore_weights

STORED = Path(__file__).parents[1] / "fixtures" / "release-2" / "trained.weights.xz"


@cache
def steady_weights():
    return restore_weights(zlib.decompress(lzma.decompress(STORED.read_bytes())))


def steady_for(_pack):
    return steady_weights()


def steady_bot(seed, error=100):
    return Level(1, error).player("easy", seed, steady_weights())


def endless_move(*_):
    """Leave a mark in the server's folder, and think for ever."""
    Path("thinking").touch()
    threading.Event().wait()


def steady_move(_level, seed, game, _given_weights=None, _settings=None):
    return str(steady_bot(seed).choose(game))
