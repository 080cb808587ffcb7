"""Let a host manage other people's seats. Each function gives the changed table."""

import secrets
from dataclasses import replace

from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.keys import hashed
from ageofciv.server.tables.model import absences, waiting_room
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.table import Table
from ageofciv.server.user_text import isolated
from ageofciv.text.language import N_


def is_protected(table: Table, seat: Seat) -> bool:
    """Tell whether this is the real host's seat, which a stand-in host cannot touch."""
    return seat.holder == table.host and not seat.is_out


def needs_missed_deadline(table: Table, player_id: str, seat: Seat) -> bool:
    """Tell whether an organiser must wait to remove this person, since a forfeit would profit them."""
    is_rival = bool(table.club and table.seats_of(player_id))
    return is_rival and not (table.result or seat.is_out or seat.missed_deadlines)


def remove(table: Table, player_id: str, colour: int) -> Table:
    """Remove a person or bot. Someone whose place is decided keeps it, and is only shut out of the chat."""
    table.check_host(player_id)
    if not table.has_begun and not table.seat(colour).holder:
        return waiting_room.turn_away(table, table.seat(colour))
    seat = _managed_seat(table, player_id, colour)
    if not table.has_begun:
        return waiting_room.turn_away(table, seat)
    table.check_running()
    if needs_missed_deadline(table, player_id, seat):
        raise NotAllowed(
            N_("You play at this table, so you can remove only someone who has missed a deadline.")
        )
    table = replace(table, barred=tuple(dict.fromkeys((*table.barred, seat.holder or ""))))
    return table if table.result else absences.send_away(table, [seat], Away.REMOVED)


def reissue(table: Table, player_id: str, colour: int, secret: str) -> Table:
    """Make `secret` a link to a seat, and tell everyone. Its holder keeps it until the link is used."""
    table.check_host(player_id)
    if table.club:  # the next round would seat the lost browser again
        raise Refused(N_("For a club’s game, make a new link on the club’s page."))
    return with_seat_link(table, _managed_seat(table, player_id, colour), secret)


def with_seat_link(table: Table, seat: Seat, secret: str) -> Table:
    if table.is_over or seat.is_out or not seat.holder:
        raise Refused(N_("Only the seat of a person who is still in the game can be reissued."))
    return table.with_notice("reissued", replace(seat, claim=hashed(secret)))


def claim(table: Table, player_id: str, secret: str, now: float) -> Table:
    key = hashed(secret)
    seat = next((s for s in table.seats if secrets.compare_digest(s.claim or "", key)), None)
    if seat is None or table.is_over or player_id in table.barred:
        raise NotAllowed(N_("This link has been used or replaced. Ask the host for a new one."))
    if seat.holder != player_id and table.seats_of(player_id):
        raise NotAllowed(
            N_("You have a seat at this table already. The link still works: send it to {who}."),
            who=isolated(seat.name),
        )
    host = player_id if seat.holder == table.host and not table.club else table.host
    table = replace(table, host=host, chat=table.chat.without_receipts(seat.colour))
    table = table.with_seat(replace(seat, holder=player_id, claim=None))
    if table.has_begun:
        return absences.come_back(table, player_id, now)
    return waiting_room.sit(table, player_id, seat.name, seat.rating)


def welcome_back(table: Table, player_id: str, now: float) -> Table:
    """Tell a club's table that a new link has moved this member's seat, and let them play it."""
    own = [seat for seat in table.seats_of(player_id) if not seat.is_out]
    if not (own and table.is_running):
        return table
    return absences.come_back(table.with_notice("reissued", own[0]), player_id, now)


def _managed_seat(table: Table, player_id: str, colour: int) -> Seat:
    if is_protected(table, seat := table.another_persons_seat(player_id, colour)):
        raise NotAllowed(N_("You only stand in for the host, so you cannot do that to their seat."))
    return seat
