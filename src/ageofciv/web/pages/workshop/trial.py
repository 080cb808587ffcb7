"""This route starts a game in which a pack's author tries one card."""

from fastapi import APIRouter, Response

from ageofciv.cards.pack import Pack
from ageofciv.server.tables.model.create import trial_table
from ageofciv.server.tables.model.table import Table
from ageofciv.web.http.dependencies import Add, Context, Packs, Solo
from ageofciv.web.http.responses import redirect
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.pages.workshop.editor import find_card

router = APIRouter()


@router.post("/packs/{key}/try")
async def try_card(
    key: str, card: str, context: Context, packs: Packs, solo: Solo, add: Add
) -> Response:
    def set_table(pack: Pack) -> Table:
        return trial_table(context.player_id, key, pack, find_card(pack, card).id)

    await packs.owned(key, context.player_id)
    table = await packs.using(key, visitor_of(context), set_table)
    return redirect(f"/games/{await solo.add_throwaway(table, add)}", context)
