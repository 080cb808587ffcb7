"""Let people leave, return and resign. Each function gives the changed table."""

from dataclasses import replace

from ageofciv.server.errors import NotAllowed
from ageofciv.server.tables.model import waiting_room
from ageofciv.server.tables.model.ladder import given_up
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import N_

STALLED_SECONDS = 300  # with no clock, any player may hand a turn this old to a bot


def send_away(table: Table, seats: list[Seat], why: Away) -> Table:
    """Mark these seats as away. Those that go out of the game together share their place."""
    order = 1 + max(seat.out_order for seat in table.seats)
    for seat in seats:
        if seat.away != why and not seat.is_out:
            is_lapse = seat == table.mover and seat.is_playing
            seat = replace(
                seat,
                away=why,
                missed_deadlines=seat.missed_deadlines + (why == Away.CLOCK),
                lapse_round=table.game.round if is_lapse else seat.lapse_round,
            )
            if seat.is_out:
                seat = replace(seat, claim=None, out_order=order, out_at=table.game.move_count)
            table = table.with_notice(why, seat)
    return table


def leave(table: Table, player_id: str) -> Table:
    """Free the player's seat or, once the game has begun, have a bot play it until they return."""
    if not table.has_begun:
        return waiting_room.stand_up(table, player_id)
    table.check_running()
    return send_away(table, table.own_seats(player_id), Away.LEFT)


def resign(table: Table, player_id: str) -> Table:
    """Take the player out of the game.

    The last person keeps their result, and only ends the play against bots.
    """
    table.check_running()
    return _resigned(table, table.own_seats(player_id))


def _resigned(table: Table, own: list[Seat]) -> Table:
    # No bot may answer a puzzle for a player who gives it up.
    if table.mode.puzzle or (table.result and not all(seat.is_out for seat in own)):
        return replace(table, is_stopped=True)
    if table.stake == Stake.OPEN:
        table = replace(table, stake=Stake.NONE)
    table = send_away(given_up(table), own, Away.RESIGNED)
    # In a match nobody plays on against a bot, since the next game or the match's result is waiting.
    return replace(table, is_stopped=True) if table.match and table.result else table


def come_back(table: Table, player_id: str, now: float) -> Table:
    table.check_running()
    own = table.own_seats(player_id)
    if all(seat.is_out for seat in own):
        raise NotAllowed(N_("You resigned, so the seat cannot be taken back."))
    for seat in own:
        if seat.can_return:
            table = table.with_notice("returned", replace(seat, away=Away.NO, lapse_round=0))
    # Leaving and returning buys no time, but a clock that has run out starts afresh.
    if table.is_turn_of(player_id) and table.deadline is not None and table.deadline <= now:
        return replace(table, turn_began=now)
    return table


def can_hand_over(table: Table, player_id: str, seat: Seat, now: float) -> bool:
    """Tell whether the player may have a bot play for this person until they return."""
    if not table.is_running or not seat.is_playing or seat.holder == player_id:
        return False
    is_stalling = seat is table.mover and now - table.turn_began >= STALLED_SECONDS
    is_waiting = any(own.is_playing for own in table.seats_of(player_id))
    return is_stalling and is_waiting and not table.turn_seconds


def hand_over(table: Table, player_id: str, colour: int, now: float) -> Table:
    seat = table.seat(colour)
    if not can_hand_over(table, player_id, seat, now):
        raise NotAllowed(
            N_("A turn can go to a bot after {n} minutes, in a game with no clock."),
            n=STALLED_SECONDS // 60,
        )
    return send_away(table, [seat], Away.LEFT)


def withdraw(table: Table, player_id: str) -> Table:
    """Take a player who deletes their identity out of a game that could still go on."""
    if not table.has_begun:
        return waiting_room.stand_up(table, player_id)
    own = [seat for seat in table.seats_of(player_id) if not seat.is_out]
    return _resigned(table, own) if table.is_running and own else table
