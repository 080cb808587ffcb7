"""The table's HTML, drawn in parts so that a move redraws and sends only what it changed.

A part is a tuple: `file.macro` of `templates/table`, then the macro's arguments. A macro sees
nothing else but the pack and the language, so equal parts always give equal HTML. One part holds
another through `{{ part("name") }}`.
"""

import re
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup

from ageofciv.cards.pack import Pack
from ageofciv.text.language import Language
from ageofciv.web.rendering import environment
from ageofciv.web.views.faces import faces_for

Part = tuple[Hashable, ...]
Parts = dict[str, Part]
ROOT = "table"
_HOLE = re.compile(r"<!--part ([^ ]+)-->")  # users' text is escaped, so it cannot make one


def _hole(name: str, detail: object = "") -> Markup:
    return Markup(f"<!--part {name}{detail}-->")


class Painter:
    def __init__(self, pack: Pack, tongue: Language) -> None:
        self._templates = environment(tongue)
        self._context = {"pack": pack, "faces": faces_for(pack, tongue), "part": _hole}
        self._macros = cache(self._load)
        self.draw = lru_cache(maxsize=6000)(self._draw)

    def whole(self, parts: Parts, name: str = ROOT) -> str:
        return _HOLE.sub(lambda hole: self.whole(parts, hole[1]), self.draw(parts[name]))

    def changes(self, parts: Parts, sent: Parts) -> dict[str, str]:
        return {name: self.draw(part) for name, part in parts.items() if sent.get(name) != part}

    def _load(self, file: str) -> Any:
        return self._templates.get_template(f"table/{file}.html").make_module(self._context)

    def _draw(self, part: Part) -> str:
        file, _, macro = str(part[0]).partition(".")
        return re.sub(r"\n\s+", "\n", getattr(self._macros(file), macro)(*part[1:]))


painter_for = lru_cache(maxsize=64)(Painter)
