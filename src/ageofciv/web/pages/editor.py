"""The card editor. An edit is stored as soon as it is valid; until then the form keeps it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from ageofciv.cards import editing
from ageofciv.cards.faults import Fault, PackError
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, CardSpec
from ageofciv.tables.model.errors import Refused
from ageofciv.tables.model.user_text import one_of
from ageofciv.text.language import LANGUAGES, N_, get_language
from ageofciv.web.http.dependencies import Context, Packs
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages import card_form
from ageofciv.web.pages.editor_view import Editor
from ageofciv.web.pages.uploads import UploadWarnings

router = APIRouter(prefix="/packs/{key}/edit")
MOST_FIELDS = 20_000  # the largest card has several thousand


@router.get("")
async def edit(
    key: str, context: Context, packs: Packs, warnings: UploadWarnings, card: str = ""
) -> Response:
    await packs.owned(key, context.player_id)
    return await _show(key, context, packs, card, warnings=warnings)


@router.post("")
async def save(
    key: str, request: Request, context: Context, packs: Packs, card: str = ""
) -> Response:
    form = await request.form(max_files=0, max_fields=MOST_FIELDS)
    typed: dict[str, Any] = {}

    def how(pack: Pack) -> Pack:
        if not card:
            typed.update(card_form.read_pack(form, form.get("drop")))
            return editing.change_pack(pack, typed)
        section = _card(pack, card).section
        typed.update(card_form.read_card(form, card_form.place_of(pack, section)))
        return editing.replace_card(pack, card, card_form.for_pack(typed, section))

    faults = await _change(key, context, packs, how)
    if not card and any(each.card for each in faults):  # an ability names the removed region
        typed.update(card_form.read_pack(form, None))
    return await _show(
        key, context, packs, card if faults or not card else typed["id"], typed, faults
    )


@router.post("/add")
async def add(
    key: str, section: Annotated[str, Form(alias="table")], context: Context, packs: Packs
) -> Response:
    added = ""

    def how(pack: Pack) -> Pack:
        nonlocal added
        name = {code: get_language(code).say("New card") for code in LANGUAGES}
        pack, added = editing.add_card(pack, one_of("table", section, *CARD_TYPES), name)
        return pack

    if faults := await _change(key, context, packs, how):
        return await _show(key, context, packs, "", faults=faults)
    return redirect(f"/packs/{key}/edit?card={added}", context)


@router.post("/remove")
async def remove(key: str, card: str, context: Context, packs: Packs) -> Response:
    def how(pack: Pack) -> Pack:
        return editing.remove_card(pack, _card(pack, card).id)

    if faults := await _change(key, context, packs, how):
        return await _show(key, context, packs, card, faults=faults)
    return redirect(f"/packs/{key}/edit", context)


def _card(pack: Pack, card_id: str) -> CardSpec:
    if card_id not in pack.numbers:
        raise Refused(N_("This card is no longer in the pack."))
    return pack.find(card_id)


async def _change(
    key: str, context: Context, packs: Packs, how: Callable[[Pack], Pack]
) -> Sequence[Fault]:
    try:
        await packs.change(key, context.player_id, context.network, how)
    except PackError as error:
        return error.faults[:20]
    return ()


async def _show(
    key: str,
    context: Context,
    packs: Packs,
    card_id: str,
    typed: dict[str, Any] | None = None,
    faults: Sequence[Fault] = (),
    warnings: Sequence[str] = (),
) -> Response:
    """With no `card_id`, the form is that of the pack itself."""

    def draw(pack: Pack) -> Response:
        card = _card(pack, card_id) if card_id else None
        editor = Editor(key, pack, card, typed, faults, context.language)
        editor.warnings.setdefault("", []).extend(warnings)
        # A refused edit is part of editing, so the page comes with 200 and says what to change.
        return page("editor.html", context, pack=pack, editor=editor)

    return await packs.using(key, context.network, draw)
