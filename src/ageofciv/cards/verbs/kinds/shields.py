"""The ability `shields` gives shields for as long as it is held."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Trait,
    Words,
    size,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    Counted,
)
from ageofciv.cards.verbs.inputs import N_, Number, Phrase
from ageofciv.engine import constants as c

_OF_SHIELDS = {"shield", "weaker_rival", "stronger_rival"}


@spec_dataclass
class Shields(Counted):
    key, order, example = "shields", 5, '{ shields = 1, per = "wonder" }'

    shields: Annotated[int, Number(N_("Shields"))]

    @property
    def is_empty(self) -> bool:
        return not self.shields

    def remarks(self) -> Iterator[Phrase]:
        yield from Counted.remarks(self)
        counts = [self.per, *(test.count for test in self.condition)]
        if any(_OF_SHIELDS.intersection(count.of) for count in counts if count):
            yield Phrase(N_("This leaves out shields that themselves depend on a count or a test."))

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
