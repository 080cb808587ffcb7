"""A career is what a player's finished games add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ageofciv.bots import LEVELS
from ageofciv.cards.editions import has_earlier_cards, has_shipped_cards
from ageofciv.server.players.model import SoloResult
from ageofciv.server.tables.model.table import Table


class CareerGame(NamedTuple):
    table_id: str
    is_win: bool
    points: int
    civs: Sequence[str]  # their ids. Cards of different packs count as one if their ids are equal.
    level: str | None  # of the strongest bot, if all the rivals were bots
    has_own_score: bool  # which it has not if the player was placed lower for what a bot played
    is_even: bool  # whether it was an ordinary game on built-in cards, with no hint on record


class Tally(NamedTuple):
    games: int
    wins: int


NO_GAMES = Tally(0, 0)


def career_game_of(table: Table, player_id: str) -> CareerGame | None:
    """Sum up a player's game, unless its mode is not counted or people shared a screen."""
    own = [n for n, seat in enumerate(table.seats) if seat.holder == player_id]
    if len(own) != 1 or not table.result or not table.mode.is_counted:
        return None
    held = table.game.view()["players"][own[0]]
    bots = [seat.bot for seat in table.seats if seat.bot]
    is_even = table.mode.is_solo_rated and not table.had_hint
    return CareerGame(
        table.id,
        own[0] in table.result.winners,
        held["points"],
        held["civs"],
        _strongest(bots) if len(bots) == len(table.seats) - 1 else None,
        table.result.penalties[own[0]] is None,
        is_even and (has_shipped_cards(table.pack) or has_earlier_cards(table.pack)),
    )


@dataclass(frozen=True)
class Career:
    """This holds only sums, so that later games can be added to a stored one."""

    total: Tally = NO_GAMES
    best: CareerGame | None = None
    against_bots: Mapping[str, Tally] = field(default_factory=dict)  # by the strongest at the table
    highest_beaten: str | None = None
    civs: Mapping[str, Tally] = field(default_factory=dict)  # by their ids
    is_complete: bool = True  # or else older games are still to be summed up

    def plus(
        self, games: Sequence[CareerGame], solo_results: Sequence[SoloResult] = ()
    ) -> "Career":
        """Add later games, the newest first. A solo result keeps its `civs` only if its game is gone."""
        own = (each for each in (*games, self.best) if each and each.has_own_score)
        beaten = {each.level for each in games if each.is_win and each.is_even}
        beaten |= {bot for each in solo_results if each.is_win for bot in each.bots}
        levels = _added(
            self.against_bots, [(each.level, each.is_win) for each in games if each.level]
        )
        played: list[CareerGame | SoloResult] = [*games, *solo_results]
        return Career(
            Tally(
                self.total.games + len(games), self.total.wins + sum(each.is_win for each in games)
            ),
            max(own, key=lambda each: each.points, default=None),
            {level: levels[level] for level in LEVELS if level in levels},
            _strongest(filter(None, (*beaten, self.highest_beaten))),
            _added(self.civs, [(civ, each.is_win) for each in played for civ in each.civs]),
        )


def _strongest(levels: Iterable[str]) -> str | None:
    return max(levels, key=LEVELS.index, default=None)


def _added(tallies: Mapping[str, Tally], games: list[tuple[str, bool]]) -> dict[str, Tally]:
    """Add games, each given by its key and whether it was won."""
    added = dict(tallies)
    for (key, is_win), count in Counter(games).items():
        old = added.get(key, NO_GAMES)
        added[key] = Tally(old.games + count, old.wins + count * is_win)
    return added
