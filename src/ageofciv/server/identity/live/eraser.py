"""Delete a player's identity. If that is cut short, asking again finishes it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from ageofciv.server.errors import DamagedTable, UnknownTable
from ageofciv.server.identity.db.erasures import ErasureRepository
from ageofciv.server.tables.live.tables import Change
from ageofciv.server.tables.model.absences import withdraw


@dataclass(frozen=True)
class Eraser:
    """This erases identities for a server and for the operator's commands.

    Each gives it its own ways to reach the database.
    """

    _erasures: ErasureRepository
    _in_thread: Callable[..., Awaitable[Any]]
    _change_table: Callable[[str, Change], Awaitable[object]]

    async def erase(self, player_id: str) -> None:
        """Erase in steps, which go on if another of the player's devices sits down meanwhile."""
        damaged: set[str] = set()
        step = partial(self._erasures.erase_some, player_id, damaged)
        while (unfinished := await self._in_thread(step)) is not None:
            for table_id in unfinished:
                try:
                    with suppress(UnknownTable):
                        await self._change_table(table_id, partial(withdraw, player_id=player_id))
                except DamagedTable:
                    damaged.add(table_id)
