"""Put a player's result at a shared deal into words, for the score sheet and the deal's own pages."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from fastapi import Depends

from ageofciv.game.game import Game
from ageofciv.game.history import history
from ageofciv.game.scores import scores
from ageofciv.server.deals.model.attempts import Attempt, Place, Standings, Unranked
from ageofciv.server.deals.model.deal import SharedDeal
from ageofciv.text.language import N_, Language
from ageofciv.text.nouns import margin
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Context, Deals, Ranks

BARS = "▁▂▃▄▅▆▇█"
_WHY_UNRANKED = {
    Unranked.GAVE_UP: N_("You gave this attempt up, so it has no score."),
    Unranked.EXTRA: N_("You had finished this deal on another device, and that attempt counts."),
    Unranked.SEEN: N_("Your attempt is unranked, because you looked at another game of this deal."),
    Unranked.HINTS: N_("Your game is unranked, because you took a hint."),
    Unranked.OTHER_BOTS: N_(
        "Your attempt is unranked, because an upgrade came in the middle of it."
    ),
    Unranked.LATE: N_(
        "You began after the deal’s day, so the places are those you would have had."
    ),
}
_MIXED = N_(
    "An upgrade changed the bots. Scores from before and after it are not comparable, "
    "so they are ranked apart."
)


class DealSummary(TypedDict):
    facts: list[tuple[str, str]]  # each has a label and a value
    remarks: str
    page: str  # the address of the standings or the comparison
    is_par_pending: bool


class Summariser:
    def __init__(self, context: Context, deals: Deals, ranks: Ranks) -> None:
        self._context, self._deals, self._ranks = context, deals, ranks

    async def at_table(self, table_id: str) -> DealSummary | None:
        """Sum up the attempt that this table is, if it is the player's and has ended."""
        own = await self._deals.attempt_at(table_id)
        if not own or own.player != self._context.player_id or not own.has_ended:
            return None
        if not (deal := await self._deals.find(own.deal)):
            return None
        standings = await self._ranks.at(deal, own.player)
        return await self(deal, standings, own)

    async def __call__(
        self, deal: SharedDeal, standings: Standings, own: Attempt | None
    ) -> DealSummary:
        language = self._context.language
        rival = next((each for each in standings.attempts if own and each.id == own.followed), None)
        facts = _targets(deal, standings, own, rival, language)
        facts += _places(deal, standings, own, language) if own else []
        if deal.day and (days := (await self._ranks.streak(self._context.player_id)).days) > 1:
            facts.append((language.say("Streak"), language.plural("{n} day", "{n} days", days)))
        why = own and own.unranked_beside(standings.bots)
        remarks = [_WHY_UNRANKED[why]] if why else []
        is_par_older = deal.par is not None and standings.bots != standings.deal_bots
        remarks += [_MIXED] if standings.is_mixed or is_par_older else []
        link = rival or own
        return {
            "facts": facts,
            "remarks": language.sentences(map(language.say, remarks)),
            "page": f"solo/beat/{link.id}" if link and not deal.day else f"solo/daily/{deal.day}",
            "is_par_pending": deal.is_par_pending,
        }


Summaries = Annotated[Summariser, Depends()]


def _targets(
    deal: SharedDeal,
    standings: Standings,
    own: Attempt | None,
    rival: Attempt | None,
    language: Language,
) -> list[tuple[str, str]]:
    def beside(points: int, bots: str) -> str:
        if own and own.points is not None and own.bots == bots:
            return language.say("{n} (you {lead})", n=points, lead=margin(own.points - points))
        return str(points)

    facts = []
    if deal.par is not None:
        facts.append((language.say("Par"), beside(deal.par, standings.deal_bots)))
    elif deal.is_par_pending:
        facts.append((language.say("Par"), language.say("on its way")))
    if rival and rival.points is not None:
        facts.append((language.say("Score to beat"), beside(rival.points, rival.bots)))
    return facts


def _places(
    deal: SharedDeal, standings: Standings, own: Attempt, language: Language
) -> list[tuple[str, str]]:
    def told(place: Place) -> str:
        return language.say("No. {place} of {n}", place=place.place, n=place.among)

    label = language.say("This server") if deal.day else language.say("This deal")
    boards = [(label, standings.board())]
    boards += [(club.name, standings.board(club)) for club in standings.clubs if deal.day]
    places = ((name, board.place(own)) for name, board in boards)
    return [(name, told(place)) for name, place in places if place]


def line_to_share(deal: SharedDeal, own: Attempt, game: Game, context: RequestContext) -> str:
    """Write a daily result in one line. It names no card, so it spoils nothing."""
    by_round = scores(game.pack, game.players, history(game)).by_round.values()
    text = context.language.say(
        "ageofciv daily deal {day}: {points} points", day=deal.day, points=own.points
    )
    if own.unranked_beside(own.bots):
        text = context.language.say("{result} (unranked)", result=text)
    bars = _bars([points[deal.seat] for points in by_round])
    return f"{text} {bars} {context.site_url}solo/beat/{own.id}"


def _bars(amounts: Sequence[int]) -> str:
    most = max(*amounts, 1)
    return "".join(BARS[round(max(n, 0) / most * (len(BARS) - 1))] for n in amounts)
