"""Find the players of live games who are connected to no server, so that the others can see it."""

import time
from collections import defaultdict
from collections.abc import Collection

from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.presence import Presence

NOTE_SECONDS = 10  # between two notes in the database, by which the servers tell each other
DISCONNECTED_SECONDS = 25  # after the last note, which allows for one that is late


async def check_connections(
    ids: Collection[str],
    index: TableIndex,
    executor: DatabaseExecutor,
    cache: TableCache,
    presence: Presence,
) -> None:
    """Note who is connected here, and tell these tables' pages who is connected nowhere."""
    disconnected, connected = defaultdict(list), []
    for seat in await executor.read(index.live_seats, ids):
        unseen = time.time() - seat.connected_at
        if presence.is_connected(seat.table_id, seat.holder):
            if unseen > NOTE_SECONDS:
                connected.append((seat.table_id, seat.colour))
        elif unseen > DISCONNECTED_SECONDS:
            disconnected[seat.table_id].append(seat.colour)
    for table_id in ids:
        entry = cache.entries.get(table_id)
        if entry and entry.disconnected != disconnected[table_id]:
            entry.disconnected = disconnected[table_id]
            entry.wake()
    if connected:
        await executor.write(index.note_connections, connected)
