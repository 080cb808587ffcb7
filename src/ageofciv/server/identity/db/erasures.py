"""The steps of deleting a player's identity."""

from collections.abc import Collection, Sequence

from ageofciv.server.identity.db import identities
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import check_current, reassigning
from ageofciv.server.tables.db import holders


class ErasureRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unfinished_tables(self, player: str) -> Sequence[str]:
        """Return the tables that the player must withdraw from before they can be erased."""
        with self._database.connect() as db:
            return holders.waiting_on(db, player)

    def erase(self, player: str, damaged: Collection[str] = ()) -> bool:
        """Do one short step of `identities.erase`, and return whether it was the last."""
        with reassigning(self._database) as db:
            check_current(db, [player])
            return identities.erase(db, player, damaged)
