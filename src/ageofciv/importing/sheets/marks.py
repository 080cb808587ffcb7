"""Recognise the signs and words with which designers take something out of their game."""

import re

from ageofciv.cards.normalising import keyword
from ageofciv.importing.sheets.columns import words_of
from ageofciv.importing.sheets.values import NO

# A number or a colour after the sign is no comment.
_COMMENT = re.compile(r"[#＃](?!\d|[0-9a-fA-F]{6}$)|//")
_CUT = (
    "cut|off|unused|removed|disabled|dropped|rejected|retired|scrapped|archived?|graveyard"
    "|do not use|ボツ|没|不採用|未使用|廃止"
)
# The word must stand alone or in brackets, since Old Kingdom and Cut Stone are in the game.
_LOOKS_CUT = re.compile(
    rf"^\W*({_CUT}|old|旧)( cards?| ideas?|カード|案)?\W*$|[(\[【]({_CUT}|old|旧)[)\]】]|do not use"
)
_SWITCHES = re.compile("enabled|included?|active|in use|status|使用|有効|採用|状態|ステータス")


def is_commented(text: str) -> bool:
    return bool(_COMMENT.match(text))


def looks_cut(label: str) -> bool:
    """Return whether a sheet's name, a subheading or a card's name is like `Cut` or `Arch (old)`."""
    return bool(_LOOKS_CUT.search(keyword(label[:100])))


def is_switch(heading: str) -> bool:
    """Return whether a heading is that of a column which says if each card is in the game."""
    return bool(_SWITCHES.fullmatch(words_of(heading)))


def switches_off(text: str) -> bool:
    return keyword(text) in NO or bool(re.fullmatch(_CUT, words_of(text)))
