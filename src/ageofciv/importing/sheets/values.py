"""Read the text of a cell as a number, a flag or a list."""

import re

from ageofciv.cards.normalising import keyword
from ageofciv.importing.sheets.columns import FLAGS, NUMBERS

TICKS = ("✓", "✔", "☑", "✅", "○", "〇", "◯", "●")
YES = ("true", "yes", "y", "x", "1", "はい", "あり", "有", *TICKS)
NO = ("false", "no", "n", "0", "×", "✕", "✗", "❌", "☐", "いいえ", "なし", "無")
# These mean an empty cell, except in a column of text.
NOTHING = ("none", "n/a", "なし", "無し", "ー", "―", "--", "---")
_COINS = "coins?|gold|コイン|金|枚"
_UNITS = {"price": _COINS, "starting coins": _COINS, "workers": "workers?|人"}


def value_of(heading: str, text: str) -> object:
    """Convert a cell's text as its column needs. Unclear text is left for the checks to refuse."""
    word = keyword(text)
    if heading in FLAGS:
        return True if word in YES else False if word in NO else text
    if heading == "price" and word in ("free", "無料"):
        return "0"
    if heading in NUMBERS:
        if re.fullmatch(r"\d(\.\d+)?e[+-]?0?\d", word):  # Some programs write any number so.
            return f"{float(word):.15g}"
        return re.sub(rf"(?<=\d)([.,]0{{1,2}})? ?({_UNITS.get(heading, '')})?$", "", word)
    if heading == "from":
        return re.findall(r"[^\s,;/]+", word)
    return text if heading in ("picture", "extends") else word.replace(" ", "-")
