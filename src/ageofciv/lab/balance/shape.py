"""Measure the shape of free games: the roads that winners take, and how the rounds go."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.lab.balance.outcomes import Outcome, SeatResult
from ageofciv.lab.rates import Estimate, Mean, Tally

SURE = 0.95  # A chance above this, or as far below 1, leaves little to play for.
MANY_COINS = 8
ROADS_SHOWN = 6
SELDOM = 0.10  # A card is hardly seen if its figure is under this.
TOPICS = (
    "winner_techs",  # by technology: winners who hold it
    "player_techs",  # by technology: players who hold it
    "column",  # by column: winners who went furthest in it
    "leads",  # by civilization: games in which it leads, of those in which it is taken
    "turn_use",  # by shared card: turns that use it, of those in which it is open
    "tiles",  # players who buy a special technology
    "forced",  # by round: Dawns with no room for a civilization
    "decided",  # by round: games in which somebody is sure to win as it begins
    "foregone",  # by round: turns whose player is sure to win or to lose
    "gone",  # by round: wonders that are built by its end
    "unspent",  # by round: players who end it with many coins
)
SEEN_BY = {"tech": "player_techs", "action": "turn_use", "main": "leads"}


class Road(NamedTuple):
    techs: tuple[str, ...]
    winners: Estimate


class Shape(NamedTuple):
    roads: list[Road]  # These are the commonest sets of technologies among winners.
    likeness: float | None  # `_likeness` defines it.
    coins: dict[str, Estimate]  # By round, a player ends it with so many.
    unseen: dict[str, list[str]]  # By the keys of `SEEN_BY`, these cards are hardly seen.


def shares_in(pack: Pack, outcome: Outcome) -> Iterator[tuple[str, str, float, float]]:
    """Yield what a free game adds to each figure, as its topic, subject, hits and tries."""
    seats = outcome.seats
    for number in pack.arrays.of_kind[c.TECH]:
        tech, holders = pack.card(number).id, [each for each in seats if number in each.techs]
        yield "winner_techs", tech, sum(each.win_share for each in holders), 1
        yield "player_techs", tech, len(holders), len(seats)
    furthest = [(_furthest_columns(pack, each), each.win_share) for each in seats]
    for column in {tech.column for tech in pack.spec.tech}:
        wins = sum(share / len(columns) for columns, share in furthest if column in columns)
        yield "column", str(column), wins, 1
    taken = {card for each in seats for card in each.cards}
    for civ in taken.intersection(pack.arrays.of_kind[c.CIV]):
        yield "leads", pack.card(civ).id, any(civ in each.leaders for each in seats), 1
    for card, used, opened in outcome.shared_turns:
        yield "turn_use", pack.card(card).id, used, opened
    if tiles := set(outcome.offered).intersection(pack.arrays.of_kind[c.INNOVATION]):
        yield "tiles", "bought", sum(not tiles.isdisjoint(each.cards) for each in seats), len(seats)
    for number, (favourite, gone) in enumerate(outcome.rounds, 1):
        name, turns = str(number), [each.turns[number - 1] for each in seats]
        yield "forced", name, sum(turn.is_forced for turn in turns), len(turns)
        yield "decided", name, favourite > SURE, 1
        yield "foregone", name, sum(max(t.chance, 1 - t.chance) > SURE for t in turns), len(turns)
        yield "gone", name, gone, len(seats) + c.EXTRA_WONDERS
        yield "unspent", name, sum(turn.coins >= MANY_COINS for turn in turns), len(turns)


def _furthest_columns(pack: Pack, seat_result: SeatResult) -> list[int]:
    """List the columns in which a player has the highest technology, and then the most of them."""
    rows: dict[int, list[int]] = defaultdict(list)
    for tech in pack.spec.tech:
        if pack.numbers[tech.id] in seat_result.techs:
            rows[tech.column].append(tech.row)
    reach = {column: (max(held), len(held)) for column, held in rows.items()}
    return [column for column in reach if reach[column] == max(reach.values())]


class ShapeCounter:
    """Counts the figures of a game's shape that are not shares of something."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self._games = pack, 0
        self._roads: dict[tuple[int, ...], float] = defaultdict(float)
        self._coins: dict[str, Mean] = defaultdict(Mean)

    def add(self, outcome: Outcome) -> None:
        self._games += 1
        for seat_result in outcome.seats:
            if seat_result.win_share:
                self._roads[tuple(seat_result.techs)] += seat_result.win_share
        for nth, turns in enumerate(zip(*(each.turns for each in outcome.seats), strict=True), 1):
            self._coins[str(nth)].add(sum(turn.coins for turn in turns) / len(turns))

    def shape(self, measures: Mapping[str, Mapping[str, Estimate]], z: float) -> Shape:
        roads = [
            Road(tuple(self._pack.card(tech).id for tech in techs), winners)
            for techs, wins in Counter(self._roads).most_common(ROADS_SHOWN)
            if (winners := Tally(wins, self._games, self._games).estimate(z))
        ]
        held = [each.value for each in measures["winner_techs"].values()]
        likeness = _likeness(held, self._games) if self._games > 1 and any(held) else None
        coins = {name: found for name, mean in self._coins.items() if (found := mean.estimate(z))}
        unseen = {
            kind: [
                card
                for card, share in sorted(measures[topic].items(), key=lambda each: each[1])
                # The second test keeps out a card that a few games happened to miss.
                if share.value < SELDOM and share.high < 1 / 2
            ]
            for kind, topic in SEEN_BY.items()
        }
        return Shape(roads, likeness, coins, unseen)


def _likeness(shares: list[float], games: int) -> float:
    """Return the chance that a technology of one winner is also held by the winner of another game.

    It is 1 if all take one road, and a fifth if they spread evenly over five separate ones.
    """
    return max(sum(p * (p * games - 1) for p in shares) / (games - 1) / sum(shares), 0)
