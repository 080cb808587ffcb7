"""Lay a checked pack out as the engine's tables."""

from ageofciv.cards.schema import (
    AbilitySpec,
    ActionSpec,
    CardSpec,
    Gain,
    InnovationSpec,
    PackSpec,
    TechSpec,
)
from ageofciv.engine import constants as c
from ageofciv.engine.moves import make_move
from ageofciv.engine.records import Ability, Card, Panel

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
}
COUNTS = {
    None: c.FLAT,
    "shield": c.PER_SHIELD,
    "tech": c.PER_TECH,
    "wonder": c.PER_WONDER,
    "civ": c.PER_CIV,
    "worker": c.PER_WORKER,
    "coin": c.PER_COIN,
}
PERILS = {"war": c.WAR, "plague": c.PLAGUE}


class Layout:
    """The engine's rows, and for each ability the spec that it came from."""

    def __init__(self, pack: PackSpec) -> None:
        self.numbers = {card.id: number for number, card in enumerate(pack.cards, 1)}
        self.cards = [Card()]
        self.panels = [Panel()]
        self.abilities: list[Ability] = []
        self.ability_specs: list[AbilitySpec] = []
        self._techs = pack.tech
        for card in pack.cards:
            self._add_card(card)

    def covered(self, tile: InnovationSpec) -> list[TechSpec]:
        """The bottom and middle spaces of the tile's column."""
        return sorted(self._column(tile), key=lambda tech: tech.row)[:2]

    def _column(self, tile: InnovationSpec) -> list[TechSpec]:
        column = next(tech.column for tech in self._techs if tech.id == tile.top)
        return [tech for tech in self._techs if tech.column == column]

    def _spaces(self, techs: list[TechSpec]) -> int:
        first = self.numbers[self._techs[0].id]
        return sum(1 << (self.numbers[tech.id] - first) for tech in techs)

    def _add_card(self, card: CardSpec) -> None:
        panel = len(self.panels)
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
                panel=panel,
                second_panel=panel + 1 if len(card.panels) > 1 else 0,
                workers=getattr(card, "workers", 0),
                price=getattr(card, "coins", 0),
                perils=perils,
                row=getattr(card, "row", 0),
                spaces=spaces,
                unlocks=unlocks,
            )
        )
        # All of a card's slots lie together, so that a slot's number counts across its panels.
        slots = [self._add_slots(card, nth) for nth in range(len(card.panels))]
        for specs, its_slots in zip(card.panels, slots, strict=True):
            self._add_panel(card, specs, its_slots)

    def _add_slots(self, card: CardSpec, nth: int) -> range:
        first = len(self.abilities)
        owner, before = card, sum(bool(a.slot) for specs in card.panels[:nth] for a in specs)
        if isinstance(card, InnovationSpec):  # its slots take the name of the space below
            owner, before = self.covered(card)[nth], 0
        for number, spec in enumerate((a for a in card.panels[nth] if a.slot), before):
            move = make_move(c.PLACE, self.numbers[owner.id], number)
            self._add_ability(spec, len(self.panels) + nth, move)
        return range(first, len(self.abilities))

    def _add_panel(self, card: CardSpec, specs: list[AbilitySpec], slots: range) -> None:
        first_trigger = len(self.abilities)
        for spec in specs:
            if spec.when:
                self._add_ability(spec, len(self.panels), 0)
        self.panels.append(
            Panel(
                card=self.numbers[card.id],
                first_slot=slots.start,
                slots_end=slots.stop,
                first_trigger=first_trigger,
                triggers_end=len(self.abilities),
                moments=sum({MOMENTS[a.when] for a in specs if a.when}),
                shields=sum(a.shields or 0 for a in specs),
                research_discount=sum(a.coins or 0 for a in specs if a.discount == "research"),
                build_discount=sum(a.coins or 0 for a in specs if a.discount == "build"),
                immunities=sum({PERILS[a.immune] for a in specs if a.immune}),
            )
        )

    def _add_ability(self, spec: AbilitySpec, panel: int, move: int) -> None:
        gain = spec.gain or Gain()
        self.ability_specs.append(spec)
        self.abilities.append(
            Ability(
                panel=panel,
                moment=MOMENTS[spec.when] if spec.when else 0,
                move=move,
                is_red=int(spec.slot == "red"),
                workers=spec.workers or 1,
                price=spec.coins or 0,
                takes=c.TECH if gain.tech else c.WONDER if gain.wonder else 0,
                gain_coins=gain.coins,
                gain_points=gain.points,
                gain_workers=gain.workers,
                per=COUNTS[spec.per],
                every=spec.every or 1,
            )
        )
