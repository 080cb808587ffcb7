"""These routes replay a game, and let a player play on from it."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response

from ageofciv.analysis.plan_text import better_text
from ageofciv.analysis.review import position_before
from ageofciv.game.history import before_ending, turns_of, unforeseen
from ageofciv.game.sections import sections_of
from ageofciv.server.errors import Refused
from ageofciv.server.jobs.fair_queue import FairQueue
from ageofciv.server.tables.model import create
from ageofciv.server.tables.model.modes import UploadedMode
from ageofciv.server.tables.model.table import Table
from ageofciv.server.user_text import one_of
from ageofciv.text.language import N_
from ageofciv.text.moves import plan_texts
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Add, Analysis, Context, Packs, Tables
from ageofciv.web.http.errors import NoPage
from ageofciv.web.http.responses import redirect
from ageofciv.web.http.visitors import paying_for_analysis, visitor_of
from ageofciv.web.pages.uploads import UploadWarnings
from ageofciv.web.play.page import json_response, table_page
from ageofciv.web.play.update import Updates

router = APIRouter(prefix="/games/{table_id}")
# Loading replays the game on the event loop, so others get a turn between one visitor's loads.
_loading = FairQueue(100, each=1)


async def _finished(table_id: str, context: Context, tables: Tables) -> Table:
    async with _loading.turn(visitor_of(context)):
        table = await tables.load(table_id)
    table.check_replay()
    return table


Finished = Annotated[Table, Depends(_finished)]


def _checked(table: Table, at: int) -> int:
    """Check `at`, which is how many moves have been played."""
    if not 0 <= at <= (last := table.game.move_count):
        raise Refused(N_("This game has only {n} moves."), n=last)
    return at


@router.get("/replay")
@router.get("/review")
async def replay_page(
    table: Finished,
    context: Context,
    packs: Packs,
    update: Updates,
    warnings: UploadWarnings,
    at: int = 0,
) -> Response:
    # It stops at the start, in each turn while its workers are on their slots, and at the end.
    stops = [0, *(turn.pause for turn in turns_of(table.game)), table.game.move_count]
    replay = {"stops": stops, "warnings": warnings}
    first = await update(_as_it_was(table, at), replay=replay, **_whole_turn(table, at, context))
    return await table_page(table, first, context, packs, "replay")


@router.get("/replay/{at}")
async def step(table: Finished, at: int, context: Context, update: Updates) -> Response:
    return json_response(await update(_as_it_was(table, at), **_whole_turn(table, at, context)))


def _whole_turn(table: Table, at: int, context: RequestContext) -> dict[str, list[str]]:
    """Where the replay pauses in a turn, tell all of it, since its end is still to come."""
    for turn in turns_of(table.game):
        if turn.pause == at > turn.start:
            before = position_before(table.game, turn)
            return {"whole_turn": plan_texts(table.pack, before, turn.moves, context.language)}
    return {}


@router.get("/replay/{at}/better")
async def better_plan(
    table: Finished, at: int, context: Context, packs: Packs, analysis: Analysis, update: Updates
) -> Response:
    """Show the review's plan for the turn that begins here, with its workers on their slots."""
    if not (turn := next((turn for turn in turns_of(table.game) if turn.start == at), None)):
        raise NoPage
    verdict = await analysis.verdict(table, turn, visitor := paying_for_analysis(context))
    then = _as_it_was(table, at)
    before = then.game.state
    during = unforeseen(before, before_ending(verdict.best.moves))
    position = await packs.work(visitor, sections_of, table.pack, during)
    better = await packs.work(visitor, better_text, table.pack, before, verdict, context.language)
    return json_response(await update(then, better=better._asdict(), **position))


def _as_it_was(table: Table, at: int) -> Table:
    """Rewind the table. Nobody has a turn in it, and the result shows at the last step only."""
    is_last = _checked(table, at) == table.game.move_count
    seats = table.seats if is_last else tuple(seat.after(-1) for seat in table.seats)
    game = table.game.rewound(at)
    return replace(table, game=game, seats=seats, is_stopped=True, mode=UploadedMode())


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
