"""With `red_as_white`, workers come back from red slots."""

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
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    Conditional,
    Once,
    OnceATurn,
    once_code,
)
from ageofciv.cards.verbs.inputs import N_, Phrase, Tick
from ageofciv.cards.verbs.ties import Ties, clashes
from ageofciv.engine import constants as c

# By whether it names slots, and whether it works once a game
_PHRASES = {
    (False, False): Phrase(
        N_("Your workers come back from red slots too"), N_("Lose no {worker} on red slots")
    ),
    (False, True): Phrase(
        N_("Once a game, your workers come back from the first red slot where you would lose them"),
        N_("Lose no {worker} on your next red slot"),
    ),
    (True, False): Phrase(
        N_("When you use {slot}, your workers come back even from a red slot"),
        N_("Lose no {worker} on {slot}"),
    ),
    (True, True): Phrase(
        N_(
            "Once a game, when you use {slot}, your workers come back from the first red slot "
            "where you would lose them"
        ),
        N_("Lose no {worker} on {slot}"),
    ),
}
_ONE_A_TURN = Phrase(
    N_("{text} (only the first such slot in each turn)"), N_("{text} (1 slot a turn)")
)


@spec_dataclass
class RedAsWhite(Conditional):
    key, order, example = "red_as_white", 9, "{ red_as_white = true }"

    red_as_white: Annotated[bool, Tick(N_("Red slot counts as white"), is_always=True)]
    action: slot_names.Action = None
    kind: slot_names.Kind = None
    once: Once = False
    once_a_turn: OnceATurn = False
    ties: ClassVar[Ties] = (slot_names.ONE_NAME, clashes("once_a_turn", "once"))

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Conditional.faults(self, place)
        yield from slot_names.faults(self.action, place)

    def remarks(self, words: Words) -> Iterator[Phrase]:
        yield from Conditional.remarks(self, words)
        if words.pack_has(Topic.NAMES_RED_SLOTS):
            yield Phrase(N_("The slot is still red for other abilities."))

    def compile(self, draft: Draft) -> None:
        self.compile_condition(draft)
        slot_names.compile_names(self.action, self.kind, draft)
        draft.set(timing=c.ON_RED_SLOT, once=once_code(self.once, self.once_a_turn))

    def text(self, words: Words) -> str:
        names_slots = bool(self.action) or self.kind not in (None, "red")
        slot = slot_names.text(self.action, self.kind, words)
        text = self.if_met(words.tell(_PHRASES[names_slots, self.once], slot=slot), words)
        if self.once_a_turn:
            return words.tell(_ONE_A_TURN, text=text)
        return words.marked("once-a-game", text) if self.once else text

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield "is spares", 1
        yield "once", self.once
        yield from slot_names.traits(self.action, self.kind, pack)
        yield from self.condition_traits()
