"""The list of packs, and what can be done with a whole pack."""

from itertools import count
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response, UploadFile

from ageofciv.cards import editing
from ageofciv.cards.faults import PackError, clip
from ageofciv.cards.loading import as_pack_error
from ageofciv.cards.pack import Pack, cache_pack
from ageofciv.cards.schema import LONGEST
from ageofciv.exporting.files import MEDIA_TYPES, pack_files, zipped
from ageofciv.importing.folders import MOST_ZIP_BYTES
from ageofciv.importing.source import ZIP, Source
from ageofciv.tables.model.pack_summary import Origin
from ageofciv.text.faults import fault_text
from ageofciv.web.http.dependencies import Context, Packs, Pictures
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.uploads import MOST_FAULTS_SHOWN, read_as

router = APIRouter()


@router.get("/packs")
async def pack_list(context: Context, packs: Packs) -> Response:
    return await _list(context, packs, faults=[], file="", replaced="")


async def _list(context: Context, packs: Packs, status: int = 200, **values: object) -> Response:
    offered = await packs.offered_to(context.player_id)
    return page("packs.html", context, status, offered=offered, **values)


@router.post("/packs")
async def upload(
    file: UploadFile,
    context: Context,
    packs: Packs,
    pictures: Pictures,
    replace: Annotated[str, Form()] = "",
) -> Response:
    def read() -> tuple[Source, Pack]:
        file.file.seek(0)
        source = Source.of_bytes(file.file.read(MOST_ZIP_BYTES + 1), name)
        return source, cache_pack(source.pack())

    name, network = file.filename or "", context.network
    try:
        with context.spending("uploads"):
            await (
                packs.owned(replace, context.player_id)
                if replace
                else packs.check_room(context.player_id)
            )
            old = await packs.get(replace, network) if replace else None
            is_packed = await file.read(len(ZIP)) == ZIP
            job = (
                packs.unpack(network, read)
                if is_packed
                else packs.work(file.size or 0, network, read)
            )
            source, pack = await job
            origin = Origin(file=clip(name), extends_built_in=source.extends_built_in)
            await pictures.add(source.pictures, context.player_id)
            if replace:
                await packs.change(replace, context.player_id, network, lambda _: pack, origin)
            key = replace or await packs.add(pack, context.player_id, origin)
    except PackError as error:
        faults = [fault_text(each, context.language) for each in error.faults[:MOST_FAULTS_SHOWN]]
        return await _list(context, packs, 422, faults=faults, file=clip(name), replaced=replace)
    if old or source.content_warnings:
        found = source.reading_warnings[:MOST_FAULTS_SHOWN]
        warnings = [fault_text(each, context.language) for each in found]
        changed = [pack.find(each) for each in editing.changed_cards(old, pack)] if old else []
        removed = [card for card in old.spec.cards if card.id not in pack.numbers] if old else []
        shown = {"warnings": warnings, "old": old, "changed": changed, "removed": removed}
        return page("uploaded.html", context, 200, key=key, file=clip(name), **shown)
    return redirect(f"/packs/{key}/edit{read_as(source.encoding)}", context)


@router.post("/packs/copy")
async def copy(key: Annotated[str, Form()], context: Context, packs: Packs) -> Response:
    def renamed(pack: Pack) -> Pack:
        language, stem = context.language, f"{pack.id[:150]}-copy"
        n = next(n for n in count(1) if f"{stem}-{n}".removesuffix("-1") not in taken)
        name = language.say("Copy of {name}", name=language.name(pack.spec))[: LONGEST["name"] - 9]
        fields = {"name": {language.code: f"{name} {n}" if n > 1 else name}}
        return cache_pack(
            editing.change_pack(pack, fields | {"id": f"{stem}-{n}".removesuffix("-1")})
        )

    with context.spending("uploads"):
        taken = {each.pack_id for each in await packs.offered_to(context.player_id)}
        pack = await packs.using(key, context.network, renamed)
        new = await packs.add(pack, context.player_id, Origin())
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
    kind: Annotated[Literal["toml", "xlsx", "csv"], Query(alias="as")] = "toml",
    changes: bool | None = None,
) -> Response:
    """By default, a pack that came as changes to the built-in one goes back as that."""

    def file() -> Response:
        name = f"{pack.id[:80]}.{kind}"
        with as_pack_error(name):
            files = pack_files(pack, found, name, context.language, is_short=is_short)
        name, contents = (
            (f"{pack.id[:80]}.zip", zipped(files)) if files.keys() - {name} else (name, files[name])
        )
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(
            contents, media_type=MEDIA_TYPES[f".{name.split('.')[-1]}"], headers=headers
        )

    is_short = (await packs.summary(key)).origin.extends_built_in if changes is None else changes
    pack = await packs.get(key, context.network)
    found = await pictures.of(pack)
    if found or kind == "xlsx":
        return await packs.unpack(context.network, file)
    return await packs.work(len(pack.json), context.network, file)
