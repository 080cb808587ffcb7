"""In an open deal, every card is dealt by a chance move, from the setup on."""

from collections.abc import Iterable
from typing import Any

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.envs.encoding import encoding_for
from ageofciv.game.game import Game, replayed
from ageofciv.game.setup import Setup

KINDS = (c.CIV, c.ACTION, c.WONDER, c.EVENT, c.INNOVATION)  # of a setup's piles


def _sizes(setup: Setup) -> list[int]:
    return [c.MARKET_SIZE, *map(len, setup.piles[1:])]


class OpenDeal:
    """An open deal's history lists cards and moves, as the engine numbers them."""

    __slots__ = ("_cards", "_sample", "encoding", "history", "pack", "state", "undealt")

    def __init__(self, sample: Game, history: Iterable[int] = ()) -> None:
        """`sample` gives the pack, the players, the expansions and the options."""
        self._sample = sample
        setup = sample.setup
        self.pack, self.encoding = setup.pack, encoding_for(setup.pack, setup.players)
        self.undealt = sum(_sizes(setup))
        self.history: list[int] = []
        self.state: engine.State | None = None  # until the setup has been dealt
        self._cards: list[int] | None = None  # that the next chance move can deal
        for step in history:
            self.advance(step)

    @property
    def rules(self) -> int:
        return self._sample.setup.rules

    @property
    def is_chance(self) -> bool:
        return self.state is None or engine.has_face_down_card(self.state)

    def possible_cards(self) -> list[int]:
        """List the cards that this chance move can deal, which are all equally likely."""
        if self._cards is None:
            self._cards = engine.unseen_civs(self.state) if self.state else self._rest_of_pile()
        return self._cards

    def _rest_of_pile(self) -> list[int]:
        start, sizes = 0, _sizes(self._sample.setup)
        for kind, size in zip(KINDS, sizes, strict=True):
            if len(self.history) < start + size:
                cards = self.pack.arrays.of_kind[kind][:]
                for card in self.history[start:]:
                    cards.remove(card)
                return cards
            start += size
        return []

    def advance(self, step: int) -> None:
        """Deal a card at a chance move, and otherwise play a legal move."""
        self.history.append(step)
        self._cards = None
        if self.state is None:
            self.undealt -= 1
            if not self.undealt:
                deck = len(self.pack.arrays.of_kind[c.CIV]) - c.MARKET_SIZE
                self.state = self._setup([c.NO_CARD] * deck).lay_out()
        elif engine.has_face_down_card(self.state):
            engine.reveal(self.state, step)
        else:
            engine.apply(self.state, step)

    def _setup(self, deck: list[int]) -> Setup:
        cards = iter(self.history)
        market, *piles = [[next(cards) for _ in range(size)] for size in _sizes(self._sample.setup)]
        return self._sample.setup._replace(piles=[market + deck, *piles])

    def to_game(self) -> Game:
        """Return a `Game` in this position, with the unseen cards in the pack's order."""
        if self.is_chance:
            raise ValueError("A chance node has no Game; deal its card first")
        steps, moves, deck = iter(self.history[sum(_sizes(self._sample.setup)) :]), [], []
        for move in steps:
            moves.append(move)
            if kind_of(move) in (c.RISE, c.ANNEX):
                deck.append(next(steps))
        return replayed(self._setup(deck + self.possible_cards()), moves)

    def __deepcopy__(self, memo: object) -> "OpenDeal":
        twin = OpenDeal.__new__(OpenDeal)
        twin._sample, twin._cards, twin.undealt = self._sample, self._cards, self.undealt
        twin.pack, twin.encoding = self.pack, self.encoding
        twin.history, twin.state = self.history[:], self.state and self.state.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return OpenDeal, (self._sample, self.history)


def history_of(game: Game) -> list[int]:
    """List the steps by which an `OpenDeal` reaches this game's position."""
    civs, *piles = game.setup.piles
    deck = iter(civs[c.MARKET_SIZE :])
    steps = civs[: c.MARKET_SIZE] + [card for pile in piles for card in pile]
    for move in game.codes:
        steps += [move, next(deck)] if kind_of(move) in (c.RISE, c.ANNEX) else [move]
    return steps
