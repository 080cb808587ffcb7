"""The list of packs, and what can be done with a whole pack."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response, UploadFile

from ageofciv.cards import editing
from ageofciv.cards.faults import PackError, clip
from ageofciv.cards.loading import pack_from_bytes
from ageofciv.cards.reading import MAX_BYTES
from ageofciv.cards.writing import to_toml
from ageofciv.text.faults import fault_text
from ageofciv.text.language import LANGUAGES, get_language
from ageofciv.web.rendering import page, redirect
from ageofciv.web.visitor import TheShelf, Who

# These routes are not async, so that checking a large pack happens off the event loop.
router = APIRouter()
MOST_FAULTS_SHOWN = 200


async def _count_upload(who: Who) -> None:
    who.spend("uploads")


@router.get("/packs")
def packs(who: Who, shelf: TheShelf) -> Response:
    return page("packs.html", who, offered=shelf.offered_to(who.id), faults=[], file="")


@router.post("/packs", dependencies=[Depends(_count_upload)])
def upload(file: UploadFile, who: Who, shelf: TheShelf) -> Response:
    name = clip(file.filename or "")
    try:
        pack = pack_from_bytes(file.file.read(MAX_BYTES + 1), name)
    except PackError as error:
        faults = [fault_text(each, who.language) for each in error.faults[:MOST_FAULTS_SHOWN]]
        return page(
            "packs.html", who, 422, offered=shelf.offered_to(who.id), faults=faults, file=name
        )
    return redirect(f"/packs/{shelf.add(pack, who.id)}/edit", who)


@router.post("/packs/copy", dependencies=[Depends(_count_upload)])
def copy(key: Annotated[str, Form()], who: Who, shelf: TheShelf) -> Response:
    pack = shelf.get(key).pack
    name = {
        code: get_language(code).say("Copy of {name}", name=get_language(code).name(pack.spec))
        for code in LANGUAGES
    }
    pack = editing.rename(pack, {"id": f"{pack.id}-copy", "name": name})
    return redirect(f"/packs/{shelf.add(pack, who.id)}/edit", who)


@router.post("/packs/{key}/delete")
def delete(key: str, who: Who, shelf: TheShelf) -> Response:
    shelf.remove(key, who.id)
    return redirect("/packs", who)


@router.get("/packs/{key}/download")
def download(key: str, shelf: TheShelf) -> Response:
    pack = shelf.get(key).pack
    headers = {"Content-Disposition": f'attachment; filename="{pack.id[:80]}.toml"'}
    return Response(to_toml(pack), media_type="application/toml; charset=utf-8", headers=headers)


@router.get("/cards")
def default_gallery(who: Who, shelf: TheShelf) -> Response:
    return gallery(shelf.default_key, who, shelf)


@router.get("/packs/{key}/cards")
def gallery(key: str, who: Who, shelf: TheShelf) -> Response:
    return page("gallery.html", who, pack=shelf.get(key).pack, key=key)


@router.get("/packs/{key}/print")
def print_and_play(key: str, who: Who, shelf: TheShelf) -> Response:
    return page("print.html", who, pack=shelf.get(key).pack, key=key)
