"""Delete a player's identity from the database, in short steps."""

from collections.abc import Collection

from ageofciv.server.identity.db import identities
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import check_current, reassigning
from ageofciv.server.tables.db import holders


class ErasureRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def erase_some(self, player: str, damaged: Collection[str]) -> Collection[str] | None:
        """Do one short step, and return None if it was the last.

        Otherwise return the unfinished tables that the player must withdraw from before the next.
        """
        with reassigning(self._database) as db:
            check_current(db, [player])
            if identities.erase(db, player, damaged):
                return None
            return set(holders.waiting_on(db, player)).difference(damaged)
