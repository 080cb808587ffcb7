"""Lay a checked pack out as the engine's arrays."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from ageofciv.cards.schema import (
    AbilitySpec,
    ActionSpec,
    CardSpec,
    Condition,
    Gain,
    InnovationSpec,
    PackSpec,
    Payment,
    TechSpec,
)
from ageofciv.engine import constants as c
from ageofciv.engine.moves import make_move
from ageofciv.engine.structs import Ability, AbilityList, Card

MOMENTS = {
    "gained": c.ON_GAINED,
    "decline": c.ON_DECLINE,
    "rest": c.ON_REST,
    "research": c.ON_RESEARCH,
    "build": c.ON_BUILD,
    "turn_end": c.ON_TURN_END,
    "war_won": c.ON_WAR_WON,
    "war_lost": c.ON_WAR_LOST,
    "game_end": c.ON_GAME_END,
    "annex": c.ON_ANNEX,
    "pass": c.ON_PASS,
    "place": c.ON_PLACE,
}
COUNTS = {
    None: c.FLAT,
    "shield": c.PER_SHIELD,
    "tech": c.PER_TECH,
    "wonder": c.PER_WONDER,
    "civ": c.PER_CIV,
    "worker": c.PER_WORKER,
    "coin": c.PER_COIN,
    "point": c.PER_POINT,
    "weaker_rival": c.PER_WEAKER_RIVAL,
}
SLOT_KINDS = {
    None: 0,
    "white": c.WHITE_SLOT,
    "red": c.RED_SLOT,
    "permanent": c.PERMANENT_SLOT,
    "action": c.ACTION_SLOT,
    "civ": c.CIV_SLOT,
    "tech": c.TECH_SLOT,
}
OPENINGS = {
    "past": c.PAST_CARDS,
    "next": c.NEXT_CARD,
    "all": c.PAST_CARDS | c.NEXT_CARD | c.LATER_CARDS,
}
NO_GAIN = Gain()
PERILS = {"war": c.WAR, "plague": c.PLAGUE}


class Layout:
    """The engine's rows, and for each ability the spec that it came from."""

    def __init__(self, pack: PackSpec) -> None:
        self.numbers = {card.id: number for number, card in enumerate(pack.cards, 1)}
        self.cards = [Card()]
        self.ability_lists = [AbilityList()]
        self.abilities: list[Ability] = []
        self.ability_specs: list[AbilitySpec] = []
        self._techs = pack.tech
        for card in pack.cards:
            self._add_card(card)

    def covered(self, tile: InnovationSpec) -> list[TechSpec]:
        """The bottom and middle spaces of the tile's column."""
        return sorted(self._column(tile), key=lambda tech: tech.row)[:2]

    def abilities_of(self, ability_list: int) -> dict[int, int]:
        """The numbers of a list's slots and triggers, by their places in it. Statics have none."""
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
        first = self.numbers[self._techs[0].id]
        return sum(1 << (self.numbers[tech.id] - first) for tech in techs)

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
            )
        )
        # All of a card's slots lie together, so that a slot's number counts across its ability lists.
        slots = [self._add_slots(card, nth) for nth in range(len(card.ability_lists))]
        for nth, its_slots in enumerate(slots):
            self._add_list(card, nth, its_slots)

    def _add_slots(self, card: CardSpec, nth: int) -> range:
        first = len(self.abilities)
        owner, number = card, sum(bool(a.slot) for specs in card.ability_lists[:nth] for a in specs)
        if isinstance(card, InnovationSpec):  # its slots take the name of the space below
            owner, number = self.covered(card)[nth], 0
        for place, spec in enumerate(card.ability_lists[nth]):
            if spec.slot:
                move = make_move(c.PLACE, self.numbers[owner.id], number)
                kinds = SLOT_KINDS[spec.slot] | SLOT_KINDS[owner.section]
                self._add_ability(spec, len(self.ability_lists) + nth, place, move, kinds)
                number += 1
        return range(first, len(self.abilities))

    def _add_list(self, card: CardSpec, nth: int, slots: range) -> None:
        specs, first_trigger = card.ability_lists[nth], len(self.abilities)
        exchanges = sum(bool(a.exchange) for earlier in card.ability_lists[:nth] for a in earlier)
        for place, spec in enumerate(specs):
            if _moment(spec):
                move = make_move(c.CHOOSE, self.numbers[card.id], exchanges) if spec.exchange else 0
                self._add_ability(spec, len(self.ability_lists), place, move, SLOT_KINDS[spec.kind])
                exchanges += bool(spec.exchange)
        self.ability_lists.append(
            AbilityList(
                card=self.numbers[card.id],
                first_slot=slots.start,
                slots_end=slots.stop,
                first_trigger=first_trigger,
                triggers_end=len(self.abilities),
                moments=_union(map(_moment, specs)),
                shields=sum(a.shields or 0 for a in specs),
                research_discount=sum(a.coins or 0 for a in specs if a.discount == "research"),
                build_discount=sum(a.coins or 0 for a in specs if a.discount == "build"),
                immunities=_union(PERILS[a.immune] for a in specs if a.immune),
                opens=_union(OPENINGS[a.open] for a in specs if a.open),
                each_turn=_union(1 << n for n, a in enumerate(specs) if a.exchange and not a.once),
            )
        )

    def _add_ability(
        self, spec: AbilitySpec, ability_list: int, place: int, move: int, kinds: int
    ) -> None:
        gain = spec.gain or NO_GAIN
        cost = spec.exchange or Payment(coins=spec.coins or 0, workers=spec.workers or 1)
        condition, count, number = _condition(spec.condition)
        self.ability_specs.append(spec)
        self.abilities.append(
            Ability(
                ability_list=ability_list,
                bit=1 << place,
                moment=_moment(spec),
                move=move,
                workers=cost.workers,
                price=cost.coins,
                price_in_points=cost.points,
                takes=c.TECH if gain.tech else c.WONDER if gain.wonder else 0,
                waives_price=int(spec.free),
                any_order=int(spec.any_order),
                gain_coins=gain.coins,
                gain_points=gain.points,
                gain_workers=gain.workers,
                tribute=gain.tribute,
                plunder=gain.plunder,
                per=COUNTS[spec.per],
                every=spec.every or 1,
                once=int(spec.once),
                condition=condition,
                condition_count=count,
                condition_number=number,
                kinds=kinds,
                on_card=self.numbers[spec.action] if spec.action else c.NO_CARD,
            )
        )


def _union(bits: Iterable[int]) -> int:
    return reduce(or_, bits, 0)


def _moment(spec: AbilitySpec) -> int:
    if spec.when:
        return MOMENTS[spec.when]
    return c.ON_CHOICE if spec.exchange else c.ON_RED_SLOT if spec.red_as_white else 0


def _condition(test: Condition | None) -> tuple[int, int, int]:
    """Its kind, what it counts, and its number."""
    if test is None:
        return c.ALWAYS, 0, 0
    if test.most or test.fewest:
        return c.MOST if test.most else c.FEWEST, COUNTS[test.most or test.fewest], 0
    if test.at_least is not None:
        return c.AT_LEAST, COUNTS[test.of], test.at_least
    if test.at_most is not None:
        return c.AT_MOST, COUNTS[test.of], test.at_most
    return c.EXACTLY if test.round else c.AT_LEAST, c.PER_ROUND, test.round or test.from_round or 0
