"""These routes set a player's next puzzle, and tell them how their answer went."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic_core import to_json

from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.puzzles.live.finder import NoPuzzle
from ageofciv.server.puzzles.model import ANY_CARDS, Status
from ageofciv.web.http.dependencies import Context, Finder, Packs, Puzzles, Tables
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.http.visitors import paying_for_analysis, visitor_of
from ageofciv.web.play.page import json_response
from ageofciv.web.play.puzzles import answer_sheet, standing_text

router = APIRouter()


async def _section(
    context: Context, puzzles: Puzzles, finder: Finder, packs: Packs
) -> dict[str, object]:
    """Gather what `parts/puzzles.html` shows. Someone who does puzzles has their new games searched."""
    progress = await puzzles.progress(context.player_id)
    if latest := progress.latest:
        await finder.prepare_from_new_games(visitor_of(context))
    elif not progress.entries:
        await finder.prepare_first(visitor_of(context))
    return {
        "standing": standing_text(progress, context.language) if progress.tried else "",
        "solved": len(progress.having(Status.SOLVED)),
        "missed": len(progress.having(Status.MISSED)),
        "is_open": bool(latest and latest.status == Status.OPEN),
        "chosen": latest.chosen if latest else ANY_CARDS,
        "error": "",
        "offered": await packs.offered_to(context.player_id),
    }


PuzzleSection = Annotated[dict[str, object], Depends(_section)]


@router.post("/solo/puzzles")
async def next_puzzle(
    request: Request, context: Context, puzzles: Puzzles, finder: Finder, packs: Packs
) -> Response:
    """With no `pack`, the cards are those that the player chose last."""
    key = (await request.form(max_files=0)).get("pack")
    context.spend("analyses")
    if context.is_new:  # A new identity is free, and each brings a table and a search.
        context.spend("tables")
    visitor = Visitor(context.network, context.player_id)
    try:
        table_id = await puzzles.next_table(visitor, None if key is None else str(key))
    except NoPuzzle as error:
        section = await _section(context, puzzles, finder, packs)
        section |= {"error": error.text(context.language)} | ({"chosen": key} if key else {})
        return page("no_puzzle.html", context, 422, puzzles=section)
    return redirect(f"/games/{table_id}", context)


@router.get("/solo/puzzles")
async def to_section(context: Context) -> Response:
    return redirect("/solo#puzzles", context)


@router.get("/games/{table_id}/answer")
async def answer(
    table_id: str, context: Context, tables: Tables, puzzles: Puzzles, packs: Packs
) -> Response:
    table, visitor = await tables.load(table_id), paying_for_analysis(context)
    found = await puzzles.answer(table, visitor)
    sheet = await packs.work(visitor, answer_sheet, table, found, context.language)
    return json_response(to_json(sheet))
