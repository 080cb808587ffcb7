"""Tidy and check the text and choices that people type."""

import re
import unicodedata

from precis_i18n.unicode import UnicodeData
from wcwidth import iter_graphemes

from ageofciv.cards.faults import quote
from ageofciv.cards.normalising import to_half_width
from ageofciv.server.errors import Refused
from ageofciv.text.language import N_

MAX_MESSAGE_LENGTH = 300
MAX_JOINED = 300  # accents and joined emoji, which add to a text but not to its length
# Control codes, and those that would turn the text around them backwards
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_BLANK_BRAILLE = "\u2800"  # Unicode counts it as a symbol, though it shows nothing.
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})  # These are Unicode's bidirectional classes.
_UNICODE = UnicodeData()


def is_visible(character: str) -> bool:
    is_blank = character.isspace() or character == _BLANK_BRAILLE
    is_format = unicodedata.category(character) == "Cf"
    return not (is_blank or is_format or _UNICODE.default_ignorable(ord(character)))


def one_line(text: str) -> str:
    """Tidy a typed text into one safe line, which is empty if it would show nothing.

    Joiners and variation selectors stay, because Persian names and emoji need them.
    """
    kept = unicodedata.normalize("NFC", _UNSAFE.sub("", " ".join(text.split()))).strip()
    return kept if any(map(is_visible, set(kept))) else ""


def isolated(name: str) -> str:
    """Wrap a right-to-left name in Unicode's isolates, so that it cannot reorder a sentence."""
    if name.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\u2068{name}\u2069"


def characters(text: str) -> list[str]:
    """Split a text into characters as people see them."""
    return list(iter_graphemes(text))


def is_longer(text: str, limit: int) -> bool:
    return len(text) > limit + MAX_JOINED or len(characters(text)) > limit


def checked_message(text: str) -> str:
    if not (message := one_line(text)):
        raise Refused(N_("The message is empty."))
    if is_longer(message, MAX_MESSAGE_LENGTH):
        raise Refused(N_("A message can have up to {limit} characters."), limit=MAX_MESSAGE_LENGTH)
    return message


def one_of(key: str, value: str, *allowed: str) -> str:
    if to_half_width(value) not in allowed:
        raise Refused(
            N_("The field {key} must be one of {known}, not {value}."),
            key=key,
            known=", ".join(allowed),
            value=quote(value),
        )
    return to_half_width(value)
