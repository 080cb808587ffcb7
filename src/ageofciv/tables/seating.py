"""People leaving, returning, resigning and talking. Each function gives the changed table."""

import secrets
from dataclasses import replace

from ageofciv.tables import gathering
from ageofciv.tables.chat import SAID
from ageofciv.tables.errors import NotAllowed, Refused
from ageofciv.tables.keys import hashed
from ageofciv.tables.seat import Away, Seat
from ageofciv.tables.table import Table
from ageofciv.tables.typed import checked_message
from ageofciv.text.language import N_

PATIENCE_SECONDS = 300  # with no clock, any player may hand a turn this old to a bot


def sent_away(table: Table, seat: Seat, why: Away) -> Table:
    if seat.away == why or (seat.is_out and why != Away.REMOVED):
        return table
    return _noted(table, replace(seat, away=why, claim=None), why)


def leave(table: Table, visitor: str) -> Table:
    """Before the start this frees the seat. Afterwards a bot keeps it warm."""
    if not table.has_begun:
        return gathering.stand_up(table, visitor)
    return _all_sent_away(table, visitor, Away.LEFT)


def resign(table: Table, visitor: str) -> Table:
    return _all_sent_away(table, visitor, Away.RESIGNED)


def come_back(table: Table, visitor: str, now: float) -> Table:
    table.check_running()
    own = own_seats(table, visitor)
    if all(seat.is_out for seat in own):
        raise NotAllowed(N_("You resigned, so the seat cannot be taken back."))
    for seat in own:
        if seat.can_return:
            table = _noted(table, replace(seat, away=Away.NO), "returned")
    # Leaving and returning buys no time, but a clock that has run out starts afresh.
    if table.is_turn_of(visitor) and table.deadline is not None and table.deadline <= now:
        return replace(table, turn_began=now)
    return table


def can_hand_over(table: Table, visitor: str, seat: Seat, now: float) -> bool:
    """Whether the visitor may have a bot play for this person until they return."""
    if not table.is_running or not seat.is_playing or seat.holder == visitor:
        return False
    is_stalling = seat is table.mover and now - table.turn_began >= PATIENCE_SECONDS
    is_waiting = any(own.is_playing for own in table.seats_of(visitor))
    return is_stalling and is_waiting and not table.turn_seconds


def hand_over(table: Table, visitor: str, colour: int, now: float) -> Table:
    seat = table.seat(colour)
    if not can_hand_over(table, visitor, seat, now):
        raise NotAllowed(
            N_("A turn can go to a bot after {n} minutes, in a game with no clock."),
            n=PATIENCE_SECONDS // 60,
        )
    return sent_away(table, seat, Away.LEFT)


def remove(table: Table, visitor: str, colour: int) -> Table:
    table.check_host(visitor)
    if not table.has_begun and table.seat(colour).holder != visitor:
        return gathering.turn_away(table, table.seat(colour))
    seat = _another_persons(table, visitor, colour)
    table.check_running()
    barred = tuple(dict.fromkeys((*table.barred, seat.holder or "")))
    return sent_away(replace(table, barred=barred), seat, Away.REMOVED)


def reissue(table: Table, visitor: str, colour: int, secret: str) -> Table:
    """The present holder keeps the seat until the secret is used. Everyone is told."""
    table.check_host(visitor)
    return reissued(table, _another_persons(table, visitor, colour), secret)


def reissued(table: Table, seat: Seat, secret: str) -> Table:
    if table.game.is_over or seat.is_out or not seat.holder:
        raise Refused(N_("Only the seat of a person who is still in the game can be reissued."))
    return _noted(table, replace(seat, claim=hashed(secret)), "reissued")


def claim(table: Table, visitor: str, secret: str, now: float) -> Table:
    key = hashed(secret)
    seat = next((s for s in table.seats if secrets.compare_digest(s.claim or "", key)), None)
    if seat is None or table.game.is_over or visitor in table.barred:
        raise NotAllowed(N_("This link has been used or replaced. Ask the host for a new one."))
    host = visitor if seat.holder == table.host else table.host
    table = replace(table, host=host).with_seat(replace(seat, holder=visitor, claim=None))
    if table.has_begun:
        return come_back(table, visitor, now)
    return gathering.sit(table, visitor, seat.name, seat.rating)


def say(table: Table, visitor: str, text: str) -> Table:
    seat = own_seats(table, visitor)[0]
    return replace(table, chat=table.chat.plus(SAID, seat, checked_message(text)))


def mute(table: Table, visitor: str, colour: int, *, is_muted: bool) -> Table:
    _another_persons(table, visitor, colour)
    is_seated = bool(table.seats_of(visitor))
    chat = table.chat.muting(visitor, colour, is_muted=is_muted, is_seated=is_seated)
    return table if chat == table.chat else replace(table, chat=chat)


def own_seats(table: Table, visitor: str) -> list[Seat]:
    if visitor in table.barred:
        raise NotAllowed(N_("The host removed you from this table."))
    if own := table.seats_of(visitor):
        return own
    raise NotAllowed(N_("You have no seat at this table."))


def _another_persons(table: Table, visitor: str, colour: int) -> Seat:
    seat = table.seat(colour)
    if seat.holder in (None, visitor):
        raise Refused(N_("That can be done only to another person’s seat."))
    return seat


def _all_sent_away(table: Table, visitor: str, why: Away) -> Table:
    table.check_running()
    for seat in own_seats(table, visitor):
        table = sent_away(table, seat, why)
    return table


def _noted(table: Table, seat: Seat, what: str) -> Table:
    return replace(table.with_seat(seat), chat=table.chat.plus(what, seat))
