"""These routes found a club, and change its settings."""

from fastapi import APIRouter, Request, Response

from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.club import Club
from ageofciv.server.durations import DAY
from ageofciv.server.errors import Refused, UnknownPack
from ageofciv.server.tables.model.terms import Terms
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Clubs, Context, Packs, Players
from ageofciv.web.http.responses import redirect
from ageofciv.web.pages.terms_form import TermsForm

router = APIRouter()
TEMPLATE = "club_settings.html"


@router.get("/clubs/new")
async def founding_page(context: Context, packs: Packs, players: Players) -> Response:
    name = (await players.profile(context.player_id)).name
    return await _blank(packs, name).page(TEMPLATE, context, packs, club=None)


@router.post("/clubs/new")
async def found(
    request: Request, context: Context, packs: Packs, clubs: Clubs, players: Players
) -> Response:
    form = await _blank(packs).filled(request)
    try:
        names = form.values["club_name"], form.values["name"]
        club = club_changes.found(context.player_id, *names, *await _checked(form, context, packs))
        context.spend("tables")
        await clubs.add(club)
    except (Refused, UnknownPack) as error:
        return await form.page(TEMPLATE, context, packs, error, club=None)
    await players.remember_name(context.player_id, club.known_member(context.player_id).name)
    return redirect(f"/clubs/{club.id}", context)


@router.get("/clubs/{club_id}/settings")
async def settings_page(club_id: str, context: Context, packs: Packs, clubs: Clubs) -> Response:
    (club := await clubs.outline(club_id)).check_organiser(context.player_id)
    return await _present(club).page(TEMPLATE, context, packs, club=club)


@router.post("/clubs/{club_id}/settings")
async def configure(
    club_id: str, request: Request, context: Context, packs: Packs, clubs: Clubs
) -> Response:
    (club := await clubs.outline(club_id)).check_organiser(context.player_id)
    form = await _present(club).filled(request, "open")
    name, is_open = form.values["club_name"], bool(form.values["open"])
    try:
        terms, size = await _checked(form, context, packs)
        await clubs.change_outline(
            club_id,
            lambda c: club_changes.configure(
                c, context.player_id, name, terms, size, is_open=is_open
            ),
        )
    except (Refused, UnknownPack) as error:
        return await form.page(TEMPLATE, context, packs, error, club=club)
    return redirect(f"/clubs/{club.id}", context)


def _blank(packs: PackService, name: str = "") -> TermsForm:
    terms = Terms(DAY, packs.default_key, (), {})
    return TermsForm.showing(terms, club_name="", name=name, players="4")


def _present(club: Club) -> TermsForm:
    own = {"club_name": club.name, "players": str(club.table_size), "open": "on" * club.is_open}
    return TermsForm.showing(club.terms, **own)


async def _checked(
    form: TermsForm, context: RequestContext, packs: PackService
) -> tuple[Terms, int]:
    terms, size = form.terms, int(form.chosen("players", 2, 3, 4))
    terms.game(size, await packs.get(terms.pack, context.network))
    return terms, size
