"""Rivals are the bots that play every seat but the learner's."""

import copy
from collections.abc import Sequence
from typing import TypeAlias

from ageofciv import engine
from ageofciv.bots import Bot, named_bot
from ageofciv.bots.players import Player
from ageofciv.cards.faults import quote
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

    def reseed(self, seed: int) -> None:
        rng = engine.RandomGenerator(seed)
        self._seed = rng.word()
        for each in self._bots:
            if isinstance(each, Player):
                each.reseed(rng.word())

    def play(self, game: Game, learner: int) -> None:
        """Play the rivals' moves until the learner is to move, or the game is over."""
        s = game.state
        while s.seat != learner and not game.is_over:
            rival = self._bots[(s.seat - learner - 1) % s.players]
            # Ours neither change the game nor look at its deck.
            game.play(rival.choose(game if isinstance(rival, Player) else self._shuffled(game)))

    def _shuffled(self, game: Game) -> Game:
        self._seed += 1
        return game.shuffled(self._seed)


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
