"""Record what the lab needs of a game. Cards and abilities go by the engine's numbers."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.chances import chances_of
from ageofciv.bots.builds import Evaluator
from ageofciv.bots.network import ONE_POINT
from ageofciv.cards.pack import Pack
from ageofciv.cards.verbs.base import like
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import LogEvent
from ageofciv.game.game import Game
from ageofciv.game.position import winners
from ageofciv.lab.balance.sources import SOURCES

HALFWAY = c.ROUNDS // 2
DAWNS = {c.ROSE: "rise", c.ANNEXED: "annex", c.PASSED: "pass"}
_TAKES = (c.ROSE, c.ANNEXED, c.BUILT, c.RESEARCHED, c.BOUGHT)
_ALWAYS_THERE = (c.PERMANENT, c.TECH)


class Turn(NamedTuple):
    is_forced: bool  # The player had no room for a civilization.
    chance: float  # This was their chance of winning at the Dawn.
    coins: int = 0  # They ended the turn with so many.


class Round(NamedTuple):
    favourite: float  # This was the best chance of winning as the round began.
    wonders_gone: int  # These were built by its end.


@dataclass(slots=True)
class SeatResult:
    """What one seat took, chose and scored in one game."""

    assigned: int
    win_share: float = 0.0
    points: int = 0
    halfway_points: int = 0
    sources: list[int] = field(default_factory=lambda: [0] * len(SOURCES))
    cards: list[int] = field(default_factory=list)  # in the order taken
    dawns: list[str] = field(default_factory=list)
    rests: int = 0
    leaders: list[int] = field(default_factory=list)
    techs: list[int] = field(default_factory=list)  # A tile's space counts as the one under it.
    turns: list[Turn] = field(default_factory=list)  # Only a free game has these.


@dataclass(slots=True)
class Outcome:
    number: int
    trial: str
    deal: int
    seats: list[SeatResult]
    offered: list[int]
    used: list[int]
    open_abilities: list[int]  # Somebody had these slots and exchanges.
    used_abilities: list[int]
    yields: list[list[int]] = field(default_factory=list)  # `Recorder._yields` describes these.
    wonders_left: int = 0  # These were on offer as the second half began.
    focus: int | None = None  # A focused trial measures only this seat.
    rounds: list[Round] = field(default_factory=list)  # Only a free game has these.
    # Each is a shared card, the turns that used it, and the turns in which it was open.
    shared_turns: list[tuple[int, int, int]] = field(default_factory=list)
    event_points: float = 0.0  # An assigned event gave each player so many in a round.


class Recorder:
    """Follows one game to make its `Outcome`. Call `observe` before every move."""

    def __init__(
        self, game: Game, assigned: list[int], sources: list[int], judge: Evaluator | None = None
    ) -> None:
        """With a `judge` for the chances of winning, it also records each turn and round."""
        self._s, self._setup, self._sources = game.state, game.setup, sources
        self._pack: Pack = self._setup.pack
        self._log: list[tuple[int, int, int, int, int, int]] = []
        self._s.log = self._log
        self._seats = [SeatResult(card) for card in assigned]
        self._offered: set[int] = set()
        self._used: set[int] = set()
        self._ability_lists: set[int] = set()
        self._abilities: set[int] = set()
        self._wonders_left = 0
        self._judge, self._mover = judge, 0
        self._favourites: list[float] = []
        self._open_turns: set[tuple[int, int, int]] = set()  # Each is a card, a round and a seat.
        self._used_turns: set[tuple[int, int, int]] = set()

    def observe(self) -> None:
        s = self._s
        if s.phase != c.DAWN:
            self._ability_lists.update(engine.held_lists(s, s.seat))
            if self._judge:
                actions = (self._setup.piles[1][n] for n in engine.open_actions(s, s.seat))
                shared = (*self._pack.arrays.of_kind[c.PERMANENT], *actions)
                self._open_turns.update((card, s.round, s.seat) for card in shared)
            return
        if self._judge:
            self._begin_turn(self._judge)
        if engine.room_for_civs(s, s.seat):
            self._offered.update(s.market)
        if s.round == HALFWAY + 1 and s.seat == s.start_seat:
            for seat_result, points in zip(self._seats, s.points, strict=False):
                seat_result.halfway_points = points
            self._wonders_left = s.wonders_left

    def _begin_turn(self, judge: Evaluator) -> None:
        s = self._s
        self._note_coins(self._mover)
        expected = [judge.final_points(s, seat) / ONE_POINT for seat in range(s.players)]
        chances = [round(chance, 3) for chance in chances_of(s, expected)]
        is_forced, self._mover = not engine.room_for_civs(s, s.seat), s.seat
        self._seats[s.seat].turns.append(Turn(is_forced, chances[s.seat]))
        if s.seat == s.start_seat:
            self._favourites.append(max(chances))

    def _note_coins(self, seat: int) -> None:
        if turns := self._seats[seat].turns:
            turns[-1] = turns[-1]._replace(coins=self._s.coins[seat])

    def outcome(self, number: int, trial: str, deal: int) -> Outcome:
        s, layout = self._s, self._pack.layout
        won = winners(s)
        for seat, seat_result in enumerate(self._seats):
            seat_result.win_share = (seat in won) / len(won)
            seat_result.points = s.points[seat]
            techs = self._pack.arrays.of_kind[c.TECH]
            seat_result.techs = [n for n in techs if layout.cards[n].spaces & s.cubes[seat]]
            self._note_coins(seat)
        built = self._read_log()
        for pile in (
            *self._setup.piles[1:],
            *(self._pack.arrays.of_kind[k] for k in _ALWAYS_THERE),
        ):
            self._offered.update(pile)
        shared = (*self._pack.arrays.of_kind[c.PERMANENT], *self._setup.piles[1])
        self._ability_lists.update(layout.cards[card].ability_list for card in shared)
        had = [
            index
            for ability_list in map(layout.ability_lists.__getitem__, self._ability_lists)
            for index in (
                *range(ability_list.first_slot, ability_list.slots_end),
                *range(ability_list.first_trigger, ability_list.triggers_end),
            )
            if layout.abilities[index].move
        ]
        used = self._used & self._offered
        offered, taken, opened, placed = map(sorted, (self._offered, used, had, self._abilities))
        return Outcome(
            number,
            trial,
            deal,
            self._seats,
            offered,
            taken,
            opened,
            placed,
            self._yields(),
            self._wonders_left,
            rounds=list(map(Round, self._favourites, accumulate(built))),
            shared_turns=self._shared_turns(),
        )

    def _shared_turns(self) -> list[tuple[int, int, int]]:
        layout = self._pack.layout
        opened = Counter(card for card, _, _ in self._open_turns)
        used = Counter(card for card, _, _ in self._used_turns & self._open_turns)
        lists = {card: layout.ability_lists[layout.cards[card].ability_list] for card in opened}
        with_slots = [card for card, each in lists.items() if each.slots_end > each.first_slot]
        return [(card, used[card], opened[card]) for card in sorted(with_slots)]

    def _read_log(self) -> list[int]:
        """Note what the log tells of each seat and card, and count the wonders of each round."""
        built = [0] * c.ROUNDS
        layout, round_number, event = self._pack.layout, 1, c.NO_CARD
        for log_event in map(LogEvent._make, self._log):
            kind, seat, subject, coins, points, workers = log_event
            seat_result = self._seats[seat]
            # A card can also annex later in the turn.
            if kind in DAWNS and len(seat_result.dawns) < round_number:
                seat_result.dawns.append(DAWNS[kind])
            if kind in _TAKES:
                seat_result.cards.append(subject)
                self._used.add(subject)
                seat_result.leaders += [subject] * (kind == c.ROSE)
                built[round_number - 1] += kind == c.BUILT
            elif kind == c.RESTED:
                seat_result.rests += 1
            elif kind == c.ROUND_BEGAN:
                round_number = subject
            elif kind == c.EVENT_BEGAN:
                event = subject
            elif (ability := log_event.ability) is not None and kind not in (c.SKIPPED, c.LAPSED):
                seat_result.sources[self._sources[ability]] += points
                card = layout.ability_lists[layout.abilities[ability].ability_list].card
                if kind in (c.PLACED, c.PLACED_OTHERWISE, c.EXCHANGED, c.USED):
                    self._abilities.add(ability)
                    self._used_turns.add((card, round_number, seat))
                if kind not in (c.GAINED, c.AFFECTED) or coins or points or workers:
                    self._used.add(card)
            if event and self._is_changed_by(event, kind, subject, round_number):
                self._used.add(event)
        return built

    def _yields(self) -> list[list[int]]:
        """Return, for each shared card, its number, the workers placed on it and their net gain.

        The gain is in hundredths of a point. A slot that takes a technology or a wonder is left
        out, since its worth is that card's.
        """
        layout, workers, worth = self._pack.layout, Counter[int](), Counter[int]()
        mover = 0
        for event in map(LogEvent._make, self._log):
            if event.ability is None:
                continue
            slot = layout.abilities[event.ability]
            card = layout.ability_lists[slot.ability_list].card
            if slot.takes or layout.cards[card].kind not in (c.PERMANENT, c.ACTION):
                continue
            if event.kind in (c.PLACED, c.PLACED_OTHERWISE):
                mover, lost = event.seat, slot.workers * bool(slot.kinds & c.RED_SLOT)
                workers[card] += slot.workers
                worth[card] -= like(workers=lost).worth
            if event.seat == mover:
                worth[card] += like(coins=event.coins, workers=event.workers).worth
                worth[card] += 100 * event.points
        return [[card, count, worth[card]] for card, count in sorted(workers.items())]

    def _is_changed_by(self, event: int, kind: int, subject: int, round_number: int) -> bool:
        """Return whether the event's standing abilities, which log nothing, affected this log event."""
        layout = self._pack.layout
        ability_list = layout.ability_lists[layout.cards[event].ability_list]
        if kind == c.PLACED and ability_list.opens:
            card = layout.ability_lists[layout.abilities[subject].ability_list].card
            row = self._setup.piles[1]
            return card in row and card not in row[round_number - 1 :][: c.TILE_WIDTH]
        return bool(
            (kind == c.RESEARCHED and ability_list.research_discount)
            or (kind == c.BUILT and ability_list.build_discount)
            or (kind == c.EVENT_BEGAN and (ability_list.shields or ability_list.statics))
            or (kind == c.WAS_IMMUNE and ability_list.immunities & subject)
        )
