"""`Game` is how programs, and the rest of this project, play and read a game."""

import copyreg
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ageofciv import engine
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import MARKET_SIZE
from ageofciv.game.notation import IllegalMove, Move, notation_for
from ageofciv.game.position import Position, position_of, winners
from ageofciv.game.record import read_record, write_record
from ageofciv.game.setup import Setup, make_setup, seeded
from ageofciv.game.view import view_of
from ageofciv.importing.packs import load_pack


class Game(engine.GameCore):
    """A game is a pack, a deal, the options and the moves so far.

    `seed` fixes the deal on every platform; `deal` gives it by card id. `pack` defaults to the
    built-in cards. A bad argument is a `ValueError` that names it.
    """

    __slots__ = ()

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
        self._start(setup, notation_for(setup.pack).codec, setup.lay_out())

    if TYPE_CHECKING:  # these come from GameCore, which knows no types from above the engine
        _setup: Setup

        def legal_moves(self) -> list[Move]: ...

    @property
    def pack(self) -> Pack:
        return self._setup.pack

    @property
    def players(self) -> int:
        return self._setup.players

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def seat(self) -> int:
        """This is the seat to move. After the game, it is the seat that moved last."""
        return self._state.seat

    @property
    def points(self) -> list[int]:
        """These are the points that the players have banked, by seat."""
        return self._state.points[: self.players]

    @property
    def moves(self) -> list[Move]:
        """These are the moves so far, in a new list."""
        return list(map(notation_for(self.pack).__getitem__, self._moves))

    @property
    def move_count(self) -> int:
        return len(self._moves)

    @property
    def setup(self) -> Setup:
        """Internal: this is all that the game was before its first move, with the deck."""
        return self._setup

    @property
    def state(self) -> engine.State:
        """Internal: this is the engine's own position, for code that searches or encodes it."""
        return self._state

    @property
    def codes(self) -> Sequence[int]:
        """Internal: these are the moves so far, as the engine numbers them."""
        return self._moves

    def rewound(self, moves: int) -> "Game":
        """Return the game as it was after so many moves. A negative number takes moves back."""
        return replayed(self._setup, self._moves[:moves])

    def position(self) -> Position:
        """Internal: return all that is public, with types. The view is made from this."""
        return position_of(self.pack, self._state)

    def view(self) -> dict[str, Any]:
        """Return all that is public, ready for JSON. It never shows the deck."""
        return view_of(self.pack, self.position())

    def record(self) -> dict[str, Any]:
        """Return all that replays this game, ready for JSON. It shows the order of the deck."""
        return write_record(self._setup, list(map(str, self.moves)))

    def shuffled(self, seed: int | None = None) -> "Game":
        """Return a copy with the unseen cards in a random order. `copy` keeps the true one."""
        return with_deck_resampled(self, seeded(seed))

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Game":
        """Replay a record. A move that fails is named by its number, counted from 1."""
        arguments, moves = read_record(record)
        return play_all(dealt(cls, **arguments), moves)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> dict[str, Any]:
        # Ids and notation, not the engine's numbers, so that a pickle outlives a release.
        setup = self._setup
        return {
            "pack": setup.pack,
            "rules": setup.rules,
            **setup.arguments(),
            "moves": list(map(str, self.moves)),
        }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        arguments = {key: value for key, value in saved.items() if key != "moves"}
        self._begin(make_setup(seed=0, **{"rules": 1, **arguments}))
        play_all(self, saved["moves"])

    def __repr__(self) -> str:
        s = self._state
        status = f"won by seats {winners(s)}" if self.is_over else f"seat {s.seat} to move"
        return f"<Game: {s.players} players, round {s.round}, {status}>"


def dealt(kind: type[Game], rules: int, **arguments: Any) -> Game:
    """Deal a stored game, which can have older `rules` than a new one."""
    game = kind(**arguments)
    if rules != game._setup.rules:
        game._begin(game._setup._replace(rules=rules))
    return game


def play_all(game: Game, moves: Iterable[str]) -> Game:
    """Play the moves. One that fails is named by its number, counted from 1."""
    for number, move in enumerate(moves, 1):
        try:
            game.play(move)
        except IllegalMove as error:
            raise IllegalMove(f"Illegal move {number}, {quote(move)}: {error}") from None
    return game


def replayed(setup: Setup, codes: Iterable[int]) -> Game:
    """Make a game from moves that are known to be legal."""
    game = Game.__new__(Game)
    game._begin(setup)
    for code in codes:
        engine.apply(game._state, code)
        game._moves.append(code)
    return game


def with_deck_resampled(game: Game, rng: engine.RandomGenerator) -> Game:
    """Return the same position, with nothing left of the real deck's order."""
    s, setup = game._state, game._setup
    deck = setup.piles[0][: MARKET_SIZE + s.drawn] + rng.shuffled(engine.unseen_civs(s))
    deck = deck[: len(setup.piles[0])]  # its length limits fourth and fifth civilizations
    twin = game.copy()
    twin._restack(setup._replace(piles=[deck, *setup.piles[1:]]))
    return twin
