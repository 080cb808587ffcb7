"""Recognise a sheet's columns and kinds of row, in an export's words and in a designer's."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from ageofciv.cards.normalising import keyword
from ageofciv.cards.schema import CARD_TYPES

PACK, REGION, REMOVE = "pack", "region", "remove"
# This maps each heading to the path of its value in a card.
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
# `ability` stands for a card's first list of abilities, whatever its name.
ABILITY, SENTENCE = "ability", "reads"
LISTS = (ABILITY, "legacy", "middle", "main", "bottom")
NAMES = ("id", "name", "name ja")
KINDS = (PACK, REGION, REMOVE, *CARD_TYPES)

# These say how sure a heading's meaning is. A less sure one may be a designer's own column, and
# counts only where no surer one has that meaning.
EXACT, LIKELY, POSSIBLE, DOUBTFUL = range(4)
_HEADINGS = {
    **{heading: (heading, EXACT) for heading in (*FIELDS, *LISTS, SENTENCE)},
    "coins": ("price", EXACT),
    "abilities": (ABILITY, EXACT),
    **{
        other: (heading, LIKELY)
        for heading, others in {
            "kind": ("type", "card type", "種類", "種別", "タイプ", "カード種別", "カードの種類"),
            "id": ("card id",),
            "name": ("card name", "英語名"),
            "name ja": ("名前", "名称", "カード名", "日本語名"),
            "price": ("cost", "coin cost", "coin", "価格", "コスト", "値段", "費用", "コイン"),
            "workers": ("worker", "ワーカー", "ワーカー数"),
            "region": ("地域",),
            "note ja": ("解説",),
            "emblem": ("紋章",),
            "column": ("列",),
            "row": ("段",),
            "starting coins": ("開始時のコイン",),
            "middle": ("middle space", "中段"),
            "bottom": ("bottom space", "下段"),
            "war": ("戦争",),
            "plague": ("疫病",),
            "picture": ("image", "画像"),
            ABILITY: ("effect", "effects", "能力", "効果"),
            "main": ("main ability", "main effect", "メイン", "メイン能力", "メイン効果"),
            "legacy": (
                "legacy ability",
                "legacy effect",
                "レガシー",
                "レガシー能力",
                "レガシー効果",
            ),
        }.items()
        for other in others
    },
    "title": ("name", POSSIBLE),
}
_LANGUAGES = {"en": "", "english": "", "英語": "", "ja": " ja", "jp": " ja"}
_LANGUAGES |= {"japanese": " ja", "日本語": " ja"}
_BRACKETED = re.compile(r"[(\[](.*?)[)\]]")
# In brackets after a heading, a unit keeps the heading's meaning, and the other words change it.
_UNIT = re.compile(r"((in|coins?|gold|コイン|optional|required|number|yes|no|y|n|to|\d+)( |$))*")
_OTHER_THING = re.compile(r"\b(old|former|previous|unused|cut|ignored?|workers?|points?)\b|旧")
_OTHER_KINDS = {
    other: kind
    for kind, others in {
        "civ": ("civilization", "civilisation", "文明"),
        "wonder": ("ワンダー", "驚異", "七不思議"),
        "tech": ("technology", "technologie", "技術", "テクノロジー"),
        "innovation": ("special technology", "special technologie", "特殊技術", "イノベーション"),
        "action": ("アクション",),
        "permanent": ("permanent action", "永続的アクション"),
        "event": ("イベント",),
    }.items()
    for other in others
}


class Column(NamedTuple):
    heading: str  # This is a key of `FIELDS`, one of `LISTS`, or `SENTENCE`.
    nth: int = 0  # This is the number in a heading such as `ability 2`.
    doubt: int = EXACT

    @property
    def meaning(self) -> tuple[str, int]:
        return self.heading, max(self.nth, 1)


def words_of(cell: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", keyword(cell[:100])))


@lru_cache(maxsize=4096)
def _column_named(cell: str) -> Column | None:
    if column := _plain_column(words_of(cell)):
        return column
    remark = words_of(" ".join(_BRACKETED.findall(keyword(cell))))
    if not (column := _plain_column(words_of(without_remarks(cell)))):
        return None
    if _OTHER_THING.search(remark):
        return None
    return column._replace(doubt=POSSIBLE if _UNIT.fullmatch(remark) else DOUBTFUL)


def _plain_column(words: str) -> Column | None:
    if re.fullmatch(rf"({'|'.join(LISTS)})( \d+)? {SENTENCE}", words):
        return Column(SENTENCE)
    words = re.sub(r"(?<=\d) (st|nd|rd|th)\b", "", words)
    numbers = [word for word in words.split() if word.isdecimal()]
    languages = [word for word in words.split() if word in _LANGUAGES]
    rest = " ".join(word for word in words.split() if word not in (*numbers, *languages))
    if rest not in _HEADINGS or len(numbers) > 1 or len(languages) > 1:
        return None
    heading, doubt = _HEADINGS[rest]
    if languages:
        heading = heading.removesuffix(" ja") + _LANGUAGES[languages[0]]
        doubt = doubt if words.endswith((" en", " ja")) else max(doubt, LIKELY)
    if heading in LISTS:
        return Column(heading, int(numbers[0]) if numbers else 0, doubt)
    return Column(heading, 0, doubt) if heading in FIELDS and not numbers else None


def column_named(cell: str) -> Column | None:
    return _column_named(cell[:100])


def surest(columns: Mapping[int, Column]) -> dict[int, Column]:
    """Drop each inexact column whose meaning a surer or an earlier column also has."""
    kept, best = dict[int, Column](), dict[tuple[str, int], Column]()
    for place, column in sorted(columns.items(), key=lambda pair: pair[1].doubt):
        rival = best.get(column.meaning)
        if not rival or column.doubt == EXACT or (column.heading in LISTS and column == rival):
            kept[place] = column
            best.setdefault(column.meaning, column)
    return dict(sorted(kept.items()))


def header_strength(cells: Collection[str]) -> int:
    """Count the meanings that a row's cells have as headings. A row that is no header has 0."""
    found = {column[:2] for column in map(column_named, cells) if column}
    headings = {heading for heading, _ in found}
    if headings.intersection(NAMES):
        return len(found) if len(found) > 1 else 0
    is_header = headings & {*LISTS, "price", "workers"} and any(map(kind_heading_names, cells))
    return len(found) + 1 if is_header else 0


def kind_named(cell: str) -> str | None:
    singular = re.sub("(?: (?:card|tile))?s?$|カード$|タイル$|トークン$", "", words_of(cell))
    return singular if singular in KINDS else _OTHER_KINDS.get(singular)


def kind_heading_names(heading: str) -> str | None:
    """Find the kind in a heading such as `Wonder` or `Wonder name`, which can stand for `name`."""
    kind = kind_named(re.sub(" name$|名$", "", words_of(heading)))
    return kind if kind in CARD_TYPES else None


def kind_titled(title: str) -> str | None:
    """Find the kind in a title such as `2. Wonders`, `List of events` or `文明一覧`."""
    return kind_named(re.sub(r"^\d+ |^list of | list$|一覧$|リスト$", "", words_of(title)))


def kinds_mentioned(title: str) -> set[str]:
    """Find the kinds in a title such as `Late events` or `拡張イベント`."""
    words = words_of(title).split()
    whole = {kind for word in words if (kind := kind_named(word))}
    endings = {kind for other, kind in _OTHER_KINDS.items() if "".join(words).endswith(other)}
    return (whole | endings) & CARD_TYPES.keys()


def without_remarks(title: str) -> str:
    return _BRACKETED.sub(" ", keyword(title[:100]))
