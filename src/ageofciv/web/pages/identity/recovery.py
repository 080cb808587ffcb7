"""These routes give seats back, by a recovery code or by a link from the host."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ageofciv.server.errors import NotAllowed, TableError
from ageofciv.server.keys import CODE_LENGTH, new_id, plain_code, recovery_code
from ageofciv.server.tables.model import hosting
from ageofciv.server.tables.model.names import names_for
from ageofciv.text.language import N_
from ageofciv.web.http.dependencies import Clubs, Context, Devices, Tables
from ageofciv.web.http.errors import STATUSES
from ageofciv.web.http.responses import page, redirect

router = APIRouter()
Field = Annotated[str, Form()]


@router.get("/games/{table_id}/claim")
async def claim_page(table_id: str, context: Context, tables: Tables) -> Response:
    await tables.load(table_id)
    return page("link.html", context, moves="seat")


@router.post("/games/{table_id}/claim")
async def claim(table_id: str, context: Context, tables: Tables, secret: Field = "") -> Response:
    await tables.change(table_id, lambda t: hosting.claim(t, context.player_id, secret, tables.now))
    return redirect(f"/games/{table_id}", context)


@router.post("/me/code")
async def new_code(
    context: Context,
    devices: Devices,
    nonce: Field,
    replaces: Annotated[float | None, Form()] = None,
    for_app: Annotated[bool, Form()] = False,
) -> Response:
    code = recovery_code(context.secret, nonce)
    await devices.set_code(context.player_id, code, context.device, replaces)
    return page("code_made.html", context, code=code, for_app=for_app)


@router.get("/me/code")
async def shown_once(context: Context) -> Response:
    return redirect("/me/devices", context)


@router.get("/home-screen")
async def home_screen(context: Context, devices: Devices) -> Response:
    code_date = await devices.code_date(context.player_id)
    return page("home_screen.html", context, code_date=code_date, nonce=new_id())


@router.get("/recover")
async def recovery_page(
    context: Context, tables: Tables, clubs: Clubs, table: str = "", club: str = ""
) -> Response:
    return page("recover.html", context, 200, **await _origin(context, tables, clubs, table, club))


@router.post("/recover")
async def recover(
    context: Context,
    devices: Devices,
    tables: Tables,
    clubs: Clubs,
    code: Field = "",
    table: str = "",
    club: str = "",
) -> Response:
    origin = await _origin(context, tables, clubs, table, club)
    try:
        if len(plain_code(code)) != CODE_LENGTH:
            raise NotAllowed(N_("A recovery code has {n} letters and digits."), n=CODE_LENGTH)
        context.spend("recoveries")
        await devices.recover(code, context.device)
    except TableError as error:
        text, status = error.text(context.language), STATUSES[error.code]
        return page("recover.html", context, status, error=text, code=code[:80], **origin)
    return redirect(origin["back"], context)


async def _origin(
    context: Context, tables: Tables, clubs: Clubs, table_id: str, club_id: str
) -> dict[str, str]:
    """Return which table or club the player has come from, and who can help there."""
    if table_id:
        table = await tables.load(table_id)
        names = zip(table.seats, names_for(table, "", context.language), strict=True)
        host = next((name for seat, name in names if seat.holder == table.acting_host), "")
        role = "organiser" if table.club else "host"
        return {"back": f"games/{table.id}", "lost": "seat", "role": role, "helper": host}
    if club_id:
        club = await clubs.outline(club_id)
        name = club.known_member(club.organiser).name
        return {"back": f"clubs/{club.id}", "lost": "place", "role": "organiser", "helper": name}
    return {"back": "games"}
