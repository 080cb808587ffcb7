"""Track who is connected to which table and who is looking at it, on this server."""

import time

from cachetools import TTLCache

HEARTBEAT_SECONDS = 5
GONE_SECONDS = 3 * HEARTBEAT_SECONDS


class Presence:
    def __init__(self) -> None:
        self._seen: dict[str, dict[str, tuple[float, float]]] = {}  # first and last, by player
        self._looked: TTLCache[tuple[str, str], float] = TTLCache(50_000, 60)

    def look(self, table_id: str, player_id: str) -> None:
        """Note that the player's page is in sight. A page in a hidden tab is only connected."""
        self._looked[table_id, player_id] = time.time()

    def has_looked(self, table_id: str, player_id: str, since: float) -> bool:
        return self._looked.get((table_id, player_id), 0) >= since

    def see(self, table_id: str, player_id: str) -> None:
        now, seen = time.monotonic(), self._seen.setdefault(table_id, {})
        first, last = seen.get(player_id, (now, now))
        seen[player_id] = (first if now - last < GONE_SECONDS else now, now)

    def is_connected(self, table_id: str, player_id: str) -> bool:
        """Tell whether the player was there for the last heartbeat, or has asked since."""
        times = self._seen.get(table_id, {}).get(player_id)
        return times is not None and time.monotonic() - times[1] < HEARTBEAT_SECONDS + 1

    def at(self, table_id: str) -> dict[str, float]:
        """Return who is at the table and for how many seconds, and forget those who have gone."""
        now, seen = time.monotonic(), self._seen.pop(table_id, {})
        if seen := {key: times for key, times in seen.items() if now - times[1] < GONE_SECONDS}:
            self._seen[table_id] = seen
        return {player_id: now - first for player_id, (first, _) in seen.items()}
