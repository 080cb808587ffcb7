"""Limit how much one player, one address and one server may do."""

import ipaddress
import math
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from cachetools import LRUCache

from ageofciv.server.errors import TableError
from ageofciv.text.language import N_

DEFAULTS = {
    "requests": 1200,
    "changes": 600,
    "chat": 20,
    "tables": 60,
    "uploads": 30,
    "pictures": 300,
    "analyses": 120,
    "recoveries": 5,
    "exports": 6,
    "connections": 30,
    "unfinished": 100,
    "weights": 500,  # that the database holds
    "server-connections": 300 if sys.platform == "win32" else 10_000,  # its select() takes 512
    "address-factor": 10,  # an address may do this many times what a player may
}
# A limit that is a rate: its seconds, and its refusal
_RATES = {
    "requests": (60, N_("Too many requests: the limit is {limit} a minute.")),
    "changes": (60, N_("Too many moves and changes: the limit is {limit} a minute.")),
    "chat": (60, N_("Too many messages: the limit is {limit} a minute.")),
    "tables": (3600, N_("Too many new tables: the limit is {limit} an hour.")),
    "uploads": (3600, N_("Too many new packs and records: the limit is {limit} an hour.")),
    "pictures": (3600, N_("Too many new pictures: the limit is {limit} an hour.")),
    "recoveries": (3600, N_("Too many tries of a recovery code: the limit is {limit} an hour.")),
    "exports": (3600, N_("Too many downloads of your data: the limit is {limit} an hour.")),
    "analyses": (
        60,
        N_("Too many hints, reviews and balance runs: the limit is {limit} steps a minute."),
    ),
}


class TooMany(TableError):
    code = "too_many"
    retry_after = 5


@lru_cache(maxsize=10_000)
def network_of(address: str) -> str:
    """Return the network that an address counts as. One IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


class Limits:
    """Each server process counts these limits for itself, on its event loop."""

    def __init__(self, settings: Mapping[str, int]) -> None:
        self.allowances = DEFAULTS | dict(settings)
        self._buckets = LRUCache[tuple[str, str], tuple[float, float]](100_000)
        self._connections: Counter[str] = Counter()
        self.connected = 0

    def _shares(self, name: str, player: str, address: str) -> list[tuple[str, int]]:
        allowance = self.allowances[name]
        shared = (network_of(address), allowance * self.allowances["address-factor"])
        return [(player, allowance), shared] if player else [shared]

    def spend(self, name: str, player: str, address: str) -> None:
        """Take one from a token bucket, whose whole allowance may be used at once and refills evenly.

        A player's refused request costs the address nothing, so it cannot lock out their friends.
        """
        (seconds, message), now, left = _RATES[name], time.monotonic(), {}
        for key, allowance in self._shares(name, player, address):
            tokens, at = self._buckets.get((name, key), (allowance, now))
            tokens = min(allowance, tokens + (now - at) * allowance / seconds)
            if tokens < 1:
                error = TooMany(message, limit=allowance)
                error.retry_after = math.ceil((1 - tokens) * seconds / allowance)
                raise error
            left[name, key] = (tokens - 1, now)
        self._buckets.update(left)

    def refund(self, name: str, player: str, address: str, share: float) -> None:
        for key, allowance in self._shares(name, player, address):
            if found := self._buckets.get((name, key)):
                self._buckets[name, key] = (min(found[0] + share, allowance), found[1])

    @contextmanager
    def connection(self, player: str, address: str) -> Iterator[None]:
        shares = self._shares("connections", player, address)
        if self.connected >= self.allowances["server-connections"]:
            raise TooMany(N_("The server has all the live connections that it can take."))
        for key, allowance in shares:
            if self._connections[key] >= allowance:
                message = N_("Too many open tables: the limit is {limit}. Close some tabs.")
                raise TooMany(message, limit=allowance)
        self._count(shares, 1)
        try:
            yield
        finally:
            self._count(shares, -1)

    def _count(self, shares: list[tuple[str, int]], by: int) -> None:
        self.connected += by
        for key, _ in shares:
            self._connections[key] += by
            if not self._connections[key]:
                del self._connections[key]
