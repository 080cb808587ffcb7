"""Who is connected to which table, on this server."""

import time

HEARTBEAT_SECONDS = 5
GONE_SECONDS = 3 * HEARTBEAT_SECONDS


class Presence:
    def __init__(self) -> None:
        self._seen: dict[str, dict[str, tuple[float, float]]] = {}  # first and last, by player

    def see(self, table_id: str, player_id: str) -> None:
        now, seen = time.monotonic(), self._seen.setdefault(table_id, {})
        first, last = seen.get(player_id, (now, now))
        seen[player_id] = (first if now - last < GONE_SECONDS else now, now)

    def at(self, table_id: str) -> dict[str, float]:
        """Who is there, and for how many seconds they have been. It forgets those who have gone."""
        now, seen = time.monotonic(), self._seen.pop(table_id, {})
        if seen := {key: times for key, times in seen.items() if now - times[1] < GONE_SECONDS}:
            self._seen[table_id] = seen
        return {player_id: now - first for player_id, (first, _) in seen.items()}
