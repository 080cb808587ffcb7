"""Shields for as long as the ability is held."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Trait,
    Words,
    size,
    table,
)
from ageofciv.cards.verbs.conditions import (
    Counted,
)
from ageofciv.cards.verbs.inputs import N_, Number
from ageofciv.engine import constants as c


@table
class Shields(Counted):
    key, order, example = "shields", 5, '{ shields = 1, per = "wonder" }'

    shields: Annotated[int, Number(N_("Shields"))]

    @property
    def is_empty(self) -> bool:
        return not self.shields

    def compile(self, draft: Draft) -> None:
        if self.per or self.condition:
            self.compile_static(draft)
            draft.effect(c.MORE_SHIELDS, self.shields)
        else:
            draft.sums["shields"] = self.shields

    def text(self, words: Words) -> str:
        return self.scaled(words.change("shield", self.shields), words)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield "shields", size(self.shields)
