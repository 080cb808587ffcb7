"""The `result` section of an update: who won, and where the points came from."""

from collections.abc import Sequence
from typing import Any

from ageofciv.game.position import Section
from ageofciv.game.scores import Row, Scores, rows_by_round, rows_by_source, scores, tie_break_text
from ageofciv.server.tables.model.result import Ending
from ageofciv.server.tables.model.result_text import headline, penalty_texts, rating_text
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import Language


def score_sheet(
    table: Table, found: Scores | None, names: Sequence[str], language: Language
) -> Section | None:
    """The points are `found` only once the game is over."""
    if not (result := table.result):
        return None
    order = sorted(range(len(names)), key=result.places.__getitem__)
    remarks = list(penalty_texts(result, table.seats, names, language))
    contenders = [seat for seat in order if not result.penalties[seat]]
    if result.ending == Ending.POINTS and len(contenders) > 1:
        remarks += tie_break_text(table.game.state, contenders, names, language)
    if table.is_shared and table.mode.is_playable:
        remarks.append(rating_text(result.unrated_because, language))
    found = found or scores(table.pack, len(names), ())
    return {
        **result.as_json(),
        "title": headline(result, names, language),
        "order": order,
        "remarks": language.sentences(remarks),
        "by_round": _rows(rows_by_round(found, language)),
        "by_source": _rows(rows_by_source(found, table.pack, language)),
    }


def _rows(rows: Sequence[Row]) -> list[dict[str, Any]]:
    return [{**row._asdict(), "cards": _rows(row.cards)} for row in rows]
