"""Text and choices as people type them."""

import re
import unicodedata

from wcwidth import iter_graphemes

from ageofciv.cards.faults import quote
from ageofciv.cards.normalising import to_half_width
from ageofciv.server.errors import Refused
from ageofciv.text.language import N_

LONGEST_MESSAGE = 300
MOST_JOINED = 300  # accents and joined emoji, which add to a text but not to its length
# Control codes, and those that would turn the text around them backwards
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# Spaces, fillers and variation selectors. Unicode's format characters are invisible too.
_BLANK = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})  # Unicode's bidirectional classes


def visible(text: str) -> str:
    return "".join(each for each in _BLANK.sub("", text) if unicodedata.category(each) != "Cf")


def one_line(text: str) -> str:
    kept = unicodedata.normalize("NFC", _UNSAFE.sub("", " ".join(text.split()))).strip()
    return kept if visible(kept) else ""


def isolated(name: str) -> str:
    """For a sentence, whose order a right-to-left name would otherwise change."""
    if name.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\u2068{name}\u2069"


def characters(text: str) -> list[str]:
    """As people see them."""
    return list(iter_graphemes(text))


def is_longer(text: str, limit: int) -> bool:
    return len(text) > limit + MOST_JOINED or len(characters(text)) > limit


def checked_message(text: str) -> str:
    if not (message := one_line(text)):
        raise Refused(N_("The message is empty."))
    if is_longer(message, LONGEST_MESSAGE):
        raise Refused(N_("A message can have up to {limit} characters."), limit=LONGEST_MESSAGE)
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
