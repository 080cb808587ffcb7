"""With `annex_main`, an annexed civilization brings its main ability."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Trait,
    Words,
    income,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    Conditional,
)
from ageofciv.cards.verbs.inputs import N_, Phrase, Tick
from ageofciv.engine import constants as c

_PHRASE = Phrase(
    N_("When you annex a card, you also gain that card’s main ability until the end of the game"),
    N_("If you annex: gain that card’s main too, until the game ends"),
)


@spec_dataclass
class AnnexMain(Conditional):
    key, order, example = "annex_main", 12, "{ annex_main = true }"

    annex_main: Annotated[bool, Tick(N_("Annexing gives the main ability too"), is_always=True)]

    def remarks(self, words: Words) -> Iterator[Phrase]:
        yield from Conditional.remarks(self, words)
        yield Phrase(N_("That includes its “When you gain this”."))

    def compile(self, draft: Draft) -> None:
        self.compile_condition(draft)
        draft.set(timing=c.ON_STATIC)
        draft.effect(c.ANNEX_MAINS, 1)

    def text(self, words: Words) -> str:
        return self.if_met(words.tell(_PHRASE), words)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        return income(coins=1.5)
