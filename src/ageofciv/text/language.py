"""Translate messages with a gettext catalogue. English is the source language."""

import gettext
import io
from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from ageofciv.cards.schema import LONGEST, Named

LANGUAGES = {"en": "English", "ja": "日本語"}
LOCALES = Path(__file__).parent / "locales"


class Language:
    def __init__(self, code: str, catalogue: gettext.NullTranslations) -> None:
        self.code = code
        self.translate, self._ngettext = catalogue.gettext, catalogue.ngettext

    def __reduce__(self) -> tuple[Any, ...]:
        return get_language, (self.code,)

    def say(self, message: str, /, **values: object) -> str:
        # The empty message would translate to the catalogue's header.
        return message and self.translate(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._ngettext(one, many, abs(n)).format(n=n, **values)

    def name(self, card: Named) -> str:
        return card.name.in_language(self.code, LONGEST["name"])

    def sentences(self, texts: Iterable[str]) -> str:
        return ("" if self.code == "ja" else " ").join(texts)

    def duration(self, seconds: float, threshold: float = 0.85, *, is_past: bool = False) -> str:
        """Spell a duration in the largest unit of which it has at least `threshold`."""
        from babel.dates import format_timedelta

        length = timedelta(seconds=-max(seconds, 1))
        text = format_timedelta(length, "second", threshold, is_past, locale=self.code)
        return text.replace(" ", "") if self.code == "ja" else text

    def listed(self, items: Iterable[str]) -> str:
        """Join items with no conjunction, as in `A, B, C`."""
        return self.all_of(items, "standard-narrow")

    def any_of(self, items: Iterable[str]) -> str:
        return self.all_of(items, "or")

    def all_of(self, items: Iterable[str], style: Any = "standard") -> str:
        from babel.lists import format_list  # `import ageofciv` should not wait for Babel.

        words = list(items)
        return words[0] if len(words) == 1 else format_list(words, style, self.code)


ENGLISH = Language("en", gettext.NullTranslations())


@cache
def get_language(code: str) -> Language:
    """Load a language. Its catalogue is compiled in memory, so that a clone needs no build step."""
    if code == "en":
        return ENGLISH
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, _catalogue(code))
    return Language(code, gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))


@cache
def script_messages(code: str, folder: str = "") -> dict[str, str]:
    """Return the translations that the pages' scripts use, or those in one folder."""
    return {
        message.id: message.string
        for message in (() if code == "en" else _catalogue(code))
        if any(file.endswith(".js") and folder in file for file, _ in message.locations)
    }


def _catalogue(code: str) -> Any:
    from babel.messages.pofile import read_po

    with (LOCALES / f"{code}.po").open("rb") as file:
        return read_po(file)


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a message for the catalogue, to be translated where it is used."""
    return message
