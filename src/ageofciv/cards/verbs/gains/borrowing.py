"""These gains use another card's slot once, or copy its abilities for good."""

from collections.abc import Iterator

from ageofciv.cards.verbs.base import Draft, Gain, Likeness, Topic, Words, like
from ageofciv.cards.verbs.inputs import N_, Menu, Phrase, Term
from ageofciv.engine import constants as c

SLOTS = {
    "action": Term(
        c.ACTION_SLOTS,
        N_("A slot of any action card"),
        Phrase(N_("a slot of any of the eight action cards"), N_("any of the 8 action cards")),
    ),
    "rival": Term(
        c.RIVALS_SLOTS,
        N_("A slot of a rival’s civilization or wonder"),
        Phrase(N_("a slot of a rival’s civilization or wonder"), N_("a rival’s slot")),
    ),
    "occupied": Term(c.OCCUPIED_SLOTS, N_("An occupied slot"), Phrase(N_("an occupied slot"))),
}
ABILITIES = {
    "legacy": Term(
        c.LEGACIES,
        N_("A rival’s legacy"),
        Phrase(N_("the legacy of one of your rivals’ civilizations"), N_("a rival’s legacy")),
    ),
    "main": Term(
        c.MAINS,
        N_("A rival’s main ability"),
        Phrase(N_("a main ability that a rival has"), N_("a rival’s main")),
    ),
    "wonder": Term(
        c.WONDERS,
        N_("A rival’s wonder"),
        Phrase(
            N_("the abilities of one of your rivals’ wonders"),
            N_("all that a rival’s {wonder} gives ({once} too)"),
        ),
    ),
}


class Borrow(Gain):
    key, order, input = "borrow", 42, Menu(N_("Use without a worker"), SLOTS)
    example, is_counted = '"rival"', False
    operation, question = c.BORROW, N_("Choose a slot to use without a worker.")
    answer = N_("Use {card}")
    log_message = N_("{who} used {target} without a worker.")

    def compile(self, value: str, draft: Draft) -> None:
        draft.effect(self.operation, detail=SLOTS[value].code)

    def text(self, value: str, words: Words) -> str:
        phrase = Phrase(
            N_("get the gain of {slot}, placing no worker"),
            N_("gain of {slot} (pay its current {coin} too, no {worker})"),
        )
        return words.tell(phrase, slot=words.tell(SLOTS[value].phrase))

    def remarks(self, value: str, words: Words) -> Iterator[Phrase]:
        yield Phrase(N_("You pay the slot’s coins as well, including any increase."))
        if words.pack_has(Topic.PLACE_TRIGGER):
            yield Phrase(N_("This triggers no “When you use” ability."))
        yield Phrase(N_("It does not stop you from resting."))

    def likeness(self, value: str) -> Likeness:
        return like(points=1.5 if value == "rival" else 2.5)


class Copy(Gain):
    key, order, input = "copy", 43, Menu(N_("Copy"), ABILITIES)
    example, is_counted = '"legacy"', False
    operation, question = c.COPY, N_("Choose a card to copy.")
    answer = N_("Copy {card}")
    log_message = N_("{who} copied {target}.")

    def compile(self, value: str, draft: Draft) -> None:
        draft.effect(self.operation, detail=ABILITIES[value].code)

    def text(self, value: str, words: Words) -> str:
        phrase = Phrase(N_("copy {ability} for the rest of the game"), N_("copy {ability}"))
        once = words.marked("once", "").strip()
        return words.tell(phrase, ability=words.tell(ABILITIES[value].phrase, once=once))

    def remarks(self, value: str, words: Words) -> Iterator[Phrase]:
        if value == "wonder":
            yield Phrase(
                N_(
                    "That includes the chosen wonder’s “When you build this”. "
                    "Copying does not count as building or having one more wonder."
                )
            )
        else:
            yield Phrase(
                N_(
                    "That includes the chosen ability’s “When you gain this”. "
                    "Copying does not count as having one more civilization."
                )
            )

    def likeness(self, value: str) -> Likeness:
        return like(points=2 if value == "legacy" else 4)
