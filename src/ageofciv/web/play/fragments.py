"""The table's HTML, drawn in parts so that a move redraws and sends only what it changed.

A part is a tuple: `file.macro` of `templates/table`, then the macro's arguments. A macro sees
nothing else but the pack and the language, so equal parts always give equal HTML. One part holds
another through `{{ part("name") }}`. A page is a few groups of parts.
"""

import html
import re
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from itertools import count, zip_longest
from typing import Any

from markupsafe import Markup

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.text.language import Language
from ageofciv.web.card_faces import card_faces
from ageofciv.web.templating import environment

Part = tuple[Hashable, ...]
Parts = dict[str, Part]
ROOT = "table"
TEXT = "text"  # in place of a macro, for a part that is only a sentence
_HOLE = re.compile(r"<!--part ([^ ]+)-->")  # users' text is escaped, so it cannot make one


class Group:
    """Parts that never change. Pages that share it work out only once how it differs."""

    __slots__ = ("_compared", "_news", "_number", "parts")
    _numbers = count()

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self._number = self._compared = next(self._numbers)
        self._news: Parts = {}

    def since(self, old: "Group | None") -> Parts:
        if old is None:
            return self.parts
        if old._number != self._compared:
            before, self._compared = old.parts.get, old._number
            self._news = {name: part for name, part in self.parts.items() if before(name) != part}
        return self._news


def _hole(name: str, detail: object = "") -> Markup:
    return Markup(f"<!--part {name}{detail}-->")


class Fragments:
    def __init__(self, pack: Pack, language: Language) -> None:
        self._templates = environment(language)
        self._context = {"pack": pack, "card_faces": card_faces(pack, language), "part": _hole}
        self._macros = cache(self._load)
        self.draw = lru_cache(maxsize=6000)(self._draw)

    def whole(self, groups: Sequence[Group]) -> str:
        parts = {name: part for group in groups for name, part in group.parts.items()}
        return self._filled(parts, ROOT)

    def changes(self, groups: Sequence[Group], sent: Sequence[Group]) -> dict[str, str]:
        return {
            name: self.draw(part)
            for group, old in zip_longest(groups, sent[: len(groups)])
            if group is not old
            for name, part in group.since(old).items()
        }

    def _filled(self, parts: Parts, name: str) -> str:
        return _HOLE.sub(lambda hole: self._filled(parts, hole[1]), self.draw(parts[name]))

    def _load(self, file: str) -> Any:
        return self._templates.get_template(f"table/{file}.html").make_module(self._context)

    def _draw(self, part: Part) -> str:
        if part[0] == TEXT:
            return html.escape(str(part[1]))
        file, _, macro = str(part[0]).partition(".")
        return re.sub(r"\n\s+", "\n", getattr(self._macros(file), macro)(*part[1:]))


fragments_for = per_pack(Fragments)
