"""The score sheet of a season's game names the champion, once there is one."""

from contextlib import suppress

from ageofciv.server.clubs.live import ClubService
from ageofciv.server.clubs.model.season_text import champion_text
from ageofciv.server.errors import UnknownClub
from ageofciv.server.tables.model.table import Table
from ageofciv.web.http.context import RequestContext


async def season_end(table: Table, clubs: ClubService, context: RequestContext) -> str:
    """Return nothing while the season goes on, or to someone outside the club."""
    if table.club and table.result and table.mode.is_in_season:
        with suppress(UnknownClub):
            club, language = await clubs.outline(table.club), context.language
            season = club.season_of(await clubs.round_of(table.id))
            if season and season.ended_at is not None and club.has(context.player_id):
                title = language.say("Season {n} is over", n=season.number)
                return f"{title} · {champion_text(club, season, language)}"
    return ""
