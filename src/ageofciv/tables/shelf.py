"""The packs that a game can start with. Every method blocks. Only valid packs are stored."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from ageofciv.cards.loading import BUILT_IN, load_pack
from ageofciv.cards.pack import Pack, restore_pack
from ageofciv.tables.errors import NotAllowed, Refused, UnknownPack
from ageofciv.tables.keys import is_id, new_id
from ageofciv.tables.schema import packs, shelf, tables
from ageofciv.text.language import N_

MOST_PACKS = 50  # for one browser
OF_A_GAME = "game."  # with a table's id, the key of the cards that it plays with


@dataclass(frozen=True)
class Shelved:
    key: str
    pack: Pack
    owner: str | None = None
    version: int = 0


class Shelf:
    def __init__(self, database: sa.Engine, served: Sequence[Pack]) -> None:
        self._database = database
        self._common = {f"served.{pack.digest[:16]}": pack for pack in served}
        self._common[BUILT_IN] = load_pack()
        self.default_key = next(iter(self._common))

    def offered_to(self, visitor: str) -> list[Shelved]:
        query = sa.select(shelf).where(shelf.c.owner == visitor).order_by(shelf.c.created_at)
        with self._database.connect() as db:
            rows = db.execute(query).all()
        own = [Shelved(row.id, restore_pack(row.json), row.owner, row.version) for row in rows]
        return [*(Shelved(key, pack) for key, pack in self._common.items()), *own]

    def get(self, key: str) -> Shelved:
        """Anyone who has a pack's key may read it."""
        if key in self._common:
            return Shelved(key, self._common[key])
        if not is_id(key.removeprefix(OF_A_GAME)):
            raise UnknownPack
        with self._database.connect() as db:
            if key.startswith(OF_A_GAME):
                query = sa.select(packs.c.json).join(tables)
                if text := db.scalar(query.where(tables.c.id == key.removeprefix(OF_A_GAME))):
                    return Shelved(key, restore_pack(text))
            elif row := db.execute(sa.select(shelf).where(shelf.c.id == key)).first():
                return Shelved(key, restore_pack(row.json), row.owner, row.version)
        raise UnknownPack

    def owned(self, key: str, visitor: str) -> Shelved:
        found = self.get(key)
        if found.owner != visitor:
            raise NotAllowed(
                N_("Only the browser that made this pack can change it. Make a copy to edit.")
            )
        return found

    def add(self, pack: Pack, visitor: str) -> str:
        key = new_id()
        with self._database.begin() as db:
            if (
                db.scalar(sa.select(sa.func.count()).where(shelf.c.owner == visitor)) or 0
            ) >= MOST_PACKS:
                raise Refused(
                    N_("You have {limit} packs, which is the most. Delete one first."),
                    limit=MOST_PACKS,
                )
            db.execute(
                shelf.insert().values(
                    id=key, owner=visitor, json=pack.json, version=0, created_at=time.time()
                )
            )
        return key

    def change(self, key: str, visitor: str, how: Callable[[Pack], Pack]) -> Shelved:
        """Apply an edit to the latest version, so that two tabs keep each other's cards."""
        while True:
            old = self.owned(key, visitor)
            pack = how(old.pack)
            update = shelf.update().where(shelf.c.id == key, shelf.c.version == old.version)
            with self._database.begin() as db:
                if db.execute(update.values(json=pack.json, version=old.version + 1)).rowcount:
                    return Shelved(key, pack, visitor, old.version + 1)

    def remove(self, key: str, visitor: str) -> None:
        self.owned(key, visitor)
        with self._database.begin() as db:
            db.execute(shelf.delete().where(shelf.c.id == key))
