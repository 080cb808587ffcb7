"""These routes serve a table's page, its moves and its updates. For seats and chat, it uses the API."""

import time
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body, Query, Response, WebSocket
from pydantic_core import to_json

from ageofciv.analysis.plan_text import hint_texts
from ageofciv.server.tables.model.game_two import absentee
from ageofciv.server.tables.model.ladder import with_hint
from ageofciv.server.tables.model.table import PACES, Table
from ageofciv.server.user_text import one_of
from ageofciv.web.api.schemas import Move, Undo
from ageofciv.web.api.tables import record
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import (
    IN_PLAY,
    Analysis,
    Cache,
    Clubs,
    Context,
    Lists,
    Packs,
    Players,
    Present,
    Seats,
    Tables,
)
from ageofciv.web.http.responses import redirect
from ageofciv.web.http.socket_loop import serve_socket
from ageofciv.web.http.visitors import paying_for_analysis, visitor_of
from ageofciv.web.play.deal_summary import Summaries
from ageofciv.web.play.ladder import solo_change
from ageofciv.web.play.page import faces_of, json_response, table_page
from ageofciv.web.play.page_socket import PageSocket
from ageofciv.web.play.season import season_end
from ageofciv.web.play.seating import viewer_of
from ageofciv.web.play.turn_jobs import refused_pieces, tried_out
from ageofciv.web.play.update import Updater, Updates
from ageofciv.web.templating import qr_code

router = APIRouter()
GAME = "/games/{table_id}"
Tried = Annotated[list[str], Query(max_length=200, default_factory=list)]
router.get(f"{GAME}/record")(record)


@router.get("/faces/{digest}/{stamp}")
async def faces(digest: str, stamp: str, context: Context, packs: Packs) -> Response:
    found = await faces_of(digest, context, packs)
    # During an upgrade, a page from one release can ask a server of another.
    caching = "private, max-age=31536000, immutable" if stamp == found.stamp else "no-cache"
    headers = {"Content-Encoding": "gzip", "Cache-Control": caching}
    return Response(found.gzipped, headers=headers, media_type="application/json")


@router.get(GAME)
async def game_page(
    table_id: str, context: Context, tables: Tables, players: Players, packs: Packs, update: Updates
) -> Response:
    table = await tables.visit(table_id, context.player_id)
    if not table.mode.is_playable:
        return redirect(f"/games/{table.id}/replay", context)
    name = "" if table.has_begun else (await players.profile(context.player_id)).name
    first = await update(table, last_name=name, is_in_app=context.is_in_app)
    return await table_page(table, first, context, packs, "game")


@router.websocket(f"{GAME}/live")
async def live(
    socket: WebSocket, table_id: str, cache: Cache, tables: Tables, analysis: Analysis
) -> None:
    update = Updater(RequestContext.of(socket), cache, tables, analysis)
    page_socket = PageSocket(socket, table_id, tables, update)
    await serve_socket(
        socket, table_id, page_socket.describe, page_socket.answer, page_socket.in_heartbeat
    )


@router.post(f"{GAME}/moves", dependencies=IN_PLAY)
async def play(
    table_id: str, body: Move, context: Context, tables: Tables, update: Updates
) -> Response:
    """With `/undo` and `/update`, this stands in where the socket fails."""
    return json_response(await update(await tables.play(table_id, context.player_id, **vars(body))))


@router.post(f"{GAME}/undo", dependencies=IN_PLAY)
async def undo(
    table_id: str, body: Undo, context: Context, tables: Tables, update: Updates
) -> Response:
    return json_response(await update(await tables.play(table_id, context.player_id, **vars(body))))


@router.get(f"{GAME}/update", dependencies=IN_PLAY)
async def poll(
    table_id: str,
    context: Context,
    tables: Tables,
    presence: Present,
    update: Updates,
    revision: int = -1,
    viewer: str = "",
    looking: bool = False,
) -> Response:
    """Answer in brief if the page has this `revision` already, as this `viewer` sees it."""
    table = await tables.visit(table_id, context.player_id)
    if looking:
        presence.look(table_id, context.player_id)
    is_known = table.row_version == revision and viewer in ("", viewer_of(context))
    return json_response(to_json(update.stamp(table)) if is_known else await update(table))


@router.get(f"{GAME}/next")
async def elsewhere(
    table_id: str, context: Context, tables: Tables, lists: Lists, seats: Seats, clubs: Clubs
) -> dict[str, object]:
    """Name the other games that wait for the player, the rematch, and how their club stands."""
    table = await tables.latest(table_id)
    waiting = await lists.turns_of(context.player_id, table.id)
    return {
        "game": next(iter(waiting), None),
        "games": len(waiting),
        "rematch": await seats.place_in_rematch(table, context.player_id),
        "may_claim": absentee(table, context.player_id, time.time()) is not None,
        "club_game": table.club and await clubs.live_table(table.club, context.player_id),
        "season_end": await season_end(table, clubs, context),
    }


@router.get(f"{GAME}/try-out")
async def try_out(
    table_id: str, move: Tried, context: Context, tables: Tables, analysis: Analysis
) -> Response:
    asked = await tables.visit(table_id, context.player_id), context.player_id, move
    visitor = visitor_of(context)
    return json_response(await analysis.soon(visitor, tried_out, *asked, context.language))


@router.get(f"{GAME}/refusals")
async def refusals(
    table_id: str, move: Tried, context: Context, tables: Tables, analysis: Analysis
) -> Response:
    """Explain the player's turn, or the one that they are trying out with these moves."""
    asked, visitor = (await tables.load(table_id), context.player_id, move), visitor_of(context)
    return json_response(await analysis.soon(visitor, refused_pieces, *asked, context.language))


@router.get(f"{GAME}/hint")
async def hint(
    table_id: str, context: Context, tables: Tables, packs: Packs, analysis: Analysis
) -> dict[str, object]:
    def worded() -> list[dict[str, object]]:
        s = table.game.state.copy()  # counting marks a position, so each thread needs its own
        return [each._asdict() for each in hint_texts(table.pack, s, plans, context.language)]

    table, visitor = await tables.load(table_id), paying_for_analysis(context)
    plans = await analysis.hints(table, context.player_id, visitor)
    texts = await packs.work(visitor, worded)
    await tables.change(table_id, with_hint)  # last, so that a hint that fails costs nothing
    return {"version": table.position_version, "plans": texts}


@router.get(f"{GAME}/rating")
async def rating(table_id: str, context: Context, players: Players) -> dict[str, object]:
    """Give the player's rating, or their solo rating, before and after this game."""
    asked = context.player_id, [table_id]
    return {
        "change": (await players.rating_changes(*asked)).get(table_id),
        "solo": next(map(solo_change, await players.solo_steps(*asked)), None),
    }


@router.get(f"{GAME}/standing")
async def standing(table_id: str, summaries: Summaries) -> dict[str, object]:
    """Give par and the player's places, if this game is their attempt at a shared deal."""
    return {"standing": await summaries.at_table(table_id)}


@router.get(f"{GAME}/qr.svg")
async def invitation(table_id: str, context: Context, tables: Tables) -> Response:
    link = f"{context.site_url}games/{(await tables.latest(table_id)).id}"
    return Response(qr_code(link), media_type="image/svg+xml")


@router.post(f"{GAME}/pace")
async def set_pace(
    table_id: str,
    pace: Annotated[str, Body(embed=True)],
    context: Context,
    tables: Tables,
    update: Updates,
) -> Response:
    def how(table: Table) -> Table:
        table.check_host(context.player_id)
        return replace(table, pace=one_of("pace", pace, *PACES))

    return json_response(await update(await tables.command(table_id, context.player_id, how)))


@router.post(f"{GAME}/delete")
async def delete(table_id: str, context: Context, tables: Tables) -> Response:
    await tables.delete(table_id, context.player_id)
    return redirect("/games", context)
