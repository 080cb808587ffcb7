from itertools import pairwise

import sqlalchemy as sa

from ageofciv.server.durations import DAY
from ageofciv.server.players.db import solo_ratings
from ageofciv.server.players.model import MOST_DAYS, MOST_POINTS
from ageofciv.server.storage.connection import disposing
from ageofciv.server.storage.schema import solo_results
from ageofciv.solo.ladder import RATINGS
from ageofciv.text.language import get_language
from ageofciv.web.pages.games.rating_chart import rating_chart


def chart_of(ratings, games_a_day, code="en"):
    same = {"player": "ann", "game": "", "deviation": 0}
    rows = [
        {
            "table_id": n,
            "number": n + 1,
            "at": n // games_a_day * DAY,
            "before": before,
            "after": after,
        }
        for n, (before, after) in enumerate(pairwise(ratings))
    ]
    with disposing(sa.create_engine("sqlite://")) as database, database.connect() as db:
        solo_results.create(db)
        db.execute(solo_results.insert(), [row | same for row in rows])
        return rating_chart(solo_ratings.history(db, "ann"), get_language(code))


def test_the_line_passes_the_levels_at_their_ratings_and_the_next_one_is_in_sight():
    chart = chart_of([RATINGS["novice"], RATINGS["easy"], RATINGS["beginner"], 1100], 2)
    assert list(chart.levels) == ["novice", "beginner", "easy", "normal"]
    heights = [chart.levels[level] for level in ("novice", "easy", "beginner")]
    assert chart.points[:3] == list(zip((0, 33.3, 66.7), heights, strict=True))
    assert chart.days == [("Jan 2, 1970", 1, 1100), ("Jan 1, 1970", 2, RATINGS["beginner"])]
    assert (chart.first, chart.highest) == ("Jan 1, 1970", RATINGS["easy"])


def test_a_rating_far_below_the_levels_gets_a_mark_of_its_own():
    chart = chart_of([1000, 565, 700], 1)
    assert chart.lowest == (565, chart.points[1][1])
    assert chart_of([1000, 990], 1).lowest is None


def test_thousands_of_games_make_a_small_chart_that_ends_at_the_last():
    chart = chart_of([1000 + n % 7 for n in range(5000)] + [3000], 10, "ja")
    assert (len(chart.points), len(chart.days)) == (MOST_POINTS + 1, MOST_DAYS)
    assert chart.points[-1] == (100, min(y for _, y in chart.points))
    assert all(0 < y < 100 for _, y in chart.points)
    assert chart.first == "1970/01/01"
