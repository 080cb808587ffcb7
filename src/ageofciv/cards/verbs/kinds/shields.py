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
from ageofciv.cards.verbs.counts import Count
from ageofciv.cards.verbs.inputs import N_, Number, Phrase
from ageofciv.engine import constants as c

_OF_SHIELDS = {"shield", "weaker_rival", "stronger_rival"}
_STRONGEST = Count(of=("shield",), whose="top_rival")
_FIXED_ONLY = Phrase("{text}", N_("{text} (count only fixed {shield})"))
_MATCH = Phrase(
    N_(
        "Count each rival’s shields, leaving out any that depend on a count or a condition. "
        "Add the highest count to your own shields"
    ),
    N_("Add the most fixed {shield} that any one rival has"),
)


@spec_dataclass
class Shields(Counted):
    key, order, example = "shields", 5, '{ shields = 1, per = "wonder" }'

    shields: Annotated[int, Number(N_("Shields"))]

    @property
    def is_empty(self) -> bool:
        return not self.shields

    @property
    def depends_on_shields(self) -> bool:
        return bool(self.things_counted & _OF_SHIELDS)

    @property
    def matches_a_rival(self) -> bool:
        """Whether it gives just as many shields as the strongest rival has, up to any cap."""
        is_plain = (self.every or 1) == 1 and not self.condition
        return is_plain and self.shields == 1 and self.per == _STRONGEST

    def remarks(self, words: Words) -> Iterator[Phrase]:
        yield from Counted.remarks(self, words)
        if self.depends_on_shields and not self.matches_a_rival:
            yield Phrase(
                N_(
                    "Leave out all shields that depend on a count (“for every”) or a condition (“if”)."
                )
            )

    def compile(self, draft: Draft) -> None:
        if self.per or self.condition:
            self.compile_static(draft)
            draft.effect(c.MORE_SHIELDS, self.shields)
        else:
            draft.sums["shields"] = self.shields

    def text(self, words: Words) -> str:
        most = words.change("shield", self.shields * (self.up_to or 0))
        if self.matches_a_rival:
            return self.capped(words.tell(_MATCH), words, most)
        text = self.scaled(words.change("shield", self.shields), words, most)
        return words.tell(_FIXED_ONLY, text=text) if self.depends_on_shields else text

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield "shields", size(self.shields)
