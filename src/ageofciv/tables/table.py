"""A game with its seats: whose turn it is, moves and undo."""

from dataclasses import dataclass, field, replace

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import PASS
from ageofciv.game.game import Game, codes_of, setup_of, state_of, without_last_move
from ageofciv.game.history import is_final
from ageofciv.game.notation import IllegalMove, notation_for
from ageofciv.solo.tutorial import Lesson, tutorial
from ageofciv.tables.chat import Chat
from ageofciv.tables.errors import NotAllowed, Refused
from ageofciv.tables.purpose import DAILY, RECORD, SCENARIO, TUTORIAL, Purpose
from ageofciv.tables.seat import Seat
from ageofciv.text.language import N_, Language
from ageofciv.text.refusals import refusal_text

PACES = {"slow": 1.8, "steady": 0.9, "fast": 0.3, "instant": 0.0}  # seconds before a bot's move
DEFAULT_PACE = "steady"
HOUR, DAY = 3600, 24 * 3600
SHORTEST_TURN, LONGEST_TURN = 10, 14 * DAY
CANNOT_UNDO = N_("Nothing to undo. Undo stays within your turn, and never passes a revealed card.")
NOT_THE_LESSON = N_("Not now. Follow the step in the bar at the bottom.")
ORDINARY = Purpose()
NOT_BEGUN = N_("The game has not started yet.")


class RuleBroken(Refused):
    """An illegal move, which the engine can explain in any language."""

    code = "illegal_move"

    def __init__(self, pack: Pack, move: int, refusal: int) -> None:
        super().__init__()
        self._why = (pack, move, refusal)

    def text(self, language: Language) -> str:
        return refusal_text(*self._why, language)


def legal_code(pack: Pack, s: engine.State, move: str) -> int:
    try:
        code = notation_for(pack).parse(move)
    except IllegalMove as error:
        raise Refused(N_("That is not a move: {cause}"), cause=error) from None
    if refusal := engine.check(s, code):
        raise RuleBroken(pack, code, refusal)
    return code


def must_pass(s: engine.State) -> bool:
    return engine.legal_moves(s) == [PASS]


@dataclass(frozen=True, slots=True)
class Table:
    """A snapshot. Each change gives a new one."""

    id: str
    host: str
    game: Game  # until the table has begun, it only holds the pack and the options
    seats: tuple[Seat, ...]  # in turn order
    pace: str
    bot_seed: int
    version: int = 0  # of the position: it rises with each move and undo
    revision: int = 0  # of the stored row: it rises with any change, so chat makes no move stale
    requests: tuple[str, ...] = ()
    updated_at: float = 0.0
    has_begun: bool = True
    is_listed: bool = False
    opener: int | None = None  # the colour that is to start, or None to draw one
    turn_seconds: int = 0  # 0 for no clock
    turn_began: float = 0.0  # in served time
    is_settled: bool = False  # whether the result has gone into the ratings
    rematch: str | None = None
    barred: tuple[str, ...] = ()
    chat: Chat = field(default_factory=Chat)
    purpose: Purpose = ORDINARY

    @property
    def pack(self) -> Pack:
        return setup_of(self.game).pack

    @property
    def is_running(self) -> bool:
        return self.has_begun and not self.game.is_over and self.purpose.kind != RECORD

    @property
    def is_live(self) -> bool:
        """As against played over days."""
        return self.turn_seconds < HOUR

    @property
    def is_shared(self) -> bool:
        """Whether it is for more than one browser."""
        return not self.has_begun or len({seat.holder for seat in self.seats} - {None}) > 1

    @property
    def mover(self) -> Seat | None:
        return self.seats[state_of(self.game).seat] if self.is_running else None

    @property
    def turn(self) -> tuple[int, int] | None:
        s = state_of(self.game)
        return (s.round, s.seat) if self.is_running else None

    @property
    def waiting_for(self) -> str:
        if (mover := self.mover) is None:
            return "nobody" if self.has_begun else "players"
        if mover.is_playing:
            return "person"
        # Bots never finish a game that all its people have only stepped away from.
        is_deserted = not any(seat.is_playing for seat in self.seats)
        return "return" if is_deserted and any(s.can_return for s in self.seats) else "bot"

    @property
    def deadline(self) -> float | None:
        """When the mover's clock runs out, in served time."""
        is_ticking = self.turn_seconds and self.waiting_for == "person"
        return self.turn_began + self.turn_seconds if is_ticking else None

    @property
    def acting_host(self) -> str:
        """The host, or while the host is away the first person who is not."""
        own = self.seats_of(self.host)
        if not own or any(seat.is_playing for seat in own):
            return self.host
        return next((s.holder for s in self.seats if s.holder and s.is_playing), self.host)

    @property
    def places(self) -> list[int]:
        """By seat, at the end. Whoever resigned or was removed comes after the others."""
        s = state_of(self.game)
        keys = [(seat.is_out, engine.final_place(s, n)) for n, seat in enumerate(self.seats)]
        return [1 + sum(other < key for other in keys) for key in keys]

    @property
    def lesson(self) -> Lesson | None:
        """The only move that the tutorial allows now."""
        return tutorial().lesson_in(self.game) if self.purpose.kind == TUTORIAL else None

    @property
    def medal(self) -> int:
        scenario = self.purpose.scenario
        had_help = any(seat.missed or seat.away for seat in self.seats)
        return scenario.medal(self.game) if scenario and not had_help else 0

    @property
    def has_hints(self) -> bool:
        """Two people on one screen are a game between people too."""
        is_alone = sum(seat.bot is None for seat in self.seats) == 1
        return is_alone and self.purpose.kind not in (DAILY, SCENARIO) and not self.lesson

    def seats_of(self, visitor: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.holder == visitor]

    def seat(self, colour: int) -> Seat:
        for seat in self.seats:
            if seat.colour == colour:
                return seat
        raise Refused(N_("This table has no such seat."))

    def with_seat(self, seat: Seat) -> "Table":
        seats = tuple(seat if old.colour == seat.colour else old for old in self.seats)
        return replace(self, seats=seats)

    def is_turn_of(self, visitor: str) -> bool:
        mover = self.mover
        return mover is not None and mover.holder == visitor and mover.is_playing

    def check_running(self) -> None:
        if not self.is_running:
            raise Refused(N_("The game is over") if self.has_begun else NOT_BEGUN)

    def check_turn(self, visitor: str) -> None:
        self.check_running()
        if self.is_turn_of(visitor):
            return
        if any(seat.can_return for seat in self.seats_of(visitor)):
            raise NotAllowed(N_("A bot is playing for you. Take your seat back first."))
        raise NotAllowed(N_("It is not your turn"))

    def check_hint(self, visitor: str) -> None:
        if not self.has_hints:
            raise NotAllowed(N_("Hints are only for one person in an ordinary game against bots."))
        self.check_turn(visitor)

    def check_replay(self) -> None:
        """For all that shows the deck or judges moves: the record, the replay and the review."""
        if self.is_running or not self.has_begun:
            raise NotAllowed(N_("A record shows the deck, so it waits until the game is over."))
        if self.purpose.is_sealed:
            raise NotAllowed(N_("Others are still playing this deal. It opens at midnight UTC."))

    def check_host(self, visitor: str) -> None:
        if visitor != self.acting_host:
            raise NotAllowed(N_("Only the host of this table can do that."))

    def after(self, move: str) -> "Table":
        """Play the move, and then a forced pass. An `end` is never forced: undo stays open."""
        game = self.game.copy()
        code = legal_code(self.pack, state_of(game), move)
        if (lesson := self.lesson) and notation_for(self.pack)[code] != lesson.move:
            raise Refused(NOT_THE_LESSON)
        game.play(move)
        if must_pass(state_of(game)):
            game.play("pass")
        table = replace(self, game=game, version=self.version + 1)
        if self.mover and self.mover.away and table.turn != self.turn:
            return table.with_seat(replace(self.mover, missed=self.mover.missed + 1))
        return table

    @property
    def can_undo(self) -> bool:
        moves = codes_of(self.game)
        if not moves or is_final(moves[-1], state_of(self.game)):
            return False
        return moves[-1] != PASS or not must_pass(state_of(without_last_move(self.game)))

    def undone(self) -> "Table":
        if not self.can_undo:
            raise Refused(CANNOT_UNDO)
        return replace(self, game=without_last_move(self.game), version=self.version + 1)
