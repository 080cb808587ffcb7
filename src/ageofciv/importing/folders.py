"""Find the files that a pack names, which lie beside it on disk or with it in a zip."""

import io
import posixpath
import re
import unicodedata
import zipfile
import zlib
from pathlib import Path
from typing import Protocol

from ageofciv.cards.faults import Unreadable, clip, fault, quote
from ageofciv.importing import pictures
from ageofciv.importing.text_files import read_file

MAX_ZIP_BYTES, MAX_UNPACKED_BYTES, MAX_FILES = 40_000_000, 60_000_000, 2000
MAX_XLSX_BYTES = 16_000_000  # Only a workbook's XML counts, since nothing else is read.
# Each XML element becomes an object, and one that is no cell or text becomes a large one.
MAX_TAGS, MAX_OTHER_TAGS = 1_000_000, 100_000
_TEXTS_OR_UNREAD = re.compile(
    r"/(sharedStrings|calcChain|pivotCache|externalLinks|charts)", re.IGNORECASE
)
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
PACK_SUFFIXES = (".toml", ".xlsx", ".csv", ".tsv")
_IS_UTF_8 = 1 << 11


def _missing(name: str) -> Unreadable:
    return Unreadable(fault("there is no file {value} in the pack’s folder", value=quote(name)))


def _too_large_unpacked(limit: int) -> Unreadable:
    return Unreadable(fault("unpacked, it is larger than {limit} MB", limit=limit // 10**6))


class Folder(Protocol):
    def read(self, name: str) -> bytes:
        """Return the file at this relative path, or raise `Unreadable`."""

    def unused(self) -> list[str]:
        """List the files that came with the pack, and that nothing has read."""


def _is_system_file(name: str) -> bool:
    """Return whether an operating system or an open program made this file by itself."""
    parts = name.casefold().split("/")
    return parts[-1] in ("thumbs.db", "desktop.ini") or any(
        part.startswith((".", "~$", "__macosx")) and part != ".." for part in parts
    )


class DiskFolder:
    def __init__(self, path: Path) -> None:
        self._path, self._used = path, set[Path]()

    def read(self, name: str) -> bytes:
        try:
            path = (self._path / name.replace("\\", "/")).resolve()
            # Someone else's pack must not publish a picture from elsewhere on this machine.
            if path.is_relative_to(self._path) and path.is_file():
                self._used.add(path)
                return read_file(path, pictures.MAX_FILE_BYTES)
        except (OSError, ValueError, RuntimeError):
            pass
        raise _missing(name)

    def unused(self) -> list[str]:
        """List the unused pictures in the subfolders that hold used ones.

        The pack's own folder is left out, since it may be somebody's whole Downloads folder.
        """
        folders = {path.parent for path in self._used} - {self._path}
        used = {_folded(path.as_posix()) for path in self._used}
        return sorted(
            path.relative_to(self._path).as_posix()
            for folder in folders
            for path in folder.glob("*")
            if path.suffix.lower() in _PICTURE_SUFFIXES
            and _folded(path.as_posix()) not in used
            and not _is_system_file(path.name)
        )


def _folded(name: str) -> str:
    """Normalise a path for comparing, since Windows and macOS ignore case and macOS splits accents."""
    return unicodedata.normalize("NFC", posixpath.normpath(name.replace("\\", "/"))).casefold()


class Zip:
    """A zipped pack or an XLSX file, which is held to the limits before anything is unpacked."""

    def __init__(self, raw: bytes) -> None:
        too_many = Unreadable(fault("it holds more than {limit} files", limit=MAX_FILES))
        if raw.count(b"PK\x01\x02") > 2 * MAX_FILES:  # Listing them would take too long.
            raise too_many
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(raw))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise Unreadable(fault("this zip or XLSX file is damaged")) from None
        files = [each for each in self._zip.infolist() if not each.is_dir()]
        self.is_xlsx = "[Content_Types].xml" in self._zip.namelist()
        if len(files) > MAX_FILES:
            raise too_many
        limit = MAX_XLSX_BYTES if self.is_xlsx else MAX_UNPACKED_BYTES
        self._read_files = read = [
            f for f in files if not (self.is_xlsx and "/media/" in f.filename)
        ]
        if sum(each.file_size for each in read) > limit:
            raise _too_large_unpacked(limit)
        if any(
            each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in files
        ):
            raise Unreadable(fault("this zip has a password or an unusual compression"))
        self.listed = files
        self.files = {_folded(name): each for each in files for name in _spellings(each)}

    def without_media(self) -> bytes:
        """Copy an XLSX file with only what the limits have counted, so nothing else can be read."""
        tags = other_tags = 0
        with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
            for each in self._read_files:
                copy.writestr(each.filename, part := self.unpacked(each, MAX_XLSX_BYTES))
                tags += _elements(part)
                if not _TEXTS_OR_UNREAD.search(each.filename):
                    pieces = part.split(b"sheetData", 2)  # The cells lie between these two tags.
                    other_tags += sum(map(_elements, pieces[::2] if pieces[2:] else pieces))
        if tags > MAX_TAGS or other_tags > MAX_OTHER_TAGS:
            raise Unreadable(
                fault(
                    "it has more than {limit} XML elements, or more than {other} for styles and the "
                    "like. Copy the cards into a new workbook",
                    limit=MAX_TAGS,
                    other=MAX_OTHER_TAGS,
                )
            )
        return file.getvalue()

    def unpacked(self, info: zipfile.ZipInfo, limit: int) -> bytes:
        try:
            with self._zip.open(info) as file:
                return file.read(limit + 1)
        except RuntimeError:
            raise Unreadable(fault("this zip has a password or an unusual compression")) from None
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError):
            raise Unreadable(fault("this zip or XLSX file is damaged")) from None


class ZipFolder:
    """The folder in a zip that has the pack's own file."""

    def __init__(self, packed: Zip) -> None:
        self._zip, self._room = packed, 2 * MAX_UNPACKED_BYTES
        self._unused = {
            info: name
            for info in packed.listed
            if not _is_system_file(name := posixpath.normpath(_shown_name(info)))
        }
        found = [name for name in self._unused.values() if name.lower().endswith(PACK_SUFFIXES)]
        if len(found) != 1:
            names = clip(", ".join(sorted(found))) or "0"
            raise Unreadable(
                fault(
                    "a zip needs exactly one TOML, XLSX or CSV file; this has {found}", found=names
                )
            )
        self._path, self.pack_file = posixpath.split(_folded(found[0]))

    def read(self, name: str) -> bytes:
        if (info := self._zip.files.get(_folded(posixpath.join(self._path, name)))) is None:
            raise _missing(name)
        self._room -= min(info.file_size, pictures.MAX_FILE_BYTES)
        if self._room < 0:  # Cards can name one file in many spellings.
            raise _too_large_unpacked(MAX_UNPACKED_BYTES)
        self._unused.pop(info, None)
        return self._zip.unpacked(info, pictures.MAX_FILE_BYTES)

    def unused(self) -> list[str]:
        return list(self._unused.values())


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _shown_name(info: zipfile.ZipInfo) -> str:
    spellings = _spellings(info)
    return next((name for name in spellings if "\ufffd" not in name), spellings[0]).replace(
        "\\", "/"
    )


def _spellings(info: zipfile.ZipInfo) -> list[str]:
    """List the possible readings of a file's name in a zip.

    macOS writes UTF-8 and Japanese Windows writes CP932, and neither says so.
    """
    if info.flag_bits & _IS_UTF_8:
        return [info.filename]
    raw = info.filename.encode("cp437", "replace")
    return [raw.decode("utf-8", "replace"), raw.decode("cp932", "replace"), info.filename]
