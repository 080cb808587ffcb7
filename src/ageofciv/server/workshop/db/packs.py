"""Store the packs that players edit, and the copies that games keep. All of them are valid."""

import json
import time
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from ageofciv.cards.editing.undo import History
from ageofciv.cards.pack import Pack
from ageofciv.server.errors import Refused, UnknownPack
from ageofciv.server.keys import is_id, new_id
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import as_player
from ageofciv.server.storage.schema import own_packs, packs, tables
from ageofciv.server.workshop.db import trainings
from ageofciv.server.workshop.model.pack_summary import Origin, PackSummary
from ageofciv.text.language import N_

MAX_PACKS = 50  # for one player
_SUMMARIES = sa.select(*own_packs.c["id", "owner", "version", "summary"])


def too_many_packs() -> Refused:
    message = N_("You have {limit} packs, which is the most. Delete one first.")
    return Refused(message, limit=MAX_PACKS)


class PackRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def owned_by(self, player_id: str) -> list[PackSummary]:
        query = _SUMMARIES.where(own_packs.c.owner == player_id).order_by(own_packs.c.created_at)
        with self._database.connect() as db:
            return [_summary(*row) for row in db.execute(query)]

    def summary(self, key: str) -> PackSummary:
        return _summary(*self._one(key, _SUMMARIES.where(own_packs.c.id == key)))

    def text(self, key: str) -> str:
        return str(self._one(key, sa.select(own_packs.c.json).where(own_packs.c.id == key))[0])

    def history(self, key: str) -> str:
        return str(self._one(key, sa.select(own_packs.c.history).where(own_packs.c.id == key))[0])

    def edited_from(self, pack: Pack, players: Collection[str]) -> PackSummary | None:
        """Find a later version of this pack among these players' packs."""
        with self._database.connect() as db:
            rows = db.execute(_SUMMARIES.where(own_packs.c.owner.in_(players)))
            own = [_summary(*row) for row in rows]
        if any(each.digest == pack.digest for each in own):
            return None
        alike = (each for each in own if pack.id in (each.pack_id, *each.origin.earlier_ids))
        return max(alike, key=lambda each: each.changed_at, default=None)

    def digest_in_game(self, table_id: str) -> str:
        return str(self._one(table_id, sa.select(tables.c.pack).where(tables.c.id == table_id))[0])

    def text_in_games(self, digest: str) -> str:
        return str(self._one("", sa.select(packs.c.json).where(packs.c.digest == digest))[0])

    def add(self, pack: Pack, player_id: str, origin: Origin) -> str:
        key, count = new_id(), sa.select(sa.func.count()).where(own_packs.c.owner == player_id)
        with as_player(self._database, player_id) as db:
            if db.execute(count).scalar_one() >= MAX_PACKS:
                raise too_many_packs()
            row = {"id": key, "owner": player_id, "version": 0, "created_at": time.time()}
            db.execute(own_packs.insert().values(row | columns_of(pack, origin, History())))
            trainings.note_version(db, key, pack)
        return key

    def replace(self, old: PackSummary, new: Pack, columns: dict[str, str]) -> bool:
        """Store a pack's new columns, or return False if it has changed since `old` was read."""
        is_same = (own_packs.c.id == old.key) & (own_packs.c.version == old.version)
        update = own_packs.update().where(is_same).values(version=old.version + 1, **columns)
        with self._database.begin() as db:
            if is_stored := db.execute(update).rowcount > 0:
                trainings.note_version(db, old.key, new, is_edit=True)
        return is_stored

    def delete(self, key: str) -> None:
        with self._database.begin() as db:
            trainings.forget(db, own_packs.c.id == key)
            db.execute(own_packs.delete().where(own_packs.c.id == key))

    def _one(self, key: str, query: sa.Select[Any]) -> Any:
        with self._database.connect() as db:
            if (not key or is_id(key)) and (row := db.execute(query).first()):
                return row
        raise UnknownPack


def _summary(key: str, owner: str, version: int, stored: str) -> PackSummary:
    return PackSummary(key=key, owner=owner, version=version, **json.loads(stored))


def columns_of(pack: Pack, origin: Origin, history: History) -> dict[str, str]:
    steps = history.to_json()
    facts = {"can_undo": bool(history.undo), "can_redo": bool(history.redo), "origin": origin}
    summary = PackSummary.of("", pack).model_copy(update=facts | {"changed_at": time.time()})
    stored = summary.model_dump_json(exclude={"key", "owner", "version"})
    return {"json": pack.json, "summary": stored, "history": steps}
