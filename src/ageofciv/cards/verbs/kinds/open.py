"""`open` lets a player use action cards outside the tile."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Ability,
    Draft,
    PackIndex,
    Trait,
    Words,
    spec_dataclass,
)
from ageofciv.cards.verbs.inputs import N_, Menu, Phrase, Term
from ageofciv.engine import constants as c


def _opening(code: int, full: str, short: str) -> Term:
    return Term(code, short, Phrase(full, short))


OPENINGS = {
    "next": _opening(
        c.NEXT_CARD,
        N_("Besides the usual three, you may use the action card that opens next round"),
        N_("Next round’s action card is open too"),
    ),
    "past": _opening(
        c.PAST_CARDS,
        N_("You may also use the action cards of all earlier rounds"),
        N_("Past action cards stay open"),
    ),
    "all": _opening(
        c.PAST_CARDS | c.NEXT_CARD | c.LATER_CARDS,
        N_("You may use all eight action cards"),
        N_("All action cards are open"),
    ),
}


@spec_dataclass
class Open(Ability):
    key, order, example = "open", 8, '{ open = "next" }'

    open: Annotated[str, Menu(N_("More action cards"), OPENINGS)]

    def compile(self, draft: Draft) -> None:
        draft.sums["opens"] = OPENINGS[self.open].code

    def text(self, words: Words) -> str:
        return words.tell(OPENINGS[self.open].phrase)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield f"static {self.open}", 1
