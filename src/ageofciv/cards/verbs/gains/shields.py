"""This gain gives shields that last until the next war is over."""

from collections.abc import Iterator

from ageofciv.cards.verbs.base import Gain, Likeness, Words, like
from ageofciv.cards.verbs.inputs import N_, Number, Phrase
from ageofciv.engine import constants as c

_PHRASE = Phrase(N_("{shields} until the next war is over"), N_("{shields} until a war ends"))


class Shields(Gain):
    key, order, input = "shields", 20, Number(N_("Shields until the next war"))
    default, example = 0, "2"
    operation, log_message = (
        c.ADD_SHIELDS,
        N_("{who} got {shields} from {card}, until the next war is over."),
    )

    def text(self, value: int, words: Words) -> str:
        return words.tell(_PHRASE, shields=words.change("shield", value))

    def remarks(self, value: int, words: Words) -> Iterator[Phrase]:
        yield Phrase(N_("Such shields count wherever shields do, and stay if no war comes."))

    def likeness(self, value: int) -> Likeness:
        return like(points=0.4 * value)
