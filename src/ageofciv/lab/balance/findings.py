"""From outcomes to measures, each with its interval."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.engine import constants as c
from ageofciv.lab.balance.experiment import CIV, FREE, Experiment
from ageofciv.lab.balance.outcomes import DAWNS, Outcome, SeatResult
from ageofciv.lab.balance.sources import SOURCES
from ageofciv.lab.rates import Estimate, Tally, critical_z

TOPICS = (
    "effect",  # by card: wins when it is assigned
    "use",  # by card: games that use it, of those that offer it
    "slot",  # the same, for each slot and exchange
    "seat",  # wins
    "workers",  # wins of assigned civilizations with so many
    "dawn",  # each choice's share, where there was a choice; also by round, as "rise 2"
    "takes",  # rise and annex, of the takes after round 1
    "turns",  # the share that rest
    "points",  # by source: its share of winners' points
    "road",  # by source: wins in which it gave more than half
    "leader",  # wins of the leader after round 3
)
CARD_TOLERANCE = 0.08  # from a fair share
LEAST_USE = 0.02
SURELY_RARE = 0.10  # a card is called dead only if its whole interval is under this
PAIRS_SHOWN = 12
FEWEST_FOR_A_PAIR = 10

Measures = dict[str, dict[str, Estimate]]


class Pair(NamedTuple):
    cards: tuple[str, str]
    wins: Estimate


@dataclass(frozen=True)
class Findings:
    experiment: Experiment
    games: int
    measures: Measures  # by topic, then subject
    flags: dict[str, list[str]]  # by card: strong, weak or dead
    pairs: list[Pair]
    pairs_compared: int
    winning_points: float

    @property
    def fair_share(self) -> float:
        return 1 / self.experiment.players


def slot_names(pack: Pack) -> dict[int, str]:
    """For each slot and exchange: its card, its list and its place there, as `rome.main.1`."""
    layout, names = pack.layout, {}
    for index, ability in enumerate(layout.abilities):
        if ability.move:
            card = pack.card_with(index)
            ability_list = card.list_names[
                ability.ability_list - layout.cards[pack.numbers[card.id]].ability_list
            ]
            names[index] = f"{card.id}.{ability_list}.{ability.bit.bit_length()}"
    return names


class Aggregator:
    """Counts outcomes as they come, so a long run needs no more memory."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment, self.pack = experiment, experiment.pack
        self._slots = slot_names(self.pack)
        self._tallies: dict[str, dict[str, Tally]] = {topic: defaultdict(Tally) for topic in TOPICS}
        self._pairs: dict[tuple[int, int], Tally] = defaultdict(Tally)
        self._winning_points = Tally()
        self.games = 0

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        if outcome.trial == FREE:
            self._count_use(outcome)
            self._count_choices(outcome.seats)
            self._count_wins(outcome.seats)
            self._count_points(outcome.seats)
            return
        for seat_result in outcome.seats:
            self._tallies["effect"][self.pack.card(seat_result.assigned).id].add(
                seat_result.win_share
            )
            if outcome.trial == CIV:
                workers = self.pack.layout.cards[seat_result.assigned].workers
                self._tallies["workers"][str(workers)].add(seat_result.win_share)

    def _count_use(self, outcome: Outcome) -> None:
        for card in outcome.offered:
            self._tallies["use"][self.pack.card(card).id].add(card in outcome.used)
        for index in outcome.open_abilities:
            self._tallies["slot"][self._slots[index]].add(index in outcome.used_abilities)

    def _count_choices(self, seats: list[SeatResult]) -> None:
        choices = [
            (round_number, dawn)
            for seat_result in seats
            for round_number, dawn in enumerate(seat_result.dawns[1:], 2)
            if sum(each != "pass" for each in seat_result.dawns[: round_number - 1]) < c.MAX_CIVS
        ]
        made = [dawn for _, dawn in choices]
        for dawn in DAWNS.values():
            self._tallies["dawn"][dawn].add(made.count(dawn), len(made))
            for round_number in range(2, c.ROUNDS + 1):
                then = [each for number, each in choices if number == round_number]
                self._tallies["dawn"][f"{dawn} {round_number}"].add(then.count(dawn), len(then))
        for dawn in ("rise", "annex"):
            self._tallies["takes"][dawn].add(made.count(dawn), len(made) - made.count("pass"))
        self._tallies["turns"]["rest"].add(sum(s.rests for s in seats), len(seats) * c.ROUNDS)

    def _count_wins(self, seats: list[SeatResult]) -> None:
        most = max(seat_result.halfway_points for seat_result in seats)
        leaders = [
            seat_result.win_share for seat_result in seats if seat_result.halfway_points == most
        ]
        if len(leaders) == 1:
            self._tallies["leader"]["wins"].add(leaders[0])
        for seat, seat_result in enumerate(seats):
            self._tallies["seat"][str(seat)].add(seat_result.win_share)
            # Technologies come in chains, which would crowd out every other pair.
            held = {card for card in seat_result.cards if self.pack.card(card).kind != c.TECH}
            for pair in combinations(sorted(held), 2):
                self._pairs[pair].add(seat_result.win_share)

    def _count_points(self, seats: list[SeatResult]) -> None:
        winners = [seat_result for seat_result in seats if seat_result.win_share]
        self._winning_points.add(winners[0].points)
        gains = [[max(points, 0) for points in seat_result.sources] for seat_result in winners]
        for nth, source in enumerate(SOURCES):
            self._tallies["points"][source].add(sum(g[nth] for g in gains), sum(map(sum, gains)))
            self._tallies["road"][source].add(sum(2 * g[nth] > sum(g) for g in gains), len(gains))

    def findings(self) -> Findings:
        z = critical_z(len(self.pack.numbers))
        measures = {
            topic: {
                subject: estimate
                for subject, tally in sorted(tallies.items())
                if (estimate := tally.estimate(z))
            }
            for topic, tallies in self._tallies.items()
        }
        flags = _flags(self.pack, measures, 1 / self._experiment.players)
        points = self._winning_points.hits / max(self._winning_points.count, 1)
        return Findings(self._experiment, self.games, measures, flags, *self._best_pairs(), points)

    def _best_pairs(self) -> tuple[list[Pair], int]:
        """Ranked by the low end of the interval, so that a few lucky games do not lead."""
        common = {k: tally for k, tally in self._pairs.items() if tally.count >= FEWEST_FOR_A_PAIR}
        z = critical_z(len(common))
        pairs = [
            Pair((self.pack.card(first).id, self.pack.card(second).id), wins)
            for (first, second), tally in common.items()
            if (wins := tally.estimate(z))
        ]
        return sorted(pairs, key=lambda p: (-p.wins.low, p.cards))[:PAIRS_SHOWN], len(common)


def findings_of(experiment: Experiment, outcomes: Iterable[Outcome]) -> Findings:
    aggregator = Aggregator(experiment)
    for outcome in outcomes:
        aggregator.add(outcome)
    return aggregator.findings()


def _flags(pack: Pack, measures: Measures, fair: float) -> dict[str, list[str]]:
    """A flag needs both: a gap too wide for chance, and one wide enough to matter."""
    flags = defaultdict(list)
    for card, wins in measures["effect"].items():
        if abs(wins.value - fair) > CARD_TOLERANCE and not wins.low <= fair <= wins.high:
            flags[card].append("strong" if wins.value > fair else "weak")
    rare = [
        card
        for card, use in measures["use"].items()
        if use.value < LEAST_USE and use.high < SURELY_RARE
    ]
    # Among equal choices a bot takes the first, which says nothing against the others.
    faces = {card.id: face_of(card, "column", "arrows", "top") for card in pack.spec.cards}
    in_use = {faces[card] for card in measures["use"] if card not in rare}
    for card in rare:
        if faces[card] not in in_use:
            flags[card].append("dead")
    return dict(flags)


def face_of(card: CardSpec, *ignored: str) -> str:
    """What a card does, without its looks."""
    looks = {"id", "name", "note", "text", "emblem", "region"}
    return card.section + card.model_dump_json(exclude={*looks, *ignored}, exclude_defaults=True)
