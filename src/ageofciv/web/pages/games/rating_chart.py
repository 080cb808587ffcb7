"""Lay out the solo rating's history as a line among the levels. Positions are in percent."""

from datetime import UTC, datetime
from typing import NamedTuple

from babel.dates import format_date

from ageofciv.bots.levels import LADDER
from ageofciv.server.players.model import SoloHistory
from ageofciv.solo.ladder import RATINGS
from ageofciv.text.language import Language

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


def rating_chart(history: SoloHistory, language: Language) -> RatingChart:
    ratings, games = [history.ratings[0], history.lowest, history.highest], max(history.ratings)
    rungs = [RATINGS[level] for level in LADDER]
    # The next level up is in sight, as something to aim at.
    top = next((each for each in rungs if each > max(ratings)), max(ratings)) + MARGIN
    bottom = min(ratings) - MARGIN

    def height(rating: int) -> float:
        return round(100 * (top - rating) / (top - bottom), 1)

    def date(at: float) -> str:
        return format_date(datetime.fromtimestamp(at, UTC).date(), locale=language.code)

    return RatingChart(
        [(round(100 * n / games, 1), height(rating)) for n, rating in history.ratings.items()],
        {level: height(RATINGS[level]) for level in LADDER if bottom < RATINGS[level] < top},
        (min(ratings), height(min(ratings))) if min(ratings) < rungs[0] - FAR_BELOW else None,
        date(history.first_at),
        history.highest,
        [Day(date(at), played, rating) for at, played, rating in history.days],
    )
