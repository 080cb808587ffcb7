"""Seat a club's rounds, so that over time everyone meets everyone and starts equally often."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from random import Random

from ageofciv.cards.pack import Pack
from ageofciv.game.setup import MIN_PLAYERS
from ageofciv.server.clubs.model.calendar import TOO_FEW
from ageofciv.server.clubs.model.club import MAX_ROUNDS, Club, ClubGame
from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.create import new_table
from ageofciv.server.tables.model.modes import Mode, SeasonMode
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
    if not club.can_play:
        raise Refused(TOO_FEW)
    if not club.has_round_left:
        raise Refused(N_("The season’s last round has begun. The next waits until it has ended."))
    if club.rounds >= MAX_ROUNDS:
        raise Refused(N_("A club can play {limit} rounds. Start a new club."), limit=MAX_ROUNDS)
    numbers, rng = [member.number for member in club.playing], Random()
    games, tables = [], []
    counted, mode = club.games, Mode()
    if season := club.season:
        counted = club.games_in(season)
        mode = SeasonMode(f"{season.number} {season.round_of(club.rounds + 1)}")
    orders = seating(numbers, club.table_size, counted, rng, club.games)
    if season and len(orders) * 2 == len(numbers) and season.length % (len(numbers) - 1) == 0:
        orders = [_taking_turns(pair, numbers, counted, season.number) for pair in orders]
    for order in orders:
        seats = [
            Seat(n, each.name, holder=each.player, rating=ratings.get(each.player or ""))
            for n, each in enumerate(map(club.member, order))
        ]
        more = {"opener": 0, "club": club.id, "scoring": Scoring.CLUB, "mode": mode}
        table = new_table(club.organiser, seats, pack, club.terms, DEFAULT_PACE, **more)
        tables.append(table)
        games.append(ClubGame(table.id, club.rounds + 1, order))
    return replace(club, games=(*club.games, *games)), tables


def rounds_to_meet(club: Club) -> int | None:
    """Count the rounds of a round robin, if the club plays at tables of two."""
    players = len(club.playing)
    return players - 1 + players % 2 if club.table_size == 2 and players > 3 else None


def table_sizes(players: int, wanted: int) -> list[int]:
    """Size the tables as evenly as possible, and no larger than `wanted` unless someone would sit alone."""
    count = min(math.ceil(players / wanted), players // MIN_PLAYERS)
    return [players // count + (n < players % count) for n in range(count)]


def seating(
    members: Sequence[int],
    wanted: int,
    earlier: Sequence[ClubGame],
    rng: Random,
    ever: Sequence[ClubGame] = (),
) -> list[tuple[int, ...]]:
    """Return each table's members, in turn order.

    The seating evens out the `earlier` games, such as a season's. The games of `ever` break ties,
    so that each season does not repeat the last.
    """
    history, sizes = _History(earlier), table_sizes(len(members), wanted)
    whole = _History(ever) if len(ever) > len(earlier) else history
    starts = max(SEARCH_EFFORT // len(members) ** 2, 2)
    tries = (
        _improved(rng.sample(members, len(members)), sizes, history) for _ in range(min(starts, 30))
    )
    # The best pairs for this round can leave none for a later one, so a whole schedule wins ties.
    scheduled = _round_robin(sorted(members)) if max(sizes) == 2 else ()
    options = [*sorted(scheduled, key=whole.total), *sorted(tries, key=whole.total)]
    return [
        min(sorted(permutations(table), key=whole.unfairness), key=history.unfairness)
        for table in min(options, key=history.total)
    ]


def _taking_turns(
    pair: Sequence[int], members: Sequence[int], earlier: Sequence[ClubGame], season: int
) -> tuple[int, ...]:
    """Order a pair so that in a whole round robin, everyone starts as near half their games as can be.

    The two swap seats each time that they meet, and the next season begins the other way round.
    """
    meetings = sum(set(game.members) == set(pair) for game in earlier)
    is_swapped = (sum(map(members.index, pair)) + meetings + season) % 2
    return tuple(sorted(pair, reverse=bool(is_swapped)))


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

    def total(self, tables: Sequence[Sequence[int]]) -> float:
        return sum(map(self.staleness, tables))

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
