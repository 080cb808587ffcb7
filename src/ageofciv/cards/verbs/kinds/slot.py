"""A `slot` gives its reward to a player who places workers on it."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Topic,
    Trait,
    Words,
    size,
    spec_dataclass,
)
from ageofciv.cards.verbs.inputs import N_, Menu, Number, Part, Phrase, Term
from ageofciv.cards.verbs.rewards import (
    LABELLED,
    NO_PAYMENT,
    PAY,
    Payment,
    Rewarding,
)
from ageofciv.cards.verbs.ties import Ties, held
from ageofciv.engine import constants as c

COLOURS = {
    "white": Term(c.WHITE_SLOT, N_("White: the worker returns"), Phrase(N_("White slot ({cost})"))),
    "red": Term(c.RED_SLOT, N_("Red: the worker is lost"), Phrase(N_("Red slot ({cost})"))),
}


@spec_dataclass
class Fee:
    points: Annotated[int, Number(N_("Points"), 0)] = 0
    tokens: Annotated[int, Number(N_("Tokens"), 0)] = 0


@spec_dataclass
class Slot(Rewarding):
    key, order, is_for_all = "slot", 1, True
    example = '{ slot = "white", workers = 1, coins = 0, gain = { coins = 2 } }'

    slot: Annotated[str, Menu(N_("Slot for workers"), COLOURS)]
    workers: Annotated[int | None, Number(N_("Workers"), 1, c.BASE_WORKER_LIMIT)] = None
    coins: Annotated[int | None, Number(N_("Price in coins"), 0)] = None
    pay: Annotated[Fee | None, Part(N_("Further cost"), Fee)] = None
    ties: ClassVar[Ties] = (held("pay.tokens"),)

    @property
    def fee(self) -> Payment:
        return Payment(points=self.pay.points, tokens=self.pay.tokens) if self.pay else NO_PAYMENT

    @property
    def cost(self) -> Payment:
        pays_coins = bool(self.coins or (self.target and not self.free))
        return Payment(coins=int(pays_coins), points=self.fee.points, tokens=self.fee.tokens)

    def topics(self) -> Iterator[tuple[Topic, str]]:
        if self.coins and self.target:
            yield Topic.PRICED_SLOT, self.target

    def compile(self, draft: Draft) -> None:
        self.compile_reward(draft, names_target=True)
        self.fee.compile(draft)
        draft.set(workers=self.workers or 1, price=self.coins or 0, kinds=COLOURS[self.slot].code)

    def text(self, words: Words) -> str:
        """Return the text. A compact one leaves out the workers and coins, which the page draws."""
        text, fee = self.reward_text(words), self.fee.amounts(words)
        if words.compact:
            text = words.tell(PAY, cost=words.joined(fee), text=text) if fee else text
            text = self.if_met(text, words)
            return words.marked("once-a-game", text) if self.once else text
        costs = [words.amount("worker", self.workers or 1)]
        costs += [words.amount("coin", self.coins)] if self.coins else []
        label = words.tell(COLOURS[self.slot].phrase, cost=words.joined(costs + fee))
        text = self.if_met(words.tell(LABELLED, label=label, text=text), words, is_used=True)
        return words.tell(Phrase(N_("Once a game. {text}")), text=text) if self.once else text

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield "is slot", 1
        yield f"{self.slot} workers", self.workers or 1
        yield "slot price", size((self.coins or 0) + 2 * self.fee.points + self.fee.tokens)
        yield from self.reward_traits("slot")
        yield from self.condition_traits()
