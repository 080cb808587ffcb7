"""Put a table back to an earlier move, for the operator."""

from dataclasses import replace

from ageofciv.game.history import must_pass, turns_of
from ageofciv.server.tables.model.result import Scoring
from ageofciv.server.tables.model.review import has_stand_in
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import Table


def rolled_back(table: Table, now: float) -> Table:
    """Reopen a table that was loaded without its later moves. Resignations and removals stand."""
    moves = table.game.move_count
    helped = [turn.seat for turn in turns_of(table.game) if has_stand_in(table, turn)]
    seats = tuple(
        replace(
            seat,
            stand_in_turns=min(seat.stand_in_turns, helped.count(n)),
            out_at=seat.out_at and min(seat.out_at, moves),
            lapse_round=0,
        )
        for n, seat in enumerate(table.seats)
    )
    table = replace(
        table,
        seats=seats,
        is_stopped=not table.mode.is_playable,
        position_version=table.position_version + 1,
        turn_began=now,
        chat=table.chat.plus("rolled_back", Seat(table.seats[0].colour)),
    )
    if table.scoring == Scoring.FIRST and not table.result:  # it will end under today's rules
        table = replace(table, scoring=Scoring.CLUB if table.club else Scoring.ORDINARY)
    return table.after("pass") if must_pass(table.game) else table
