"""Change clubs, together with the tables, packs and ratings that a change needs, and run their seasons."""

import logging
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ageofciv.server.clubs.db import ClubChange, ClubRepository
from ageofciv.server.clubs.model import calendar
from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.club import Club
from ageofciv.server.clubs.model.rounds import next_round
from ageofciv.server.errors import (
    DamagedTable,
    Refused,
    Stale,
    TableError,
    UnknownPack,
    UnknownTable,
)
from ageofciv.server.keys import for_log
from ageofciv.server.players.live import PlayerService
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model import hosting
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.text.language import N_

logger = logging.getLogger(__name__)
BATCH = 50  # seasons in one sweep


class ClubService:
    def __init__(
        self,
        repository: ClubRepository,
        executor: DatabaseExecutor,
        tables: TableService,
        index: TableIndex,
        packs: PackService,
        players: PlayerService,
        weights: WeightsService,
    ) -> None:
        self._repository, self._executor, self._weights = repository, executor, weights
        self._tables, self._index, self._packs, self._players = tables, index, packs, players
        self._changed: set[str] = set()  # clubs whose season may be able to move on
        tables.listeners.append(self._note_result)

    async def add(self, club: Club) -> None:
        await self._executor.write(self._repository.add, club)

    async def load(self, club_id: str) -> Club:
        return await self._executor.read(self._repository.load, club_id)

    async def outline(self, club_id: str) -> Club:
        """Load a club with only its latest round's games, for what needs no standings or seatings."""
        return await self._executor.read(self._repository.load, club_id, True)

    async def of(self, player_id: str, *, as_outlines: bool = False) -> list[Club]:
        return await self._executor.read(self._repository.of, player_id, as_outlines)

    async def round_of(self, table_id: str) -> int:
        """Return the club round that a table belongs to, or 0 if its club has gone."""
        found = await self._executor.read(self._index.club_rounds, [table_id])
        return found[table_id][1] if found else 0

    async def change_outline(self, club_id: str, how: ClubChange) -> Club:
        """Change a club's members or settings."""
        return await self.change(club_id, how, is_outline=True)

    async def change(self, club_id: str, how: ClubChange, *, is_outline: bool = False) -> Club:
        club = await self._executor.write(self._repository.change, club_id, how, is_outline)
        self._changed.add(club.id)
        return club

    async def start_round(
        self, club: Club, number: int, network: str, *, only_if_due: bool = False
    ) -> None:
        """Start the round with this number. A second click names the same one, and so starts nothing."""
        try:
            pack = await self._packs.get(club.terms.pack, network)
        except UnknownPack:
            message = N_("The club’s cards have been deleted. Choose others in its settings.")
            raise Refused(message) from None
        ratings = await self._players.ratings(member.player for member in club.playing)
        weights = await self._weights.best_for(pack)

        def how(latest: Club) -> tuple[Club, list[Table]]:
            is_due = latest.season and latest.season.is_due(time.time())
            if number != latest.rounds + 1 or (only_if_due and not is_due):
                return latest, []
            latest, tables = next_round(latest, pack, ratings)
            latest = calendar.after_start(latest, time.time())
            now = self._tables.now
            return latest, [replace(table, turn_began=now, weights=weights) for table in tables]

        await self._executor.write(self._repository.change_with_tables, club.id, how)

    async def run_seasons(self) -> None:
        """Move on the seasons that need it. Every server does this, and the club's lock picks one."""
        changed, self._changed = self._changed, set()
        for club_id in await self._executor.read(
            self._repository.to_check, time.time(), changed, BATCH
        ):
            try:
                await self.move_season_on(club_id)
            except TableError:
                pass  # The club has gone, or the server is busy and will look again.
            except Exception:
                logger.exception("The season of club %s could not move on", for_log(club_id))

    async def move_season_on(self, club_id: str) -> None:
        """End the club's season if it is over, or start its next round if that is due."""
        while (seen := await self.outline(club_id)).season:
            with suppress(Stale):
                return await self._move_on(seen, seen.season.first_round, time.time())
        return None

    async def _move_on(self, seen: Club, first_round: int, now: float) -> None:
        # This is read before the results, so that no game can end between the two and be left out.
        asked = seen.id, first_round, now - calendar.DESERTED_SECONDS
        in_play = await self._executor.read(self._repository.rounds_in_play, *asked)

        def how(latest: Club) -> Club:
            if (latest.rounds, latest.season) != (seen.rounds, seen.season):
                raise Stale  # Whoever changed it may have seen a later result.
            return calendar.moved_on(latest, in_play, now)

        club = await self._executor.write(self._repository.change, seen.id, how)
        if club.season and club.season.is_due(now):
            with suppress(Refused):  # too few members or no cards, which the club's page says
                await self.start_round(club, club.rounds + 1, club.organiser, only_if_due=True)

    def _note_result(self, table: Table) -> None:
        if table.club and table.result:
            self._changed.add(table.club)

    async def claim(self, club_id: str, player_id: str, secret: str) -> Club:
        """Move a member's place and all its seats to this player in one transaction, and tell the tables."""
        how = partial(club_changes.claim, player_id=player_id, secret=secret)
        club = await self.change(club_id, how)
        own = {game.table_id for game in club.games_of(club.known_member(player_id))}
        welcome = partial(hosting.welcome_back, player_id=player_id, now=self._tables.now)
        for table_id in own.intersection(await self.unfinished_in(club.id)):
            with suppress(DamagedTable, UnknownTable):
                await self._tables.change(table_id, welcome)
        return club

    async def live_table(self, club_id: str, player_id: str) -> str | None:
        """Return the id of the live game in this club that the player should be at, if any."""
        return await self._executor.read(self._index.live_club_table, club_id, player_id)

    async def unfinished_in(self, club_id: str) -> list[str]:
        return await self._executor.read(self._index.unfinished_in, club_id)
