"""Tables in the database. Every method blocks, and commits before it returns."""

import json
import logging
import time
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from ageofciv.cards.pack import Pack, restore_pack
from ageofciv.engine.constants import RULES_VERSION
from ageofciv.game.game import Game, notation_of, setup_of
from ageofciv.tables.errors import DamagedTable, Stale, UnknownTable
from ageofciv.tables.schema import packs, seats, tables
from ageofciv.tables.table import Seat, Table

logger = logging.getLogger(__name__)


class Store:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database
        self._pack = lru_cache(maxsize=64)(self._read_pack)

    def ping(self) -> None:
        with self._database.connect() as db:
            db.execute(sa.select(tables.c.id).limit(1))

    def add(self, table: Table) -> None:
        setup = setup_of(table.game)
        pack = insert(packs).values(digest=setup.pack.digest, json=setup.pack.json)
        with self._database.begin() as db:
            db.execute(pack.on_conflict_do_nothing())
            db.execute(
                tables.insert().values(
                    id=table.id,
                    host=table.host,
                    pack=setup.pack.digest,
                    rules=RULES_VERSION,
                    setup=json.dumps(setup.arguments()),
                    pace=table.pace,
                    bot_seed=table.bot_seed,
                    created_at=time.time(),
                    **_progress(table),
                )
            )
            rows = [
                {"table_id": table.id, "seat": n, **asdict(s)} for n, s in enumerate(table.seats)
            ]
            db.execute(seats.insert(), rows)

    def save(self, table: Table) -> None:
        """Store a table's next version, unless someone else has stored one first."""
        is_unchanged = (tables.c.id == table.id) & (tables.c.version == table.version - 1)
        with self._database.begin() as db:
            if not db.execute(
                tables.update().where(is_unchanged).values(_progress(table))
            ).rowcount:
                raise Stale

    def set_pace(self, table_id: str, pace: str) -> None:
        with self._database.begin() as db:
            db.execute(tables.update().where(tables.c.id == table_id).values(pace=pace))

    def delete(self, table_id: str, host: str) -> None:
        """This works on a damaged table too."""
        own = sa.select(tables.c.id).where(tables.c.id == table_id, tables.c.host == host)
        with self._database.begin() as db:
            db.execute(seats.delete().where(seats.c.table_id.in_(own)))
            if not db.execute(tables.delete().where(tables.c.id.in_(own))).rowcount:
                raise UnknownTable

    def load(self, table_id: str) -> Table:
        query = sa.select(tables, seats).join(seats).where(tables.c.id == table_id)
        with self._database.connect() as db:
            rows = db.execute(query.order_by(seats.c.seat)).all()
        if not rows:
            raise UnknownTable
        try:
            return self._replay(rows)
        except (ValueError, TypeError) as error:
            logger.warning("Table %s cannot be replayed: %s", table_id, error)
            raise DamagedTable from error

    def hosted_by(self, visitor: str, skip: int, most: int) -> Sequence[str]:
        """Unfinished games first, then the newest."""
        order = (tables.c.waiting_for == "nobody", tables.c.updated_at.desc())
        query = sa.select(tables.c.id).where(tables.c.host == visitor).order_by(*order)
        with self._database.connect() as db:
            return db.scalars(query.offset(skip).limit(most)).all()

    def waiting_for_bots(self) -> Sequence[str]:
        with self._database.connect() as db:
            return db.scalars(sa.select(tables.c.id).where(tables.c.waiting_for == "bot")).all()

    def _read_pack(self, digest: str) -> Pack:
        with self._database.connect() as db:
            return restore_pack(db.scalar(sa.select(packs.c.json).where(packs.c.digest == digest)))

    def _replay(self, rows: Sequence[Any]) -> Table:
        row = rows[0]
        if row.rules > RULES_VERSION:
            raise ValueError(f"it needs rules version {row.rules}")
        game = Game(pack=self._pack(row.pack), **json.loads(row.setup))
        for move in row.moves.splitlines():
            game.play(move)
        if len(rows) != setup_of(game).players:
            raise ValueError("its seats do not match its players")
        return Table(
            id=row.id,
            host=row.host,
            game=game,
            seats=tuple(Seat(s.colour, s.name, s.bot, s.holder) for s in rows),
            pace=row.pace,
            bot_seed=row.bot_seed,
            version=row.version,
            requests=tuple(row.requests.splitlines()),
            updated_at=row.updated_at,
        )


def _progress(table: Table) -> dict[str, object]:
    return {
        "moves": "\n".join(notation_of(table.game)),
        "version": table.version,
        "requests": "\n".join(table.requests),
        "waiting_for": table.waiting_for,
        "updated_at": time.time(),
    }
