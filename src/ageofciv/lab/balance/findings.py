"""Turn the outcomes of games into measures, each with its interval."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ageofciv.cards.editions import base_of, was_built_in
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.cards.verbs.inputs import by_field_names, written
from ageofciv.engine import constants as c
from ageofciv.lab.balance import shape
from ageofciv.lab.balance.experiment import BATCH, Experiment
from ageofciv.lab.balance.networks import training_of
from ageofciv.lab.balance.outcomes import DAWNS, Outcome, SeatResult
from ageofciv.lab.balance.sources import SOURCES
from ageofciv.lab.balance.strength import TOLERANCE, excess, least_excess, observations, strengths
from ageofciv.lab.balance.trials import ACTION, CIV, EVENT, FREE, LEGACY
from ageofciv.lab.balance.untested import Untested, untested_in
from ageofciv.lab.plans import Games, Plan
from ageofciv.lab.rates import Estimate, Mean, Tally, critical_z

TOPICS = (
    "effect",  # by card: wins when it is assigned
    "use",  # by card: games that use it, of those that offer it
    "slot",  # the same, for each slot and exchange
    "seat",  # wins
    "taker",  # by card: the share of its takes that went to the seat that took it most
    "workers",  # wins of assigned civilizations with so many
    "dawn",  # each choice's share, where there was a choice; also by round, as "rise 2"
    "takes",  # rise and annex, of the takes after round 1
    "turns",  # the share that rest
    "points",  # by source: its share of winners' points
    "road",  # by source: wins in which it gave more than half
    "largest",  # by source: wins in which it gave more than any other
    "wonders",  # games in which one is still on offer in round 4
    "leader",  # wins of the leader after round 3
    *shape.TOPICS,
)
CARD_TOLERANCE = 0.10  # An opening's share of the wins may be this far from a fair share.
DEAD_USE = 0.02  # A card that is used less than this is dead.
SURELY_RARE = 0.10  # A card is called dead only if its whole interval is under this.
# A card is flagged if one seat has this share of its takes. With two players, the limit is halfway
# from this to 1.
ONE_SEAT = 0.8
MAX_UNDECIDED = 8
# A verdict stands once its interval reaches no more than this many points to each side.
SETTLED = 0.75
# The undecided cards are first listed after this many games, and again after each later stage.
FIRST_STAGE = 400
PAIRS_SHOWN = 12
MIN_GAMES_FOR_A_PAIR = 10
OUTCOMES = "game"  # This is their name in a journal.

Measures = dict[str, dict[str, Estimate]]


class Pair(NamedTuple):
    cards: tuple[str, str]
    wins: Estimate


@dataclass(frozen=True)
class Findings:
    experiment: Experiment
    games: int
    measures: Measures  # by topic, then subject
    strengths: dict[str, Estimate]  # in points, by subject
    flags: dict[str, list[str]]  # by subject: strong, weak, blank, dead or one-seat
    undecided: tuple[str, ...]  # More games could flag these subjects.
    takers: dict[str, int]  # By card, this is the seat that took it most.
    pairs: list[Pair]
    pairs_compared: int
    winning_points: float
    shape: shape.Shape

    @property
    def fair_share(self) -> float:
        return 1 / self.experiment.players

    @property
    def untested(self) -> dict[Untested, list[str]]:
        return untested_in(self.experiment, self.strengths)

    def is_built_in(self, subject: str) -> bool:
        """Return whether the card does what the built-in card with its id does or did."""
        card, cards = subject.partition(".")[0], base_of(self.experiment.pack)
        own = self.experiment.pack.find(card)
        is_same = card in cards.numbers and rules_of(cards.find(card)) == rules_of(own)
        return is_same or was_built_in(own)


def slot_names(pack: Pack) -> dict[int, str]:
    """Name each slot and exchange by its card, its list and its place there, as in `ID.main.1`."""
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
    """Counts outcomes as they come, so that a long run needs no more memory than a short one."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.pack = experiment, experiment.pack
        self._slots = slot_names(self.pack)
        self._tallies: dict[str, dict[str, Tally]] = {topic: defaultdict(Tally) for topic in TOPICS}
        self._pairs: dict[tuple[int, int], Tally] = defaultdict(Tally)
        self._winning_points, self._shape = Tally(), shape.ShapeCounter(self.pack)
        self._means: dict[str, Mean] = defaultdict(Mean)
        self._takes: dict[str, list[int]] = defaultdict(lambda: [0] * experiment.players)
        self.games, self._stage_end = 0, FIRST_STAGE
        self.undecided: tuple[str, ...] = ()

    def stage(self, games: int) -> range:
        """Return the numbers of the next games, up to `games`, that the current `undecided` applies to."""
        return range(self.games, min(games, self._stage_end))

    def add(self, outcome: Outcome) -> None:
        self._count(outcome)
        self.games += 1
        if self.games == self._stage_end:
            self.undecided = self._undecided()[:MAX_UNDECIDED]
            self._stage_end += max(self.games // 4, FIRST_STAGE // 2)

    def _undecided(self) -> tuple[str, ...]:
        """List the subjects whose verdict is open, with the likeliest to be uneven first."""
        z, only = critical_z(len(self.pack.numbers)), self.experiment.only
        found = {}
        for subject, e in strengths(self.pack, self._means, z).items():
            if (margin := e.high - e.value) <= SETTLED or (only and subject not in only):
                continue
            # A verdict is open within half an interval of the tolerance, which is about a 90%
            # interval without correction, and beyond that until the card is flagged.
            gap = (excess(self.pack, subject, e.value) - TOLERANCE) / margin
            if gap > -0.5 and (gap < 0.5 or not _is_uneven(self.pack, subject, e)):
                found[subject] = gap
        return tuple(sorted(found, key=found.__getitem__)[::-1])

    def _count(self, outcome: Outcome) -> None:
        for subject, points in observations(self.pack, outcome):
            self._means[subject].add(points)
        if outcome.trial == FREE:
            self._count_use(outcome)
            self._tallies["wonders"]["left"].add(outcome.wonders_left > 0)
            self._count_choices(outcome.seats)
            self._count_wins(outcome.seats)
            self._count_points(outcome.seats)
            self._shape.add(outcome)
            for topic, subject, hits, tries in shape.shares_in(self.pack, outcome):
                self._tallies[topic][subject].add(hits, tries)
        if outcome.trial in (FREE, ACTION, LEGACY, EVENT):
            return
        for seat_result in (
            outcome.seats if outcome.focus is None else [outcome.seats[outcome.focus]]
        ):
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
            if sum(each != "pass" for each in seat_result.dawns[: round_number - 1])
            < c.BASE_CIV_LIMIT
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
            for card in held:
                self._takes[self.pack.card(card).id][seat] += 1
            for pair in combinations(sorted(held), 2):
                self._pairs[pair].add(seat_result.win_share)

    def _count_points(self, seats: list[SeatResult]) -> None:
        winners = [seat_result for seat_result in seats if seat_result.win_share]
        self._winning_points.add(winners[0].points)
        gains = [[max(points, 0) for points in seat_result.sources] for seat_result in winners]
        for nth, source in enumerate(SOURCES):
            self._tallies["points"][source].add(sum(g[nth] for g in gains), sum(map(sum, gains)))
            self._tallies["road"][source].add(sum(2 * g[nth] > sum(g) for g in gains), len(gains))
            self._tallies["largest"][source].add(
                sum(g[nth] == max(g) > 0 for g in gains), len(gains)
            )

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
        measures["taker"] = {
            card: estimate
            for card, takes in sorted(self._takes.items())
            if (estimate := Tally(max(takes), sum(takes), sum(takes)).estimate(z))
        }
        takers = {card: takes.index(max(takes)) for card, takes in self._takes.items()}
        in_points, flags = strengths(self.pack, self._means, z), defaultdict[str, list[str]](list)
        for subject, flag in dict.fromkeys(_flags(self.experiment, measures, in_points)):
            flags[subject].append(flag)
        undecided = tuple(subject for subject in self._undecided() if subject not in flags)
        points = self._winning_points.hits / max(self._winning_points.count, 1)
        return Findings(
            self.experiment,
            self.games,
            measures,
            in_points,
            dict(flags),
            undecided,
            takers,
            *self._best_pairs(),
            points,
            self._shape.shape(measures, z),
        )

    def _best_pairs(self) -> tuple[list[Pair], int]:
        """Return the best pairs of cards, and how many pairs were compared.

        They are ranked by the low end of their interval, so that a few lucky games do not lead.
        """
        common = {
            k: tally for k, tally in self._pairs.items() if tally.count >= MIN_GAMES_FOR_A_PAIR
        }
        z = critical_z(len(common))
        pairs = [
            Pair((self.pack.card(first).id, self.pack.card(second).id), wins)
            for (first, second), tally in common.items()
            if (wins := tally.estimate(z))
        ]
        return sorted(pairs, key=lambda p: (-p.wins.low, p.cards))[:PAIRS_SHOWN], len(common)


def balance_plan(experiment: Experiment, games: int) -> Plan[Findings]:
    """Train if the experiment says so, and play its games. The findings have the weights that played."""
    if experiment.generations:
        experiment = replace(experiment, weights=(yield training_of(experiment)))
    aggregator = Aggregator(experiment)
    while stage := aggregator.stage(games):
        play = partial(experiment.play, undecided=aggregator.undecided)
        yield Games(OUTCOMES, play, stage, Outcome, total=games, batch=BATCH, take=aggregator.add)
    return aggregator.findings()


def _is_uneven(pack: Pack, subject: str, found: Estimate) -> bool:
    return excess(pack, subject, found.value) > TOLERANCE and least_excess(pack, subject, found) > 1


def _flags(
    experiment: Experiment, measures: Measures, in_points: dict[str, Estimate]
) -> Iterator[tuple[str, str]]:
    """Yield each subject with its flag. A gap must be beyond chance, and also wide enough to matter."""
    pack, fair = experiment.pack, 1 / experiment.players
    for subject, found in in_points.items():
        if _is_uneven(pack, subject, found):
            yield subject, "strong" if found.value > 0 else "weak"
    for spec in pack.spec.cards:
        is_peril = getattr(spec, "war", False) or getattr(spec, "plague", False)
        does_nothing = all(ability.is_empty for each in spec.ability_lists for ability in each)
        if does_nothing and not is_peril and experiment.is_dealt(spec):
            yield spec.id, "blank"
    most = ONE_SEAT if experiment.players > 2 else (1 + ONE_SEAT) / 2
    for card, share in measures["taker"].items():
        if share.value >= most and share.low > (fair + most) / 2:
            yield card, "one-seat"
    rare = [
        card
        for card, use in measures["use"].items()
        if use.value < DEAD_USE and use.high < SURELY_RARE
    ]
    # Among equal choices a bot takes the first, which says nothing against the others.
    rules = {card.id: rules_of(card, "column", "arrows", "top") for card in pack.spec.cards}
    in_use = {rules[card] for card in measures["use"] if card not in rare}
    for card in rare:
        if rules[card] not in in_use:
            yield card, "dead"


def rules_of(card: CardSpec, *ignored: str) -> str:
    """Return a key that is equal for cards that do the same, whatever their names and looks."""
    looks = {"id", "name", "note", "text", "emblem", "picture", "region"}
    rules = by_field_names(written(card)).items()
    return card.section + repr([each for each in rules if each[0] not in {*looks, *ignored}])
