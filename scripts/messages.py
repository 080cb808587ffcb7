"""Bring the Japanese catalogue into step with the source: `uv run python scripts/messages.py`."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parent.parent / "src" / "ageofciv"
CATALOGUE = PACKAGE / "text" / "locales" / "ja.po"
SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
KEYWORDS = {"_": (1,), "say": (1,), "N_": (1,), "fault": (1,), "plural": (1, 2)}


def in_source() -> Catalog:
    found = Catalog()
    options = {"**.html": {"silent": "false"}}
    for path, _, message, _, _ in extract_from_dir(PACKAGE, SOURCES, options, KEYWORDS):
        found.add(message, locations=[(path, 0)])
    return found


def stored() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return read_po(file)


if __name__ == "__main__":
    catalogue = stored()
    catalogue.update(in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    for message in catalogue:
        if not any(message.string or ()):
            print(f"To translate: {message.id!r}")
