"""Rivals are the bots that play every seat but the learner's."""

import copy
from collections.abc import Sequence
from typing import TypeAlias

from ageofciv import engine
from ageofciv.bots import Bot, named_bot
from ageofciv.bots.players import Player, RandomPlayer
from ageofciv.bots.searcher import Searcher
from ageofciv.cards.faults import quote
from ageofciv.envs.builds import Rival
from ageofciv.game.game import Game

RivalsGiven: TypeAlias = str | Bot | Sequence[str | Bot]


class Rivals:
    def __init__(self, given: RivalsGiven, players: int) -> None:
        """Take one bot for all the other seats, or one for each in turn after the learner."""
        listed = list(given) if isinstance(given, list | tuple) else [given] * (players - 1)
        if len(listed) != players - 1:
            raise ValueError(
                f"rivals must be one bot or a list of {players - 1}, not {len(listed)}"
            )
        self._bots = [_checked(each) for each in listed]
        self._seed = 0  # of the next shuffle

    @property
    def iterations(self) -> int:
        """This is the most that a compiled rival searches in a turn."""
        searchers = [each for each in self._bots if isinstance(each, Searcher)]
        return max((each.iterations for each in searchers if _is_compiled(each)), default=0)

    def compiled(self, sample: Game) -> list[Rival]:
        """Make the rivals for one thread of a batch."""
        return [
            Rival(each.own_chooser(sample), True)
            if isinstance(each, Searcher) and _is_compiled(each)
            else Rival(None, _is_compiled(each))
            for each in self._bots
        ]

    def reseed(self, seed: int) -> None:
        rng = engine.RandomGenerator(seed)
        self._seed = rng.word()
        for each in self._bots:
            if isinstance(each, Player):
                each.reseed(rng.word())

    def play(self, game: Game, learner: int, only_python: bool = False) -> None:
        """Play the rivals' moves until the learner is to move, or the game is over.

        With `only_python`, stop too at a rival that a batch plays itself.
        """
        s = game.state
        while s.seat != learner and not game.is_over:
            rival = self._bots[(s.seat - learner - 1) % s.players]
            if only_python and _is_compiled(rival):
                return
            # Ours neither change the game nor look at its deck.
            game.play(rival.choose(game if isinstance(rival, Player) else self._shuffled(game)))

    def _shuffled(self, game: Game) -> Game:
        self._seed += 1
        return game.shuffled(self._seed)


def _is_compiled(rival: Bot) -> bool:
    """Return whether a batch can play a rival itself. A bot with `seconds` needs Python's clock."""
    if isinstance(rival, Searcher):
        return not rival.is_timed
    return type(rival) is RandomPlayer


def _checked(rival: object) -> Bot:
    if isinstance(rival, str):
        return named_bot(rival, 0)
    if isinstance(rival, Player):
        return copy.copy(rival)  # so that seeding it leaves the caller's own alone
    if isinstance(rival, type) or not callable(getattr(rival, "choose", None)):
        raise ValueError(
            f"a rival is a bot's name or has a choose(game) method, not {quote(rival)}"
        )
    return rival  # type: ignore[return-value]
