"""What an operator does to stored tables. It is safe while servers run. Every method blocks."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ageofciv.game.game import codes_of, state_of
from ageofciv.game.record import FORMAT
from ageofciv.tables import seating
from ageofciv.tables.database import is_postgresql
from ageofciv.tables.errors import DamagedTable, Stale
from ageofciv.tables.keys import is_id, new_secret
from ageofciv.tables.pulse import read_served
from ageofciv.tables.schema import packs, tables
from ageofciv.tables.seat import Seat
from ageofciv.tables.store import Store
from ageofciv.tables.table import Table, must_pass


class OfficeError(Exception):
    """The message says what to change."""


class Office:
    def __init__(self, database: sa.Engine) -> None:
        self._database, self._store = database, Store(database)

    def find(self, start: str) -> str:
        """A table's id from its first characters, as the log gives them, or from its link."""
        start = start.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
        query = sa.select(tables.c.id).where(sa.func.substr(tables.c.id, 1, len(start)) == start)
        with self._database.connect() as db:
            found = db.scalars(query.order_by(tables.c.id).limit(2)).all() if is_id(start) else []
        if len(found) == 1 or start in found:
            return str(found[0])
        how_many = "More than one table has" if found else "No table has"
        raise OfficeError(f"{how_many} an id that begins {start!r}. See: ageofciv tables list")

    def summaries(self, most: int, *, only_unfinished: bool) -> list[dict[str, Any]]:
        query = sa.select(*tables.c["id", "waiting_for", "moves", "updated_at"])
        if only_unfinished:
            query = query.where(tables.c.waiting_for != "nobody")
        with self._database.connect() as db:
            rows = db.execute(query.order_by(tables.c.updated_at.desc()).limit(most)).all()
        found = self._store.load_all([row.id for row in rows])
        return [_summary(row, found[row.id]) for row in rows if row.id in found]

    def record(self, table_id: str) -> dict[str, Any]:
        """As stored and without replaying it, so that a damaged game can be examined."""
        row = self._store.rows(table_id)[0]
        with self._database.connect() as db:
            pack = db.scalar(sa.select(packs.c.json).where(packs.c.digest == row.pack))
        try:
            parts = {"pack": json.loads(pack), **json.loads(row.setup)}
        except (ValueError, TypeError) as error:
            raise OfficeError(f"The pack or deal of table {table_id} is damaged: {error}") from None
        return {"format": FORMAT, "rules": row.rules, **parts, "moves": row.moves.splitlines()}

    def roll_back(self, table_id: str, keep: int) -> int:
        """Keep the first moves only, and return how many there are now."""
        played = len(self._store.rows(table_id)[0].moves.splitlines())
        if keep >= played:
            raise OfficeError(
                f"Table {table_id} has {played} moves, so --to must be less than that."
            )
        table = self._load(table_id, keep)
        if must_pass(state_of(table.game)):
            table = table.after("pass")
        self._save(
            replace(
                table,
                version=table.version + 1,
                turn_began=read_served(self._database),
                chat=table.chat.plus("rolled_back", Seat(table.seats[0].colour)),
            )
        )
        return len(codes_of(table.game))

    def reissue(self, table_id: str, name: str) -> str:
        table, secret = self._load(table_id, None), new_secret()
        people = {seat.name: seat for seat in table.seats if seat.holder}
        if name not in people:
            known = ", ".join(map(repr, people)) or "none"
            raise OfficeError(f"Nobody at table {table_id} is called {name!r}. Its people: {known}")
        self._save(seating.reissued(table, people[name], secret))
        return secret

    def delete(self, table_id: str) -> None:
        self._store.delete(table_id, None)

    def back_up(self, file: Path) -> None:
        if is_postgresql(self._database):
            raise OfficeError("This copies SQLite only. For PostgreSQL, use pg_dump.")
        if file.exists():
            raise OfficeError(f"{file} exists already, and is left as it is.")
        with self._database.connect() as db:
            db.exec_driver_sql("VACUUM INTO ?", (str(file),))

    def _load(self, table_id: str, most_moves: int | None) -> Table:
        try:
            return self._store.load(table_id, most_moves)
        except DamagedTable as error:
            raise OfficeError(f"Table {table_id} cannot be replayed: {error.__cause__}") from None

    def _save(self, table: Table) -> None:
        try:
            self._store.save(table)
        except Stale:
            raise OfficeError(
                "The table changed just now, so nothing was done. Try again."
            ) from None


def _summary(row: Any, table: Table | None) -> dict[str, Any]:
    seats = table.seats if table else ()
    return {
        "id": row.id,
        "waiting_for": row.waiting_for if table else "repair",
        "moves": len(row.moves.splitlines()),
        "updated": datetime.fromtimestamp(row.updated_at, UTC).isoformat(timespec="seconds"),
        "players": [
            f"({s.bot} bot)" if s.bot else "(open)" if s.is_open else s.name or "(unnamed)"
            for s in seats
        ],
    }
