"""A game with its seats, and what each visitor may do to it."""

from dataclasses import dataclass, replace

from ageofciv import engine
from ageofciv.engine.constants import PASS
from ageofciv.game.game import Game, codes_of, setup_of, state_of, without_last_move
from ageofciv.game.history import is_final
from ageofciv.game.notation import IllegalMove, notation_for
from ageofciv.tables.errors import NotAllowed, Refused
from ageofciv.text.language import Language, later
from ageofciv.text.refusals import refusal_text

PACES = {"slow": 1.8, "steady": 0.9, "fast": 0.3, "instant": 0.0}  # seconds before a bot's move
DEFAULT_PACE = "steady"
LONGEST_NAME = 20


class RuleBroken(Refused):
    """An illegal move, which the engine can explain in any language."""

    def __init__(self, game: Game, move: int, refusal: int) -> None:
        super().__init__()
        self._why = (setup_of(game).pack, move, refusal)

    def text(self, tongue: Language) -> str:
        return refusal_text(*self._why, tongue)


@dataclass(frozen=True, slots=True)
class Seat:
    colour: int
    name: str = ""
    bot: str | None = None
    holder: str | None = None  # the hash of the secret of the browser that plays it


@dataclass(frozen=True, slots=True)
class Table:
    """A snapshot. Each change gives a new one, with a higher version."""

    id: str
    host: str
    game: Game
    seats: tuple[Seat, ...]
    pace: str
    bot_seed: int
    version: int = 0
    requests: tuple[str, ...] = ()
    updated_at: float = 0.0

    @property
    def mover(self) -> Seat | None:
        return None if self.game.is_over else self.seats[state_of(self.game).seat]

    @property
    def waiting_for(self) -> str:
        return "nobody" if self.mover is None else "bot" if self.mover.bot else "person"

    def is_turn_of(self, visitor: str) -> bool:
        return self.mover is not None and self.mover.holder == visitor

    def check_turn(self, visitor: str) -> None:
        if self.game.is_over:
            raise Refused(later("The game is over"))
        if not self.is_turn_of(visitor):
            raise NotAllowed(later("It is not your turn"))

    def after(self, move: str) -> "Table":
        """Play the move, and then a forced pass. An `end` is never forced: undo stays open."""
        game = self.game.copy()
        try:
            code = notation_for(setup_of(game).pack).parse(move)
        except IllegalMove as error:
            raise Refused(later("That is not a move: {cause}"), cause=error) from None
        if refusal := engine.check(state_of(game), code):
            raise RuleBroken(game, code, refusal)
        game.play(move)
        if _must_pass(game):
            game.play("pass")
        return replace(self, game=game, version=self.version + 1)

    @property
    def can_undo(self) -> bool:
        moves = codes_of(self.game)
        if not moves or is_final(moves[-1], state_of(self.game)):
            return False
        return moves[-1] != PASS or not _must_pass(without_last_move(self.game))

    def undone(self) -> "Table":
        if not self.can_undo:
            raise Refused(CANNOT_UNDO)
        return replace(self, game=without_last_move(self.game), version=self.version + 1)


CANNOT_UNDO = later(
    "Nothing to undo. Undo stays within your turn, and never passes a revealed card."
)


def _must_pass(game: Game) -> bool:
    return engine.legal_moves(state_of(game)) == [PASS]
