"""Seat a club's rounds, so that over time everyone meets everyone and starts equally often."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations, permutations
from random import Random

from ageofciv.cards.pack import Pack
from ageofciv.game.setup import MIN_PLAYERS
from ageofciv.server.clubs.model.club import MAX_ROUNDS, Club, ClubGame
from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.create import new_table
from ageofciv.server.tables.model.result import Scoring
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import DEFAULT_PACE, Table
from ageofciv.text.language import N_

SEARCH_EFFORT = 4000  # swaps tried in each pass, summed over the fresh starts


def next_round(
    club: Club, pack: Pack, ratings: Mapping[str, int | None]
) -> tuple[Club, list[Table]]:
    """Return the club with one more round, and that round's tables.

    A seat's colour is its place in turn.
    """
    if len(club.playing) < MIN_PLAYERS:
        raise Refused(N_("A round needs two members who are playing."))
    if club.rounds >= MAX_ROUNDS:
        raise Refused(N_("A club can play {limit} rounds. Start a new club."), limit=MAX_ROUNDS)
    numbers, rng = [member.number for member in club.playing], Random()
    games, tables = [], []
    for order in seating(numbers, club.table_size, club.games, rng):
        seats = [
            Seat(n, each.name, holder=each.player, rating=ratings.get(each.player or ""))
            for n, each in enumerate(map(club.member, order))
        ]
        more = {"opener": 0, "club": club.id, "scoring": Scoring.CLUB}
        table = new_table(club.organiser, seats, pack, club.terms, DEFAULT_PACE, **more)
        tables.append(table)
        games.append(ClubGame(table.id, club.rounds + 1, order))
    return replace(club, games=(*club.games, *games)), tables


def table_sizes(players: int, wanted: int) -> list[int]:
    """Size the tables as evenly as possible, and no larger than `wanted` unless someone would sit alone."""
    count = min(math.ceil(players / wanted), players // MIN_PLAYERS)
    return [players // count + (n < players % count) for n in range(count)]


def seating(
    members: Sequence[int], wanted: int, earlier: Sequence[ClubGame], rng: Random
) -> list[tuple[int, ...]]:
    """Return each table's members, in turn order."""
    history, sizes = _History(earlier), table_sizes(len(members), wanted)
    starts = max(SEARCH_EFFORT // len(members) ** 2, 2)
    tries = (
        _improved(rng.sample(members, len(members)), sizes, history) for _ in range(min(starts, 30))
    )
    # The best pairs for this round can leave none for a later one, so a whole schedule wins ties.
    scheduled = _round_robin(sorted(members)) if max(sizes) == 2 else ()
    best = min(chain(scheduled, tries), key=lambda tables: sum(map(history.staleness, tables)))
    return [min(permutations(table), key=history.unfairness) for table in best]


def _round_robin(members: Sequence[int]) -> Iterator[list[list[int]]]:
    """Yield the rounds in which an even number of members all meet once, by the circle method."""
    fixed, *circle = members
    for turn in range(len(circle)):
        order = [fixed, *circle[turn:], *circle[:turn]]
        yield [[order[n], order[-1 - n]] for n in range(len(order) // 2)]


class _History:
    def __init__(self, games: Sequence[ClubGame]) -> None:
        self._met = Counter(pair for game in games for pair in permutations(game.members, 2))
        self._last_met = {p: game.round for game in games for p in permutations(game.members, 2)}
        self._rounds = games[-1].round if games else 0
        self._sat = Counter((each, len(game.members)) for game in games for each in game.members)
        self._played = Counter(
            (each, len(game.members), n) for game in games for n, each in enumerate(game.members)
        )
        self._lateness: dict[int, float] = dict.fromkeys((each for each, _ in self._sat), 0.0)
        for (each, size, n), times in self._played.items():
            self._lateness[each] += times * _lateness(n, size)

    def staleness(self, table: Sequence[int]) -> float:
        """Score how often these members have met, and sat at a table of this size.

        The last round counts extra. A pair that has never met counts in the table's favour, so that
        nobody is left out for long.
        """
        pairs = list(combinations(table, 2))
        again = sum(self._last_met.get(pair) == self._rounds for pair in pairs)
        sat = sum(self._sat[each, len(table)] for each in table)
        return sum(self._met[pair] or -1 for pair in pairs) + 0.25 * again + 0.5 * sat

    def unfairness(self, order: Sequence[int]) -> float:
        """Score how often each member has had this very seat, and then how early or late they have sat."""
        size = len(order)
        return sum(
            self._played[each, size, n] + 0.2 * self._lateness.get(each, 0) * _lateness(n, size)
            for n, each in enumerate(order)
        )


def _lateness(seat: int, size: int) -> float:
    return 2 * seat / (size - 1) - 1


def _improved(members: list[int], sizes: Sequence[int], history: _History) -> list[list[int]]:
    """Deal the members to tables, and swap two of them for as long as that helps."""
    tables = [[members.pop() for _ in range(size)] for size in sizes]
    has_improved = True
    while has_improved:
        has_improved = False
        for one, other in combinations(tables, 2):
            cost = history.staleness(one) + history.staleness(other)
            for i in range(len(one)):
                for j in range(len(other)):
                    one[i], other[j] = other[j], one[i]
                    if (new := history.staleness(one) + history.staleness(other)) < cost:
                        cost, has_improved = new, True
                    else:
                        one[i], other[j] = other[j], one[i]
    return tables
