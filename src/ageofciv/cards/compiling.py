"""Lay a checked pack out as the engine's arrays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Generic, TypeVar

from ageofciv.cards.regions import REGIONS
from ageofciv.cards.schema import ActionSpec, CardSpec, InnovationSpec, PackSpec, TechSpec
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.base import Draft
from ageofciv.cards.verbs.slot_names import SLOT_KINDS
from ageofciv.engine import constants as c
from ageofciv.engine.moves import make_move
from ageofciv.engine.structs import Ability, AbilityList, Card, Count, Effect, Test

T = TypeVar("T")
_MOVES = {c.ON_CHOICE: c.CHOOSE, c.ON_USE: c.USE}
_AS_BITS = ("immunities", "opens")


class Rows(Generic[T]):
    """This stores runs of rows, and stores no run twice."""

    def __init__(self, *first: T) -> None:
        self.rows = list(first)
        self._starts: dict[tuple[T, ...], int] = {(): 0}

    def start_of(self, run: Sequence[T]) -> int:
        if tuple(run) not in self._starts:
            self._starts[tuple(run)] = len(self.rows)
            self.rows += run
        return self._starts[tuple(run)]


class Layout:
    """A layout holds the engine's rows, and the spec that each ability came from."""

    def __init__(self, pack: PackSpec) -> None:
        self.numbers = {card.id: number for number, card in enumerate(pack.cards, 1)}
        self.cards = [Card()]
        self.ability_lists = [AbilityList()]
        self.abilities: list[Ability] = []
        self.ability_specs: list[AbilitySpec] = []
        self.effects = Rows(Effect(c.RESEARCH), Effect(c.BUILD))
        self.tests, self.counts = Rows(Test()), Rows[Count]()
        self._techs = pack.tech
        self._regions = [*REGIONS, *(region.id for region in pack.regions)]
        self.columns = [self.spaces_in(x, None) for x in sorted({t.column for t in pack.tech})]
        self._options: list[tuple[int, Draft]] = []  # of the card in hand, by their ability
        for card in pack.cards:
            self._add_card(card)

    def region_bit(self, region: str | None) -> int:
        return 1 << self._regions.index(region) if region else 0

    def spaces_in(self, column: int | None, row: int | None) -> int:
        return self._spaces(
            [
                tech
                for tech in self._techs
                if column in (None, tech.column) and row in (None, tech.row)
            ]
        )

    def count_number(self, count: Count) -> int:
        return c.THINGS + self.counts.start_of([count])

    def slots_on(self, card_id: str) -> tuple[int, list[Ability]]:
        """Return a card's kind and its slots."""
        card = self.cards[self.numbers[card_id]]
        each = self.ability_lists[card.ability_list]
        return card.kind, self.abilities[each.first_slot : each.slots_end]

    def covered(self, tile: InnovationSpec) -> list[TechSpec]:
        """Return the bottom and middle spaces of a special technology's column."""
        return sorted(self._column(tile), key=lambda tech: tech.row)[:2]

    def abilities_of(self, ability_list: int) -> dict[int, int]:
        """Map places in a list to the numbers of its abilities. Flat statics have no number."""
        each = self.ability_lists[ability_list]
        numbers = (
            *range(each.first_slot, each.slots_end),
            *range(each.first_trigger, each.triggers_end),
        )
        return {self.abilities[number].bit.bit_length() - 1: number for number in numbers}

    def _column(self, tile: InnovationSpec) -> list[TechSpec]:
        column = next(tech.column for tech in self._techs if tech.id == tile.top)
        return [tech for tech in self._techs if tech.column == column]

    def _spaces(self, techs: list[TechSpec]) -> int:
        return sum(1 << (self.numbers[tech.id] - self.numbers[self._techs[0].id]) for tech in techs)

    def _add_card(self, card: CardSpec) -> None:
        ability_list = len(self.ability_lists)
        spaces = unlocks = perils = 0
        if isinstance(card, TechSpec):
            spaces = self._spaces([card])
            unlocks = self._spaces([tech for tech in self._techs if card.id in tech.arrows])
        elif isinstance(card, InnovationSpec):
            spaces = self._spaces(self._column(card))
        elif isinstance(card, ActionSpec):
            perils = card.war * c.WAR | card.plague * c.PLAGUE
        self.cards.append(
            Card(
                kind=card.kind,
                ability_list=ability_list,
                second_list=ability_list + 1 if len(card.ability_lists) > 1 else 0,
                workers=getattr(card, "workers", 0),
                price=getattr(card, "coins", 0),
                perils=perils,
                row=getattr(card, "row", 0),
                spaces=spaces,
                unlocks=unlocks,
                region=self.region_bit(getattr(card, "region", None)),
            )
        )
        drafts = [list(map(self._draft, specs)) for specs in card.ability_lists]
        # All of a card's slots lie together, so that a slot's number counts across its ability lists.
        slots = [self._add_slots(card, nth, drafts) for nth in range(len(drafts))]
        moves = Counter[int]()
        for nth, its_slots in enumerate(slots):
            self._add_list(card, card.ability_lists[nth], drafts[nth], its_slots, moves)
        while self._options:
            self._add_options(*self._options.pop(0))

    def _draft(self, spec: AbilitySpec) -> Draft:
        draft = Draft(self)
        spec.compile(draft)
        return draft

    def _add_slots(self, card: CardSpec, nth: int, drafts: list[list[Draft]]) -> range:
        first = len(self.abilities)
        owner, number = card, sum(_is_slot(draft) for earlier in drafts[:nth] for draft in earlier)
        if isinstance(card, InnovationSpec):  # its slots take the name of the space below
            owner, number = self.covered(card)[nth], 0
        for place, draft in enumerate(drafts[nth]):
            if _is_slot(draft):
                kind = SLOT_KINDS[owner.section].code if owner.section in SLOT_KINDS else 0
                draft.set(move=make_move(c.PLACE, self.numbers[owner.id], number))
                draft.set(kinds=draft.fields["kinds"] | kind, bit=1 << place)
                self._add_ability(
                    card.ability_lists[nth][place], draft, len(self.ability_lists) + nth
                )
                number += 1
        return range(first, len(self.abilities))

    def _add_list(
        self,
        card: CardSpec,
        specs: list[AbilitySpec],
        drafts: list[Draft],
        slots: range,
        moves: Counter[int],
    ) -> None:
        """Add an ability list. `moves` counts the card's exchanges and free actions so far."""
        first = len(self.abilities)
        for place, (spec, draft) in enumerate(zip(specs, drafts, strict=True)):
            if timing := draft.fields.get("timing"):
                if timing in _MOVES:
                    draft.set(move=make_move(_MOVES[timing], self.numbers[card.id], moves[timing]))
                    moves[timing] += 1
                draft.set(bit=1 << place)
                self._add_ability(spec, draft, len(self.ability_lists))
        triggers = self.abilities[first:]
        sums = {
            name: (_union if name in _AS_BITS else sum)([d.sums.get(name, 0) for d in drafts])
            for name in {name for draft in drafts for name in draft.sums}
        }
        self.ability_lists.append(
            AbilityList(
                card=self.numbers[card.id],
                first_slot=slots.start,
                slots_end=slots.stop,
                first_trigger=first,
                triggers_end=len(self.abilities),
                timings=_union(each.timing for each in triggers),
                watches=_union(each.watches for each in triggers),
                statics=_union(_static_bit(each) for draft in drafts for each in draft.effects),
                each_turn=_union(each.bit for each in triggers if _comes_back(each)),
                **sums,
            )
        )

    def _add_ability(self, spec: AbilitySpec, draft: Draft, ability_list: int) -> None:
        if draft.options:
            self._options.append((len(self.abilities), draft))
        self.ability_specs.append(spec)
        self.abilities.append(
            Ability(
                ability_list=ability_list,
                first_effect=self.effects.start_of(draft.effects),
                effects=len(draft.effects),
                first_test=self.tests.start_of(draft.tests),
                tests=len(draft.tests),
                **{name: int(value) for name, value in draft.fields.items()},
            )
        )

    def _add_options(self, index: int, draft: Draft) -> None:
        """Add an ability's options, which follow all of the card's own abilities."""
        parent = self.abilities[index]
        offer = Effect(c.OFFER_OPTIONS, len(self.abilities), detail=len(draft.options))
        self.abilities[index] = parent._replace(
            first_effect=self.effects.start_of([offer]), effects=1
        )
        for option in draft.options:
            self._add_ability(option, self._draft(option), parent.ability_list)


def _union(bits: Iterable[int]) -> int:
    return reduce(or_, bits, 0)


def _static_bit(effect: Effect) -> int:
    is_static = effect.operation >= c.FIRST_STATIC and effect.amount
    return 1 << (effect.operation - c.FIRST_STATIC) if is_static else 0


def _is_slot(draft: Draft) -> bool:
    return "kinds" in draft.fields and "timing" not in draft.fields


def _comes_back(ability: Ability) -> bool:
    return ability.once == c.ONCE_A_TURN or (ability.timing == c.ON_CHOICE and not ability.once)
