"""This part of an update's `table` section says how the table's match stands."""

from collections.abc import Sequence
from typing import TypedDict

from ageofciv.server.alerts.model.alerts import duration_text
from ageofciv.server.tables.model.match_text import match_remark, match_title
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import Language


class MatchSection(TypedDict):
    title: str  # empty until a game has a result
    remark: str
    first_game: str | None  # its id, in game two
    leads_to_game_two: bool
    wait_rule: str  # in the waiting room of game two


def match_of(table: Table, names: Sequence[str], language: Language) -> MatchSection | None:
    if not (table.match and (score := table.match_score)):
        return None
    wait_rule = language.say(
        "Whoever has not joined after {time} can lose it by forfeit.",
        time=duration_text(table.match.wait_seconds, language),
    )
    return {
        "title": match_title(score, names, language) if score.games else "",
        "remark": match_remark(score, names, language),
        "first_game": table.match.first_id or None,
        "leads_to_game_two": table.leads_to_game_two,
        "wait_rule": wait_rule if table.awaits_game_two else "",
    }
