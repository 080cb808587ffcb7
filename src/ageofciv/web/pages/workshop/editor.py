"""These are the card editor's routes.

The browser holds a card as data and sends the whole of it. An edit is stored once it is valid.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, TypedDict

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_json

from ageofciv.cards.account import Account
from ageofciv.cards.editing import edits as editing
from ageofciv.cards.editions import changed_cards, own_cards
from ageofciv.cards.faults import Fault, PackError
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, CardSpec
from ageofciv.cards.verbs.inputs import written
from ageofciv.server.errors import Refused
from ageofciv.server.user_text import one_of
from ageofciv.text.account import read_lines
from ageofciv.text.language import N_, script_messages
from ageofciv.web import file_jobs
from ageofciv.web.http.dependencies import Context, Learner, Packs, Pictures
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.http.visitors import Files, visitor_of
from ageofciv.web.pages.transfers import Uploaded, file_turn, large_json
from ageofciv.web.pages.workshop.card_form import Edit, Outcome, Stored, applied, stamp_of, stored
from ageofciv.web.pages.workshop.editor_faults import FaultWords, FormFault
from ageofciv.web.templating import render

router = APIRouter(prefix="/packs/{key}/edit")


class EditAnswer(TypedDict):
    stored: Stored
    faults: list[FormFault]
    is_stale: bool
    html: str  # of all that stands around the form


class PackEditor:
    """This changes and draws the pack that a request is about."""

    def __init__(self, key: str, context: Context, packs: Packs, learner: Learner) -> None:
        self.key, self.context, self.packs, self._learner = key, context, packs, learner

    async def change(self, how: Callable[[Pack], Pack]) -> Sequence[Fault]:
        try:
            await self.packs.change(self.key, visitor_of(self.context), how)
        except PackError as error:
            return error.faults[:20]
        return ()

    def go_to(self, card: str | None) -> Response:
        query = "" if card is None else f"?card={card}"
        return redirect(f"/packs/{self.key}/edit{query}", self.context)

    async def page(self, card: str | None, faults: Sequence[Fault | str] = ()) -> Response:
        """Draw the whole editor, with the reasons why a change was refused."""

        def draw(pack: Pack) -> Response:
            shown, words = _first_card(pack) if card is None else card, FaultWords(pack, language)
            start = {
                "form": words.form,
                "stored": stored(pack, shown, language),
                "messages": script_messages(language.code, "js/editor/"),
            }
            # Nothing in it may end the element that holds it.
            text = to_json(start).decode().replace("<", "\\u003c")
            refusals = [each if isinstance(each, str) else words.elsewhere(each) for each in faults]
            values = around(pack, shown, words)
            return page("editor.html", self.context, start=text, refusals=refusals, **values)

        around, language = await self._around(), self.context.language
        return await self.packs.using(self.key, visitor_of(self.context), draw)

    async def answer(
        self, outcome: Outcome, faults: Sequence[Fault] = (), edit: Edit | None = None
    ) -> Response:
        """Describe the very version that an edit left, whatever another tab has done since."""

        def draw() -> Response:
            (pack, card, is_stale), language = outcome, self.context.language
            words = FaultWords(pack, language)
            found = EditAnswer(
                stored=stored(pack, card, language),
                faults=[words.of_edit(each, card, edit) for each in faults] if edit else [],
                is_stale=is_stale,
                html=render("editor/around.html", language, **around(pack, card, words)),
            )
            return JSONResponse(found)

        around = await self._around()
        return await self.packs.work(visitor_of(self.context), draw)

    async def _around(self) -> Callable[[Pack, str, FaultWords], dict[str, Any]]:
        summary, language = await self.packs.summary(self.key), self.context.language
        learning = await self._learner.status(self.key, self.context.network)
        read = [] if summary.version else read_lines(Account(summary.origin.read), language)
        return partial(_around, key=self.key, summary=summary, learning=learning, read=read)


Editor = Annotated[PackEditor, Depends()]


def _around(pack: Pack, shown: str, words: FaultWords, **more: Any) -> dict[str, Any]:
    """Return the values for all that stands around the form."""
    card = pack.find(shown) if shown in pack.numbers else None
    warnings, warned = words.warnings(shown)
    removes_all = card and editing.removes_expansion(pack, card)
    values = {"pack": pack, "card": card, "shown": shown, "removes_all": removes_all}
    return values | {"warnings": warnings, "warned": warned, "own": own_cards(pack)} | more


def _first_card(pack: Pack) -> str:
    """Return the first card that is the author's own, or else the first civilization."""
    return next(iter(own_cards(pack)), pack.spec.civ[0].id)


def find_card(pack: Pack, card_id: str) -> CardSpec:
    if card_id not in pack.numbers:
        raise Refused(N_("This card is no longer in the pack."))
    return pack.find(card_id)


@router.get("")
async def edit(editor: Editor, card: str | None = None) -> Response:
    """Show a card's form, or with an empty `card` the pack's own. With none, the editor picks a card."""
    if (summary := await editor.packs.summary(editor.key)).owner != editor.context.player_id:
        return page("not_own.html", editor.context, 403, summary=summary)
    return await editor.page(card)


@router.post("")
async def save(editor: Editor, request: Request, card: str = "") -> Response:
    await editor.packs.owned(editor.key, editor.context.player_id)
    sent = await large_json(request, editor.context, editor.packs, Edit)
    outcomes: list[Outcome] = []

    def how(pack: Pack) -> Pack:
        outcomes[:] = [Outcome(pack, card)]
        outcomes.append(applied(pack, card, sent))
        return outcomes[-1].pack

    faults = await editor.change(how)
    return await editor.answer(outcomes[0 if faults else -1], faults, sent)


@router.post("/add")
async def add(
    editor: Editor,
    section: Annotated[str, Form(alias="table")],
    had: Annotated[int | None, Form()] = None,
) -> Response:
    """Add a new card. `had` is how many of its kind the page showed, so that a second click adds none."""
    added, name = "", {editor.context.language.code: editor.context.language.say("New card")}

    def how(pack: Pack) -> Pack:
        nonlocal added
        cards = getattr(pack.spec, one_of("table", section, *CARD_TYPES))
        newer = [] if had is None else cards[had:]
        if unnamed := [each for each in newer if written(each.name) == name]:
            added = unnamed[0].id
            return pack
        pack, added = editing.add_card(pack, section, name)
        return pack

    faults = await editor.change(how)
    return await editor.page("", faults) if faults else editor.go_to(added)


@router.post("/undo")
async def undo(
    editor: Editor,
    way: Annotated[str, Form()],
    before: Annotated[str, Form()] = "",
    after: Annotated[str, Form()] = "",
    card: str | None = None,
) -> Response:
    """Undo or redo an edit, and then show a card that this changed.

    An upload's page names the digests `before` and `after` its step, so that it takes no other.
    """
    key, context, packs = editor.key, editor.context, editor.packs
    old = await packs.get(key, context.network)
    upload = (before, after) if after else None
    try:
        await packs.undo(key, visitor_of(context), is_back=way == "undo", upload=upload)
    except Refused as error:
        shown = card if not card or card in old.numbers else None
        return await editor.page(shown, [error.text(context.language)])
    new = await packs.get(key, context.network)
    changed = changed_cards(old, new)
    if card and card in changed:
        changed = [card]
    is_head = stamp_of(old, "") != stamp_of(new, "")
    return editor.go_to(changed[0] if changed else "" if is_head else None)


@router.post("/picture")
async def picture(
    editor: Editor, card: str, pictures: Pictures, files: Files, upload: Uploaded
) -> Response:
    """Give a card the uploaded picture or, with no file, its emblem again."""
    key, context, packs = editor.key, editor.context, editor.packs

    async def read() -> str:
        async with file_turn(files, context, upload.file) as scratch:
            found = await files.run_now(file_jobs.read_picture, scratch.file, key, scratch.pictures)
            await pictures.add_from(scratch.pictures, context.player_id)
        return found

    def how(pack: Pack) -> Pack:
        return editing.set_picture(pack, find_card(pack, card).id, picture_id)

    await packs.owned(key, context.player_id)
    try:
        with context.spending("pictures"):
            picture_id = await read() if upload.file else None
    except PackError as error:
        raise Refused("{cause}", cause=error.faults[0]) from None
    await packs.change(key, visitor_of(context), how)
    return await editor.answer(Outcome(await packs.get(key, context.network), card))


@router.post("/remove")
async def remove(editor: Editor, card: str) -> Response:
    faults = await editor.change(lambda pack: editing.remove_card(pack, find_card(pack, card).id))
    return await editor.page(card, faults) if faults else editor.go_to(None)
