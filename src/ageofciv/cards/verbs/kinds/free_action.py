"""A `free_action` is something that a player can do in their turn with no slot."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Trait,
    Words,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    OnceATurn,
    once_code,
)
from ageofciv.cards.verbs.inputs import N_, Part, Phrase
from ageofciv.cards.verbs.rewards import (
    IF_YOU_WISH,
    MAY_PAY,
    PAY,
    Payment,
    Rewarding,
)
from ageofciv.cards.verbs.ties import Ties, clashes
from ageofciv.engine import constants as c

_AT_WILL = Phrase(N_("In your turn, as often as you like, {offer}"), N_("Repeatable: {offer}"))
_EACH_TURN = Phrase(N_("Once in each of your turns, {offer}"), N_("1× a turn: {offer}"))
_ONCE = Phrase(N_("Once a game, at any time in your turn, {offer}"), N_("In your turn: {offer}"))


@spec_dataclass
class FreeAction(Rewarding):
    key, order = "free_action", 4
    example = "{ free_action = { coins = 2 }, gain = { points = 1 } }"

    free_action: Annotated[Payment, Part(N_("Free action"), Payment)]
    once_a_turn: OnceATurn = False
    ties: ClassVar[Ties] = (clashes("once_a_turn", "once"),)

    @property
    def cost(self) -> Payment:
        return self.free_action

    def compile(self, draft: Draft) -> None:
        self.compile_reward(draft)
        self.free_action.compile(draft)
        draft.set(timing=c.ON_USE, once=once_code(self.once, self.once_a_turn))

    def text(self, words: Words) -> str:
        cost, offer = self.free_action.text(words), self.reward_text(words)
        if cost:
            offer = words.tell(PAY if words.compact else MAY_PAY, cost=cost, text=offer)
        elif not words.compact:
            offer = words.tell(IF_YOU_WISH, text=offer)
        often = _ONCE if self.once else _EACH_TURN if self.once_a_turn else _AT_WILL
        text = self.if_met(words.tell(often, offer=offer), words, is_used=True)
        return words.marked("once-a-game", text) if self.once else text

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield "is exchange", 1
        yield from self.free_action.traits()
        yield from self.reward_traits("exchange")
        yield from self.condition_traits()
