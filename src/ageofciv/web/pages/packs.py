"""The list of packs, and what can be done with a whole pack."""

from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from ageofciv.cards import editing
from ageofciv.cards.faults import PackError, clip
from ageofciv.cards.loading import Source
from ageofciv.cards.pack import Pack, cache_pack
from ageofciv.cards.reading import MAX_BYTES
from ageofciv.cards.schema import LONGEST
from ageofciv.cards.writing import to_toml
from ageofciv.text.faults import fault_text
from ageofciv.text.language import LANGUAGES, get_language
from ageofciv.web.http.dependencies import Context, Packs
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.uploads import MOST_FAULTS_SHOWN, read_as

router = APIRouter()


@router.get("/packs")
async def pack_list(context: Context, packs: Packs) -> Response:
    offered = await packs.offered_to(context.player_id)
    return page("packs.html", context, offered=offered, faults=[], file="")


@router.post("/packs")
async def upload(file: UploadFile, context: Context, packs: Packs) -> Response:
    def read() -> tuple[Pack, str]:
        source = Source.of_bytes(file.file.read(MAX_BYTES + 1), name)
        return cache_pack(source.pack()), source.encoding

    context.spend("uploads")
    name = clip(file.filename or "")
    try:
        pack, encoding = await packs.work(file.size or 0, context.network, read)
    except PackError as error:
        faults = [fault_text(each, context.language) for each in error.faults[:MOST_FAULTS_SHOWN]]
        offered = await packs.offered_to(context.player_id)
        return page("packs.html", context, 422, offered=offered, faults=faults, file=name)
    key = await packs.add(pack, context.player_id)
    return redirect(f"/packs/{key}/edit{read_as(encoding)}", context)


@router.post("/packs/copy")
async def copy(key: Annotated[str, Form()], context: Context, packs: Packs) -> Response:
    def renamed(pack: Pack) -> Pack:
        name = {
            each.code: each.say("Copy of {name}", name=each.name(pack.spec))[: LONGEST["name"]]
            for each in map(get_language, LANGUAGES)
        }
        return cache_pack(
            editing.change_pack(pack, {"id": f"{pack.id}-copy"[: LONGEST["id"]], "name": name})
        )

    context.spend("uploads")
    pack = await packs.using(key, context.network, renamed)
    return redirect(f"/packs/{await packs.add(pack, context.player_id)}/edit", context)


@router.post("/packs/{key}/delete")
async def delete(key: str, context: Context, packs: Packs) -> Response:
    await packs.delete(key, context.player_id)
    return redirect("/packs", context)


@router.get("/packs/{key}/download")
async def download(key: str, context: Context, packs: Packs) -> Response:
    def file(pack: Pack) -> Response:
        headers = {"Content-Disposition": f'attachment; filename="{pack.id[:80]}.toml"'}
        return Response(
            to_toml(pack), media_type="application/toml; charset=utf-8", headers=headers
        )

    return await packs.using(key, context.network, file)


@router.get("/packs/{key}/print")
async def print_and_play(key: str, context: Context, packs: Packs) -> Response:
    return await packs.using(
        key, context.network, lambda p: page("print.html", context, pack=p, key=key)
    )
