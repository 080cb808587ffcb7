"""Where the files that a pack names are: beside it on disk, or with it in a zip."""

import io
import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from ageofciv.cards import pictures
from ageofciv.cards.faults import Unreadable, clip, fault, quote
from ageofciv.cards.reading import read_file

Folder = Callable[[str], bytes]  # from a relative path; it raises `Unreadable`
MOST_ZIP_BYTES, MOST_UNPACKED, MOST_FILES = 40_000_000, 60_000_000, 2000
MOST_UNPACKED_XLSX = 16_000_000  # of its XML, which is all that is read
PACK_SUFFIXES = (".toml", ".xlsx", ".csv", ".tsv")
_IS_UTF_8 = 1 << 11


def _missing(name: str) -> Unreadable:
    return Unreadable(fault("there is no file {value} in the pack’s folder", value=quote(name)))


def _too_large_unpacked(limit: int) -> Unreadable:
    return Unreadable(fault("unpacked, it is larger than {limit} MB", limit=limit // 10**6))


def no_folder(name: str) -> bytes:
    raise Unreadable(fault("upload the pack and its pictures together, as one zip"))


def on_disk(folder: Path) -> Folder:
    def read(name: str) -> bytes:
        try:
            path = (folder / name.replace("\\", "/")).resolve()
            # Someone else's pack must not publish a picture from elsewhere on this machine.
            if path.is_relative_to(folder) and path.is_file():
                return read_file(path, pictures.MOST_BYTES)
        except (OSError, ValueError, RuntimeError):
            pass
        raise _missing(name)

    return read


def _folded(name: str) -> str:
    """Windows and macOS ignore case, and macOS takes accents apart."""
    return unicodedata.normalize("NFC", posixpath.normpath(name.replace("\\", "/"))).casefold()


class Zip:
    """A pack with its pictures, or an XLSX file. It is held to the limits before any is unpacked."""

    def __init__(self, raw: bytes) -> None:
        too_many = Unreadable(fault("it holds more than {limit} files", limit=MOST_FILES))
        if raw.count(b"PK\x01\x02") > 2 * MOST_FILES:  # listing them would take long
            raise too_many
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(raw))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise Unreadable(fault("this zip or XLSX file is damaged")) from None
        files = [each for each in self._zip.infolist() if not each.is_dir()]
        self.is_xlsx = "[Content_Types].xml" in self._zip.namelist()
        if len(files) > MOST_FILES:
            raise too_many
        limit = MOST_UNPACKED_XLSX if self.is_xlsx else MOST_UNPACKED
        self._read_files = read = [
            f for f in files if not (self.is_xlsx and "/media/" in f.filename)
        ]
        if sum(each.file_size for each in read) > limit:
            raise _too_large_unpacked(limit)
        if any(
            each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in files
        ):
            raise Unreadable(fault("this zip has a password or an unusual compression"))
        self._unread = 2 * MOST_UNPACKED
        self._files = {_folded(name): each for each in files for name in _spellings(each)}

    def without_media(self) -> bytes:
        """An XLSX file with only what the limit has counted, so that nothing else can be read."""
        with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
            for each in self._read_files:
                copy.writestr(each.filename, self._unpacked(each, MOST_UNPACKED_XLSX))
        return file.getvalue()

    def pack_file(self) -> tuple[str, Folder]:
        """The name of the pack's own file, and the folder that it is in."""
        found = {
            info: name
            for name, info in reversed(self._files.items())
            if name.endswith(PACK_SUFFIXES) and not posixpath.basename(name).startswith((".", "~$"))
        }
        if len(found) != 1:
            names = clip(", ".join(sorted(found.values()))) or "0"
            raise Unreadable(
                fault(
                    "a zip needs exactly one TOML, XLSX or CSV file; this has {found}", found=names
                )
            )
        folder, name = posixpath.split(*found.values())
        return name, lambda path: self._read(posixpath.join(folder, path))

    def _read(self, name: str) -> bytes:
        if (info := self._files.get(_folded(name))) is None:
            raise _missing(name)
        self._unread -= min(info.file_size, pictures.MOST_BYTES)
        if self._unread < 0:  # cards can name one file in many spellings
            raise _too_large_unpacked(MOST_UNPACKED)
        return self._unpacked(info, pictures.MOST_BYTES)

    def _unpacked(self, info: zipfile.ZipInfo, limit: int) -> bytes:
        try:
            with self._zip.open(info) as file:
                return file.read(limit + 1)
        except RuntimeError:
            raise Unreadable(fault("this zip has a password or an unusual compression")) from None
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError):
            raise Unreadable(fault("this zip or XLSX file is damaged")) from None


def _spellings(info: zipfile.ZipInfo) -> list[str]:
    """macOS writes UTF-8 and Japanese Windows CP932, and neither says so."""
    if info.flag_bits & _IS_UTF_8:
        return [info.filename]
    raw = info.filename.encode("cp437", "replace")
    return [raw.decode("utf-8", "replace"), raw.decode("cp932", "replace"), info.filename]
