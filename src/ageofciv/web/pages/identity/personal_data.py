"""A player downloads all that is stored of them, or deletes it."""

import asyncio
import json
import shutil
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Annotated, Any
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Form, Response
from fastapi.responses import StreamingResponse

from ageofciv.server.clubs.model.club import Club
from ageofciv.server.clubs.model.standings import placings_of
from ageofciv.server.deals.model.attempts import Attempt
from ageofciv.server.errors import NotAllowed, PlayerMoved, Refused
from ageofciv.server.jobs.worker_pool import TooCostly
from ageofciv.server.puzzles.model import Progress
from ageofciv.server.tables.model.chat import SAID
from ageofciv.server.tables.model.records import record_of
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import N_
from ageofciv.web.http.dependencies import (
    Clubs,
    Context,
    Devices,
    Erasing,
    Lists,
    Packs,
    Pictures,
    Players,
    Puzzles,
    Ranks,
)
from ageofciv.web.http.responses import page
from ageofciv.web.http.visitors import Files, visitor_of
from ageofciv.web.pages.transfers import chunks_of, exported_pack

router = APIRouter()


@router.get("/me/data")
async def download(
    context: Context,
    players: Players,
    devices: Devices,
    clubs: Clubs,
    lists: Lists,
    packs: Packs,
    pictures: Pictures,
    ranks: Ranks,
    puzzles: Puzzles,
    worker: Files,
) -> Response:
    """Send all of the player's data as one zip.

    It is put together on disk, since it can hold thousands of games.
    """
    player_id, visitor = context.player_id, visitor_of(context)

    async def pack_file(key: str) -> tuple[str, IO[bytes]]:
        try:
            _, zipped = await exported_pack(key, "zip", context, worker, packs, pictures)
        except TooCostly:  # one pack must not keep a player from the rest of their data
            return f"packs/{key}.json", BytesIO((await packs.text(key)).encode())
        return f"packs/{key}.zip", zipped

    async def files() -> AsyncIterator[tuple[str, IO[bytes]]]:
        games = []
        async for table_id, table in lists.all_of(player_id):
            games.append(_game(table, player_id) if table else {"id": table_id, "is_damaged": True})
            with suppress(NotAllowed):  # a record shows the deck, so it waits for the result
                if table:
                    table.check_replay()
                    yield f"games/{table_id}.json", await packs.work(visitor, _record, table)
        for summary in await packs.offered_to(player_id):
            if summary.owner == player_id:
                yield await pack_file(summary.key)
        own = {
            **vars(await players.profile(player_id)),
            **await players.achievements(player_id),
            "recovery_code_made": _date(await devices.code_date(player_id)),
            "devices": [
                {"user_agent": d.user_agent, "last_used": _date(d.seen_at), "alerts": d.has_alerts}
                for d in await devices.of(player_id)
            ],
            "clubs": [_membership(club, player_id) for club in await clubs.of(player_id)],
            "shared_deals": list(map(_attempt, await ranks.all_of(player_id))),
            "tables": games,
            "puzzles": _puzzles(await puzzles.progress(player_id)),
        }
        yield "player.json", BytesIO(json.dumps(own, ensure_ascii=False, indent=1).encode())

    context.spend("exports")
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        async for name, contents in files():
            with contents, archive.open(name, "w") as entry:
                await asyncio.to_thread(shutil.copyfileobj, contents, entry)
    headers = {"Content-Disposition": 'attachment; filename="ageofciv-data.zip"'}
    return StreamingResponse(chunks_of(file), headers=headers, media_type="application/zip")


def _date(timestamp: float | None) -> str | None:
    return (
        datetime.fromtimestamp(timestamp, UTC).isoformat(timespec="seconds") if timestamp else None
    )


def _record(table: Table) -> IO[bytes]:
    return BytesIO(json.dumps(record_of(table)).encode())


def _game(table: Table, player_id: str) -> dict[str, Any]:
    own = {seat.colour: seat.name for seat in table.seats_of(player_id)}
    said = (line for line in table.chat.lines if line.kind == SAID and line.colour in own)
    return {
        "id": table.id,
        "changed": _date(table.updated_at),
        "is_over": table.is_over,
        "your_names": list(own.values()),
        "your_messages": [line.text for line in said if line.text],
        "moves": table.game.moves,
        "match": table.match and {"game": table.match.game, "first_game": table.match.first_id},
    }


def _attempt(attempt: Attempt) -> dict[str, Any]:
    plain = ("id", "deal", "table_id", "points", "is_late", "is_extra", "had_hints")
    times = {"begun": attempt.begun_at, "ended": attempt.ended_at, "looked": attempt.seen_at}
    return {
        **{name: getattr(attempt, name) for name in plain},
        **{name: _date(at) for name, at in times.items()},
        "your_name": attempt.name,
    }


def _puzzles(progress: Progress) -> dict[str, Any]:
    """List the puzzles without their answers, since some are still to be solved."""
    listed = [
        {
            "status": each.status,
            "level": each.level,
            "from_game": each.source if each.source and each.answered_at else None,
            "misses": each.misses,
            "answered": _date(each.answered_at),
        }
        for each in sorted(progress.entries, key=lambda each: each.found_at)
    ]
    return {"level": progress.level, "puzzles": listed}


def _membership(club: Club, player_id: str) -> dict[str, Any]:
    member = club.known_member(player_id)
    places = {
        game.table_id: game.scores[game.members.index(member.number)].place
        for game in club.games_of(member)
        if game.scores
    }
    own = {"your_name": member.name, "status": member.status, "places": places}
    seasons = [
        {"season": season.number, "ended": _date(season.ended_at)}
        | {"rank": line.rank, "club_points": line.points, "games": line.games, "wins": line.wins}
        for season in club.seasons
        for line in placings_of(club, season)
        if line.member == member.number
    ]
    return {"id": club.id, "name": club.name, **own, "seasons": seasons}


@router.get("/me/delete")
async def deletion_page(context: Context) -> Response:
    return page("delete_me.html", context, is_done=False)


@router.post("/me/delete")
async def delete(
    context: Context, eraser: Erasing, devices: Devices, is_sure: Annotated[bool, Form()] = False
) -> Response:
    if not is_sure:
        raise Refused(N_("Nothing was deleted, because the box was not ticked."))
    try:
        await eraser.erase(context.player_id)
    except PlayerMoved:
        if await devices.owner(context.device):  # otherwise another tab has just deleted it
            raise
    await devices.refresh()
    context.use_secret("")
    context.waiting_turns = 0
    return page("delete_me.html", context, is_done=True)
