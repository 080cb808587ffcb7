"""These gains undo part of a placement: its workers come back, or its slot opens again."""

from ageofciv.cards.verbs.base import Draft, Gain, Likeness, Words, like
from ageofciv.cards.verbs.inputs import N_, Menu, Phrase, Term
from ageofciv.engine import constants as c

COLOURS = {
    "any": Term(c.WHITE_SLOT | c.RED_SLOT, N_("any slot"), Phrase(N_("any slot"))),
    "white": Term(c.WHITE_SLOT, N_("a white slot"), Phrase(N_("a white slot"))),
    "red": Term(c.RED_SLOT, N_("a red slot"), Phrase(N_("a red slot"))),
}


class OnPlacement(Gain):
    is_counted = False
    phrase: Phrase

    def compile(self, value: str, draft: Draft) -> None:
        draft.effect(self.operation, detail=COLOURS[value].code)

    def text(self, value: str, words: Words) -> str:
        return words.tell(self.phrase, slot=words.tell(COLOURS[value].phrase))


class Recall(OnPlacement):
    key, order, input, example = "recall", 40, Menu(N_("Take workers back from"), COLOURS), '"red"'
    operation, question = c.RECALL, N_("Choose a slot to take your workers back from.")
    answer = N_("Take back from {card}")
    log_message = N_("{who} took workers back from {target}.")
    phrase = Phrase(N_("take your workers back from {slot}"), N_("take {worker} back from {slot}"))

    def likeness(self, value: str) -> Likeness:
        return like(workers=1, points=1)


class Reopen(OnPlacement):
    key, order, input, example = "reopen", 41, Menu(N_("Open again"), COLOURS), '"any"'
    operation, question = c.REOPEN, N_("Choose an occupied slot to open again.")
    answer = N_("Reopen {card}")
    log_message = N_("{who} may use {target} again.")
    phrase = Phrase(N_("reopen {slot} that your workers occupy"), N_("reopen {slot}"))

    def likeness(self, value: str) -> Likeness:
        return like(coins=1)
