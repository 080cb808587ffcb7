"""These functions replay moves and turns, and collect what they did."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import LogEvent, LogRow, netted
from ageofciv.engine.moves import kind_of
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.game import Game


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """This is a move, with what it did."""

    round: int
    seat: int
    move: int
    log_events: list[LogEvent]


def play_step(s: engine.State, move: int) -> PlayedMove:
    round_number, seat = s.round, s.seat
    return PlayedMove(round_number, seat, move, logged(engine.apply, s, move))


def logged(change: Callable[..., None], s: engine.State, *arguments: int) -> list[LogEvent]:
    """Let one of the engine's functions change a state, and return what it did."""
    return netted(engine_log(change, s, *arguments))


def engine_log(change: Callable[..., None], s: engine.State, *arguments: int) -> list[LogRow]:
    """Do as `logged` does, but return the engine's own rows, whose amounts are not yet netted."""
    log: list[LogRow] = []
    s.log = log
    change(s, *arguments)
    s.log = None
    return log


def is_between_turns(s: engine.State) -> bool:
    return s.phase in (c.DAWN, c.OVER)


def unforeseen(s: engine.State, moves: Sequence[int] = ()) -> engine.State:
    """Return the state after these moves of one turn, with the new cards face down."""
    after = start_for(s, moves)
    for move in moves:
        engine.apply(after, move)
    engine.hide_cards_since(after, s.drawn)
    return after


def start_for(s: engine.State, moves: Sequence[int]) -> engine.State:
    """Copy a state for these moves. It keeps the deck only if they use a card that they reveal."""
    blind = s.copy()
    engine.forget_deck(blind)
    trial = blind.copy()
    for move in moves:
        if engine.check(trial, move):
            return s.copy()
        engine.apply(trial, move)
    return blind


def before_ending(moves: Sequence[int]) -> Sequence[int]:
    """Return the moves of a turn up to its end or rest, while workers are still on their slots."""
    return list(takewhile(lambda move: move not in (c.END, c.REST), moves))


class PlayedTurn(NamedTuple):
    round: int
    seat: int
    start: int  # how many moves came before it
    moves: tuple[int, ...]

    @property
    def pause(self) -> int:
        """The turn is best seen on the table when the game has this many moves."""
        if c.REST in self.moves:  # Before the rest, it would look like a turn of doing nothing.
            return self.start + self.moves.index(c.REST) + 1
        return self.start + len(before_ending(self.moves))


def turns_of(game: Game) -> list[PlayedTurn]:
    """List the turns that have ended."""
    s, codes = game.setup.lay_out(), game.codes
    turns, turn = [], PlayedTurn(s.round, s.seat, 0, ())
    for count, move in enumerate(codes, 1):
        engine.apply(s, move)
        if is_between_turns(s):
            turns.append(turn._replace(moves=tuple(codes[turn.start : count])))
            turn = PlayedTurn(s.round, s.seat, count, ())
    return turns


def history(game: Game, allowance: Allowance = UNLIMITED) -> Iterator[PlayedMove]:
    s = game.setup.lay_out()
    for move in game.codes:
        step = play_step(s, move)
        allowance.spend(len(step.log_events))
        yield step


def is_final(move: int, after: engine.State) -> bool:
    """Return whether a move revealed a card or ended the turn, and so cannot be taken back."""
    return kind_of(move) in (c.RISE, c.ANNEX) or is_between_turns(after)


def must_pass(game: Game) -> bool:
    return game.legal_moves() == ["pass"]


def can_take_back(game: Game) -> bool:
    """Return whether the last move was a choice in this turn that revealed nothing."""
    moves = game.codes
    if not moves or is_final(moves[-1], game.state):
        return False
    return moves[-1] != c.PASS or not must_pass(game.rewound(-1))
