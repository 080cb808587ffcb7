"""Write a pack's file, but never over another, since a designer's sheet holds more than the pack."""

from collections.abc import Mapping
from pathlib import Path

from ageofciv.cards.pack import Pack
from ageofciv.cli.common import refuse
from ageofciv.exporting.files import MEDIA_TYPES, pack_files
from ageofciv.lab.saving import replacing
from ageofciv.text.language import Language


def new_files(
    out: Path,
    pack: Pack,
    pictures: Mapping[str, bytes],
    language: Language,
    *,
    is_short: bool = False,
) -> dict[Path, bytes]:
    """Return the contents of the files to write, by path, or exit if one could not be written."""
    if out.suffix.lower() not in MEDIA_TYPES:
        refuse(f"The name {out} must end in one of {', '.join(MEDIA_TYPES)}")
    if not out.parent.is_dir():
        refuse(f"Cannot write {out}: there is no folder {out.parent}")
    named = pack_files(pack, pictures, out.name, language, is_short=is_short)
    files = {out.parent / name: contents for name, contents in named.items()}
    for path, contents in files.items():
        if path.exists() and (path == out or not path.is_file() or path.read_bytes() != contents):
            refuse(f"{path} exists already, and was left as it is. Choose another name.")
    return files


def write_files(files: dict[Path, bytes]) -> None:
    # The pack's own file comes last, so that it exists only if its pictures do.
    for path, contents in reversed(files.items()):
        try:
            path.parent.mkdir(exist_ok=True)
            with replacing(path) as file:
                file.write(contents)
        except OSError as error:
            refuse(f"Cannot write {path}: {error.strerror}")
