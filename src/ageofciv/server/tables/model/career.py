"""A career is what a player's finished games add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ageofciv.bots import LEVELS
from ageofciv.cards.schema import CardSpec
from ageofciv.server.tables.model.table import Table


class CareerGame(NamedTuple):
    table_id: str
    is_win: bool
    points: int
    civs: tuple[CardSpec, ...]
    level: str | None  # of the strongest bot, if all the rivals were bots
    has_own_score: bool  # which it has not if the player was placed lower for what a bot played


class Tally(NamedTuple):
    games: int
    wins: int


def career_game_of(table: Table, player_id: str) -> CareerGame | None:
    """Sum up a player's game, unless its mode is not counted or people shared a screen."""
    own = [n for n, seat in enumerate(table.seats) if seat.holder == player_id]
    if len(own) != 1 or not table.result or not table.mode.is_counted:
        return None
    held = table.game.view()["players"][own[0]]
    bots = [seat.bot for seat in table.seats if seat.bot]
    return CareerGame(
        table.id,
        own[0] in table.result.winners,
        held["points"],
        tuple(map(table.pack.find, held["civs"])),
        max(bots, key=list(LEVELS).index) if len(bots) == len(table.seats) - 1 else None,
        table.result.penalties[own[0]] is None,
    )


@dataclass(frozen=True)
class Career:
    career_games: Sequence[CareerGame]

    @property
    def total(self) -> Tally:
        return _tally(self.career_games)

    @property
    def best(self) -> CareerGame | None:
        own = (each for each in self.career_games if each.has_own_score)
        return max(own, key=lambda each: each.points, default=None)

    @property
    def against_bots(self) -> dict[str, Tally]:
        """Tally the games by the strongest bot at the table."""
        tallies = {
            lv: _tally([each for each in self.career_games if each.level == lv]) for lv in LEVELS
        }
        return {level: tally for level, tally in tallies.items() if tally.games}

    @property
    def civs(self) -> list[tuple[CardSpec, Tally]]:
        """Tally each civilization, the most played first.

        Cards of different packs count as one if their ids are equal.
        """
        cards = {card.id: card for each in reversed(self.career_games) for card in each.civs}
        games = Counter(card.id for each in self.career_games for card in each.civs)
        wins = Counter(card.id for each in self.career_games if each.is_win for card in each.civs)
        return [(cards[key], Tally(n, wins[key])) for key, n in games.most_common()]


def _tally(career_games: Sequence[CareerGame]) -> Tally:
    return Tally(len(career_games), sum(each.is_win for each in career_games))
