"""Turn a table into a record, and back. Beside the game, a record says who played and how it ended."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ageofciv.bots import LevelName
from ageofciv.cards.faults import BadValue, Fault, clip, fault, quote
from ageofciv.cards.normalising import keyword, normalise_keys, whole_number
from ageofciv.cards.schema import LONGEST
from ageofciv.cards.shape import value_fault
from ageofciv.game.game import Game, dealt
from ageofciv.game.record import read_record
from ageofciv.game.setup import MAX_PLAYERS
from ageofciv.server.errors import Refused
from ageofciv.server.keys import new_id
from ageofciv.server.tables.model.modes import UploadedMode
from ageofciv.server.tables.model.names import MAX_NAME_LENGTH
from ageofciv.server.tables.model.result import Scoring
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.table import DEFAULT_PACE, Table, play
from ageofciv.server.user_text import is_longer, one_line
from ageofciv.text.language import N_

Count = Annotated[int, Field(ge=0, le=10**6), BeforeValidator(whole_number)]

T = TypeVar("T")
Keyword = Annotated[T, BeforeValidator(keyword)]


class RecordedSeat(BaseModel):
    colour: Annotated[Count, Field(le=MAX_PLAYERS - 1)]
    name: str = ""
    bot: Keyword[LevelName] | None = None
    out: Keyword[Literal["resigned", "removed"]] | None = None
    out_order: Count = 0
    out_at: Count | None = None
    stand_in_turns: Count = 0
    missed_deadlines: Count = 0


class RecordedPlay(BaseModel):
    stand_in_moves: list[Count] = []
    inherited_moves: Count = 0
    scoring: Keyword[Literal["ordinary", "club"]] = "ordinary"


def record_of(table: Table) -> dict[str, Any]:
    """Make the table's record, without the keys that would only give their default."""
    record = table.game.record()
    if table.stand_in_moves:
        record["stand_in_moves"] = sorted(table.stand_in_moves)
    if table.mode.inherited_moves:
        record["inherited_moves"] = table.mode.inherited_moves
    if table.scoring.has_forfeits:
        record["scoring"] = Scoring.CLUB.value
    if table.seats == _unnamed_seats(table.game):
        return record
    seats = [
        {
            key: getattr(seat, key, seat.away if seat.is_out else None)
            for key in RecordedSeat.model_fields
            if key != "missed_deadlines" or seat.missed_deadlines
        }
        for seat in table.seats
    ]
    return record | {"seats": seats, "result": table.result and table.result.as_json()}


def table_of(record: Any, game: Game, player_id: str = "") -> Table:
    """Make a table of a record, whose result is worked out again from its seats.

    A fault in them is a `ValueError`.
    """
    fields = {keyword(key): value for key, value in record.items()}
    play = _play_in(fields, game)
    return Table(
        new_id(),
        player_id,
        game,
        _seats_in(fields, game),
        DEFAULT_PACE,
        bot_seed=0,
        stand_in_moves=frozenset(play.stand_in_moves),
        is_stopped=True,
        mode=UploadedMode(str(play.inherited_moves or "")),
        scoring=Scoring(play.scoring),
    )


def uploaded_table(record: Any, player_id: str) -> Table:
    """Replay a record as `Game.from_record` does, but explain an illegal move in any language."""
    arguments, moves = read_record(record)
    game, pack = dealt(Game, **arguments), arguments["pack"]
    if len(longest := max(pack.numbers, key=len)) > LONGEST["id"]:  # a page repeats an id often
        message = N_("The id {id} has more than {limit} characters.")
        raise Refused(message, id=quote(longest), limit=LONGEST["id"])
    for number, move in enumerate(moves, 1):
        try:
            play(game, move)
        except Refused as cause:
            message = N_("Move {n}, {move}, is not legal: {cause}")
            raise Refused(message, n=number, move=quote(move), cause=cause) from None
    return table_of(record, game, player_id)


def _unnamed_seats(game: Game) -> tuple[Seat, ...]:
    return tuple(Seat(n) for n in range(game.players))


def _bad_field(place: Fault | str, error: ErrorDetails) -> BadValue:
    return BadValue(fault("The record's {place}: {cause}", place=place, cause=value_fault(error)))


def _play_in(fields: Mapping[str, Any], game: Game) -> RecordedPlay:
    given = {key: fields[key] for key in RecordedPlay.model_fields if fields.get(key) is not None}
    try:
        play = RecordedPlay.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise _bad_field(str(first["loc"][0]), first) from None
    if (latest := max(play.stand_in_moves, default=-1)) >= (count := game.move_count):
        raise BadValue(
            fault(
                "The record's stand_in_moves has {latest}, but it has {count} moves",
                latest=latest,
                count=count,
            )
        )
    return play


def _seats_in(fields: Mapping[str, Any], game: Game) -> tuple[Seat, ...]:
    if (listed := fields.get("seats")) is None:
        return _unnamed_seats(game)
    players = game.players
    if not isinstance(listed, list) or len(listed) != players:
        raise BadValue(
            fault(
                "The record's seats must be a list of {players}, not {value}",
                players=players,
                value=quote(listed),
            )
        )
    try:
        seats = TypeAdapter(list[RecordedSeat]).validate_python(normalise_keys(listed))
    except ValidationError as error:
        number, *keys = (first := error.errors()[0])["loc"]
        seat = fault("seat {n}", n=number)
        place = fault("{whole}, {part}", whole=seat, part=clip(str(keys[0]))) if keys else seat
        raise _bad_field(place, first) from None
    if len({seat.colour for seat in seats}) < players:
        raise BadValue(fault("Two of the record's seats have the same colour"))
    if any(is_longer(seat.name, MAX_NAME_LENGTH) for seat in seats):
        raise BadValue(
            fault(
                "A name in the record's seats has more than {limit} characters",
                limit=MAX_NAME_LENGTH,
            )
        )
    return tuple(
        Seat(
            seat.colour,
            one_line(seat.name),
            seat.bot,
            away=Away(seat.out or ""),
            stand_in_turns=seat.stand_in_turns,
            missed_deadlines=seat.missed_deadlines,
            out_order=max(seat.out_order, 1) if seat.out else 0,
            out_at=seat.out_at,
        )
        for seat in seats
    )
