"""Store cards' own pictures. One stays for as long as a pack, its history or a game names it."""

import re
import time
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from ageofciv.server.durations import DAY
from ageofciv.server.errors import Refused
from ageofciv.server.storage.connection import Database, insert_if_absent, lift_timeouts
from ageofciv.server.storage.identity_lock import as_player
from ageofciv.server.storage.schema import own_packs, packs, pictures
from ageofciv.text.language import N_

MAX_BYTES = 60_000_000  # for one player
OPERATOR = ""  # as an owner, who has no limit
SPARE_SECONDS = DAY  # after an upload, during which no card has to name it yet
NAMED = re.compile(r'"picture": ?"([0-9a-f]{64})"')


class PictureRepository:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._scanned: object = None

    def get(self, ids: Collection[str]) -> dict[str, bytes]:
        """Return those of these pictures that are stored."""
        query = sa.select(pictures.c.id, pictures.c.webp).where(pictures.c.id.in_(ids))
        with self._database.connect() as db:
            return {row.id: row.webp for row in db.execute(query)}

    def check_room(self, sizes: Mapping[str, int], owner: str) -> None:
        """Refuse pictures before any is stored, if they would not all fit."""
        stored = sa.select(pictures.c.id).where(pictures.c.id.in_(sizes))
        with self._database.connect() as db:
            if new := sizes.keys() - set(db.scalars(stored)):
                _check_room(db, owner, sum(sizes[name] for name in new))

    def add(self, new: Mapping[str, bytes], owner: str) -> None:
        with as_player(self._database, owner) as db:
            for name in sorted(new):  # in one order, so that two uploads cannot deadlock
                if not _mark(db, name):
                    row = {"id": name, "owner": owner, "needed_at": time.time(), "webp": new[name]}
                    insert_if_absent(db, pictures, **row)
            _check_room(db, owner)

    def delete_unused(self) -> None:
        """Delete the pictures that nothing names.

        This reads every pack that names one, so it runs only after a change.
        """
        old = pictures.c.needed_at < time.time() - SPARE_SECONDS
        summaries = (
            sa.select(sa.func.max(pictures.c.needed_at)).where(old),
            sa.select(sa.func.count()).select_from(packs),
            sa.select(sa.func.count(), sa.func.sum(own_packs.c.version)),
        )
        named: set[str] = set()
        with self._database.connect() as db:
            if db.scalar(summaries[0]) is None:
                return
            if (state := [db.execute(query).one() for query in summaries]) == self._scanned:
                return
            lift_timeouts(db)
            for column in (packs.c.json, own_packs.c.json, own_packs.c.history):
                query = sa.select(column).where(column.contains('"picture"'))
                for text in db.scalars(query, execution_options={"yield_per": 8}):
                    named.update(NAMED.findall(text))
            unused = set(db.scalars(sa.select(pictures.c.id).where(old))) - named
        for name in unused:
            with self._database.begin() as db:
                db.execute(pictures.delete().where(old, pictures.c.id == name))
        self._scanned = state


def _check_room(db: sa.Connection, owner: str, more: int = 0) -> None:
    size = sa.select(sa.func.sum(sa.func.length(pictures.c.webp))).where(pictures.c.owner == owner)
    if owner != OPERATOR and (db.scalar(size) or 0) + more > MAX_BYTES:
        message = N_(
            "Your pictures would take more than {limit} MB. Delete a pack that has many, "
            "and its room is free within a day."
        )
        raise Refused(message, limit=MAX_BYTES // 10**6)


def _mark(db: sa.Connection, name: str) -> bool:
    update = pictures.update().where(pictures.c.id == name).values(needed_at=time.time())
    return db.execute(update).rowcount > 0
