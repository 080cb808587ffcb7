"""A waiting player's next turn, tried out in private. Nothing of it is stored."""

from collections.abc import Sequence

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.game.history import is_between_turns
from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.table import Table, legal_code, must_pass
from ageofciv.text.language import N_


def next_turn_of(table: Table, player_id: str) -> engine.State | None:
    """The position at the player's next Dawn, if the others do nothing more."""
    if not table.is_running or table.is_turn_of(player_id):
        return None
    now, found = table.game.state, []
    for number, seat in enumerate(table.seats):
        if seat.holder == player_id and seat.is_playing:
            s = now.copy()
            engine.skip_to_turn_of(s, number)
            if s.phase != c.OVER:
                found.append(s)
    return min(found, key=lambda s: (s.round, (s.seat - s.start_seat) % s.players), default=None)


def has_next_turn(table: Table, player_id: str) -> bool:
    """As `next_turn_of`, without working the position out."""
    s, mover = table.game.state, table.mover
    own = [n for n, seat in enumerate(table.seats) if seat.holder == player_id and seat.is_playing]
    return bool(mover) and s.seat not in own and any(engine.turns_left(s, seat) for seat in own)


class TryOut:
    """Plays as many of the moves as are still legal, since the real game may have moved on."""

    def __init__(self, table: Table, player_id: str, moves: Sequence[str]) -> None:
        if (s := next_turn_of(table, player_id)) is None:
            raise Refused(N_("You can try out a turn only while you wait for one."))
        self.state, self.seat = s, s.seat
        self.moves: list[str] = []
        self.refusal: Refused | None = None
        self.is_finished = False
        if must_pass(s):
            engine.apply(s, c.PASS)
        for move in moves:
            if self.is_finished:
                break
            try:
                engine.apply(s, legal_code(table.pack, s, move))
            except Refused as refusal:
                self.refusal = refusal
                break
            self.moves.append(move)
            self.is_finished = is_between_turns(s)
