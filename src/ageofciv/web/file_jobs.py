"""The file worker runs these jobs. They import no part of the server, and large files pass on disk."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from ageofciv.cards.faults import BadValue, PackError, Unreadable, clip
from ageofciv.cards.loading import as_pack_error
from ageofciv.cards.pack import restore_pack
from ageofciv.exporting.files import pack_files
from ageofciv.game.record import parse_record
from ageofciv.importing.packs import ImportedPack, import_upload
from ageofciv.importing.pictures import PackPictures
from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.records import uploaded_table
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.model.pack_limits import check_pack
from ageofciv.server.workshop.model.uploads import with_own_name
from ageofciv.text.faults import fault_text
from ageofciv.text.language import Language

MAX_FAULTS_SHOWN = 200


class InvalidRecord(Exception):
    """A record cannot be read. The exception's arguments are its faults, in words."""


def fault_texts(error: PackError, language: Language) -> list[str]:
    return [fault_text(each, language) for each in error.faults[:MAX_FAULTS_SHOWN]]


def read_pack(file: Path, name: str, pictures: Path, kept: dict[str, str]) -> ImportedPack:
    """Read an uploaded pack, and leave its pictures in a folder, named by their ids.

    A card whose picture did not come with the file has the one that is `kept` under its id.
    """
    imported = import_upload(file.read_bytes(), name, kept)
    check_pack(imported.pack)
    _save(imported.pictures, pictures)
    return imported._replace(pack=with_own_name(imported.pack, clip(name)), pictures={})


def read_picture(file: Path, name: str, pictures: Path) -> str:
    """Read an uploaded picture into a folder, and return the id that it is named by."""
    with as_pack_error(name):
        picture_id = (found := PackPictures()).add(file.read_bytes())
    _save(found, pictures)
    return picture_id


def _save(pictures: dict[str, bytes], folder: Path) -> None:
    for picture_id, webp in pictures.items():
        (folder / picture_id).write_bytes(webp)


def read_record(file: Path, player_id: str, language: Language) -> tuple[Table, str]:
    """Return the game's table and the file's encoding."""
    try:
        record, encoding = parse_record(file.read_bytes())
        table = uploaded_table(record, player_id)
        check_pack(table.pack)
    except Unreadable as error:
        faults = [fault_text(error.fault, language)]
    except PackError as error:
        faults = fault_texts(error, language)
    except Refused as error:
        faults = [error.text(language)]
    except BadValue as error:
        cause = fault_text(error.fault, language)
        faults = [language.say("It is no valid record: {cause}", cause=cause)]
    else:
        return table, encoding
    raise InvalidRecord(*faults)


def write_pack(
    pack_json: str, pictures: Path, suffix: str, language: Language, is_short: bool, file: Path
) -> str:
    """Write a download, and return its name. It is a zip if the pack has pictures, or if asked."""
    pack, found = restore_pack(pack_json), {p.name: p.read_bytes() for p in pictures.iterdir()}
    stem = pack.id[:80]
    name = f"{stem}.{'toml' if suffix == 'zip' else suffix}"
    with as_pack_error(name):
        files = pack_files(pack, found, name, language, is_short=is_short)
    if files.keys() == {name} and suffix != "zip":
        file.write_bytes(files[name])
        return name
    with ZipFile(file, "w") as archive:
        for path, contents in files.items():
            archive.writestr(path, contents, ZIP_DEFLATED if path == name else ZIP_STORED)
    return f"{stem}.zip"
