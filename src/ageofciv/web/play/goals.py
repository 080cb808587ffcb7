"""A solo game adds the tutorial's lesson or a scenario's goal to the table."""

from typing import TypedDict

from ageofciv.server.tables.model.table import Table
from ageofciv.solo import tutorial
from ageofciv.solo.scenarios import Count, Need, count_of
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language
from ageofciv.web.http.context import RequestContext

_RESULTS = {
    "lead": N_("Lead in points"),
    "war_won": N_("Wars won"),
    "place": N_("Place in the result"),
}


class Passage(TypedDict):
    title: str
    text: str
    spot: str
    panel: str
    dialog: str  # Closing a dialog of this kind ends the passage.


class Lesson(TypedDict):
    passages: list[Passage]  # The last goes with the move. There are none in the rival's turn.
    is_guided: bool
    progress: float


class Goal(TypedDict):
    title: str
    count: str
    have: int
    medals: list[int]
    needs: list[tuple[str, bool, str]]  # its text, whether it is met, and the count so far
    medal: int | None


def count_label(count: Count, language: Language) -> str:
    return language.say(_RESULTS[count]) if count in _RESULTS else nouns.label(count, language)


def need_text(need: Need, language: Language) -> str:
    if (need.count, need.at_most) == ("place", 1):
        return language.say("Win the game")
    what = count_label(need.count, language)
    if need.at_least is None:
        return language.say("{what}: at most {n}", what=what, n=need.at_most)
    return language.say("{what}: at least {n}", what=what, n=need.at_least)


def _so_far(need: Need, table: Table, language: Language) -> str:
    n = count_of(table.game, need.count)
    return language.say("in place {n}", n=n) if need.count == "place" else str(n)


def lesson_of(table: Table, language: Language, *, is_my_turn: bool) -> Lesson | None:
    if not (script := table.mode.script):
        return None
    lesson = script.farewell if table.is_over else table.lesson or script.alone
    told = [*lesson.note, lesson] if lesson.title and (is_my_turn or table.is_over) else []
    return {
        "passages": [_passage(each, table, language) for each in told],
        "is_guided": bool(lesson.move),
        "progress": min(table.game.move_count / len(script.lesson), 1),
    }


def _passage(passage: tutorial.Passage, table: Table, language: Language) -> Passage:
    return {
        "title": passage.title.in_language(language.code) if passage.title else "",
        "text": passage.text_in(table.pack, language),
        "spot": passage.spot,
        "panel": passage.panel,
        "dialog": passage.dialog if isinstance(passage, tutorial.Note) else "",
    }


def goal_of(table: Table, context: RequestContext) -> Goal | None:
    language, game = context.language, table.game
    if scenario := table.mode.scenario:
        return {
            "title": scenario.title.in_language(language.code),
            "count": count_label(scenario.goal, language),
            "have": count_of(game, scenario.goal),
            "medals": scenario.medals,
            "needs": [
                (
                    need_text(need, language),
                    not need.shortfall(game),
                    _so_far(need, table, language),
                )
                for need in scenario.needs
            ],
            "medal": table.medal if game.is_over else None,
        }
    return None
