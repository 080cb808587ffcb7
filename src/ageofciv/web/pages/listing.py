"""Describe games as the lobby and a player's own pages list them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Annotated, Any

from fastapi import Query

from ageofciv.server.alerts.model.alerts import duration_text
from ageofciv.server.errors import DamagedTable
from ageofciv.server.tables.live.listings import Listing, Listings
from ageofciv.server.tables.model.match_text import match_title
from ageofciv.server.tables.model.names import names_for
from ageofciv.server.tables.model.result_text import absence_warning, headline, penalty_texts
from ageofciv.server.tables.model.seat import Away
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.stake_text import stake_text
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import Language
from ageofciv.web.http.context import RequestContext
from ageofciv.web.play.terms import terms_of
from ageofciv.web.templating import ago

GAMES_A_PAGE = 12
Skip = Annotated[int, Query(ge=0, le=10**6)]


@dataclass(frozen=True)
class Listed:
    id: str
    status: str
    # Name, colour, and the points or, before the start, the rating
    players: list[tuple[str, int, int | None]] = field(default_factory=list)
    remark: str = ""
    age: str = ""
    terms: Sequence[str] = ()
    is_my_turn: bool = False
    is_waiting: bool = False
    may_delete: bool = True
    is_at_stake: bool = False
    is_open_attempt: bool = False  # at a shared deal
    club: tuple[str, int] | None = None  # its name, and the round
    season_round: str = ""  # in words, for a game of a club's season
    match: str = ""  # how it stands, for a game of a match


async def listed(tables: Listing, context: RequestContext, now: float) -> list[Listed]:
    """Describe each table for a list, at this time of the uptime clock."""
    damaged = DamagedTable().text(context.language)
    return [
        _listed(table, context, now) if table else Listed(key, damaged)
        async for key, table in tables
    ]


async def own_listed(tables: Listing, context: RequestContext, lists: Listings) -> list[Listed]:
    """Describe each table for the player's own pages, which also name each game's club."""
    games = await listed(tables, context, lists.now)
    clubs = await lists.club_rounds([game.id for game in games])
    return [replace(game, club=clubs.get(game.id)) for game in games]


def paged(games: list[Listed], skip: int) -> dict[str, Any]:
    """Cut a list to one page. It expects one extra game, which shows that there is a next page."""
    older = skip + GAMES_A_PAGE if len(games) > GAMES_A_PAGE else None
    return {"games": games[:GAMES_A_PAGE], "older": older}


def _listed(table: Table, context: RequestContext, now: float) -> Listed:
    language, player_id = context.language, context.player_id
    names, points = names_for(table, player_id, language), table.game.points
    players = [
        (names[n], seat.colour, points[n] if table.has_begun else seat.rating)
        for n, seat in enumerate(table.seats)
        if table.has_begun or not seat.is_open
    ]
    own = [seat for seat in table.seats_of(player_id) if table.is_shared and not seat.is_out]
    remarks = [absence_warning(s, language) for s in own[:1] if s.can_return or s.stand_in_turns]
    if table.result:
        players = [
            each
            for _, each in sorted(zip(table.result.places, players, strict=True), key=itemgetter(0))
        ]
        remarks = list(penalty_texts(table.result, table.seats, names, language))
    elif table.stake == Stake.FORFEITED and not table.is_conceded:
        remarks = [stake_text(table.stake, language)]
    label, standing = table.mode.label(language), ""
    if (score := table.match_score) and score.games:
        standing = match_title(score, names, language)
    status = "" if table.club else label, _status(table, names, context)
    return Listed(
        table.id,
        " · ".join(filter(None, status)),
        players,
        language.sentences(remarks),
        _timing(table, now, language),
        terms_of(table, language),
        table.awaited == player_id,
        not table.has_begun,
        table.may_delete(player_id),
        season_round=label if table.club else "",
        match=standing,
        is_at_stake=table.stake == Stake.STAKED,
        is_open_attempt=table.mode.is_attempt and not table.result,
    )


def _timing(table: Table, now: float, language: Language) -> str:
    if (table.is_over_days or table.club) and table.deadline:
        return language.say("{time} left", time=duration_text(table.deadline - now, language))
    return ago(table.decided_at or table.updated_at, language)


def _status(table: Table, names: Sequence[str], context: RequestContext) -> str:
    language, own = context.language, table.seats_of(context.player_id)
    if any(seat.away == Away.INVITED for seat in own):
        if table.awaits_game_two:
            return language.say("Game two of your match is ready")
        return language.say("You are invited to a rematch")
    if not table.has_begun:
        free = sum(seat.is_open for seat in table.seats)
        if free:
            return language.plural("{n} open seat", "{n} open seats", free)
        return language.say("Waiting for players")
    if table.result:
        return headline(table.result, names, language)
    number = table.game.round
    if table.is_turn_of(context.player_id):
        return language.say("Round {round}: your turn", round=number)
    if any(seat.can_return for seat in own):
        return language.say("Round {round}: your seat is waiting", round=number)
    if table.is_shared and table.awaited:
        who = names[table.game.seat]
        return language.say("Round {round}: {who}’s turn", round=number, who=who)
    return language.say("Round {round}", round=number)
