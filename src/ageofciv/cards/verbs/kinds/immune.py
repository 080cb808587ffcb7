"""`immune` protects a player's workers from a war or a plague."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Trait,
    Words,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    Conditional,
)
from ageofciv.cards.verbs.inputs import N_, Menu, Phrase, Term
from ageofciv.engine import constants as c

PERILS = {
    "war": Term(
        c.WAR,
        N_("War"),
        Phrase(N_("You keep your worker when you lose a war"), N_("Lose no {worker} in war")),
    ),
    "plague": Term(
        c.PLAGUE,
        N_("Plague"),
        Phrase(N_("You keep your worker in a plague"), N_("Lose no {worker} to plague")),
    ),
}


@spec_dataclass
class Immune(Conditional):
    key, order, example = "immune", 7, '{ immune = "war" }'

    immune: Annotated[str, Menu(N_("Protection"), PERILS)]

    @property
    def can_meet_placed_workers(self) -> bool:
        return False

    def compile(self, draft: Draft) -> None:
        if self.condition:
            self.compile_condition(draft)
            draft.set(timing=c.ON_STATIC)
            draft.effect(c.WAR_IMMUNITY if self.immune == "war" else c.PLAGUE_IMMUNITY, 1)
        else:
            draft.sums["immunities"] = PERILS[self.immune].code

    def text(self, words: Words) -> str:
        return self.if_met(words.tell(PERILS[self.immune].phrase), words, is_war=True)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield f"static {self.immune}", 1
