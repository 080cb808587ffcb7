"""Lay out the solo rating's history as a line among the levels. Positions are in percent."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from babel.dates import format_date

from ageofciv.bots.levels import LADDER
from ageofciv.server.players.model import SoloStep
from ageofciv.solo.ladder import RATINGS
from ageofciv.text.language import Language

MOST_POINTS = 200  # a phone could not tell more apart
MOST_DAYS = 30  # in the table that goes with the chart
FAR_BELOW = 150  # in rating, so that its label is clear of the lowest level's
MARGIN = 40  # in rating, above and below all that is drawn


class Day(NamedTuple):
    date: str
    games: int
    rating: int  # after its last game


class RatingChart(NamedTuple):
    points: list[tuple[float, float]]  # each game takes an equal step to the right
    levels: dict[str, float]  # their heights
    lowest: tuple[int, float] | None  # a rating far below every level, and its height
    first: str  # the date of the first game
    highest: int
    days: list[Day]  # the newest first


def rating_chart(steps: Sequence[SoloStep], language: Language) -> RatingChart:
    ratings = [steps[0].before, *(step.after for step in steps)]
    rungs = [RATINGS[level] for level in LADDER]
    # The next level up is in sight, as something to aim at.
    top = next((each for each in rungs if each > max(ratings)), max(ratings)) + MARGIN
    bottom = min(ratings) - MARGIN

    def height(rating: int) -> float:
        return round(100 * (top - rating) / (top - bottom), 1)

    count = min(len(steps), MOST_POINTS)
    shown = [round(n * len(steps) / count) for n in range(count + 1)]
    dates = groupby(reversed(steps), lambda step: datetime.fromtimestamp(step.at, UTC).date())
    days = [(date, list(played)) for date, played in dates]
    return RatingChart(
        [(round(100 * n / len(steps), 1), height(ratings[n])) for n in shown],
        {level: height(RATINGS[level]) for level in LADDER if bottom < RATINGS[level] < top},
        (min(ratings), height(min(ratings))) if min(ratings) < rungs[0] - FAR_BELOW else None,
        format_date(days[-1][0], locale=language.code),
        max(ratings[1:]),
        [
            Day(format_date(date, locale=language.code), len(played), played[0].after)
            for date, played in days[:MOST_DAYS]
        ],
    )
