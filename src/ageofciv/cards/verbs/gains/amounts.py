"""These gains change a player's own points, coins and workers."""

from ageofciv.cards.verbs.base import Draft, Gain, Likeness, Words, like
from ageofciv.cards.verbs.inputs import N_, Number


class Amount(Gain):
    default, is_amount, example = 0, True, "2"

    def compile(self, value: int, draft: Draft) -> None:
        draft.set(**{f"gain_{self.key}": value})

    def text(self, value: int, words: Words) -> str:
        return words.change(self.key.removesuffix("s"), value)

    def likeness(self, value: int) -> Likeness:
        return like(**{self.key: value})


class Points(Amount):
    key, order, input = "points", 10, Number(N_("Points"))


class Coins(Amount):
    key, order, input = "coins", 11, Number(N_("Coins"))


class Workers(Amount):
    key, order, input = "workers", 12, Number(N_("Workers"))
