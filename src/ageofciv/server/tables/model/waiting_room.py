"""Set a table, take its seats and start it, all before the first move."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.game.setup import MAX_PLAYERS, MIN_PLAYERS, expansions_of
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.keys import is_erased, new_id
from ageofciv.server.tables.model.chat import DECLINED, Chat
from ageofciv.server.tables.model.match import PLAYERS, Match
from ageofciv.server.tables.model.names import checked_name
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.stake import Stake, first_stake
from ageofciv.server.tables.model.table import REMOVED, Table
from ageofciv.text.language import N_

MAX_BARRED = 50
_TWO_PEOPLE = N_("A match is for two people, with no bots.")


def create_table(host: str, game: Game, seats: Sequence[Seat], pace: str, **terms: Any) -> Table:
    """Make a table, which begins at once if no seat waits for anyone."""
    seed = secrets.randbits(62)
    table = Table(new_id(), host, game, tuple(seats), pace, seed, has_begun=False, **terms)
    _check_match(table)
    return _begun_if_full(table)


def sit(table: Table, player_id: str, name: str, rating: int | None) -> Table:
    if player_id in table.barred:
        raise NotAllowed(REMOVED)
    if own := table.seats_of(player_id):
        for seat in own:
            if seat.away == Away.INVITED:
                table = table.with_seat(replace(seat, away=Away.NO, rating=rating))
        return _begun_if_full(table)
    _check_waiting(table)  # so an open seat exists, or one is kept for somebody
    name = checked_name(name, table.seats)
    if not (free := next((seat for seat in table.seats if seat.is_open), None)):
        raise Refused(N_("Every seat is taken. You can still watch."))
    return _begun_if_full(table.with_seat(Seat(free.colour, name, holder=player_id, rating=rating)))


def stand_up(table: Table, player_id: str) -> Table:
    """Free the player's seat. Before game two of a match, that is resigning it."""
    if table.awaits_game_two and (own := table.seats_of(player_id)):
        return lost_unplayed(table.with_notice(Away.RESIGNED, own[0]), own[0], Away.RESIGNED)
    for seat in table.seats_of(player_id):
        table = _vacated(table, seat.colour)
        if seat.away == Away.INVITED:
            table = replace(table, chat=table.chat.plus(DECLINED, seat))
    if player_id == table.stand_in_host:
        return replace(table, stand_in_host=None)  # so that someone else can stand in
    if player_id != table.host:
        return table
    return replace(table, host=table.acting_host, stand_in_host=None)


def lost_unplayed(table: Table, loser: Seat, why: Away) -> Table:
    """End a game of two before its first move, so that it has a result like any other."""
    out = replace(loser, away=why, claim=None, out_order=1, out_at=0)
    seats = tuple(replace(seat, away=Away.NO) for seat in table.seats)
    return replace(_begun(replace(table, seats=seats).with_seat(out)), is_stopped=True)


def turn_away(table: Table, seat: Seat) -> Table:
    """Empty a seat. A person who had sat down cannot come back."""
    _check_changeable(table)
    if seat.holder and seat.is_playing:
        table = replace(table, barred=(*table.barred, seat.holder)[-MAX_BARRED:])
    return _vacated(table, seat.colour)


def add_bot(table: Table, player_id: str, colour: int, level: str) -> Table:
    table.check_host(player_id)
    _check_waiting(table)
    if table.match:
        raise Refused(_TWO_PEOPLE)
    if table.seat(colour).is_playing:
        raise Refused(N_("Someone has just taken that seat."))
    return _begun_if_full(_vacated(table, colour).with_seat(Seat(colour, bot=level)))


def change_terms(
    table: Table, player_id: str, game: Game, turn_seconds: int, *, is_listed: bool, is_match: bool
) -> Table:
    """Take the cards, options and number of seats from `game`, and tell everyone who sits."""
    table.check_host(player_id)
    if table.has_begun:
        raise Refused(N_("The game has started, so its terms cannot change."))
    _check_changeable(table)
    taken = {seat.colour: seat for seat in table.seats if not seat.is_open}
    if (free := game.players - len(taken)) < 0:
        raise Refused(N_("{n} seats are taken. Remove someone first."), n=len(taken))
    empty = [Seat(colour) for colour in range(MAX_PLAYERS) if colour not in taken][:free]
    seats = tuple(sorted([*taken.values(), *empty], key=lambda seat: seat.colour))
    changed = replace(table, game=game, seats=seats, turn_seconds=turn_seconds, is_listed=is_listed)
    changed = replace(changed, match=Match() if is_match else None)
    _check_match(changed)
    if _terms(changed) == _terms(table):
        return table
    host = next(iter(table.seats_of(player_id)), Seat(0))
    return _begun_if_full(replace(changed, chat=table.chat.plus("terms", host)))


def _terms(table: Table) -> object:
    setup = table.game.setup
    game = setup.players, setup.pack.digest, setup.expansions, setup.options
    return game, table.turn_seconds, table.is_listed, table.match


def start(table: Table, player_id: str, level: str | None) -> Table:
    """Begin now. Seats that still wait for someone go to bots of this level, or else are dropped."""
    table.check_host(player_id)
    if table.has_begun:
        return table
    if table.match:
        raise Refused(N_("A game of a match starts when both players have sat down."))
    for seat in table.seats:
        if seat.away == Away.INVITED:
            table = _vacated(table, seat.colour)
    seats = [Seat(seat.colour, bot=level) if seat.is_open else seat for seat in table.seats]
    seats = [seat for seat in seats if not seat.is_open]
    if len(seats) < MIN_PLAYERS:
        raise Refused(N_("A game needs two players. Wait for a friend, or add a bot."))
    return _begun(replace(table, seats=tuple(seats)))


def offer_rematch(table: Table, player_id: str) -> Table:
    if player_id != table.host:
        table.own_seats(player_id)
    if not table.mode.is_playable:
        raise Refused(N_("Nobody sits at an uploaded game, so it has no rematch."))
    if not table.result:
        raise Refused(N_("A rematch waits until the game is over."))
    return table if table.rematch else replace(table, rematch=new_id())


def rematch_of(
    old: Table, player_id: str, ratings: Mapping[str, int | None], pack: Pack | None = None
) -> Table:
    """Set a table with the same terms and a new deal. After a match, it begins another."""
    game, setup = old.game, old.game.setup
    if pack:
        expansions = [name for name in setup.expansions if name in expansions_of(pack)]
        game = Game(setup.players, None, pack, expansions, options=setup.options)
    return invitation_from(old, player_id, ratings, game, old.match and Match())


def invitation_from(
    old: Table, player_id: str, ratings: Mapping[str, int | None], game: Game, match: Match | None
) -> Table:
    """Set a table with the same people and bots, at which the next seat starts.

    Each person must accept.
    """
    gone = {
        seat.colour
        for seat in old.seats
        if seat.holder in old.barred or is_erased(seat.holder or "")
    }

    mutes = frozenset(
        (listener, colour)
        for listener, colour in old.chat.mutes
        if colour not in gone and old.seats_of(listener)
    )

    def again(seat: Seat) -> Seat:
        if seat.colour in gone:
            return Seat(seat.colour)
        away = Away.NO if seat.holder in (None, player_id) else Away.INVITED
        return Seat(
            seat.colour,
            seat.name,
            seat.bot,
            seat.holder,
            away,
            rating=ratings.get(seat.holder or ""),
        )

    table = create_table(
        player_id,
        game,
        sorted(map(again, old.seats), key=lambda seat: seat.colour),
        old.pace,
        opener=old.seats[1].colour,
        turn_seconds=old.turn_seconds,
        barred=old.barred,
        chat=Chat(mutes=mutes),
        mode=old.mode.for_rematch(),
        match=match,
    )
    game = table.game if table.has_begun else _dealt(table)
    return replace(table, id=old.rematch or table.id, game=game)


def place_in_rematch(again: Table, player_id: str) -> str:
    """Say whether the player is `invited`, `seated`, `free` to sit down, or has `missed` the rematch."""
    if own := again.seats_of(player_id):
        return "invited" if own[0].away == Away.INVITED else "seated"
    has_room = not again.has_begun and any(seat.is_open for seat in again.seats)
    return "free" if has_room and player_id not in again.barred else "missed"


def decline(again: Table, player_id: str) -> Table:
    return stand_up(again, player_id) if place_in_rematch(again, player_id) == "invited" else again


def _check_waiting(table: Table) -> None:
    if table.has_begun:
        raise Refused(N_("This game has started. You can still watch."))


def _check_match(table: Table) -> None:
    if table.match and (len(table.seats) != PLAYERS or any(seat.bot for seat in table.seats)):
        raise Refused(_TWO_PEOPLE)


def _check_changeable(table: Table) -> None:
    if table.awaits_game_two:
        raise Refused(N_("Game two of a match keeps the players and the terms of game one."))


def _vacated(table: Table, colour: int) -> Table:
    return replace(table.with_seat(Seat(colour)), chat=table.chat.without(colour))


def _begun_if_full(table: Table) -> Table:
    is_full = all(seat.bot or seat.is_playing for seat in table.seats)
    return _begun(table) if is_full and not table.has_begun else table


def _begun(table: Table) -> Table:
    """Deal, and turn the seats so that the opener is first: the engine's seat 0 starts (R3)."""
    colours = [seat.colour for seat in table.seats]
    first = colours.index(table.opener if table.opener in colours else secrets.choice(colours))
    seats = table.seats[first:] + table.seats[:first]
    stake = Stake.NONE if table.club else first_stake(table.host, seats, table.pack, table.mode)
    table = replace(table, game=_dealt(table), seats=seats, stake=stake)
    return replace(table, has_begun=True, stand_in_host=None)


def _dealt(table: Table) -> Game:
    if table.awaits_game_two:  # all that lay face up at the start stays, and the deck is new
        return table.game.shuffled()
    setup = table.game.setup
    game = Game(len(table.seats), None, setup.pack, setup.expansions, options=setup.options)
    return table.mode.stacked(game)
