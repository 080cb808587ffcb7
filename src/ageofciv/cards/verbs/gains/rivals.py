"""These gains give to rivals, make them lose, or steal from them."""

from collections.abc import Callable, Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import Draft, Gain, Likeness, Words, like, spec_dataclass
from ageofciv.cards.verbs.inputs import N_, Menu, Number, Part, Phrase, Term
from ageofciv.engine import constants as c


def _who(code: int, label: str, short: str | None = None) -> Term:
    return Term(code, label, Phrase(label, short))


WHO = {
    "each": _who(c.RIVALS, N_("each rival")),
    "chosen": _who(c.CHOSEN_RIVAL, N_("a rival of your choice"), N_("one rival")),
    "weaker": _who(
        c.WEAKER_RIVALS, N_("each rival with fewer shields"), N_("each rival with fewer {shield}")
    ),
    "stronger": _who(
        c.STRONGER_RIVALS, N_("each rival with more shields"), N_("each rival with more {shield}")
    ),
    "ahead": _who(
        c.RIVALS_AHEAD, N_("each rival with more points"), N_("each rival with more {point}")
    ),
    "richest": _who(c.RICHEST_RIVALS, N_("your richest rival")),
    "winning": _who(c.WINNING_RIVALS, N_("your top-scoring rival")),
    "mover": _who(c.MOVING_RIVAL, N_("that rival")),
    "next": _who(c.NEXT_RIVAL, N_("the player after you")),
    "previous": _who(c.PREVIOUS_RIVAL, N_("the player before you")),
}
_CAN_TIE = ("richest", "winning")
_EACH_IF_TIED = Phrase("{text}", N_("{text} (each, if tied)"))
Who = Annotated[str, Menu(N_("Which rivals"), WHO)]


@spec_dataclass
class Change:
    who: Who = "each"
    points: Annotated[int, Number(N_("Points"))] = 0
    coins: Annotated[int, Number(N_("Coins"))] = 0
    workers: Annotated[int, Number(N_("Workers"))] = 0


@spec_dataclass
class Loot:
    who: Who = "each"
    points: Annotated[int, Number(N_("Points"), 0)] = 0
    coins: Annotated[int, Number(N_("Coins"), 0)] = 0
    workers: Annotated[int, Number(N_("Workers"), 0)] = 0


class OnRivals(Gain):
    question = N_("Choose a rival.")

    def compile(self, value: Change | Loot, draft: Draft) -> None:
        who = WHO[value.who].code
        draft.effect(
            self.operation, value.coins, points=value.points, workers=value.workers, detail=who
        )

    def needs_mover(self, value: Change | Loot) -> bool:
        return value.who == "mover"

    def remarks(self, value: Change | Loot, words: Words) -> Iterator[Phrase]:
        if value.who in _CAN_TIE:
            yield Phrase(N_("This applies even if you have more, and to each rival who ties."))

    @staticmethod
    def told(
        phrase: Phrase, value: Change | Loot, say: Callable[[str, int], str], words: Words
    ) -> str:
        nouns = ("point", "coin", "worker")
        amounts = [say(noun, n) for noun in nouns if (n := getattr(value, f"{noun}s"))]
        things = (words.joined if words.compact else words.all_of)(amounts)
        nothing = words.tell(Phrase(N_("nothing")))
        text = words.tell(phrase, who=words.tell(WHO[value.who].phrase), things=things or nothing)
        return words.tell(_EACH_IF_TIED, text=text) if value.who in _CAN_TIE else text


class Rivals(OnRivals):
    key, order, input = "rivals", 32, Part(N_("A gain or a loss for rivals"), Change)
    example, operation = '{ who = "chosen", coins = -2 }', c.GIVE

    def text(self, value: Change, words: Words) -> str:
        phrase = Phrase(N_("{who} gets {things}"), N_("{who}: {things}"))
        return self.told(phrase, value, words.change, words)

    def likeness(self, value: Change) -> Likeness:
        return like(coins=-value.coins / 2, points=-(value.points + value.workers) / 2)


class Steal(OnRivals):
    key, order, input = "steal", 33, Part(N_("Take from rivals"), Loot)
    example, operation = '{ who = "ahead", points = 1 }', c.STEAL

    def text(self, value: Loot, words: Words) -> str:
        phrase = Phrase(N_("take {things} from {who}"))
        return self.told(phrase, value, words.amount, words)

    def likeness(self, value: Loot) -> Likeness:
        return like(coins=1.5 * value.coins, points=1.5 * value.points, workers=value.workers)
