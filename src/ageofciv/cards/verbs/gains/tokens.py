"""This gain puts tokens on the ability's own card, where they can be counted and paid."""

from ageofciv.cards.verbs.base import Gain, Likeness, Words, like
from ageofciv.cards.verbs.inputs import N_, Number, Phrase
from ageofciv.engine import constants as c


class Tokens(Gain):
    key, order, input = "tokens", 21, Number(N_("Tokens on this card"))
    default, example, needs_holder = 0, "1", True
    operation, log_message = c.ADD_TOKENS, N_("{card}: {tokens}.")

    def text(self, value: int, words: Words) -> str:
        phrase = Phrase(N_("{things} on this card"), "{things}")
        return words.tell(phrase, things=words.change("token", value))

    def likeness(self, value: int) -> Likeness:
        return like(points=0.8 * value)
