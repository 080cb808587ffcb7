"""Lay out the pictures of a game's shape: the tree, the commonest roads, and the rounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ageofciv.cards.schema import TechSpec
from ageofciv.engine.constants import TECH_ROWS
from ageofciv.lab.balance.findings import Findings
from ageofciv.text.language import Language

ROUND_TOPICS = ("forced", "decided", "foregone", "gone", "unspent")


class Bar(NamedTuple):
    round: str
    height: float  # This is from 0 to 1.
    text: str


@dataclass(frozen=True)
class ShapeReport:
    findings: Findings
    language: Language

    @cached_property
    def rows(self) -> list[list[TechSpec | None]]:
        """The technology board's spaces, with the top row first."""
        techs = {(each.row, each.column): each for each in self.findings.experiment.pack.spec.tech}
        columns = sorted({column for _, column in techs})
        return [[techs.get((row, x)) for x in columns] for row in range(TECH_ROWS, 0, -1)]

    def arrows(self) -> Iterator[tuple[str, ...]]:
        """Yield the ends of each arrow, as percentages of the board's width and height."""
        centres = {
            tech.id: (f"{(x + 0.5) / len(row):.1%}", f"{(y + 0.5) / TECH_ROWS:.1%}")
            for y, row in enumerate(self.rows)
            for x, tech in enumerate(row)
            if tech
        }
        for tech in self.findings.experiment.pack.spec.tech:
            yield from ((*centres[source], *centres[tech.id]) for source in tech.arrows)

    def names(self, cards: list[str]) -> str:
        pack = self.findings.experiment.pack
        return self.language.listed(self.language.name(pack.find(card)) for card in cards)

    def shares(self, topic: str) -> list[Bar]:
        found = self.findings.measures[topic]
        return [Bar(name, each.value, f"{each.value:.0%}") for name, each in found.items()]

    def coins(self) -> list[Bar]:
        found = self.findings.shape.coins
        top = max([10, *(each.value for each in found.values())])
        return [Bar(name, each.value / top, f"{each.value:.1f}") for name, each in found.items()]
