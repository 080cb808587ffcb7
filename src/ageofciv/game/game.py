"""The public face of a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ageofciv import engine
from ageofciv.cards.faults import quote
from ageofciv.cards.loading import load_pack
from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import OVER
from ageofciv.game.notation import IllegalMove, Move, notation_for
from ageofciv.game.record import read_record, write_record
from ageofciv.game.setup import Setup, make_setup
from ageofciv.game.view import view_of, winners
from ageofciv.text.language import ENGLISH
from ageofciv.text.refusals import refusal_text


class Game:
    """One game, from its deal to its final score.

    `seed` fixes the deal on every platform; `deal` gives it by card id. `pack` defaults to the
    built-in cards. A bad argument is a `ValueError` that names it.
    """

    __slots__ = ("_moves", "_notation", "_setup", "_state")

    def __init__(
        self,
        players: int,
        seed: int | None = None,
        pack: Pack | None = None,
        expansions: Iterable[str] = (),
        deal: Mapping[str, Sequence[str]] | None = None,
        options: Mapping[str, str] | None = None,
    ) -> None:
        cards = load_pack() if pack is None else pack
        self._begin(make_setup(cards, players, seed, expansions, deal, options))

    def _begin(self, setup: Setup) -> None:
        self._setup = setup
        self._notation = notation_for(setup.pack)
        self._state = setup.lay_out()
        self._moves: list[int] = []

    @property
    def is_over(self) -> bool:
        return self._state.phase == OVER

    def legal_moves(self) -> list[Move]:
        """The distinct legal moves, in a fixed order. Empty only when the game is over."""
        notation = self._notation
        return [notation[code] for code in engine.legal_moves(self._state)]

    def play(self, move: str) -> None:
        """Play a move or its notation. An `IllegalMove` says why not, and changes nothing."""
        code = self._notation.parse(move)
        if refusal := engine.check(self._state, code):
            raise IllegalMove(refusal_text(self._setup.pack, code, refusal, ENGLISH))
        engine.apply(self._state, code)
        self._moves.append(code)

    def view(self) -> dict[str, Any]:
        """All that is public, ready for JSON. It never shows the deck."""
        return view_of(self._setup.pack, self._state)

    def copy(self) -> "Game":
        """An independent game in the same position."""
        twin = object.__new__(type(self))
        twin._setup = self._setup
        twin._notation = self._notation
        twin._state = self._state.copy()
        twin._moves = self._moves[:]
        return twin

    def record(self) -> dict[str, Any]:
        """All that replays this game, ready for JSON. It shows the order of the deck."""
        return write_record(self._setup, notation_of(self))

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Game":
        """Replay a record. A move that fails is named by its number, counted from 1."""
        arguments, moves = read_record(record)
        game = cls(**arguments)
        for number, move in enumerate(moves, 1):
            try:
                game.play(move)
            except IllegalMove as error:
                raise IllegalMove(f"Illegal move {number}, {quote(move)}: {error}") from None
        return game

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> "Game":
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        # Ids and notation, not the engine's numbers, so that a pickle outlives a release.
        return {"pack": self._setup.pack, **self._setup.arguments(), "moves": notation_of(self)}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        arguments = {key: value for key, value in saved.items() if key != "moves"}
        self._begin(make_setup(seed=0, **arguments))
        for move in saved["moves"]:
            self.play(move)

    def __repr__(self) -> str:
        s = self._state
        status = f"won by seats {winners(s)}" if self.is_over else f"seat {s.seat} to move"
        return f"<Game: {s.players} players, round {s.round}, {status}>"


def state_of(game: Game) -> engine.State:
    """Internal: the engine's position, for the layers above to read and copy."""
    return game._state


def setup_of(game: Game) -> Setup:
    """Internal."""
    return game._setup


def codes_of(game: Game) -> Sequence[int]:
    """Internal: the moves played, as the engine's codes."""
    return game._moves


def without_last_move(game: Game) -> Game:
    """Internal: the game one move earlier, by replay."""
    earlier = game.copy()
    earlier._moves.pop()
    earlier._state = game._setup.lay_out()
    for code in earlier._moves:
        engine.apply(earlier._state, code)
    return earlier


def notation_of(game: Game) -> list[str]:
    """Internal: the moves played."""
    return [str(game._notation[code]) for code in game._moves]
