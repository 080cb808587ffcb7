"""Bots against bots, with seats rotated on shared deals."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from ageofciv.bots import bot
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game, state_of
from ageofciv.game.view import winners
from ageofciv.lab.workers import process_pool

CONFIDENCE = 0.95
_BATCH = 2000  # games handed to the pool at a time, so that a long run needs no more memory


@dataclass(frozen=True)
class Standing:
    name: str
    win_share: float
    interval: tuple[float, float]
    mean_points: float


@dataclass(frozen=True)
class Match:
    bots: tuple[str, ...]
    seed: int
    pack: Pack
    expansions: tuple[str, ...] = ()

    def _seed_for(self, *purpose: object) -> int:
        digest = hashlib.sha256(repr((self.seed, *purpose)).encode()).digest()
        return int.from_bytes(digest[:8])

    def seating(self, number: int) -> list[int]:
        """Each bot's seat in this game."""
        return [(index + number) % len(self.bots) for index in range(len(self.bots))]

    def deal(self, number: int) -> Game:
        """Each deal is played once for every rotation of the seats."""
        seed = self._seed_for("deal", number // len(self.bots))
        return Game(len(self.bots), seed, self.pack, self.expansions)

    def play(self, number: int) -> list[tuple[float, int]]:
        """Each bot's share of the win, and its points."""
        game, seats = self.deal(number), self.seating(number)
        players = {
            seat: bot(name, self._seed_for("bot", number, seat))
            for name, seat in zip(self.bots, seats, strict=True)
        }
        s = state_of(game)
        while not game.is_over:
            game.play(players[s.seat].choose(game))
        won = winners(s)
        return [((seat in won) / len(won), s.points[seat]) for seat in seats]

    def results(self, games: int, jobs: int) -> Iterator[list[tuple[float, int]]]:
        """The same results in the same order, however many jobs there are."""
        if jobs == 1:
            yield from map(self.play, range(games))
            return
        pool = process_pool(min(jobs, games))
        try:
            for first in range(0, games, _BATCH):
                numbers = range(first, min(first + _BATCH, games))
                yield from pool.map(self.play, numbers, chunksize=max(1, len(numbers) // 100))
        finally:
            pool.shutdown(cancel_futures=True)


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """Unlike the usual interval, Wilson's stays honest near 0 and 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = share + z * z / (2 * games)
    spread = z * math.sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    scale = 1 + z * z / games
    low, high = (middle - spread) / scale, (middle + spread) / scale
    return max(0.0, min(low, share)), min(1.0, max(high, share))


def standings(bots: Sequence[str], results: Sequence[list[tuple[float, int]]]) -> list[Standing]:
    table = []
    for index, name in enumerate(bots):
        share = math.fsum(result[index][0] for result in results) / len(results)
        points = sum(result[index][1] for result in results) / len(results)
        table.append(Standing(name, share, wilson_interval(share, len(results)), points))
    return table
