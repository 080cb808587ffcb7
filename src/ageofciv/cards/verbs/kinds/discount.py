"""A `discount` makes technologies or wonders cheaper, or dearer."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Topic,
    Trait,
    Words,
    size,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    Counted,
)
from ageofciv.cards.verbs.inputs import N_, Menu, Number, Phrase, Term
from ageofciv.engine import constants as c

DISCOUNTS = {
    "research": Term(c.RESEARCH_DISCOUNT, N_("Research")),
    "build": Term(c.BUILD_DISCOUNT, N_("Build")),
}
_PHRASES = {
    ("research", True): Phrase(
        N_("Any research costs you {by} less"), N_("Any research costs {by} less")
    ),
    ("research", False): Phrase(
        N_("Any research costs you {by} more"), N_("Any research costs {by} more")
    ),
    ("build", True): Phrase(N_("Wonders cost you {by} less"), N_("Wonders cost {by} less")),
    ("build", False): Phrase(N_("Wonders cost you {by} more"), N_("Wonders cost {by} more")),
}


@spec_dataclass
class Discount(Counted):
    key, order, example = "discount", 6, '{ discount = "research", coins = 1 }'

    discount: Annotated[str, Menu(N_("Discount"), DISCOUNTS)]
    coins: Annotated[int, Number(N_("Coins"))]

    @property
    def is_empty(self) -> bool:
        return not self.coins

    @property
    def target(self) -> str:
        return "tech" if self.discount == "research" else "wonder"

    def topics(self) -> Iterator[tuple[Topic, str]]:
        if self.coins < 0:
            yield Topic.SURCHARGE, self.target

    def remarks(self, words: Words) -> Iterator[Phrase]:
        yield from Counted.remarks(self, words)
        if self.coins > 0 and words.pack_has(Topic.PRICED_SLOT, self.target):
            yield Phrase(N_("This comes off the total, including the slot’s coins."))

    def needs(self) -> Iterator[tuple[str, int]]:
        yield self.target, 1
        yield from Counted.needs(self)

    def compile(self, draft: Draft) -> None:
        if self.per or self.condition:
            self.compile_static(draft)
            draft.effect(DISCOUNTS[self.discount].code, self.coins)
        else:
            draft.sums[f"{self.discount}_discount"] = self.coins

    def text(self, words: Words) -> str:
        by = words.amount("coin", abs(self.coins))
        return self.scaled(words.tell(_PHRASES[self.discount, self.coins >= 0], by=by), words)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield f"discount {self.discount}", size(self.coins)
