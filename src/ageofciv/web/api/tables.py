"""Setting a table, reading it and playing at it."""

from functools import partial
from typing import Annotated, Any

from fastapi import Response, WebSocket
from fastapi.responses import JSONResponse
from pydantic import Field

from ageofciv.bots import LEVELS
from ageofciv.engine.constants import MAX_PLAYERS, MIN_PLAYERS
from ageofciv.game.setup import OPTIONS
from ageofciv.tables import gathering
from ageofciv.tables.seat import Seat
from ageofciv.tables.table import DEFAULT_PACE, LONGEST_TURN, PACES, SHORTEST_TURN
from ageofciv.tables.typed import checked_name
from ageofciv.web.api.shapes import (
    NEEDS_TOKEN,
    Body,
    Player,
    RequestId,
    TableState,
    api_router,
    state,
)
from ageofciv.web.new_game import FRIEND, checked, game_for
from ageofciv.web.stream import stream
from ageofciv.web.visitor import TheHall, TheShelf, Visitor, Who

router = api_router("/tables", "tables")
ME = "me"


class NewTable(Body):
    seats: Annotated[list[str], Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)] = Field(
        description=f"Each is `{ME}`, `{FRIEND}` or a bot: {', '.join(LEVELS)}."
    )
    name: str = Field("", description="Yours, if you take a seat.")
    first: Annotated[int, Field(ge=0, lt=MAX_PLAYERS)] | None = Field(
        None, description="Which of the seats starts. By default one is drawn."
    )
    is_public: bool = Field(False, description="Whether the lobby lists it.")
    turn_seconds: Annotated[int, Field(ge=SHORTEST_TURN, le=LONGEST_TURN)] | None = None
    pack: str | None = Field(None, description="A pack's key, as in the address of its pages.")
    expansions: list[str] = Field([], description="`world-change`, `innovation`.")
    options: dict[str, str] = Field({}, description="As for `Game`.")
    pace: str = Field(DEFAULT_PACE, description=f"Of the bots: {', '.join(PACES)}.")


class Undo(Body):
    version: int = Field(description="Of the state that you saw. Any other is refused as stale.")
    request: RequestId | None = None


class Move(Undo):
    move: str = Field(description="One of `legal_moves`.")


@router.post("", status_code=201, dependencies=NEEDS_TOKEN)
async def new_table(body: NewTable, who: Player, hall: TheHall, shelf: TheShelf) -> TableState:
    """Set a table. It starts when no seat is open."""
    kinds = [checked("seats", kind, ME, FRIEND, *LEVELS) for kind in body.seats]
    profile = await hall.storage.read(hall.players.profile, who.id)
    seats = [
        Seat(n, checked_name(body.name or profile.name), holder=who.id, rating=profile.rating)
        if kind == ME
        else Seat(n, bot=None if kind == FRIEND else kind)
        for n, kind in enumerate(kinds)
    ]
    if body.first is not None:
        checked("first", str(body.first), *map(str, range(len(seats))))
    names = {checked("options", name, *OPTIONS): value for name, value in body.options.items()}
    options = {name: checked(name, value, *OPTIONS[name]) for name, value in names.items()}
    pack = (await hall.storage.read(shelf.get, body.pack or shelf.default_key)).pack
    table = gathering.set_table(
        who.id,
        game_for(len(seats), pack, body.expansions, options),
        seats,
        checked("pace", body.pace, *PACES),
        opener=body.first,
        is_listed=body.is_public,
        turn_seconds=body.turn_seconds or 0,
    )
    who.spend_table()
    table = await hall.add(table)
    await hall.remember_name(table, who.id)
    return state(hall, table, who)


@router.get("/{table_id}")
async def table(table_id: str, who: Who, hall: TheHall) -> TableState:
    """The table as you see it. With no token, as a watcher does."""
    return state(hall, await hall.load(table_id), who)


@router.websocket("/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    await stream(socket, table_id, partial(state, socket.app.state.hall, who=Visitor.of(socket)))


@router.get("/{table_id}/pack", response_model=dict[str, Any])
async def pack(table_id: str, hall: TheHall) -> Response:
    """The cards of this table, in the pack format."""
    return Response((await hall.load(table_id)).pack.json, media_type="application/json")


@router.get("/{table_id}/record", response_model=dict[str, Any])
async def record(table_id: str, hall: TheHall) -> Response:
    """As `Game.record()`. It shows the deck, so it is refused until the game is over."""
    table = await hall.load(table_id)
    table.check_replay()
    headers = {"Content-Disposition": f'attachment; filename="ageofciv-{table.id}.json"'}
    return JSONResponse(table.game.record(), headers=headers)


@router.post("/{table_id}/moves", dependencies=NEEDS_TOKEN)
async def play(table_id: str, body: Move, who: Player, hall: TheHall) -> TableState:
    """Play a move. It is stored before you get the answer. A forced `pass` is played for you."""
    return state(
        hall, await hall.play(table_id, who.id, body.version, body.request, body.move), who
    )


@router.post("/{table_id}/undo", dependencies=NEEDS_TOKEN)
async def undo(table_id: str, body: Undo, who: Player, hall: TheHall) -> TableState:
    """Take back your last move, if it revealed no card and the turn is still yours."""
    return state(hall, await hall.play(table_id, who.id, body.version, body.request, None), who)


@router.post("/{table_id}/rematch", dependencies=NEEDS_TOKEN)
async def rematch(table_id: str, who: Player, hall: TheHall) -> TableState:
    """Offer a rematch, or accept the one on offer. The answer is the new table."""
    return state(hall, await hall.rematch(table_id, who.id, who.spend_table), who)


@router.delete("/{table_id}", status_code=204, dependencies=NEEDS_TOKEN)
async def delete(table_id: str, who: Player, hall: TheHall) -> None:
    """Delete a table that you host, if it has not started or no other person plays at it."""
    await hall.delete(table_id, who.id)
