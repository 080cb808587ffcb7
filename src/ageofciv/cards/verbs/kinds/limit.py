"""A `limit` allows more workers or civilizations than the rules do."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.verbs.base import (
    Ability,
    Draft,
    PackIndex,
    Trait,
    Words,
    income,
    spec_dataclass,
)
from ageofciv.cards.verbs.inputs import N_, Number, Part, Phrase
from ageofciv.engine import constants as c

_PHRASE = Phrase(N_("You may have {amounts} beyond the usual limit"))
_RAISED = Phrase(N_("Your {things} limit +{n}"))


@spec_dataclass
class Room:
    workers: Annotated[int, Number(N_("Workers"), 0, c.MAX_WORKERS - c.BASE_WORKER_LIMIT)] = 0
    civs: Annotated[int, Number(N_("Civilizations"), 0, c.MAX_CIVS - c.BASE_CIV_LIMIT)] = 0


@spec_dataclass
class Limit(Ability):
    key, order, example = "limit", 11, "{ limit = { civs = 1 } }"

    limit: Annotated[Room, Part(N_("Higher limits"), Room)]

    @property
    def is_empty(self) -> bool:
        return self.limit == Room()

    def compile(self, draft: Draft) -> None:
        draft.set(timing=c.ON_STATIC)
        draft.effect(c.MORE_WORKERS, self.limit.workers)
        draft.effect(c.MORE_CIVS, self.limit.civs)

    def text(self, words: Words) -> str:
        pairs = (("worker", self.limit.workers), ("civ", self.limit.civs))
        if words.compact and not self.is_empty:
            return words.listed(
                words.tell(_RAISED, things=words.plural(noun), n=n) for noun, n in pairs if n
            )
        amounts = words.all_of(words.amount(noun, n) for noun, n in pairs if n)
        return words.tell(_PHRASE, amounts=amounts or words.tell(Phrase(N_("nothing"))))

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        return income(coins=self.limit.workers + self.limit.civs)
