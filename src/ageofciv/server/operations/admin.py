"""Inspect and repair stored tables for the operator. This is safe while servers run, and it blocks."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from ageofciv.cards.pack import cached_pack, restore_pack
from ageofciv.game.record import FORMAT
from ageofciv.server.clubs.db import ClubRepository
from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.club import Club
from ageofciv.server.errors import DamagedTable, Stale, UnknownTable
from ageofciv.server.identity.db.erasures import ErasureRepository
from ageofciv.server.identity.live.eraser import Eraser
from ageofciv.server.keys import is_id, new_secret
from ageofciv.server.operations.db.older import upgraded_games
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.uptime import UptimeClock
from ageofciv.server.tables.db.careers import CareerRepository
from ageofciv.server.tables.db.rows import table_from
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live.tables import Change
from ageofciv.server.tables.model import hosting
from ageofciv.server.tables.model.records import record_of
from ageofciv.server.tables.model.rollback import rolled_back
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.db.packs import PackRepository


class AdminError(Exception):
    """The operator's command cannot be carried out, and the message says what to change."""


def _id_in(link: str) -> str:
    """Take the id from a link to any page of a table or a club, such as a replay."""
    path = re.split("[?#]", link.strip())[0]
    found = re.match(r"(?:.*/)?(?:games|clubs|tables)/([^/]+)", path)
    return found[1] if found else path


class Admin:
    def __init__(self, database: Database) -> None:
        self._database, self._index = database, TableIndex(database)
        self._tables, self._packs = TableRepository(database), PackRepository(database)

    def find(self, start: str) -> str:
        """Find a table's id from its first characters, as the log gives them, or from its link."""
        start = _id_in(start)
        found = self._index.beginning_with(start, 2) if is_id(start) else []
        if len(found) == 1 or start in found:
            return found[0]
        how_many = "More than one table has" if found else "No table has"
        raise AdminError(f"{how_many} an id that begins {start!r}. See: ageofciv tables list")

    def load(self, table_id: str, max_moves: int | None = None) -> Table:
        rows = self._tables.rows(table_id)
        try:
            pack = cached_pack(rows[0].pack) or restore_pack(
                self._packs.text_in_games(rows[0].pack)
            )
            return table_from(rows, pack, max_moves)
        except (DamagedTable, ValueError) as error:
            cause = error.__cause__ or error
            raise AdminError(f"Table {table_id} cannot be replayed: {cause}") from None

    def summaries(self, limit: int, *, only_unfinished: bool) -> Iterator[dict[str, Any]]:
        """Summarise the newest tables. This only reads, and works on an older release's database too."""
        ids = self._index.newest(limit, only_unfinished=only_unfinished)
        with upgraded_games(self._database, ids) as database:
            admin = Admin(database)
            for table_id in ids:
                with suppress(UnknownTable):  # deleted this instant
                    yield admin._summary(table_id)

    def record(self, table_id: str) -> dict[str, Any]:
        """Return a table's record. This only reads, and works on an older release's database too."""
        with upgraded_games(self._database, [table_id]) as database:
            return Admin(database)._record(table_id)

    def _record(self, table_id: str) -> dict[str, Any]:
        """Return a table's record, or a damaged game as it is stored, so that it can be examined."""
        with suppress(AdminError):
            return record_of(self.load(table_id))
        row = self._tables.rows(table_id)[0]
        try:
            parts = {
                "pack": json.loads(self._packs.text_in_games(row.pack)),
                **json.loads(row.setup),
            }
        except (ValueError, TypeError) as error:
            raise AdminError(f"The pack or deal of table {table_id} is damaged: {error}") from None
        return {"format": FORMAT, "rules": row.rules, **parts, "moves": row.moves.splitlines()}

    def roll_back(self, table_id: str, keep: int) -> int:
        """Keep the first moves only, and return how many there are now."""
        played = len(self._tables.rows(table_id)[0].moves.splitlines())
        if keep >= played:
            raise AdminError(
                f"Table {table_id} has {played} moves, so --to must be less than that."
            )
        table = rolled_back(self.load(table_id, keep), UptimeClock(self._database).read())
        self._save(table)
        CareerRepository(self._database).forget_sums(table.players)
        return table.game.move_count

    def reissue(self, table_id: str, name: str) -> str:
        """Return the path of a link to the seat or, at a club's table, to its member's place."""
        table, secret = self.load(table_id), new_secret()
        people = {seat.name: seat for seat in table.seats if seat.holder}
        if name not in people:
            known = ", ".join(map(repr, people)) or "none"
            raise AdminError(f"Nobody at table {table_id} is called {name!r}. Its people: {known}")
        if table.club and self.club_of(table_id):
            return self._reissue_member(table.club, people[name].holder)
        self._save(hosting.with_seat_link(table, people[name], secret))
        return f"games/{table_id}/claim#{secret}"

    def reissue_organiser(self, link: str) -> str:
        """Return the path of a link to the organiser's place."""
        return self._reissue_member(_id_in(link), None)

    def _reissue_member(self, club_id: str, player_id: str | None) -> str:
        secret = new_secret()

        def how(club: Club) -> Club:
            if (member := club.member_for(player_id or club.organiser)) is None:
                raise AdminError("That player has deleted their identity.")
            return club_changes.reissue(club, club.organiser, member.number, secret, member.holder)

        return f"clubs/{ClubRepository(self._database).change(club_id, how).id}/claim#{secret}"

    def club_of(self, table_id: str) -> str | None:
        """Return the name of the club whose standings count this table."""
        found = self._index.club_rounds([table_id]).get(table_id)
        return found[0] if found else None

    def erase(self, player_id: str) -> None:
        """Delete an identity, as its player would."""

        async def change(table_id: str, how: Change) -> None:
            try:
                table = self.load(table_id)
            except AdminError as error:
                raise DamagedTable from error
            self._tables.save(how(table), table)

        eraser = Eraser(ErasureRepository(self._database), asyncio.to_thread, change)
        asyncio.run(eraser.erase(player_id))

    def delete(self, table_id: str) -> None:
        self._tables.delete(table_id, None)

    def _save(self, table: Table) -> None:
        try:
            self._tables.save(table)
        except Stale:
            raise AdminError(
                "The table changed just now, so nothing was done. Try again."
            ) from None

    def _summary(self, table_id: str) -> dict[str, Any]:
        row = self._tables.rows(table_id)[0]
        try:
            seats, waiting_for = self.load(table_id).seats, row.waiting_for
        except AdminError:
            seats, waiting_for = (), "repair"
        return {
            "id": row.id,
            "waiting_for": waiting_for,
            "moves": len(row.moves.splitlines()),
            "updated": datetime.fromtimestamp(row.updated_at, UTC).isoformat(timespec="seconds"),
            "players": [
                f"({s.bot} bot)" if s.bot else s.name or ("(open)" if s.is_open else "(unnamed)")
                for s in seats
            ],
        }
