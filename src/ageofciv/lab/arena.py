"""Play bots against each other, with seats rotated on shared deals."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

from ageofciv import engine
from ageofciv.bots import bot
from ageofciv.bots.weights import Weights
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game, replayed
from ageofciv.game.notation import IllegalMove
from ageofciv.lab.entrants import Forfeit, LocalBot, SubprocessBot, entrant, is_users_bot
from ageofciv.lab.parallel import run_in_parallel
from ageofciv.lab.rates import critical_z, wilson_interval

MOVE_SECONDS = 10.0


def seed_for(*purpose: object) -> int:
    """Derive a seed from any values, so that each purpose has its own random numbers."""
    return int.from_bytes(hashlib.sha256(repr(purpose).encode()).digest()[:8])


class Score(NamedTuple):
    """One bot's result in one game."""

    win_share: float
    points: int
    forfeit: str  # This says why the bot forfeited, or is empty.


class Result(NamedTuple):
    number: int
    scores: list[Score]  # These are in the order of the bots, not of their seats.
    moves: Sequence[int]


@dataclass(frozen=True)
class Standing:
    name: str
    win_share: float
    interval: tuple[float, float]
    mean_points: float
    forfeits: int
    first_forfeit: str | None


@dataclass(frozen=True)
class Match:
    bots: tuple[str, ...]
    seed: int
    pack: Pack
    expansions: tuple[str, ...] = ()
    move_seconds: float = MOVE_SECONDS  # This limits only users' bots.
    weights: tuple[Weights | None, ...] = ()  # These go by bot, and default to the shipped weights.

    def seating(self, number: int) -> list[int]:
        """Return each bot's seat in the game with this number."""
        return [(index + number) % len(self.bots) for index in range(len(self.bots))]

    def deal(self, number: int) -> Game:
        """Start the game with this number. Each deal is played once for every rotation of the seats."""
        seed = seed_for(self.seed, "deal", number // len(self.bots))
        return Game(len(self.bots), seed, self.pack, self.expansions)

    def play(self, numbers: range) -> list[Result]:
        """Play the games with these numbers. Raises `ValueError` if a bot cannot be made."""
        with ExitStack() as stack:
            players = [
                stack.enter_context(closing(entrant(name, self.move_seconds, weights)))
                for name, weights in zip(self.bots, self.weights or repeat(None), strict=False)
            ]
            return [self._play_one(number, players) for number in numbers]

    def _play_one(self, number: int, players: list[LocalBot | SubprocessBot]) -> Result:
        game, seats = self.deal(number), self.seating(number)
        seated, s = dict(zip(seats, players, strict=True)), game.state
        forfeits: dict[int, str] = {}
        for seat, player in seated.items():
            try:
                player.begin(seed_for(self.seed, "bot", number, seat))
            except Forfeit as fault:
                forfeits[seat] = str(fault)
        # A random bot plays on for those who forfeit, so that the others still have a result.
        stand_in = bot("random", seed_for(self.seed, "stand-in", number))
        while not game.is_over:
            try:
                game.play(move := (stand_in if s.seat in forfeits else seated[s.seat]).choose(game))
            except Forfeit as fault:
                forfeits[s.seat] = str(fault)
            except IllegalMove as error:
                forfeits[s.seat] = f"played {quote(move)}: {error}"
        places = {seat: engine.final_place(s, seat) for seat in seats if seat not in forfeits}
        won = [seat for seat, place in places.items() if place == min(places.values())]
        scores = [
            Score(1 / len(won) if seat in won else 0.0, s.points[seat], forfeits.get(seat, ""))
            for seat in seats
        ]
        return Result(number, scores, game.codes)

    def results(self, games: int, jobs: int, scheduler: str | None = None) -> Iterator[Result]:
        """Play the games in parallel. The results and their order do not depend on the workers."""
        # Each batch starts users' bots afresh, which takes a while.
        smallest_batch = 20 if any(map(is_users_bot, self.bots)) else 1
        return run_in_parallel(self.play, range(games), jobs, scheduler, smallest_batch)

    def record(self, result: Result) -> dict[str, Any]:
        """Return the game's record, with the bot that played each seat."""
        seats = sorted(zip(self.seating(result.number), self.bots, result.scores, strict=True))
        return replayed(self.deal(result.number).setup, result.moves).record() | {
            "bots": [{"name": name, "forfeit": score.forfeit or None} for _, name, score in seats]
        }


def standings(bots: Sequence[str], results: Iterable[Result]) -> list[Standing]:
    games = [result.scores for result in results]
    rows = []
    for index, name in enumerate(bots):
        scores = [game[index] for game in games]
        share = math.fsum(score.win_share for score in scores) / len(games)
        points = sum(score.points for score in scores) / len(games)
        faults = [f"game {n}: {each.forfeit}" for n, each in enumerate(scores, 1) if each.forfeit]
        interval = wilson_interval(share, len(games), critical_z(1))
        rows.append(Standing(name, share, interval, points, len(faults), next(iter(faults), None)))
    return rows
