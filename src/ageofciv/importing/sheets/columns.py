"""A sheet's columns and kinds of row, as we write them and as people do."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ageofciv.cards.normalising import keyword
from ageofciv.cards.schema import CARD_TYPES

PACK, REGION, REMOVE = "pack", "region", "remove"
# By heading, the path of its value in a card
FIELDS = {
    **{
        key: (key,) for key in ("kind", "id", "workers", "region", "war", "plague", "column", "row")
    },
    **{key: (key,) for key in ("from", "top", "emblem", "picture", "extends")},
    "price": ("coins",),
    "starting coins": ("starting_coins",),
    **{key: (key, "en") for key in ("name", "note", "text")},
    **{f"{key} ja": (key, "ja") for key in ("name", "note", "text")},
}
NUMBERS, FLAGS = ("workers", "price", "column", "row", "starting coins"), ("war", "plague")
BLANK = ("", "-", "–", "—")  # as people mark a cell that does not apply
ABILITY, SENTENCE = "ability", "reads"  # `ability` is a card's first list, whatever its name
LISTS = (ABILITY, "legacy", "middle", "main", "bottom")
_OTHER_HEADINGS = {"coins": "price", "abilities": ABILITY}
# These count only on a sheet that lacks our own heading, since they may be a designer's columns.
_LIKELY_HEADINGS = {
    "type": "kind",
    "cost": "price",
    "image": "picture",
    "card name": "name",
    "effect": ABILITY,
}
_OTHER_KINDS = {
    "civilization": "civ",
    "civilisation": "civ",
    "technology": "tech",
    "technologie": "tech",
    "special technology": "innovation",
    "special technologie": "innovation",
    "action card": "action",
    "permanent action": "permanent",
}
KINDS = (PACK, REGION, REMOVE, *CARD_TYPES)


class Column(NamedTuple):
    heading: str  # a key of `FIELDS`, or one of `LISTS`
    nth: int = 0  # in a list


def words_of(cell: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", keyword(cell[:100])))


def column_named(cell: str) -> Column | None:
    found = re.fullmatch(r"(.*?)(?: en)?(?: (\d{1,2}))?", words_of(cell))
    heading, nth = (_OTHER_HEADINGS.get(found[1], found[1]), found[2]) if found else ("", None)
    is_known = heading in LISTS or (heading in FIELDS and not nth)
    return Column(heading, int(nth or 0)) if is_known else None


def columns_in(header: Sequence[str]) -> list[Column | None]:
    found = list(map(column_named, header))
    for place, cell in enumerate(header):
        likely = _LIKELY_HEADINGS.get(words_of(cell))
        if likely and not any(each and each.heading == likely for each in found):
            found[place] = Column(likely)
    return found


def kind_named(cell: str) -> str | None:
    singular = words_of(cell).removesuffix("s")
    return singular if singular in KINDS else _OTHER_KINDS.get(singular)


def cell_name(sheet: str, column: int, row: int) -> str:
    """`Cards!AB12`. Both count from 0."""
    letters, left = "", column + 1
    while left:
        left, letter = divmod(left - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{sheet}{'!' * bool(sheet)}{letters}{row + 1}"
