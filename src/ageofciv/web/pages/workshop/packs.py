"""These routes list packs, and do what can be done with a whole pack."""

from itertools import count
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import StreamingResponse

from ageofciv.cards.editing import edits as editing
from ageofciv.cards.editions import changed_cards
from ageofciv.cards.faults import PackError, clip
from ageofciv.cards.loading import BUILT_IN, shipped_pack
from ageofciv.cards.pack import Pack, cache_pack
from ageofciv.cards.schema import LONGEST
from ageofciv.exporting.files import MEDIA_TYPES
from ageofciv.exporting.sheets import examples
from ageofciv.importing.packs import ImportedPack
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import TooCostly
from ageofciv.server.workshop.model.pack_limits import check_pack
from ageofciv.server.workshop.model.pack_summary import Origin
from ageofciv.server.workshop.model.uploads import version_of
from ageofciv.text.account import account_text
from ageofciv.web import file_jobs
from ageofciv.web.http.dependencies import Context, Packs, Pictures
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.http.visitors import Files, visitor_of
from ageofciv.web.pages.transfers import Scratch, Uploaded, chunks_of, exported_pack, file_turn

router = APIRouter()
MATCHING = "matching"  # in place of a key, for whichever of the player's packs a file is of


@router.get("/packs")
async def pack_list(context: Context, packs: Packs) -> Response:
    return await _list(context, packs, faults=[], file="", replaced=MATCHING)


async def _list(context: Context, packs: Packs, status: int = 200, **values: object) -> Response:
    offered = await packs.offered_to(context.player_id)
    values |= {"matching": MATCHING, "examples": examples(shipped_pack(BUILT_IN), context.language)}
    return page("packs.html", context, status, offered=offered, **values)


@router.post("/packs")
async def upload_pack(
    upload: Uploaded,
    context: Context,
    packs: Packs,
    pictures: Pictures,
    files: Files,
) -> Response:
    def replaced(old: Pack) -> Pack:
        changed = [pack.find(each) for each in changed_cards(old, pack)]
        removed = [card for card in old.spec.cards if card.id not in pack.numbers]
        shown.update(old=old, new=pack, changed=changed, removed=removed, is_changed=old != pack)
        return pack

    name, player_id, language = clip(upload.name), context.player_id, context.language
    visitor, asked = visitor_of(context), str(upload.fields.get("replace", ""))
    replace = "" if asked == MATCHING else asked
    shown: dict[str, object] = {"old": None, "changed": [], "removed": [], "asks": False}

    async def read(scratch: Scratch) -> ImportedPack:
        kept = await packs.using(replace, visitor, _pictures_of) if replace else {}
        arguments = (scratch.file, upload.name, scratch.pictures, kept)
        return await files.run_now(file_jobs.read_pack, *arguments)

    try:
        with context.spending("uploads"):
            if asked != MATCHING:
                await (packs.owned(replace, player_id) if replace else packs.check_room(player_id))
            async with file_turn(files, context, upload.file) as scratch:
                imported = await read(scratch)
                own = await packs.offered_to(player_id) if asked == MATCHING else []
                if same := version_of(imported.pack, name, own):
                    replace = same.key
                    imported = await read(scratch) if same.has_pictures else imported
                await pictures.add_from(scratch.pictures, player_id)
                pack, found = imported.pack, imported.account
                is_clean = not (replace or found.unread or found.warnings)
                told = found.read if is_clean else {}  # the editor shows this much
                extends = imported.extends_built_in
                origin = Origin(file=name, digest=pack.digest, extends_built_in=extends, read=told)
                if replace:
                    asks = "ask" in upload.fields and (await packs.summary(replace)).has_edits
                    await (packs.offer if asks else packs.change)(
                        replace, visitor, replaced, origin
                    )
                    shown["asks"] = asks and shown["is_changed"]
                key = replace or await packs.add(pack, Visitor(context.network, player_id), origin)
    except PackError as error:
        faults = file_jobs.fault_texts(error, language)
        account = error.account and account_text(error.account, language)
    except TooCostly as error:
        faults, account = [error.text(language)], None
    else:
        if is_clean:
            return redirect(f"/packs/{key}/edit", context)
        account = account_text(found, language)
        response = page("uploaded.html", context, 200, key=key, file=name, account=account, **shown)
        response.headers["Location"] = f"{context.public_url.base}packs/{key}/edit"  # for scripts
        return response
    refused = {"faults": faults, "account": account, "file": name, "replaced": asked}
    return await _list(context, packs, 422, **refused)


def _pictures_of(pack: Pack) -> dict[str, str]:
    return {card.id: card.picture for card in pack.spec.cards if card.picture}


@router.post("/packs/copy")
async def copy(key: Annotated[str, Form()], context: Context, packs: Packs) -> Response:
    def renamed(pack: Pack) -> Pack:
        language, stem = context.language, f"{pack.id[:150]}-copy"
        n = next(n for n in count(1) if f"{stem}-{n}".removesuffix("-1") not in taken)
        name = language.say("Copy of {name}", name=language.name(pack.spec))[: LONGEST["name"] - 9]
        fields = {"name": {language.code: f"{name} {n}" if n > 1 else name}}
        copied = editing.change_pack(pack, fields | {"id": f"{stem}-{n}".removesuffix("-1")})
        check_pack(copied, pack)  # or its longer name could free it from a limit for good
        return cache_pack(copied)

    with context.spending("uploads"):
        taken = {each.pack_id for each in await packs.offered_to(context.player_id)}
        pack = await packs.using(key, visitor_of(context), renamed)
        new = await packs.add(pack, Visitor(context.network, context.player_id), Origin())
    return redirect(f"/packs/{new}/edit", context)


@router.post("/packs/{key}/delete")
async def delete(key: str, context: Context, packs: Packs) -> Response:
    await packs.delete(key, context.player_id)
    return redirect("/packs", context)


@router.get("/packs/{key}/download")
async def download(
    key: str,
    context: Context,
    packs: Packs,
    pictures: Pictures,
    files: Files,
    kind: Annotated[Literal["toml", "xlsx", "csv"], Query(alias="as")] = "toml",
    changes: bool | None = None,
) -> Response:
    """Send a pack as a file.

    By default, one that came as changes to the built-in pack goes back as that.
    """
    is_short = (await packs.summary(key)).origin.extends_built_in if changes is None else changes
    name, file = await exported_pack(key, kind, context, files, packs, pictures, is_short=is_short)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks_of(file), 200, headers, MEDIA_TYPES[f".{name.split('.')[-1]}"])
