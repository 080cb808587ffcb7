"""Turn a pack into the bytes of a file, in the format that the file's suffix names."""

import io
import zipfile
from collections.abc import Mapping

from ageofciv.cards.editions import BLANK_ID, base_of
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.writing import as_extension, data_of, toml_of
from ageofciv.exporting.sheets import csv_file, rows_of, xlsx_file
from ageofciv.text.language import Language

MEDIA_TYPES = {
    ".toml": "application/toml; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv; charset=utf-8",
    ".zip": "application/zip",
}


def pack_files(
    pack: Pack,
    pictures: Mapping[str, bytes],
    name: str,
    language: Language,
    *,
    is_short: bool = False,
) -> dict[str, bytes]:
    """Return the contents of the file `name`, and then of its pictures, by relative path.

    With `is_short`, the file holds only what differs from the pack's edition.
    """
    stem, _, suffix = name.rpartition(".")
    if suffix.lower() == "zip":
        return {
            name: zipped(pack_files(pack, pictures, f"{stem}.toml", language, is_short=is_short))
        }
    data, paths = as_extension(pack) if is_short else data_of(pack), dict[str, str]()
    if is_short and pack == base_of(pack):
        # This file is a blank to fill in, which must not pass for the shipped pack itself.
        data |= {"id": BLANK_ID, "name": {language.code: language.say("My pack")}}
    for card in (card for section in CARD_TYPES for card in data.get(section, ())):
        # A pack from a record comes without its pictures.
        if (picture := card.pop("picture", None)) in pictures:
            card["picture"] = paths.setdefault(picture, f"{stem}-pictures/{card['id']}.webp")
    if suffix.lower() == "toml":
        own = toml_of(data).encode()
    else:
        rows = rows_of(pack, data, language)
        own = csv_file(rows) if suffix.lower() == "csv" else xlsx_file(rows, pack, language)
    return {name: own} | {path: pictures[picture] for picture, path in paths.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()
