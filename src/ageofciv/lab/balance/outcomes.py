"""What the lab keeps of a game. Cards and abilities go by the engine's numbers."""

from dataclasses import dataclass, field
from typing import Any

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.game import Game, setup_of, state_of
from ageofciv.game.view import winners
from ageofciv.lab.balance.sources import SOURCES

HALFWAY = c.ROUNDS // 2
DAWNS = {c.ROSE: "rise", c.ANNEXED: "annex", c.PASSED: "pass"}
_TAKES = (c.ROSE, c.ANNEXED, c.BUILT, c.RESEARCHED, c.BOUGHT)
_ALWAYS_THERE = (c.PERMANENT, c.TECH)


@dataclass(slots=True)
class Career:
    """One seat's game."""

    assigned: int
    win_share: float = 0.0
    points: int = 0
    halfway_points: int = 0
    sources: list[int] = field(default_factory=lambda: [0] * len(SOURCES))
    cards: list[int] = field(default_factory=list)  # in the order taken
    dawns: list[str] = field(default_factory=list)
    rests: int = 0


@dataclass(slots=True)
class Outcome:
    number: int
    trial: str
    deal: int
    seats: list[Career]
    offered: list[int]
    used: list[int]
    open_abilities: list[int]  # slots and exchanges that somebody had
    used_abilities: list[int]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Outcome":
        outcome = cls(**data)
        outcome.seats = [Career(**seat) for seat in data["seats"]]
        return outcome


class Watcher:
    """Follows one game. Call `look` before every move."""

    def __init__(self, game: Game, assigned: list[int], sources: list[int]) -> None:
        self._s, self._setup, self._sources = state_of(game), setup_of(game), sources
        self._pack: Pack = self._setup.pack
        self._log: list[tuple[int, int, int, int, int, int]] = []
        self._s.log = self._log
        self._seats = [Career(card) for card in assigned]
        self._offered: set[int] = set()
        self._used: set[int] = set()
        self._panels: set[int] = set()
        self._abilities: set[int] = set()

    def look(self) -> None:
        s = self._s
        if s.phase != c.DAWN:
            self._panels.update(engine.held_panels(s, s.seat))
            return
        if s.civ_count[s.seat] < c.MAX_CIVS:
            self._offered.update(s.market)
        if s.round == HALFWAY + 1 and s.seat == s.start_seat:
            for career, points in zip(self._seats, s.points, strict=False):
                career.halfway_points = points

    def outcome(self, number: int, trial: str, deal: int) -> Outcome:
        s, layout = self._s, self._pack.layout
        won = winners(s)
        for seat, career in enumerate(self._seats):
            career.win_share = (seat in won) / len(won)
            career.points = s.points[seat]
        self._read_log()
        for pile in (
            *self._setup.piles[1:],
            *(self._pack.tables.of_kind[k] for k in _ALWAYS_THERE),
        ):
            self._offered.update(pile)
        shared = (*self._pack.tables.of_kind[c.PERMANENT], *self._setup.piles[1])
        self._panels.update(layout.cards[card].panel for card in shared)
        had = [
            index
            for panel in map(layout.panels.__getitem__, self._panels)
            for index in (
                *range(panel.first_slot, panel.slots_end),
                *range(panel.first_trigger, panel.triggers_end),
            )
            if layout.abilities[index].move
        ]
        kept = map(sorted, (self._offered, self._used & self._offered, had, self._abilities))
        return Outcome(number, trial, deal, self._seats, *kept)

    def _read_log(self) -> None:
        layout, round_number, event = self._pack.layout, 1, c.NO_CARD
        for kind, seat, subject, coins, points, workers in self._log:
            career = self._seats[seat]
            if kind in DAWNS:
                career.dawns.append(DAWNS[kind])
            if kind in _TAKES:
                career.cards.append(subject)
                self._used.add(subject)
            elif kind == c.RESTED:
                career.rests += 1
            elif kind == c.ROUND_BEGAN:
                round_number = subject
            elif kind == c.EVENT_BEGAN:
                event = subject
            elif kind in (c.GAINED, c.EXCHANGED, c.PLACED, c.SPARED, c.DEMANDED):
                career.sources[self._sources[subject]] += points
                if kind in (c.PLACED, c.EXCHANGED):
                    self._abilities.add(subject)
                if kind != c.GAINED or coins or points or workers:
                    self._used.add(layout.panels[layout.abilities[subject].panel].card)
            if event and self._is_changed_by(event, kind, subject, round_number):
                self._used.add(event)

    def _is_changed_by(self, event: int, kind: int, subject: int, round_number: int) -> bool:
        """An event's standing abilities leave no happening of their own."""
        layout = self._pack.layout
        panel = layout.panels[layout.cards[event].panel]
        if kind == c.PLACED and panel.opens:
            card, row = layout.panels[layout.abilities[subject].panel].card, self._setup.piles[1]
            return card in row and card not in row[round_number - 1 :][: c.TILE_WIDTH]
        return bool(
            (kind == c.RESEARCHED and panel.research_discount)
            or (kind == c.BUILT and panel.build_discount)
            or (kind == c.EVENT_BEGAN and panel.shields)
            or (kind == c.WAS_IMMUNE and panel.immunities & subject)
        )
