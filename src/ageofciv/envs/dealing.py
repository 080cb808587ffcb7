"""A game in which every card is dealt by a chance move, from the setup on."""

from collections.abc import Iterable
from typing import Any

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.envs.encoding import encoding_for
from ageofciv.game.game import Game, codes_of, replayed, setup_of
from ageofciv.game.setup import Setup

KINDS = (c.CIV, c.ACTION, c.WONDER, c.EVENT, c.INNOVATION)  # of a setup's piles


class OpenDeal:
    """Its history is of cards and moves, as the engine numbers them."""

    __slots__ = ("_sample", "_sizes", "encoding", "history", "pack", "state", "undealt")

    def __init__(self, sample: Game, history: Iterable[int] = (), version: int = 1) -> None:
        """`sample` gives the pack, the players, the expansions and the options."""
        self._sample = sample
        setup = setup_of(sample)
        self.pack, self.encoding = setup.pack, encoding_for(setup.pack, setup.players, version)
        self._sizes = [c.MARKET_SIZE, *map(len, setup.piles[1:])]
        self.undealt = sum(self._sizes)
        self.history: list[int] = []
        self.state: engine.State | None = None  # until the setup has been dealt
        for step in history:
            self.advance(step)

    @property
    def is_chance(self) -> bool:
        return self.state is None or engine.has_face_down_card(self.state)

    def possible_cards(self) -> list[int]:
        """At a chance move. All are equally likely."""
        cards = self.pack.arrays.of_kind
        if (s := self.state) is not None:
            return [civ for civ in cards[c.CIV] if engine.is_unseen(s, civ)]
        kinds = [kind for kind, size in zip(KINDS, self._sizes, strict=True) for _ in range(size)]
        return [card for card in cards[kinds[len(self.history)]] if card not in self.history]

    def advance(self, step: int) -> None:
        """A card at a chance move, and otherwise a legal move."""
        self.history.append(step)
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
        market, *piles = [[next(cards) for _ in range(size)] for size in self._sizes]
        return setup_of(self._sample)._replace(piles=[market + deck, *piles])

    def to_game(self) -> Game:
        """The unseen cards are in the pack's order."""
        if self.is_chance:
            raise ValueError("A chance node has no Game; deal its card first")
        steps, moves, deck = iter(self.history[sum(self._sizes) :]), [], []
        for move in steps:
            moves.append(move)
            if kind_of(move) in (c.RISE, c.ANNEX):
                deck.append(next(steps))
        return replayed(self._setup(deck + self.possible_cards()), moves)

    def __deepcopy__(self, memo: object) -> "OpenDeal":
        twin = OpenDeal.__new__(OpenDeal)
        twin._sample, twin._sizes, twin.undealt = self._sample, self._sizes, self.undealt
        twin.pack, twin.encoding = self.pack, self.encoding
        twin.history, twin.state = self.history[:], self.state and self.state.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return OpenDeal, (self._sample, self.history, self.encoding.version)


def history_of(game: Game) -> list[int]:
    """The steps by which an `OpenDeal` reaches this game's position."""
    civs, *piles = setup_of(game).piles
    deck = iter(civs[c.MARKET_SIZE :])
    steps = civs[: c.MARKET_SIZE] + [card for pile in piles for card in pile]
    for move in codes_of(game):
        steps += [move, next(deck)] if kind_of(move) in (c.RISE, c.ANNEX) else [move]
    return steps
