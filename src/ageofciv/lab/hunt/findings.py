"""A finding is an exploit if it is beyond the limit for its kind."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ageofciv.cards.verbs.base import COMMON
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.hunt.lines import Aim
from ageofciv.lab.hunt.matches import Played

RECIPE = "recipe"
TIMES_A_WINNER = 2
LONGEST_TURN = 20
SHARE_OF_A_PLAYER = 0.75


class Finding(NamedTuple):
    kind: str  # This is an aim, or RECIPE.
    cards: list[int]  # These make it work, and the most needed comes first.
    value: float  # This is the best result of a line, or the average of a recipe.
    typical: float
    games: int
    win_share: float
    played: Played
    move: int | None = None  # A recipe repeats this.


@dataclass
class Hunt:
    experiment: Experiment
    winning_points: float = 0
    player_points: float = 0
    exploits: list[Finding] = field(default_factory=list)
    highest: dict[str, Finding] = field(default_factory=dict)  # by kind, within the limit
    searched: set[int] = field(default_factory=set)
    pairs: set[frozenset[int]] = field(default_factory=set)
    seconds: float = 0  # of all workers together

    @property
    def limits(self) -> dict[str, float]:
        return {
            Aim.SCORE: TIMES_A_WINNER * self.winning_points,
            Aim.TURN: LONGEST_TURN,
            RECIPE: SHARE_OF_A_PLAYER * self.player_points,
        }

    @cached_property
    def cards(self) -> list[int]:
        pack = self.experiment.pack
        return [pack.numbers[each.id] for each in pack.spec.cards if self.experiment.is_dealt(each)]

    def banned(self, aim: Aim) -> tuple[int, ...]:
        """List a card of each exploit, since every search would find it again.

        A card that all players share comes last, as other exploits may need it too.
        """
        pack = self.experiment.pack
        found = (each.cards for each in self.exploits if each.kind == aim)
        return tuple(min(cards, key=lambda n: pack.card(n).section in COMMON) for cards in found)

    def add(self, finding: Finding) -> None:
        if finding.value > self.limits[finding.kind]:
            self.exploits.append(finding)
        elif finding.value >= self.highest.get(finding.kind, finding).value:
            self.highest[finding.kind] = finding
