"""`change_slots` gives more uses of slots, or changes what they cost."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from ageofciv.cards.faults import Fault
from ageofciv.cards.verbs import slot_names
from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Place,
    Topic,
    Trait,
    Words,
    income,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    Counted,
)
from ageofciv.cards.verbs.inputs import N_, Number, Part, Phrase
from ageofciv.cards.verbs.ties import Ties
from ageofciv.engine import constants as c

_USES = Phrase(N_("can be used {n} more times in each of your turns"), N_("has +{n} uses a turn"))
_ONE_USE = Phrase(N_("can be used 1 more time in each of your turns"), N_("has +1 use a turn"))
# By the noun, and whether it takes more of it
_COSTS = {
    ("coin", False): Phrase(N_("costs you {amount} less"), N_("costs {amount} less")),
    ("coin", True): Phrase(N_("costs you {amount} more"), N_("costs {amount} more")),
    ("worker", False): Phrase(N_("takes {amount} fewer")),
    ("worker", True): Phrase(N_("takes {amount} more")),
}
_FOR = Phrase(N_("{slots} {change}"))


@spec_dataclass
class SlotChange:
    uses: Annotated[int, Number(N_("More uses in a turn"), 0, c.MAX_WORKERS - 1)] = 0
    workers: Annotated[
        int, Number(N_("Workers"), 1 - c.BASE_WORKER_LIMIT, c.BASE_WORKER_LIMIT - 1)
    ] = 0
    coins: Annotated[int, Number(N_("Coins"))] = 0


@spec_dataclass
class ChangeSlots(Counted):
    key, order = "change_slots", 10
    example = '{ change_slots = { uses = 1, coins = -1 }, kind = "permanent" }'

    change_slots: Annotated[SlotChange, Part(N_("Change to slots"), SlotChange)]
    action: slot_names.Action = None
    kind: slot_names.Kind = None
    ties: ClassVar[Ties] = (slot_names.ONE_NAME,)

    @property
    def is_empty(self) -> bool:
        return self.change_slots == SlotChange()

    @property
    def coins_a_turn(self) -> float:
        """Estimate what the change is worth, in coins a turn."""
        change = self.change_slots
        return min(change.uses, 2) - 1.5 * change.workers - 0.7 * max(-3, min(change.coins, 2))

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Counted.faults(self, place)
        yield from slot_names.faults(self.action, place)

    def topics(self) -> Iterator[tuple[Topic, str]]:
        if self.kind == "red":
            yield Topic.NAMES_RED_SLOTS, ""

    def remarks(self, words: Words) -> Iterator[Phrase]:
        yield from Counted.remarks(self, words)
        if self.change_slots.workers < 0:
            yield Phrase(N_("A slot always takes at least 1 worker."))

    def compile(self, draft: Draft) -> None:
        self.compile_static(draft)
        slot_names.compile_names(self.action, self.kind, draft)
        draft.effect(c.MORE_USES, self.change_slots.uses)
        draft.effect(c.SLOT_WORKERS, self.change_slots.workers)
        draft.effect(c.SLOT_COINS, self.change_slots.coins)

    def text(self, words: Words) -> str:
        change = self.change_slots
        parts = [words.tell(_USES if change.uses > 1 else _ONE_USE, n=change.uses)] * bool(
            change.uses
        )
        for noun, n in (("worker", change.workers), ("coin", change.coins)):
            if n:
                parts.append(words.tell(_COSTS[noun, n > 0], amount=words.amount(noun, abs(n))))
        text = self.scaled(words.all_of(parts) or words.tell(Phrase(N_("is unchanged"))), words)
        return words.tell(_FOR, slots=slot_names.each(self.action, self.kind, words), change=text)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        return income(coins=self.coins_a_turn)
