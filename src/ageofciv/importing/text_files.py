"""Turn the text files of packs and records, as people save them, into plain data."""

import json
import os
import re
from pathlib import Path
from typing import Any

import tomli

from ageofciv.cards.bounds import MAX_DEPTH, check_structure, too_deep, too_large, too_many_entries
from ageofciv.cards.faults import LONGEST_QUOTE, Fault, Unreadable, clip, fault, quote
from ageofciv.cards.normalising import to_half_width
from ageofciv.importing.syntax import cause_of

MAX_BYTES = 4_000_000  # This limits a pack's file.
MAX_RECORD = 8_000_000  # JSON's escapes can triple the pack inside a record.
MAX_OPENINGS = 200_000  # This limits the brackets and dots in a TOML file.

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
LEGACY_ENCODINGS = {"cp932": "Shift_JIS (CP932)", "cp1252": "Windows-1252"}
# This matches a string or a comment, in TOML or JSON. An unclosed one runs on, so that no text is
# scanned twice.
QUOTED = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_WIDE_SYNTAX = re.compile(rf"({QUOTED})|[^\x00-\x7f]++", re.DOTALL)
_QUOTED = re.compile(QUOTED, re.DOTALL)
_DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:[\w "'-]++\.){{{MAX_DEPTH},}}+[\w "'-]++[=\]]""", re.MULTILINE
)


def read_file(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """Return the file's bytes, but no more of them than show that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unreadable(fault("the file cannot be read: {cause}", cause=cause)) from None


def decode(raw: bytes, limit: int = MAX_BYTES) -> tuple[str, str]:
    """Return the text, with Unix line ends, and its encoding."""
    from charset_normalizer import from_bytes  # A program that reads no file does not wait for it.

    if len(raw) > limit:
        raise too_large(limit)
    # The keys are English in any file, so judging by language would misread short Japanese names.
    matches = from_bytes(raw, cp_isolation=[*_UNICODE, *LEGACY_ENCODINGS], language_threshold=1)
    # Valid UTF-8 is no accident, though rare characters can make it rank second.
    found = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if found is None:
        raise Unreadable(fault("the text is in no encoding that can be read; save it as UTF-8"))
    text = re.sub(r"\r\n?", "\n", str(found).lstrip("\ufeff").rstrip("\x00\x1a"))
    if not text.strip():
        raise Unreadable(fault("the file is empty"))
    return text, found.encoding


def encoding_warnings(encoding: str) -> list[Fault]:
    """Warn of a legacy encoding, which is only a guess that the file's author must check."""
    if encoding not in LEGACY_ENCODINGS:
        return []
    return [
        fault(
            "the file is not UTF-8, and was read as {encoding}. Check its names. If they are "
            "garbled, choose UTF-8 as the encoding in your editor’s Save As dialog",
            encoding=LEGACY_ENCODINGS[encoding],
        )
    ]


def is_encoding_warning(warning: Fault) -> bool:
    return "encoding" in warning.values


def plain_syntax(text: str) -> str:
    """Return the text with ordinary characters outside its strings and comments."""
    if text.isascii():
        return text
    return _WIDE_SYNTAX.sub(lambda found: found[1] or to_half_width(found[0]), text)


def _syntax_error(language: str, message: str, text: str, line: int) -> Unreadable:
    lines = text.split("\n", line)
    written = lines[line - 1].strip() if line <= len(lines) else ""
    if re.search("[“”‘’「」]", _QUOTED.sub("", written)):
        return Unreadable(fault('curly quotes stand where straight ones (") belong'), line)
    cause = cause_of(message)
    if 0 < len(written) <= LONGEST_QUOTE:
        cause = fault("{label}: {text}", label=cause, text=clip(written))
    reason = fault("this is not valid {language}: {cause}", language=language, cause=cause)
    return Unreadable(reason, line)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse a TOML text that `plain_syntax` has prepared, or raise `Unreadable`."""
    # The commands and the library parse in no bounded worker, and tomli alone would take gigabytes
    # for a file of 4 MB. It keeps much for each table, and its cost is quadratic in a key's depth.
    if sum(map(text.count, "[{.")) > MAX_OPENINGS:
        raise too_many_entries()
    if _DEEP_KEY.search(text):
        raise too_deep()
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _syntax_error("TOML", error.msg, text, error.lineno) from None
    except ValueError as error:  # A number has thousands of digits.
        raise _syntax_error("TOML", str(error), text, 1) from None
    except RecursionError:
        raise too_deep() from None
    check_structure(data)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise Unreadable(fault("the key {key} stands twice in one object", key=quote(key)))
        entries[key] = value
    return entries


def _number(text: str) -> float:
    """Read a whole number as an `int`, since some JSON writers spell 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def parse_json(text: str) -> Any:
    text = plain_syntax(text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _syntax_error("JSON", error.msg, text, error.lineno) from None
    except ValueError as error:
        raise _syntax_error("JSON", str(error), text, 1) from None
    except RecursionError:
        raise too_deep() from None
    check_structure(data)
    return data
