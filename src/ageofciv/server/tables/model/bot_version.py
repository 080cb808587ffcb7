"""A version of the bots is all that decides their moves, apart from their seed."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from ageofciv.bots.levels import LADDER, SEARCH, Level
from ageofciv.server.keys import hashed

# These stand in for a version's key, where nobody can tell which bots played.
EARLIER, MIXED = "earlier", "mixed"


class BotVersion(NamedTuple):
    network: str  # the digest of the weights
    levels: dict[str, Level]
    search: str = SEARCH  # The server can keep the other two through an upgrade, but not this.

    @classmethod
    def present(cls, network: str, levels: Iterable[str | None]) -> "BotVersion":
        """Return the version that these levels have in this release, with these weights."""
        return cls(network, {name: LADDER[name] for name in levels if name and name in LADDER})

    @classmethod
    def parse(cls, text: str) -> "BotVersion | None":
        if not text:
            return None
        network, levels, search = json.loads(text)
        return cls(network, {name: Level(*each) for name, each in levels.items()}, search)

    @property
    def text(self) -> str:
        return json.dumps(self, sort_keys=True)

    @property
    def key(self) -> str:
        """Scores on one deal are comparable if this is the same for them."""
        return hashed(self.text)[:24]
