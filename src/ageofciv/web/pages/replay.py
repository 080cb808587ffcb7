"""A game's replay, and playing on from it."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response
from fastapi.responses import HTMLResponse

from ageofciv.bots import LEVELS
from ageofciv.game.game import as_it_was, codes_of
from ageofciv.game.history import turns_of
from ageofciv.tables.model import create
from ageofciv.tables.model.errors import Refused
from ageofciv.tables.model.names import names_for
from ageofciv.tables.model.table import Table
from ageofciv.tables.model.user_text import one_of
from ageofciv.text.language import N_
from ageofciv.web.http.dependencies import Add, Analysis, Context, Packs, Tables
from ageofciv.web.http.errors import NoPage
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.uploads import UploadWarnings
from ageofciv.web.play.board import board_of
from ageofciv.web.play.replay_step import ReplayStep
from ageofciv.web.play.routes import card_details

router = APIRouter(prefix="/games/{table_id}")


async def _finished(table_id: str, tables: Tables) -> Table:
    table = await tables.load(table_id)
    table.check_replay()
    return table


Finished = Annotated[Table, Depends(_finished)]


def _checked(table: Table, at: int) -> int:
    """`at` is how many moves have been played."""
    if not 0 <= at <= (last := len(codes_of(table.game))):
        raise Refused(N_("This game has only {n} moves."), n=last)
    return at


@router.get("/replay")
async def replay(
    table: Finished,
    context: Context,
    analysis: Analysis,
    packs: Packs,
    warnings: UploadWarnings,
    at: int = 0,
    better: bool = False,
) -> Response:
    turns, plan = turns_of(table.game), None
    if better:
        if not (turn := next((turn for turn in turns if turn.start == at), None)):
            raise NoPage
        plan = (await analysis.verdict(table, turn, context.spend_analysis())).best
    return page(
        "replay.html",
        context,
        table=table,
        html=ReplayStep(table, context, _checked(table, at), plan).html(),
        details=await card_details(table, context, packs),
        names=names_for(table, context.player_id, context.language),
        place={"at": at, "stops": [0, *(turn.pause for turn in turns), len(codes_of(table.game))]},
        levels=LEVELS[1:],
        warnings=warnings,
    )


@router.get("/replay/{at}")
async def step(table: Finished, at: int, context: Context) -> Response:
    return HTMLResponse(ReplayStep(table, context, _checked(table, at)).html())


@router.get("/replay/{at}/players/{seat}")
async def player_board(table: Finished, at: int, seat: int, context: Context) -> Response:
    then = replace(table, game=as_it_was(table.game, _checked(table, at)))
    return HTMLResponse(board_of(then, context, seat))


@router.post("/play-on")
async def play_on(
    old: Finished,
    at: Annotated[int, Form()],
    seat: Annotated[str, Form()],
    level: Annotated[str, Form()],
    context: Context,
    add: Add,
) -> Response:
    own = int(one_of("seat", seat, *map(str, range(len(old.seats)))))
    table = create.played_on(old, _checked(old, at), context.player_id, own, level)
    return redirect(f"/games/{(await add(table)).id}", context)
