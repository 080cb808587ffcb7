"""What a solo game is played for: its goal while it runs, and its result at the end."""

from collections.abc import Sequence

from ageofciv.game.game import state_of
from ageofciv.game.history import history
from ageofciv.game.scores import scores
from ageofciv.solo.deals import PLAYER
from ageofciv.solo.scenarios import Count, Need, count_of
from ageofciv.tables.purpose import DAILY
from ageofciv.tables.table import Table
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language
from ageofciv.web.painter import TEXT, Part
from ageofciv.web.visitor import Visitor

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


def banner(table: Table, who: Visitor) -> Part:
    language, game = who.language, table.game
    if scenario := table.purpose.scenario:
        needs = tuple([(need_text(n, language), not n.shortfall(game)) for n in scenario.needs])
        return (
            "solo.goal",
            scenario.title.in_language(language.code),
            count_label(scenario.goal, language),
            count_of(game, scenario.goal),
            tuple(scenario.medals),
            needs,
            table.medal if game.is_over else None,
        )
    if table.purpose.kind == DAILY and game.is_over and table.host == who.id:
        return ("solo.result", daily_result(table, who))
    return (TEXT, "")


def daily_result(table: Table, who: Visitor) -> str:
    """It names no card, so it spoils nothing."""
    s = state_of(table.game)
    by_round = scores(table.pack, s.players, history(table.game)).by_round.values()
    text = who.language.say(
        "ageofciv daily deal {day}: {points} points, place {place} of {players}",
        day=table.purpose.name,
        points=s.points[PLAYER],
        place=table.places[PLAYER],
        players=s.players,
    )
    return f"{text} {_bars([points[PLAYER] for points in by_round])} {who.site_url}solo"


def _bars(amounts: Sequence[int]) -> str:
    return "".join(BARS[min(max(n + 1, 0) // 2, len(BARS) - 1)] for n in amounts)
