"""A player can try out a turn in private, on a copy that has forgotten the deck."""

from collections.abc import Collection, Sequence

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.game.game import Game
from ageofciv.game.history import is_between_turns
from ageofciv.game.notation import notation_for


def has_turn_ahead(game: Game, seats: Collection[int]) -> bool:
    """Return whether these seats wait for another turn."""
    return game.seat not in seats and any(engine.turns_left(game.state, seat) for seat in seats)


class TryOut:
    """This is the next turn of any of these seats, if the others do nothing more before it.

    It plays as many of the moves as are still legal, since the real game may have moved on.
    """

    def __init__(self, game: Game, seats: Collection[int], moves: Sequence[str]) -> None:
        self.state = s = _next_dawn(game.state, seats)
        self.seat = s.seat
        self.moves: list[str] = []
        self.dropped: str | None = None  # the first move that is no longer legal
        self.is_finished = False
        if engine.legal_moves(s) == [c.PASS]:
            engine.apply(s, c.PASS)
        notation = notation_for(game.pack)
        for move in moves:
            if self.is_finished:
                break
            legal = {str(notation[code]): code for code in engine.legal_moves(s)}
            if move not in legal:
                self.dropped = move
                break
            engine.apply(s, legal[move])
            self.moves.append(move)
            self.is_finished = is_between_turns(s)


def _next_dawn(now: engine.State, seats: Collection[int]) -> engine.State:
    dawns = []
    for seat in seats:
        s = now.copy()
        engine.skip_to_turn_of(s, seat)
        if s.phase != c.OVER:
            dawns.append(s)
    return min(dawns, key=lambda s: (s.round, (s.seat - s.start_seat) % s.players))
