"""These routes take an uploaded record of a game."""

from fastapi import APIRouter, Response

from ageofciv.cards.faults import clip
from ageofciv.server.jobs.worker_pool import TooCostly
from ageofciv.web import file_jobs
from ageofciv.web.http.dependencies import Context, Deals, Tables
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.http.visitors import Files
from ageofciv.web.pages.transfers import Uploaded, file_turn
from ageofciv.web.pages.uploads import read_as

router = APIRouter()


@router.get("/records")
async def upload_form(context: Context) -> Response:
    return page("records.html", context, faults=[], file="")


@router.post("/records")
async def upload_record(
    upload: Uploaded, context: Context, tables: Tables, deals: Deals, files: Files
) -> Response:
    try:
        with context.spending("uploads"):
            async with file_turn(files, context, upload.file) as scratch:
                asked = (scratch.file, context.player_id, context.language)
                table, encoding = await files.run_now(file_jobs.read_record, *asked)
    except file_jobs.InvalidRecord as error:
        faults = list(error.args)
    except TooCostly as error:
        faults = [error.text(context.language)]
    else:
        table = await tables.add(await deals.recognised(table))
        return redirect(f"/games/{table.id}/replay{read_as(encoding)}", context)
    return page("records.html", context, 422, faults=faults, file=clip(upload.name))
