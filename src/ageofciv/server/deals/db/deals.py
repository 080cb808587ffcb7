"""Store shared deals, and lease out the work on their par."""

import json
import time
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

from ageofciv.cards.pack import Pack
from ageofciv.server.deals.model.deal import SharedDeal
from ageofciv.server.storage.connection import Database, insert_if_absent
from ageofciv.server.storage.schema import attempts, deals, tables
from ageofciv.server.storage.server_secrets import server_secret
from ageofciv.server.tables.db.tables import delete_unused_among, keep_pack
from ageofciv.server.tables.model.bot_version import BotVersion
from ageofciv.server.tables.model.modes import parse_mode
from ageofciv.server.tables.model.seat import Seat

LEASE_SECONDS = 300  # It doubles with each try, so that a deal that cannot be played costs little.
MOST_DOUBLINGS = 10
_SHOWN = sa.select(tables.c.deal).where(tables.c.id == sa.bindparam("key"))


def insert_deal(db: sa.Connection, deal: SharedDeal, pack: Pack) -> None:
    keep_pack(db, pack)
    insert_if_absent(
        db,
        deals,
        **{name: getattr(deal, name) for name in ("id", "pack", "rules", "setup", "bot_seed")},
        day=deal.day and deal.day.isoformat(),
        mode=str(deal.mode),
        fingerprint=deal.fingerprint,
        opening="\n".join(deal.opening),
        seats=json.dumps([(seat.colour, seat.bot) for seat in deal.seats]),
        **_bot_columns(deal),
    )


def _bot_columns(deal: SharedDeal) -> dict[str, object]:
    """Par can be worked out as soon as a daily deal has its bots."""
    return {
        "bots": deal.bots.text if deal.bots else "",
        "weights": deal.bots.network if deal.bots else "",
        "par_due_at": time.time() if deal.day and deal.bots else None,
    }


def delete_unplayed(db: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Delete those of these deals that have no attempt, and the packs that only they used."""
    is_unplayed = which & ~sa.exists().where(attempts.c.deal == deals.c.id)
    found = db.scalars(deals.delete().where(is_unplayed).returning(deals.c.pack)).all()
    delete_unused_among(db, found)


def _deal_from(row: Any) -> SharedDeal:
    return SharedDeal(
        *(row.id, parse_mode(row.mode), row.pack, row.rules, row.setup),
        tuple(row.opening.splitlines()),
        tuple(Seat(colour, bot=bot) for colour, bot in json.loads(row.seats)),
        row.bot_seed,
        BotVersion.parse(row.bots),
        row.par,
        tuple(row.par_moves.splitlines()),
        row.par_due_at is not None,
    )


class DealRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def daily_secret(self) -> str:
        return server_secret(self._database, "daily")

    def find(self, deal_id: str) -> SharedDeal | None:
        return self.among([deal_id]).get(deal_id)

    def is_shown_at(self, table_id: str) -> bool:
        with self._database.connect() as db:
            return bool(db.scalar(_SHOWN, {"key": table_id}))

    def with_fingerprint(self, fingerprint: str) -> str | None:
        query = sa.select(deals.c.id).where(deals.c.fingerprint == fingerprint)
        with self._database.connect() as db:
            return db.scalars(query.order_by(deals.c.day.nulls_last(), deals.c.id)).first()

    def keep(self, deal: SharedDeal, pack: Pack) -> SharedDeal:
        """Store a deal, or its first bots. Return it as it is stored, since another server may be first."""
        with self._database.begin() as db:
            insert_deal(db, deal, pack)
            is_bare = (deals.c.id == deal.id) & (deals.c.bots == "")
            db.execute(deals.update().where(is_bare).values(_bot_columns(deal)))
            return _deal_from(db.execute(sa.select(deals).where(deals.c.id == deal.id)).one())

    def first_day(self) -> date | None:
        with self._database.connect() as db:
            first = db.scalar(sa.select(sa.func.min(deals.c.day)))
        return date.fromisoformat(first) if first else None

    def among(self, ids: Collection[str]) -> dict[str, SharedDeal]:
        with self._database.connect() as db:
            rows = db.execute(sa.select(deals).where(deals.c.id.in_(ids)))
            return {row.id: _deal_from(row) for row in rows}

    def next_without_par(self) -> tuple[str, int] | None:
        """Return the id of the latest day's deal that waits, and how often it has been tried."""
        query = sa.select(deals.c.id, deals.c.par_tries).where(deals.c.par_due_at <= time.time())
        with self._database.connect() as db:
            row = db.execute(query.order_by(deals.c.day.desc()).limit(1)).first()
        return (row.id, row.par_tries) if row else None

    def lease(self, deal_id: str, tries: int) -> bool:
        """Take the work on a deal's par, unless another server has just done so."""
        is_free = (deals.c.par_tries == tries) & deals.c.par.is_(None)
        until = time.time() + LEASE_SECONDS * 2 ** min(tries, MOST_DOUBLINGS)
        take = deals.update().where(deals.c.id == deal_id, is_free)
        with self._database.begin() as db:
            return db.execute(take.values(par_tries=tries + 1, par_due_at=until)).rowcount > 0

    def set_par(self, deal_id: str, points: int, moves: Sequence[str]) -> None:
        first = deals.update().where(deals.c.id == deal_id, deals.c.par.is_(None))
        with self._database.begin() as db:
            db.execute(first.values(par=points, par_moves="\n".join(moves), par_due_at=None))
