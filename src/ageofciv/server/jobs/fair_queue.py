"""Visitors take turns at the server's costly work."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple


class Visitor(NamedTuple):
    """A visitor is whoever a job is for.

    A new identity is free, so the players at one address share its turns.
    """

    network: str
    player: str = ""


class FairQueue:
    """This queue gives its places to the waiting networks in rotation, and to each one's players likewise.

    A job therefore waits for at most one job of each other visitor, however many they have sent.
    """

    def __init__(self, places: int, each: int | None = None) -> None:
        """One visitor holds at most `each` of the places at once."""
        self._free, self._each = places, each or places
        self._held = Counter[Visitor]()
        self._waiting: dict[str, dict[str, deque[asyncio.Future[None]]]] = {}  # the next first

    def __len__(self) -> int:
        return sum(len(jobs) for players in self._waiting.values() for jobs in players.values())

    @asynccontextmanager
    async def turn(self, visitor: Visitor) -> AsyncIterator[None]:
        called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        players = self._waiting.setdefault(visitor.network, {})
        players.setdefault(visitor.player, deque()).append(called)
        self._call_next()
        try:
            await called
            yield
        finally:
            if not called.cancelled():
                self._free += 1
                self._held -= Counter([visitor])
                self._send_back(visitor)  # behind those who came while the job ran
            self._call_next()

    def _call_next(self) -> None:
        while self._free and (visitor := self._next_visitor()):
            called = self._waiting[visitor.network][visitor.player].popleft()
            self._send_back(visitor)
            if not called.cancelled():
                self._free -= 1
                self._held[visitor] += 1
                called.set_result(None)

    def _next_visitor(self) -> Visitor | None:
        waiting = (Visitor(n, player) for n, players in self._waiting.items() for player in players)
        return next((each for each in waiting if self._held[each] < self._each), None)

    def _send_back(self, visitor: Visitor) -> None:
        players = self._waiting.pop(visitor.network, {})
        if jobs := players.pop(visitor.player, None):
            players[visitor.player] = jobs
        if players:
            self._waiting[visitor.network] = players
