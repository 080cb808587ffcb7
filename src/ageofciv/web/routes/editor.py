"""The card editor. An edit is stored as soon as it is valid; until then the form keeps it."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response
from starlette.datastructures import FormData

from ageofciv.cards import editing
from ageofciv.cards.faults import PackError
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, CardSpec
from ageofciv.tables.errors import Refused
from ageofciv.tables.shelf import Shelf, Shelved
from ageofciv.text.faults import fault_text
from ageofciv.text.language import LANGUAGES, N_, get_language
from ageofciv.web import card_form
from ageofciv.web.new_game import checked
from ageofciv.web.rendering import page, redirect
from ageofciv.web.views.editor import Editor
from ageofciv.web.visitor import TheShelf, Visitor, Who

router = APIRouter(prefix="/packs/{key}/edit")


async def _form(request: Request) -> FormData:
    return await request.form(max_files=0)


Typed = Annotated[FormData, Depends(_form)]


def _card(pack: Pack, card_id: str) -> CardSpec:
    if card_id not in pack.numbers:
        raise Refused(N_("This card is no longer in the pack."))
    return pack.find(card_id)


def _show(
    who: Visitor,
    shelved: Shelved,
    card_id: str,
    typed: dict[str, Any] | None = None,
    error: PackError | None = None,
) -> Response:
    """With no `card_id`, the form is that of the pack's own name."""
    card = _card(shelved.pack, card_id) if card_id else None
    faults = [fault_text(each, who.language) for each in error.faults[:20]] if error else []
    # A refused edit is part of editing, so the page comes with 200 and says what to change.
    return page(
        "editor.html",
        who,
        pack=shelved.pack,
        editor=Editor(shelved, card, typed, faults, who.language),
    )


def _attempt(
    shelf: Shelf, key: str, who: Visitor, how: Callable[[Pack], Pack]
) -> tuple[Shelved, PackError | None]:
    try:
        return shelf.change(key, who.id, how), None
    except PackError as error:
        return shelf.get(key), error


@router.get("")
def edit(key: str, who: Who, shelf: TheShelf, card: str = "") -> Response:
    return _show(who, shelf.owned(key, who.id), card)


@router.post("")
def save(key: str, form: Typed, who: Who, shelf: TheShelf, card: str = "") -> Response:
    pack = shelf.owned(key, who.id).pack
    typed = (
        card_form.read_card(form, _card(pack, card).section) if card else card_form.read_names(form)
    )

    def how(pack: Pack) -> Pack:
        return (
            editing.replace_card(pack, _card(pack, card).id, typed)
            if card
            else editing.rename(pack, typed)
        )

    shelved, error = _attempt(shelf, key, who, how)
    return _show(who, shelved, card if error or not card else typed["id"], typed, error)


@router.post("/add")
def add(key: str, table: Annotated[str, Form()], who: Who, shelf: TheShelf) -> Response:
    table = checked("table", table, *CARD_TYPES)
    added = ""

    def how(pack: Pack) -> Pack:
        nonlocal added
        name = {code: get_language(code).say("New card") for code in LANGUAGES}
        pack, added = editing.add_card(pack, table, name)
        return pack

    shelved, error = _attempt(shelf, key, who, how)
    return (
        _show(who, shelved, "", None, error)
        if error
        else redirect(f"/packs/{key}/edit?card={added}", who)
    )


@router.post("/remove")
def remove(key: str, card: str, who: Who, shelf: TheShelf) -> Response:
    shelved, error = _attempt(
        shelf, key, who, lambda pack: editing.remove_card(pack, _card(pack, card).id)
    )
    return _show(who, shelved, card, None, error) if error else redirect(f"/packs/{key}/edit", who)
