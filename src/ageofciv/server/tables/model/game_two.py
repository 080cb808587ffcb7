"""Set the table for a match's second game, and settle the match if someone does not play it."""

from collections.abc import Mapping
from dataclasses import replace

from ageofciv.server.durations import DAY
from ageofciv.server.errors import Refused
from ageofciv.server.tables.model import waiting_room
from ageofciv.server.tables.model.match import Match
from ageofciv.server.tables.model.result import Scoring
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import N_

LIVE_WAIT_SECONDS = 600


def table_after(
    first: Table, player_id: str, ratings: Mapping[str, int | None], now: float
) -> Table:
    """Invite the other player to game two, which opens as game one did but with the seats swapped."""
    match = Match(first.id, first.sides, now, _wait_seconds(first, now))
    table = waiting_room.invitation_from(first, player_id, ratings, first.game.rewound(0), match)
    for seat in table.seats:
        if seat.is_open:  # its player has deleted their identity, or was shut out
            old = first.seat(seat.colour)
            return _forfeited(table, Seat(old.colour, old.name, holder=old.holder))
    return table


def _wait_seconds(first: Table, now: float) -> int:
    """Give a day to someone who is invited late, since they cannot be expected to be there still."""
    if first.is_over_days:
        return first.turn_seconds
    return LIVE_WAIT_SECONDS if now <= (first.decided_at or now) + LIVE_WAIT_SECONDS else DAY


def absentee(table: Table, player_id: str, now: float) -> Seat | None:
    """Return the seat of a rival who has kept this player waiting for too long, if there is one."""
    if not (table.match and table.awaits_game_two and table.seats_in_play(player_id)):
        return None
    is_late = now >= table.match.invited_at + table.match.wait_seconds
    return next((seat for seat in table.seats if seat.away == Away.INVITED and is_late), None)


def claim_forfeit(table: Table, player_id: str, now: float) -> Table:
    table.own_seats(player_id)
    if table.scoring == Scoring.WALKOVER:  # a second click
        return table
    if not (seat := absentee(table, player_id, now)):
        raise Refused(
            N_("A match can be claimed only from a player whose time to join game two has run out.")
        )
    return _forfeited(table, seat)


def _forfeited(table: Table, seat: Seat) -> Table:
    return waiting_room.lost_unplayed(replace(table, scoring=Scoring.WALKOVER), seat, Away.REMOVED)
