"""The pages of the daily deal and of "Beat my score" share these views of a deal."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, NamedTuple

from fastapi import Depends

from ageofciv.game.game import Game
from ageofciv.server.deals.model.attempts import Attempt, Board, Row, Standings
from ageofciv.server.deals.model.comparison import compared
from ageofciv.server.deals.model.deal import SharedDeal
from ageofciv.server.tables.model.names import BOT_NAMES
from ageofciv.web.http.dependencies import Context, Deals, Packs, Players, Ranks
from ageofciv.web.http.visitors import paying_for_analysis
from ageofciv.web.play.deal_summary import Summaries, line_to_share

TOP = 10  # rows of a board, besides those that concern the player
MOST_FOLLOWERS = 30


class ShownBoard(NamedTuple):
    rows: Sequence[Row]
    players: int


def shown(board: Board, top: int, links: Collection[Attempt | None]) -> ShownBoard:
    """Choose the best rows, those of these attempts, and those of whoever followed their links."""
    ids = {each.id for each in links if each}
    followers = [row.attempt.id for row in board.rows if row.attempt.followed in ids]
    ids |= {*followers[:MOST_FOLLOWERS], *(row.attempt.id for row in board.rows[:top])}
    return ShownBoard([row for row in board.rows if row.attempt.id in ids], len(board.rows))


class DealViews:
    def __init__(
        self,
        context: Context,
        deals: Deals,
        ranks: Ranks,
        packs: Packs,
        players: Players,
        summarise: Summaries,
    ) -> None:
        self._context, self._deals, self._ranks = context, deals, ranks
        self._packs, self._players, self._summarise = packs, players, summarise

    async def overview(self, deal: SharedDeal) -> dict[str, Any]:
        """Return what the macros of `parts/deals.html` show of a deal, which is never a card."""
        context = self._context
        standings: Standings = await self._ranks.at(deal, context.player_id)
        own, line = standings.own, ""
        if deal.day and own and own.points is not None and (game := await self._deals.game_of(own)):
            line = line_to_share(deal, own, game, context)
        return {
            "deal": deal,
            "own": own,
            "standings": standings,
            "summary": await self._summarise(deal, standings, own),
            "line": line,
            "last_name": (await self._players.profile(context.player_id)).name,
        }

    async def comparison(
        self, deal: SharedDeal, own: Attempt | None, other: Game | None
    ) -> dict[str, Any] | None:
        """Set a game beside the player's own, if they have finished theirs and both still exist."""
        if not (other and own and own.points is not None):
            return None
        if not (game := await self._deals.game_of(own)):
            return None
        visitor, language = paying_for_analysis(self._context), self._context.language
        found = await self._packs.work(visitor, compared, (game, other), deal.seat, language)
        bots = [language.say(BOT_NAMES[seat.colour]) for seat in deal.seats]
        return {**found._asdict(), "bots": bots, "table_id": own.table_id}


Views = Annotated[DealViews, Depends()]
