"""An `exchange` is offered to the player at the end of each turn."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Trait,
    Words,
    spec_dataclass,
)
from ageofciv.cards.verbs.inputs import N_, Part, Phrase
from ageofciv.cards.verbs.rewards import (
    IF_YOU_WISH,
    MAY_PAY,
    Payment,
    Rewarding,
)
from ageofciv.engine import constants as c

_EACH_TURN = Phrase(N_("Once a turn, after your end-of-turn gains, {offer}"))
_ONCE = Phrase(N_("Once a game, after your end-of-turn gains, {offer}"), N_("Turn end: {offer}"))


@spec_dataclass
class Exchange(Rewarding):
    key, order = "exchange", 3
    example = "{ exchange = { coins = 2 }, gain = { points = 2 } }"

    exchange: Annotated[Payment, Part(N_("Exchange at the end of a turn"), Payment)]

    @property
    def cost(self) -> Payment:
        return self.exchange

    @property
    def can_meet_placed_workers(self) -> bool:
        return False

    def compile(self, draft: Draft) -> None:
        self.compile_reward(draft)
        self.exchange.compile(draft)
        draft.set(timing=c.ON_CHOICE)

    def text(self, words: Words) -> str:
        cost = self.exchange.text(words)
        offer = words.tell(
            MAY_PAY if cost else IF_YOU_WISH, cost=cost, text=self.reward_text(words)
        )
        if self.once or not words.compact:
            offer = words.tell(_ONCE if self.once else _EACH_TURN, offer=offer)
        text = self.if_met(offer, words, is_used=True)
        return words.marked("once-a-game" if self.once else "each-turn", text)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield "is exchange", 1
        yield from self.exchange.traits()
        yield from self.reward_traits("exchange")
        yield from self.condition_traits()
