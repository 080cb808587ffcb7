"""What a solo game adds to the table: the tutorial's lesson, a scenario's goal, a daily result."""

from collections.abc import Sequence

from ageofciv.game.history import history
from ageofciv.game.position import Section
from ageofciv.game.scores import scores
from ageofciv.server.tables.model.table import Table
from ageofciv.solo.deals import PLAYER
from ageofciv.solo.scenarios import Count, Need, count_of
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language
from ageofciv.web.http.context import RequestContext

_RESULTS = {
    "lead": N_("Lead in points"),
    "war_won": N_("Wars won"),
    "place": N_("Place in the result"),
}
BARS = "▁▂▃▄▅▆▇█"


def count_label(count: Count, language: Language) -> str:
    return language.say(_RESULTS[count]) if count in _RESULTS else nouns.label(count, language)


def need_text(need: Need, language: Language) -> str:
    if (need.count, need.at_most) == ("place", 1):
        return language.say("Win the game")
    what = count_label(need.count, language)
    if need.at_least is None:
        return language.say("{what}: at most {n}", what=what, n=need.at_most)
    return language.say("{what}: at least {n}", what=what, n=need.at_least)


def lesson_of(table: Table, language: Language, *, is_my_turn: bool) -> Section | None:
    if not (script := table.mode.script):
        return None
    lesson = script.farewell if table.is_over else table.lesson or script.alone
    is_told = lesson.title and (is_my_turn or table.is_over)
    return {
        "title": lesson.title.in_language(language.code) if is_told and lesson.title else "",
        "text": lesson.text_in(table.pack, language) if is_told else "",
        "spot": lesson.spot,
        "is_guided": bool(lesson.move),
        "progress": min(table.game.move_count / len(script.lesson), 1),
    }


def goal_of(table: Table, context: RequestContext) -> Section | None:
    language, game = context.language, table.game
    if scenario := table.mode.scenario:
        return {
            "title": scenario.title.in_language(language.code),
            "count": count_label(scenario.goal, language),
            "have": count_of(game, scenario.goal),
            "medals": scenario.medals,
            "needs": [
                (need_text(need, language), not need.shortfall(game), count_of(game, need.count))
                for need in scenario.needs
            ],
            "medal": table.medal if game.is_over else None,
        }
    if table.mode.has_one_attempt and game.is_over and table.host == context.player_id:
        return {"daily": daily_result(table, context)}
    return None


def daily_result(table: Table, context: RequestContext) -> str:
    """It names no card, so it spoils nothing."""
    s = table.game.state
    by_round = scores(table.pack, s.players, history(table.game)).by_round.values()
    text = context.language.say(
        "ageofciv daily deal {day}: {points} points, place {place} of {players}",
        day=table.mode.name,
        points=s.points[PLAYER],
        place=table.result.places[PLAYER] if table.result else "–",
        players=s.players,
    )
    return f"{text} {_bars([points[PLAYER] for points in by_round])} {context.site_url}solo"


def _bars(amounts: Sequence[int]) -> str:
    return "".join(BARS[min(max(n + 1, 0) // 2, len(BARS) - 1)] for n in amounts)
