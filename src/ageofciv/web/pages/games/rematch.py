"""These routes offer a rematch. If a player has edited the cards since, they ask which cards to use."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Response

from ageofciv.server.errors import UnknownTable
from ageofciv.server.tables.model import waiting_room
from ageofciv.web.http.dependencies import Add, Context, Packs, Seats, Tables
from ageofciv.web.http.responses import page, redirect

router = APIRouter()
SAME = "same"


@router.post("/games/{table_id}/again")
async def play_again(
    table_id: str,
    context: Context,
    tables: Tables,
    packs: Packs,
    seats: Seats,
    add: Add,
    cards: Annotated[str, Form()] = "",
) -> Response:
    table, pack = await tables.load(table_id), None
    players = {table.host, *(seat.holder for seat in table.seats if seat.holder)}
    is_first = table.result and not table.rematch and context.player_id in players and cards != SAME
    may_change_cards = is_first and not table.leads_to_game_two
    if may_change_cards and (edited := await packs.edited_since(table.pack, players)):
        if not cards:
            return page("rematch.html", context, table=table, edited=edited, same=SAME)
        pack = await packs.get(edited.key, context.network)
    again = await seats.rematch(table, context.player_id, add, pack)
    return redirect(f"/games/{again.id}", context)


@router.post("/games/{table_id}/decline")
async def decline(table_id: str, context: Context, tables: Tables) -> Response:
    if again := (await tables.load(table_id)).rematch:
        with suppress(UnknownTable):
            await tables.change(again, lambda t: waiting_room.decline(t, context.player_id))
    return redirect(f"/games/{table_id}", context)
