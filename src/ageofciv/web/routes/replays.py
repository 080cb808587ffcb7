"""Looking back at a game: its replay and review, uploading a record, and playing on."""

import asyncio
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response, UploadFile
from fastapi.responses import HTMLResponse, JSONResponse

from ageofciv.bots import LEVELS
from ageofciv.cards.faults import PackError, Unreadable, clip, quote
from ageofciv.cards.reading import MAX_RECORD
from ageofciv.game.game import Game, as_it_was, codes_of, state_of
from ageofciv.game.history import turns_of
from ageofciv.game.record import parse_record, read_record
from ageofciv.tables import prepared
from ageofciv.tables.errors import Refused
from ageofciv.tables.hall import Hall
from ageofciv.tables.table import Table, legal_code
from ageofciv.text.faults import fault_text
from ageofciv.text.language import N_, Language
from ageofciv.web.errors import NoPage
from ageofciv.web.new_game import checked
from ageofciv.web.painter import painter_for
from ageofciv.web.rendering import page, redirect, render
from ageofciv.web.views.board import board_of
from ageofciv.web.views.frame import Frame
from ageofciv.web.views.listing import result_text
from ageofciv.web.views.names import names_for
from ageofciv.web.views.review import Review
from ageofciv.web.visitor import TheHall, Visitor, Who

router = APIRouter()
At = Annotated[int, Query(ge=0)]  # how many moves have been played


async def _finished(hall: Hall, table_id: str, at: int = 0) -> Table:
    table = await hall.load(table_id)
    table.check_replay()
    if not 0 <= at <= (last := len(codes_of(table.game))):
        raise Refused(N_("This game has only {n} moves."), n=last)
    return table


async def _frame(hall: Hall, table: Table, who: Visitor, at: int, better: bool) -> Frame:
    if not better:
        return Frame(table, who, at)
    if not (turn := next((t for t in turns_of(table.game) if t.start == at), None)):
        raise NoPage
    return Frame(table, who, at, (await hall.coach.verdict(table, turn, who.spend_analysis())).best)


@router.get("/games/{table_id}/replay")
async def replay(
    table_id: str, who: Who, hall: TheHall, at: At = 0, better: bool = False
) -> Response:
    table = await _finished(hall, table_id, at)
    pauses = [turn.pause for turn in turns_of(table.game)]
    return page(
        "replay.html",
        who,
        table=table,
        html=(await _frame(hall, table, who, at, better)).html(),
        details=painter_for(table.pack, who.language).draw(("board.details",)),
        names=names_for(table, who.id, who.language),
        place={"at": at, "stops": [0, *pauses, len(codes_of(table.game))]},
        levels=LEVELS[1:],
    )


@router.get("/games/{table_id}/replay/{at}")
async def frame(table_id: str, at: int, who: Who, hall: TheHall) -> Response:
    return HTMLResponse(Frame(await _finished(hall, table_id, at), who, at).html())


@router.get("/games/{table_id}/replay/{at}/players/{seat}")
async def player_board(table_id: str, at: int, seat: int, who: Who, hall: TheHall) -> Response:
    table = await _finished(hall, table_id, at)
    return HTMLResponse(board_of(replace(table, game=as_it_was(table.game, at)), who, seat))


@router.post("/games/{table_id}/play-on")
async def play_on(
    table_id: str,
    at: Annotated[int, Form(ge=0)],
    seat: Annotated[str, Form()],
    level: Annotated[str, Form()],
    who: Who,
    hall: TheHall,
) -> Response:
    old = await _finished(hall, table_id, at)
    own = int(checked("seat", seat, *map(str, range(len(old.seats)))))
    table = prepared.played_on(old, at, who.id, own, checked("level", level, *LEVELS))
    who.spend_table()
    return redirect(f"/games/{(await hall.add(table)).id}", who)


@router.get("/games/{table_id}/review")
async def review(table_id: str, who: Who, hall: TheHall) -> Response:
    table = await _finished(hall, table_id)
    names = names_for(table, who.id, who.language)
    result = result_text(table, names, who.language) if table.game.is_over else ""
    return page("review.html", who, table=table, result=result, turns=len(turns_of(table.game)))


@router.get("/games/{table_id}/review/progress")
async def review_further(table_id: str, who: Who, hall: TheHall) -> Response:
    """The page asks again until the answer has `html`."""
    table, owner = await _finished(hall, table_id), who.spend_analysis()
    verdicts = await hall.coach.review_further(table, owner)
    done = [verdict for verdict in verdicts if verdict]
    if len(done) < len(verdicts):
        return JSONResponse({"done": len(done)})
    shown = Review(table, who, await hall.coach.opening(table, owner), done)
    html = render("parts/review.html", who.language, review=shown, table=table)
    return JSONResponse({"done": len(done), "html": html})


@router.get("/records")
async def upload_form(who: Who) -> Response:
    return page("records.html", who, faults=[], file="")


def _game_in(raw: bytes, language: Language) -> Game:
    """As `Game.from_record`, but an illegal move is explained in the player's language."""
    arguments, moves = read_record(parse_record(raw))
    game = Game(**arguments)
    for number, move in enumerate(moves, 1):
        try:
            legal_code(arguments["pack"], state_of(game), move)
        except Refused as why:
            message = N_("Move {n}, {move}, is not legal: {cause}")
            raise Refused(message, n=number, move=quote(move), cause=why.text(language)) from None
        game.play(move)
    return game


@router.post("/records")
async def upload(file: UploadFile, who: Who, hall: TheHall) -> Response:
    who.spend("uploads")
    raw = await file.read(MAX_RECORD + 1)
    try:
        game = await asyncio.to_thread(_game_in, raw, who.language)
    except Unreadable as error:
        faults = [fault_text(error.fault, who.language)]
    except PackError as error:
        faults = [fault_text(each, who.language) for each in error.faults]
    except Refused as error:
        faults = [error.text(who.language)]
    except ValueError as error:
        faults = [who.language.say("It is no valid record: {cause}", cause=error)]
    else:
        table = await hall.add(prepared.record_table(who.id, game))
        return redirect(f"/games/{table.id}/replay", who)
    return page("records.html", who, 422, faults=faults, file=clip(file.filename or ""))
