"""These routes set a table, read it and play at it."""

from functools import partial
from typing import Annotated, Any

from fastapi import Response, WebSocket
from fastapi.responses import JSONResponse
from pydantic import Field

from ageofciv.bots import LEVELS
from ageofciv.game.options import OPTIONS
from ageofciv.game.setup import MAX_PLAYERS, MIN_PLAYERS
from ageofciv.server.tables.model import create
from ageofciv.server.tables.model.create import OPEN
from ageofciv.server.tables.model.match import Match
from ageofciv.server.tables.model.names import MAX_NAME_LENGTH, checked_name
from ageofciv.server.tables.model.records import record_of
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import (
    DEFAULT_PACE,
    MAX_TURN_SECONDS,
    MIN_TURN_SECONDS,
    PACES,
)
from ageofciv.server.tables.model.terms import Terms
from ageofciv.server.user_text import characters, one_of
from ageofciv.web.api.schemas import (
    NEEDS_TOKEN,
    Body,
    Move,
    Player,
    TableState,
    Undo,
    api_router,
    state,
)
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import (
    IN_PLAY,
    Add,
    Context,
    Deals,
    Learner,
    Packs,
    Players,
    Seats,
    Tables,
)
from ageofciv.web.http.socket_loop import serve_socket
from ageofciv.web.http.visitors import visitor_of

router = api_router("/tables", "tables")
ME = "me"
_OPTION_SCHEMAS: dict[str, Any] = {
    name: {"enum": list(each.values), "default": each.default.key} for name, each in OPTIONS.items()
}


class NewTable(Body):
    seats: Annotated[list[str], Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)] = Field(
        description=f"Each is `{ME}`, `{OPEN}` or a bot: {', '.join(LEVELS)}."
    )
    name: str = Field("", description="Yours, if you take a seat.")
    first: Annotated[int, Field(ge=0, lt=MAX_PLAYERS)] | None = Field(
        None, description="Which of the seats starts. By default one is drawn."
    )
    is_public: bool = Field(False, description="Whether the lobby lists it.")
    is_match: bool = Field(False, description="Whether two people play a match of two games.")
    turn_seconds: Annotated[int, Field(ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS)] | None = None
    pack: str | None = Field(None, description="A pack's key, as in the address of its pages.")
    expansions: list[str] = Field([], description="`world-change`, `innovation`.")
    options: dict[str, str] = Field(
        {}, description="As for `Game`.", json_schema_extra={"properties": _OPTION_SCHEMAS}
    )
    pace: str = Field(DEFAULT_PACE, description=f"Of the bots: {', '.join(PACES)}.")


@router.post("", status_code=201, dependencies=NEEDS_TOKEN)
async def new_table(
    body: NewTable,
    context: Player,
    tables: Tables,
    players: Players,
    packs: Packs,
    learner: Learner,
    add: Add,
) -> TableState:
    """Set a table. It starts when no seat is open."""
    host, profile = context.player_id, await players.profile(context.player_id)
    seats: list[Seat] = []
    for n, kind in enumerate(one_of("seats", kind, ME, OPEN, *LEVELS) for kind in body.seats):
        if kind != ME:
            seats.append(create.seat_for(n, kind))
            continue
        name = checked_name(body.name or profile.name, ())
        if own := sum(seat.holder == host for seat in seats):
            name = "".join(characters(name)[: MAX_NAME_LENGTH - 2]) + f" {own + 1}"
        seats.append(Seat(n, name, holder=host, rating=profile.rating))
    if body.first is not None:
        one_of("first", str(body.first), *map(str, range(len(seats))))
    key = body.pack or packs.default_key
    terms = Terms(body.turn_seconds or 0, key, body.expansions, body.options)
    pack = await packs.get(key, context.network)
    table = create.new_table(
        host,
        seats,
        pack,
        terms,
        body.pace,
        opener=body.first,
        is_listed=body.is_public,
        match=Match() if body.is_match else None,
    )
    table = await add(table)
    await learner.ask_for(key, context.network)
    await players.remember_name(host, table.public_name(host))
    return state(tables, table, context)


@router.get("/{table_id}")
async def table(table_id: str, context: Context, tables: Tables) -> TableState:
    """Get the table as you see it or, with no token, as a watcher does."""
    return state(tables, await tables.visit(table_id, context.player_id), context)


@router.websocket("/{table_id}/live")
async def live(socket: WebSocket, table_id: str, tables: Tables) -> None:
    await serve_socket(socket, table_id, partial(state, tables, context=RequestContext.of(socket)))


@router.get("/{table_id}/pack", response_model=dict[str, Any])
async def pack(table_id: str, tables: Tables) -> Response:
    """Get the cards of this table, in the pack format."""
    return Response((await tables.load(table_id)).pack.json, media_type="application/json")


@router.get("/{table_id}/record", response_model=dict[str, Any])
async def record(table_id: str, context: Context, tables: Tables, packs: Packs) -> Response:
    """Get `Game.record()`, with `seats` and `result`. It shows the deck, so it waits for the result."""
    table = await tables.load(table_id)
    table.check_replay()
    headers = {"Content-Disposition": f'attachment; filename="ageofciv-{table.id}.json"'}
    visitor = visitor_of(context)
    return await packs.work(visitor, lambda: JSONResponse(record_of(table), headers=headers))


@router.post("/{table_id}/moves", dependencies=NEEDS_TOKEN + IN_PLAY)
async def play(table_id: str, body: Move, context: Player, tables: Tables) -> TableState:
    """Play a move. It is stored before you get the answer. A forced `pass` is played for you."""
    return state(tables, await tables.play(table_id, context.player_id, **vars(body)), context)


@router.post("/{table_id}/undo", dependencies=NEEDS_TOKEN + IN_PLAY)
async def undo(table_id: str, body: Undo, context: Player, tables: Tables) -> TableState:
    """Take back your last move, if it revealed no card and the turn is still yours."""
    return state(tables, await tables.play(table_id, context.player_id, **vars(body)), context)


@router.post("/{table_id}/rematch", dependencies=NEEDS_TOKEN)
async def rematch(
    table_id: str, context: Player, tables: Tables, seats: Seats, add: Add
) -> TableState:
    """Offer a rematch, or accept the one on offer. The answer is the new table.

    After game one of a match, that is game two.
    """
    old = await tables.load(table_id)
    return state(tables, await seats.rematch(old, context.player_id, add), context)


@router.post("/{table_id}/reveal", dependencies=NEEDS_TOKEN)
async def reveal(table_id: str, context: Player, tables: Tables, deals: Deals) -> TableState:
    """Look at a game of a shared deal that you have not finished. Your attempt becomes unranked."""
    await deals.reveal(table_id, context.player_id)
    return state(tables, await tables.load(table_id), context)


@router.delete("/{table_id}", status_code=204, dependencies=NEEDS_TOKEN)
async def delete(table_id: str, context: Player, tables: Tables) -> None:
    """Delete a table that you host, if it has not started or no other person plays at it."""
    await tables.delete(table_id, context.player_id)
