"""What a table is for, if it is no ordinary game."""

from typing import NamedTuple

from ageofciv.solo import daily
from ageofciv.solo.scenarios import Scenario, scenarios

TUTORIAL, SCENARIO, DAILY, RECORD = "tutorial", "scenario", "daily", "record"


class Purpose(NamedTuple):
    kind: str = ""
    name: str = ""  # of the scenario, or the date of the deal

    @classmethod
    def from_text(cls, text: str) -> "Purpose":
        kind, _, name = text.partition(" ")
        return cls(kind, name)

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()

    @property
    def scenario(self) -> Scenario | None:
        return scenarios().get(self.name) if self.kind == SCENARIO else None

    @property
    def is_sealed(self) -> bool:
        """Whether others are still to play this deal."""
        return self.kind == DAILY and self.name >= daily.today().isoformat()
