"""Text and choices as people type them."""

import unicodedata

import regex

from ageofciv.cards.faults import quote
from ageofciv.cards.reading import to_half_width
from ageofciv.tables.model.errors import Refused
from ageofciv.text.language import N_

LONGEST_MESSAGE = 300
MOST_JOINED = 300  # accents and joined emoji, which add to a text but not to its length
# Control codes, and those that would turn the text around them backwards
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\s\u2800]")


def one_line(text: str) -> str:
    kept = unicodedata.normalize("NFC", _UNSAFE.sub("", " ".join(text.split()))).strip()
    return kept if INVISIBLE.sub("", kept) else ""


def characters(text: str) -> list[str]:
    """As people see them."""
    return regex.findall(r"\X", text)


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
