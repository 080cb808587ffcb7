"""What is at stake: a solo game's goal and result, a result decided early, or a place at risk."""

from collections.abc import Sequence

from ageofciv.game.game import state_of
from ageofciv.game.history import history
from ageofciv.game.scores import scores
from ageofciv.solo.deals import PLAYER
from ageofciv.solo.scenarios import Count, Need, count_of
from ageofciv.tables.model.result_text import headline, rating_text, stand_in_warning
from ageofciv.tables.model.table import Table
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language
from ageofciv.web.http.context import RequestContext
from ageofciv.web.play.fragments import TEXT, Part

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


def banner(table: Table, names: Sequence[str], context: RequestContext) -> Part:
    language, game = context.language, table.game
    if scenario := table.mode.scenario:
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
    if table.mode.has_one_attempt and game.is_over and table.host == context.player_id:
        return ("solo.result", daily_result(table, context))
    own = [seat for seat in table.seats_of(context.player_id) if not seat.is_out]
    if table.is_running and (result := table.result):
        rating = rating_text(result.unrated_because, language)
        is_party = bool(table.seats_of(context.player_id)) and context.player_id not in table.barred
        title = headline(result, names, language)
        return ("sheet.decided", table.id, title, rating, bool(own), is_party, bool(table.rematch))
    at_risk = [seat.stand_in_turns for seat in own if seat.stand_in_turns or seat.can_return]
    if table.is_running and at_risk:
        return ("sheet.at_risk", stand_in_warning(max(at_risk), language))
    return (TEXT, "")


def daily_result(table: Table, context: RequestContext) -> str:
    """It names no card, so it spoils nothing."""
    s = state_of(table.game)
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
