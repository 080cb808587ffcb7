"""These are the card editor's routes.

An edit is stored once it is valid, and until then the form keeps it.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from ageofciv.cards.account import Account
from ageofciv.cards.editing import edits as editing
from ageofciv.cards.editions import base_of, changed_cards
from ageofciv.cards.faults import Fault, PackError
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, CardSpec
from ageofciv.server.errors import Refused
from ageofciv.server.jobs.worker_pool import TooCostly
from ageofciv.server.user_text import one_of
from ageofciv.text.account import read_lines
from ageofciv.text.language import N_
from ageofciv.web import file_jobs
from ageofciv.web.http.dependencies import Context, Learner, Packs, Pictures
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.http.visitors import Files, visitor_of
from ageofciv.web.pages.transfers import Uploaded, file_turn, large_form
from ageofciv.web.pages.workshop import card_form
from ageofciv.web.pages.workshop.editor_view import Editor

router = APIRouter(prefix="/packs/{key}/edit")
MAX_FIELDS = 20_000  # the largest card has several thousand


class StaleForm(Exception):
    """The form shows an older version than the one that is stored."""


@router.get("")
async def edit(
    key: str, context: Context, packs: Packs, learner: Learner, card: str | None = None
) -> Response:
    """Show a card's form, or with an empty `card` the pack's own. With none, the editor picks a card."""
    if (summary := await packs.summary(key)).owner != context.player_id:
        return page("not_own.html", context, 403, summary=summary)
    if card and card not in (await packs.get(key, context.network)).numbers:
        gone = context.language.say("This card is no longer in the pack.")
        return await _show(key, context, packs, learner, None, warnings=[gone])
    return await _show(key, context, packs, learner, card)


@router.post("")
async def save(
    key: str, request: Request, context: Context, packs: Packs, learner: Learner, card: str = ""
) -> Response:
    form = await large_form(request, context, packs, MAX_FIELDS)
    typed: dict[str, Any] = {}

    def edited(pack: Pack) -> Pack:
        if not card:
            typed.update(card_form.read_pack(form, form.get("drop"), context.language))
            return editing.change_pack(pack, typed)
        old = find_card(pack, card)
        typed.update(card_form.read_card(form, card_form.place_of(pack, old.section), card))
        new = card_form.for_pack(typed, old.section) | {"picture": old.picture}
        return editing.replace_card(pack, card, new)

    def how(pack: Pack) -> Pack:
        new = edited(pack)
        is_stale = stamp and stamp != card_form.stamp_of(pack, card)
        if is_stale and new != pack and "overwrite" not in form:
            raise StaleForm
        return new

    stamp = str(form.get("stamp", ""))
    try:
        faults = await _change(key, context, packs, how)
    except StaleForm:
        return await _show(key, context, packs, learner, card, typed, stamp=stamp, is_stale=True)
    if not card and any(each.card for each in faults):  # an ability names the removed region
        typed.update(card_form.read_pack(form, None, context.language))
    if faults:
        return await _show(key, context, packs, learner, card, typed, faults, stamp=stamp)
    return await _show(key, context, packs, learner, card and typed["id"], typed)


@router.post("/add")
async def add(
    key: str,
    section: Annotated[str, Form(alias="table")],
    context: Context,
    packs: Packs,
    learner: Learner,
    had: Annotated[int | None, Form()] = None,
) -> Response:
    """Add a new card. `had` is how many of its kind the page showed, so that a second click adds none."""
    added, name = "", {context.language.code: context.language.say("New card")}

    def how(pack: Pack) -> Pack:
        nonlocal added
        cards = getattr(pack.spec, one_of("table", section, *CARD_TYPES))
        newer = [] if had is None else cards[had:]
        if unnamed := [each for each in newer if each.name.model_dump(exclude_none=True) == name]:
            added = unnamed[0].id
            return pack
        pack, added = editing.add_card(pack, section, name)
        return pack

    if faults := await _change(key, context, packs, how):
        return await _show(key, context, packs, learner, "", faults=faults)
    return redirect(f"/packs/{key}/edit?card={added}", context)


@router.post("/undo")
async def undo(
    key: str, context: Context, packs: Packs, way: Annotated[str, Form()], card: str = ""
) -> Response:
    """Undo or redo an edit, and then show a card that this changed."""
    old = await packs.get(key, context.network)
    await packs.undo(key, visitor_of(context), is_back=way == "undo")
    new = await packs.get(key, context.network)
    changed = changed_cards(old, new)
    if card in changed or (card in new.numbers and old == new):
        changed = [card]
    is_head = card_form.stamp_of(old, "") != card_form.stamp_of(new, "")
    query = f"?card={changed[0]}" if changed else "?card=" if is_head else ""
    return redirect(f"/packs/{key}/edit{query}", context)


@router.post("/picture")
async def picture(
    key: str,
    card: str,
    context: Context,
    packs: Packs,
    learner: Learner,
    pictures: Pictures,
    files: Files,
    upload: Uploaded,
) -> Response:
    """Give a card the uploaded picture or, with no file, its emblem again."""

    async def read() -> str:
        async with file_turn(files, context, upload.file) as scratch:
            found = await files.run_now(file_jobs.read_picture, scratch.file, key, scratch.pictures)
            await pictures.add_from(scratch.pictures, context.player_id)
        return found

    await packs.owned(key, context.player_id)
    try:
        with context.spending("pictures"):
            picture_id = await read() if upload.file else None
    except TooCostly as error:
        return await _show(
            key, context, packs, learner, card, picture_faults=[error.text(context.language)]
        )
    except PackError as error:
        causes = [each.cause(context.language.translate) for each in error.faults]
        return await _show(key, context, packs, learner, card, picture_faults=causes)

    def how(pack: Pack) -> Pack:
        return editing.set_picture(pack, find_card(pack, card).id, picture_id)

    await packs.change(key, visitor_of(context), how)
    return redirect(f"/packs/{key}/edit?card={card}", context)


@router.post("/remove")
async def remove(key: str, card: str, context: Context, packs: Packs, learner: Learner) -> Response:
    def how(pack: Pack) -> Pack:
        return editing.remove_card(pack, find_card(pack, card).id)

    if faults := await _change(key, context, packs, how):
        return await _show(key, context, packs, learner, card, faults=faults)
    return redirect(f"/packs/{key}/edit", context)


def find_card(pack: Pack, card_id: str) -> CardSpec:
    if card_id not in pack.numbers:
        raise Refused(N_("This card is no longer in the pack."))
    return pack.find(card_id)


async def _change(
    key: str, context: Context, packs: Packs, how: Callable[[Pack], Pack]
) -> Sequence[Fault]:
    try:
        await packs.change(key, visitor_of(context), how)
    except PackError as error:
        return error.faults[:20]
    return ()


async def _show(
    key: str,
    context: Context,
    packs: Packs,
    learner: Learner,
    card_id: str | None,
    typed: dict[str, Any] | None = None,
    faults: Sequence[Fault] = (),
    *,
    warnings: Sequence[str] = (),
    picture_faults: Sequence[str] = (),
    stamp: str = "",
    is_stale: bool = False,
) -> Response:
    """Draw the editor.

    A form that is not saved passes its `stamp`, since it is still based on what it first showed.
    """

    def draw(pack: Pack) -> Response:
        shown = _first_card(pack) if card_id is None else card_id
        card = find_card(pack, shown) if shown else None
        editor = Editor(key, pack, card, typed, faults, language := context.language)
        editor.warnings |= {shown: [*warnings, *editor.warnings.get(shown, ())]} if warnings else {}
        values = {
            "stamp": stamp or card_form.stamp_of(pack, shown),
            "is_stale": is_stale,
            "learning": learning,
            "read": [] if summary.version else read_lines(Account(summary.origin.read), language),
            "picture_faults": picture_faults,
            "removes_all": card and editing.removes_expansion(pack, card),
        }
        # A refused edit is part of editing, so the page comes with 200 and says what to change.
        return page(
            "editor.html", context, 200, pack=pack, summary=summary, editor=editor, **values
        )

    summary, learning = await packs.summary(key), await learner.status(key, context.network)
    return await packs.using(key, visitor_of(context), draw)


def _first_card(pack: Pack) -> str:
    """Return the first civilization that is the author's own, or else the first of all."""
    own = set(changed_cards(base_of(pack), pack))
    return next((civ.id for civ in pack.spec.civ if civ.id in own), pack.spec.civ[0].id)
