"""The games of a run. Each follows from the run's settings and its own number.

In a free game the bots choose everything. In any other trial each seat is assigned a card of one
kind at random, and a deal is played until every card of that kind has had its turn.
"""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from ageofciv import engine
from ageofciv.bots import named_bot
from ageofciv.bots.weights import Weights
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.moves import make_move
from ageofciv.game.game import replayed, state_of
from ageofciv.game.notation import notation_for
from ageofciv.game.setup import Setup, make_setup
from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.outcomes import Outcome, Recorder
from ageofciv.lab.balance.sources import sources_of
from ageofciv.lab.parallel import run_in_parallel

FREE, CIV, WONDER, TECH, INNOVATION = "free", "civ", "wonder", "tech", "innovation"
# The plain engine would search for hours.
USUAL_BOT = "hard@100" if engine.compiled else "easy"
USUAL_GAMES = 2000
MOST_GAMES = 1_000_000
WONDER_ROUND = 4
TECH_ROUNDS = (1, 3, 5)  # by row
# Of every twenty games. The games of a kind that is not in play go to the civilizations.
_SCHEDULE = (
    *(FREE, CIV, WONDER, CIV, FREE, TECH, CIV, FREE, CIV, INNOVATION),
    *(CIV, FREE, CIV, TECH, CIV, FREE, CIV, FREE, CIV, CIV),
)


class Trial(NamedTuple):
    kind: str
    deal: int
    cards: list[int]  # by seat


@dataclass(frozen=True)
class Experiment:
    pack: Pack
    players: int = c.MAX_PLAYERS
    expansions: tuple[str, ...] = ()
    bot: str = USUAL_BOT
    seed: int = 0
    weights: Weights | None = None

    @classmethod
    def checked(
        cls,
        pack: Pack,
        players: int,
        expansions: Iterable[str],
        bot: str,
        seed: int,
        weights: Weights | None = None,
    ) -> "Experiment":
        """Bad settings are a `ValueError`."""
        named_bot(bot, 0, weights)
        setup = make_setup(pack, players, 0, expansions, None, None)
        return cls(pack, players, setup.expansions, bot, seed, weights)

    @cached_property
    def _schedule(self) -> list[str]:
        in_play = {TECH: bool(self.pack.spec.tech), INNOVATION: INNOVATION in self.expansions}
        return [kind if in_play.get(kind, True) else CIV for kind in _SCHEDULE]

    def groups(self, kind: str) -> list[list[int]]:
        """The cards that a trial sets against each other. Technologies meet their own row."""
        numbers = [self.pack.numbers[card.id] for card in getattr(self.pack.spec, kind)]
        rows = sorted({self.pack.layout.cards[card].row for card in numbers})
        return [[n for n in numbers if self.pack.layout.cards[n].row == row] for row in rows]

    def trial(self, number: int) -> Trial:
        lap, place = divmod(number, len(self._schedule))
        kind = self._schedule[place]
        nth = lap * self._schedule.count(kind) + self._schedule[:place].count(kind)
        if kind == FREE:
            return Trial(FREE, nth, [c.NO_CARD] * self.players)
        games = [
            (group, game * self.players)
            for group in self.groups(kind)
            for game in range(math.ceil(len(group) / self.players))
        ]
        deal, game = divmod(nth, len(games))
        group, first = games[game]
        order = engine.RandomGenerator(seed_for(self.seed, kind, deal, group[0])).shuffled(group)
        return Trial(kind, deal, [order[(first + n) % len(order)] for n in range(self.players)])

    def _setup(self, deal: int) -> Setup:
        seed = seed_for(self.seed, "deal", deal)
        return make_setup(self.pack, self.players, seed, self.expansions, None, None)

    def setup(self, trial: Trial) -> Setup:
        """The deal, with assigned cards put on offer, or kept from it if they come as gifts."""
        setup = self._setup(trial.deal)
        civs, actions, wonders, events, tiles = setup.piles

        def others(pile: list[int]) -> list[int]:
            return [card for card in pile if card not in trial.cards]

        if trial.kind == CIV:
            civs = trial.cards + others(civs)
        elif trial.kind == INNOVATION:
            tiles = (trial.cards + others(tiles))[: len(tiles)]
        elif trial.kind == WONDER:
            wonders = others(wonders)
        return setup._replace(piles=[civs, actions, wonders, events, tiles])

    def _round_for(self, trial: Trial) -> int:
        if trial.kind == TECH:
            return TECH_ROUNDS[self.pack.layout.cards[trial.cards[0]].row - 1]
        return WONDER_ROUND if trial.kind == WONDER else 1

    def _play_one(self, number: int, sources: list[int]) -> Outcome:
        trial = self.trial(number)
        game = replayed(self.setup(trial), ())
        s, recorder = state_of(game), Recorder(game, trial.cards, sources)
        bots = [
            named_bot(self.bot, seed_for(self.seed, number, n), self.weights)
            for n in range(self.players)
        ]
        waiting = {seat: card for seat, card in enumerate(trial.cards) if card}
        moment = (self._round_for(trial), c.DAWN if trial.kind == CIV else c.ACTIONS)
        while not game.is_over:
            recorder.look()
            if s.seat not in waiting or (s.round, s.phase) != moment:
                game.play(bots[s.seat].choose(game))
            elif trial.kind in (WONDER, TECH):
                purse = max(self.pack.layout.cards[card].price for card in trial.cards)
                engine.give(s, waiting.pop(s.seat), purse)
            else:
                move = make_move(c.RISE if trial.kind == CIV else c.BUY, waiting.pop(s.seat), 0)
                if engine.check(s, move) == c.LEGAL:  # a pack may leave no coin for a tile
                    game.play(notation_for(self.pack)[move])
        return recorder.outcome(number, trial.kind, trial.deal)

    def play(self, numbers: range, seconds: float = math.inf) -> list[Outcome]:
        """No game begins after so many seconds of the processor's time."""
        sources, deadline = sources_of(self.pack), time.thread_time() + seconds
        in_time = takewhile(lambda _: time.thread_time() < deadline, numbers)
        return [self._play_one(number, sources) for number in in_time]

    def outcomes(
        self, numbers: range, jobs: int, scheduler: str | None = None
    ) -> Iterator[Outcome]:
        """The same outcomes in the same order, wherever they are played."""
        return run_in_parallel(self.play, numbers, jobs, scheduler)
