"""These gains take coins from rivals, once all the other gains have been applied."""

from ageofciv.cards.verbs.base import Draft, Gain, Likeness, Words, like
from ageofciv.cards.verbs.inputs import N_, Number, Phrase


class Demand(Gain):
    default, example = 0, "1"
    phrase: Phrase

    def compile(self, value: int, draft: Draft) -> None:
        draft.set(**{self.key: value})

    def text(self, value: int, words: Words) -> str:
        return words.tell(self.phrase, coins=words.amount("coin", value))

    def likeness(self, value: int) -> Likeness:
        return like(**{self.key: value})


class Tribute(Demand):
    key, order, input = "tribute", 30, Number(N_("Take from each rival"), 0)
    phrase = Phrase(N_("take {coins} from each rival"))


class Plunder(Demand):
    key, order, input = "plunder", 31, Number(N_("Take from each with fewer shields"), 0)
    needs = ("shield",)
    phrase = Phrase(
        N_("take {coins} from each rival with fewer shields"),
        N_("take {coins} from each rival with fewer {shield}"),
    )
