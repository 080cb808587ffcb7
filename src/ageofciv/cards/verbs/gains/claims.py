"""These gains claim something that is on offer to everyone."""

from ageofciv.cards.verbs.base import Gain, Likeness, Words, like
from ageofciv.cards.verbs.inputs import N_, Number, Phrase
from ageofciv.engine import constants as c


class Reserve(Gain):
    key, order, input, example = "reserve", 50, Number(N_("Reserve a wonder"), 1, 1), "1"
    is_counted = False
    operation, question = c.RESERVE, N_("Choose a wonder to reserve.")
    answer = N_("Reserve {card}")
    log_message = N_("{who} reserved {target}.")

    def text(self, value: int, words: Words) -> str:
        phrase = Phrase(
            N_("reserve a wonder, so that only you can build it"), N_("reserve {wonder}")
        )
        return words.tell(phrase)

    def likeness(self, value: int) -> Likeness:
        return like(points=0.7)


class Bonus(Gain):
    key, order, input, example = "bonus", 51, Number(N_("Take a market card’s coins"), 1, 1), "1"
    is_counted = False
    operation, question = c.TAKE_BONUS, N_("Choose a market card to take the coins from.")
    answer = N_("Take the coins on {card}")

    def text(self, value: int, words: Words) -> str:
        return words.tell(
            Phrase(
                N_("take the bonus coins from one market card"), N_("take a market card’s {coin}")
            )
        )

    def likeness(self, value: int) -> Likeness:
        return like(coins=1.5)


class Civilization(Gain):
    key, order, input, example = "civ", 52, Number(N_("Annex a civilization"), 1, 1), "1"
    is_counted = False
    operation, question = c.TAKE_CIV, N_("Choose a civilization to annex.")
    answer = N_("Annex {card}")

    def text(self, value: int, words: Words) -> str:
        return words.tell(
            Phrase(N_("annex a civilization from the market if you have room"), N_("annex {civ}"))
        )

    def likeness(self, value: int) -> Likeness:
        return like(workers=1, points=1)
