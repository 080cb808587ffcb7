"""The `result` section of an update says who won, and where the points came from."""

from collections.abc import Sequence
from typing import TypedDict

from ageofciv.game.scores import Row, Scores, rows_by_round, rows_by_source, scores, tie_break_text
from ageofciv.server.tables.model.result import Ending, Scoring
from ageofciv.server.tables.model.result_text import headline, penalty_texts, rating_text
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import Language


class Result(TypedDict):
    title: str
    order: list[int]  # the seats, from the first place
    places: Sequence[int]
    winners: list[int]
    penalties: Sequence[str | None]
    is_rated: bool
    remarks: str
    by_round: list[Row]
    by_source: list[Row]


def score_sheet(
    table: Table, found: Scores | None, names: Sequence[str], language: Language
) -> Result | None:
    """The points are `found` only once the game is over."""
    if not (result := table.result):
        return None
    order = sorted(range(len(names)), key=result.places.__getitem__)
    remarks = list(penalty_texts(result, table.seats, names, language))
    contenders = [seat for seat in order if not result.penalties[seat]]
    if result.ending == Ending.POINTS and len(contenders) > 1:
        remarks += tie_break_text(table.game, contenders, names, language)
    if table.is_shared and table.mode.is_playable:
        remarks.append(rating_text(result.unrated_because, language))
    # Whoever did not come is stored as removed, but the remarks say what happened.
    is_walkover = table.scoring == Scoring.WALKOVER
    found = found or scores(table.pack, len(names), ())
    title = headline(result, names, language)
    if table.match and result.ending == Ending.POINTS and len(result.winners) == 1:
        title = language.say("{who} won game {n}", who=names[order[0]], n=table.match.game)
    return {
        "title": title,
        "order": order,
        "places": result.places,
        "winners": result.winners,
        "penalties": [None] * len(names) if is_walkover else result.penalties,
        "is_rated": result.is_rated,
        "remarks": language.sentences(remarks),
        "by_round": rows_by_round(found, language),
        "by_source": rows_by_source(found, table.pack, language),
    }
