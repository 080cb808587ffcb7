"""The host changes a table's terms, while it waits for players."""

from fastapi import APIRouter, Request, Response

from ageofciv.server.errors import Refused, UnknownPack
from ageofciv.server.tables.model.table import Table
from ageofciv.server.tables.model.terms import Terms
from ageofciv.server.tables.model.waiting_room import change_terms
from ageofciv.server.workshop.live.packs import OF_A_GAME, PackService
from ageofciv.web.http.dependencies import Context, Packs, Tables
from ageofciv.web.http.responses import redirect
from ageofciv.web.pages.terms_form import TermsForm

router = APIRouter()


@router.get("/games/{table_id}/terms")
async def terms_page(table_id: str, context: Context, tables: Tables, packs: Packs) -> Response:
    table = await tables.visit(table_id, context.player_id)
    if table.has_begun or table.awaits_game_two or not table.may_host(context.player_id):
        return redirect(f"/games/{table.id}", context)
    form = await _present(table, context.player_id, packs)
    return await form.page("terms.html", context, packs, table=table)


@router.post("/games/{table_id}/terms")
async def set_terms(
    table_id: str, request: Request, context: Context, tables: Tables, packs: Packs
) -> Response:
    table, host = await tables.load(table_id), context.player_id
    table.check_host(host)
    form = await (await _present(table, host, packs)).filled(request, "listed", "match")
    try:
        terms, is_listed = form.terms, bool(form.values["listed"])
        pack = await packs.get(terms.pack, context.network)
        game = terms.game(int(form.chosen("players", 2, 3, 4)), pack)
        await tables.command(
            table_id,
            host,
            lambda t: change_terms(
                t, host, game, terms.turn_seconds, is_listed=is_listed, is_match=form.is_match
            ),
        )
    except (Refused, UnknownPack) as error:
        return await form.page("terms.html", context, packs, error, table=table)
    return redirect(f"/games/{table.id}", context)


async def _present(table: Table, player_id: str, packs: PackService) -> TermsForm:
    setup, offered = table.game.setup, await packs.offered_to(player_id)
    key = next((p.key for p in offered if p.digest == setup.pack.digest), OF_A_GAME + table.id)
    return TermsForm.showing(
        Terms(table.turn_seconds, key, setup.expansions, setup.options),
        players=str(len(table.seats)),
        listed="on" * table.is_listed,
        match="on" * bool(table.match),
    )
