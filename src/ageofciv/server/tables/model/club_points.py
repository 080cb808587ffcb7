"""Work out what a table's result is worth in its club."""

from typing import NamedTuple

from ageofciv.server.tables.model.table import Table

FIRST_PLACE = 6  # club points. The last place gets none, so a game's average is 3 at any table.


class Score(NamedTuple):
    """A score is what one seat's result is worth in a club."""

    place: int
    points: float


def scores_at(table: Table) -> tuple[Score, ...]:
    """Return each seat's place and club points, or nothing if the table counts for no club."""
    result = table.result if table.club else None
    if not (result and result.winners and (table.scoring.has_forfeits or result.is_rated)):
        return ()
    places, step = result.places, FIRST_PLACE / (len(result.places) - 1)

    def points(place: int) -> float:
        return step * (sum(other > place for other in places) + (places.count(place) - 1) / 2)

    return tuple(
        Score(place, 0.0 if n in result.no_shows else points(place))
        for n, place in enumerate(places)
    )
