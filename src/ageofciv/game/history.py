"""What moves did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.game import Game
from ageofciv.text.log_events import LogEvent


@dataclass(frozen=True, slots=True)
class Step:
    """A move, with what it did."""

    round: int
    seat: int
    move: int
    log_events: list[LogEvent]


def play_step(s: engine.State, move: int) -> Step:
    round_number, seat = s.round, s.seat
    log: list[tuple[int, int, int, int, int, int]] = []
    s.log = log
    engine.apply(s, move)
    return Step(round_number, seat, move, [LogEvent(*entry) for entry in log])


def is_between_turns(s: engine.State) -> bool:
    return s.phase in (c.DAWN, c.OVER)


def unforeseen(s: engine.State, moves: Sequence[int] = ()) -> engine.State:
    """A copy that has forgotten the deck, after these moves of one turn."""
    after = start_for(s, moves)
    for move in moves:
        engine.apply(after, move)
    engine.hide_cards_since(after, s.drawn)
    return after


def start_for(s: engine.State, moves: Sequence[int]) -> engine.State:
    """A copy to play these moves on. It has the deck only if they use a card that they revealed."""
    blind = s.copy()
    engine.forget_deck(blind)
    trial = blind.copy()
    for move in moves:
        if engine.check(trial, move):
            return s.copy()
        engine.apply(trial, move)
    return blind


def before_ending(moves: Sequence[int]) -> Sequence[int]:
    """The moves of a turn while its workers are still on their slots. Some choices come later."""
    return list(takewhile(lambda move: move not in (c.END, c.REST), moves))


class Turn(NamedTuple):
    round: int
    seat: int
    start: int  # how many moves came before it
    moves: tuple[int, ...]

    @property
    def pause(self) -> int:
        """How many moves the game has when this turn is best seen on the table."""
        return self.start + len(before_ending(self.moves))


def turns_of(game: Game) -> list[Turn]:
    """Those that have ended."""
    s, codes = game.setup.lay_out(), game.codes
    turns, turn = [], Turn(s.round, s.seat, 0, ())
    for count, move in enumerate(codes, 1):
        engine.apply(s, move)
        if is_between_turns(s):
            turns.append(turn._replace(moves=tuple(codes[turn.start : count])))
            turn = Turn(s.round, s.seat, count, ())
    return turns


def history(game: Game, allowance: Allowance = UNLIMITED) -> Iterator[Step]:
    s = game.setup.lay_out()
    for move in game.codes:
        step = play_step(s, move)
        allowance.spend(len(step.log_events))
        yield step


def is_final(move: int, after: engine.State) -> bool:
    """Whether a move revealed a card or ended the turn, and so cannot be taken back."""
    return kind_of(move) in (c.RISE, c.ANNEX) or is_between_turns(after)
