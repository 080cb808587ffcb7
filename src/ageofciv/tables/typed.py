"""Names and chat, as people type them."""

import unicodedata

from ageofciv.tables.errors import Refused
from ageofciv.text.language import N_

LONGEST_NAME = 20
LONGEST_MESSAGE = 300
# These would turn the text around them backwards.
_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def one_line(text: str) -> str:
    kept = "".join(
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and unicodedata.bidirectional(char) not in _DIRECTIONS
    )
    is_visible = any(unicodedata.category(char)[0] not in "CZ" for char in kept)
    return unicodedata.normalize("NFC", kept).strip() if is_visible else ""


def checked_name(text: str) -> str:
    if not (name := one_line(text)):
        raise Refused(N_("Enter a name, so that the others know who you are."))
    if len(name) > LONGEST_NAME:
        raise Refused(N_("A name can have up to {limit} characters."), limit=LONGEST_NAME)
    return name


def checked_message(text: str) -> str:
    if not (message := one_line(text)):
        raise Refused(N_("The message is empty."))
    if len(message) > LONGEST_MESSAGE:
        raise Refused(N_("A message can have up to {limit} characters."), limit=LONGEST_MESSAGE)
    return message
