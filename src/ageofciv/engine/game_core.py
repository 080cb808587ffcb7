"""Programs call these methods for every move, so they are compiled, and `Game` inherits them."""

from collections.abc import Callable, Mapping
from typing import Any, Final, Self

from ageofciv.engine.constants import COMPILED, OVER
from ageofciv.engine.lookahead import public_key, restack_deck
from ageofciv.engine.moves import borrow_moves
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, check, offer_moves

CACHED_MOVES: Final = 4093  # a prime, which spreads the codes out


class MoveCodec:
    """A codec translates between the engine's codes and the notation from a higher layer."""

    def __init__(
        self,
        words: Mapping[int, Any],
        codes: dict[str, int],
        parse: Callable[[object], int],
        refuse: Callable[[int, int], Exception],
    ) -> None:
        self.words, self.codes, self.parse, self.refuse = words, codes, parse, refuse
        self.recent_words: list[Any] = [None] * CACHED_MOVES
        self.recent_codes = [-1] * CACHED_MOVES

    def word_for(self, code: int) -> Any:
        if not COMPILED:
            return self.words[code]
        place = code % CACHED_MOVES
        if self.recent_codes[place] != code:
            word = self.words[code]
            self.recent_codes[place] = code
            self.recent_words[place] = word
        return self.recent_words[place]


class GameCore:
    """A game is a position and the moves that led to it."""

    __slots__ = ("_codec", "_moves", "_setup", "_state")

    def _start(self, setup: Any, codec: MoveCodec, state: State) -> None:
        self._setup = setup
        self._codec = codec
        self._state = state
        self._moves: list[int] = []

    @property
    def is_over(self) -> bool:
        return self._state.phase == OVER

    def legal_moves(self) -> list[Any]:
        """Return the distinct legal moves in a fixed order. Only a finished game has none."""
        codec, moves = self._codec, borrow_moves()
        try:
            offer_moves(self._state, moves)
            return [codec.word_for(moves.moves[nth]) for nth in range(moves.count)]
        finally:
            moves.is_lent = False

    def play(self, move: str) -> None:
        """Play a move or its notation. An `IllegalMove` says why not, and changes nothing."""
        codec = self._codec
        code = codec.codes.get(move) if isinstance(move, str) else None
        if code is None:
            code = codec.parse(move)
        number = code
        refusal = check(self._state, number)
        if refusal:
            raise codec.refuse(code, refusal)
        apply(self._state, number)
        self._moves.append(code)

    def copy(self) -> Self:
        """Return an independent game in the same position."""
        twin = GameCore.__new__(type(self))
        twin._setup = self._setup
        twin._codec = self._codec
        twin._state = self._state.copy()
        twin._moves = self._moves[:]
        return twin

    def key(self) -> int:
        """Return a 64-bit hash of the position. It ignores the deck and the order of moves."""
        return public_key(self._state)

    def _restack(self, setup: Any) -> None:
        """Take the deck of another setup, which differs only in cards that have not been seen."""
        self._setup = setup
        restack_deck(self._state, setup.piles[0])
