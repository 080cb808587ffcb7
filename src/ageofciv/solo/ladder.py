"""Rate a player against the bots' levels, whose own ratings are fixed by their calibration."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import tomli
from openskill.models import PlackettLuce

from ageofciv.bots.levels import LADDER, STEP_DOWN, STEP_UP
from ageofciv.game.options import DEFAULTS

SCALE = 400 / math.log(10)  # as in chess, 400 points are odds of ten to one
LOWEST_LEVEL = 1000
RANDOM_WINS = 0.01  # against the lowest level
FLOOR = 100
FIRST_DEVIATION = 550
DRIFT = 25  # how far a skill may move between two games, which lets a rating follow a learner
PROVISIONAL_GAMES = 10
_CERTAIN = 1e-6  # a bot's deviation, which the model divides by
SEAT_WINS = tomli.loads((Path(__file__).parent / "data" / "seat_wins.toml").read_text("utf-8"))


def _lead(share: float) -> float:
    """Return the lead in rating that wins this share of two-player games."""
    return SCALE * math.log(share / (1 - share))


_STEPS = [*[_lead(STEP_DOWN)] * (len(LADDER) - 2), _lead(STEP_UP)]
RATINGS = {
    level: int(round(LOWEST_LEVEL + lead, -1))
    for level, lead in [
        ("random", _lead(RANDOM_WINS)),
        *zip(LADDER, accumulate(_STEPS, initial=0.0), strict=True),
    ]
}


class Skill(NamedTuple):
    """The default is a newcomer's."""

    rating: float = LOWEST_LEVEL
    deviation: float = FIRST_DEVIATION


class Outcome(NamedTuple):
    """This is all that a rating needs to know of a game."""

    rivals: Sequence[float]  # their ratings, with the seats allowed for
    places: Sequence[int]  # the player's, and then theirs


def level_for(rating: float | None) -> str:
    """Return the level that gives the most even game. A newcomer has no rating."""
    return min(LADDER, key=lambda level: abs(RATINGS[level] - (rating or Skill().rating)))


def rival_ratings(levels: Sequence[str | None], options: Mapping[str, str]) -> list[float]:
    """Rate the bots as the person meets them: one in a better seat than theirs is that much stronger.

    `levels` are by seat, with None for the person.
    """
    chosen = DEFAULTS | dict(options)
    shares = SEAT_WINS[f"{len(levels)} {chosen['start_token']} {chosen['starting_coins']}"]
    own = shares[levels.index(None)]
    return [
        round(RATINGS[level] + SCALE * math.log(share / own), 1)
        for level, share in zip(levels, shares, strict=True)
        if level
    ]


def rated(skill: Skill, outcome: Outcome) -> Skill:
    """Return the skill after a game, by openskill's Plackett-Luce model."""
    # The model adds up every player's `beta`, and the scale must be the same at any table.
    beta = SCALE / math.sqrt(len(outcome.places))
    # By default a deviation shrinks more slowly, to allow for rivals whose skill is uncertain.
    model = PlackettLuce(beta=beta, tau=0, gamma=lambda *_: 1)
    player = model.rating(skill.rating, math.hypot(skill.deviation, DRIFT))
    teams = [[player], *([model.rating(rival, _CERTAIN)] for rival in outcome.rivals)]
    (new,), *_ = model.rate(teams, ranks=list(outcome.places))
    return Skill(max(new.mu, FLOOR), new.sigma)
