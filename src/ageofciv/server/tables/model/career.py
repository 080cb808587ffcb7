"""A career is what a player's finished games add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
    career_games: Sequence[CareerGame]
    solo_results: Sequence[SoloResult] = ()  # which keep the wins of deleted games
    is_complete: bool = True  # or else older games are still to be summed up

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
    def highest_beaten(self) -> str | None:
        levels = {each.level for each in self.career_games if each.is_win and each.is_even}
        rated = {bot for each in self.solo_results if each.is_win for bot in each.bots}
        return _strongest(filter(None, levels | rated))

    @property
    def civs(self) -> dict[str, Tally]:
        """Tally each civilization that was played, under its id."""
        kept: list[CareerGame | SoloResult] = [*self.solo_results, *self.career_games]
        played = {each.table_id: each for each in kept}.values()
        games = Counter(civ for each in played for civ in each.civs)
        wins = Counter(civ for each in played if each.is_win for civ in each.civs)
        return {civ: Tally(n, wins[civ]) for civ, n in games.items()}


def _strongest(levels: Iterable[str]) -> str | None:
    return max(levels, key=LEVELS.index, default=None)


def _tally(career_games: Sequence[CareerGame]) -> Tally:
    return Tally(len(career_games), sum(each.is_win for each in career_games))
