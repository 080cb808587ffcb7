"""Uploading a game's record."""

from fastapi import APIRouter, Response, UploadFile

from ageofciv.cards.faults import PackError, Unreadable, clip
from ageofciv.cards.reading import MAX_RECORD
from ageofciv.game.record import parse_record
from ageofciv.tables.model.errors import Refused
from ageofciv.tables.model.records import uploaded_table
from ageofciv.tables.model.table import Table
from ageofciv.text.faults import fault_text
from ageofciv.web.http.dependencies import Context, Packs, Tables
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.uploads import MOST_FAULTS_SHOWN, read_as

router = APIRouter()


@router.get("/records")
async def upload_form(context: Context) -> Response:
    return page("records.html", context, faults=[], file="")


@router.post("/records")
async def upload(file: UploadFile, context: Context, tables: Tables, packs: Packs) -> Response:
    def read() -> tuple[Table, str]:
        record, encoding = parse_record(file.file.read(MAX_RECORD + 1))
        return uploaded_table(record, context.player_id), encoding

    try:
        with context.spending("uploads"):
            table, encoding = await packs.work(file.size or 0, context.network, read)
    except Unreadable as error:
        faults = [fault_text(error.fault, context.language)]
    except PackError as error:
        faults = [fault_text(each, context.language) for each in error.faults[:MOST_FAULTS_SHOWN]]
    except Refused as error:
        faults = [error.text(context.language)]
    except ValueError as error:
        faults = [context.language.say("It is no valid record: {cause}", cause=error)]
    else:
        return redirect(f"/games/{(await tables.add(table)).id}/replay{read_as(encoding)}", context)
    return page("records.html", context, 422, faults=faults, file=clip(file.filename or ""))
