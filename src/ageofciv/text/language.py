"""A language, backed by a gettext catalogue. English is the source language."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ageofciv.cards.schema import Named

LANGUAGES = {"en": "English", "ja": "日本語"}
LOCALES = Path(__file__).parent / "locales"


class Language:
    def __init__(self, code: str, catalogue: dict[str, str]) -> None:
        self.code = code
        self._catalogue = catalogue

    def translate(self, message: str) -> str:
        return self._catalogue.get(message, message)

    def say(self, message: str, /, **values: object) -> str:
        return self.translate(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        # Japanese has a single form, which the catalogue keeps under the singular.
        return self._catalogue.get(one, one if abs(n) == 1 else many).format(n=n, **values)

    def name(self, card: Named) -> str:
        return card.name.in_language(self.code)

    def listed(self, items: Iterable[str]) -> str:
        return self.say(", ").join(items)

    def sentences(self, texts: Iterable[str]) -> str:
        return ("" if self.code == "ja" else " ").join(texts)

    def all_of(self, items: Iterable[str]) -> str:
        *most, last = items
        return self.say("{most} and {last}", most=self.listed(most), last=last) if most else last

    def any_of(self, items: Iterable[str]) -> str:
        *most, last = items
        return self.say("{most} or {last}", most=self.listed(most), last=last) if most else last


ENGLISH = Language("en", {})


@cache
def get_language(code: str) -> Language:
    if code == "en":
        return ENGLISH
    from babel.messages.pofile import read_po  # English alone never pays for loading Babel

    with (LOCALES / f"{code}.po").open("rb") as file:
        messages = list(read_po(file))
    pairs = ((_first(message.id), _first(message.string)) for message in messages)
    return Language(code, {source: target for source, target in pairs if source and target})


def _first(forms: str | tuple[str, ...] | list[str] | None) -> str:
    return forms if isinstance(forms, str) else forms[0] if forms else ""


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a message for the catalogue, to be translated where it is used."""
    return message
