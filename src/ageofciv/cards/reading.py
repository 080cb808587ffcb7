"""Files as people save them, turned into plain data. Packs and records both come through here."""

import codecs
import json
import os
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from ageofciv.cards.faults import Unreadable, fault, quote

MAX_BYTES = 4_000_000
MAX_DEPTH = 20

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A string or a comment, in TOML or JSON. An unclosed one runs on, so that no text is scanned twice.
QUOTED = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_WIDE_SYNTAX = re.compile(rf"({QUOTED})|[^\x00-\x7f]++", re.DOTALL)
_QUOTED = re.compile(QUOTED, re.DOTALL)
_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}")
_LOOKALIKES = str.maketrans({"\u2212": "-", "\u200b": "", "\ufeff": "", "\u3001": ","})
_JAPANESE = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{2}|[\u3000\uff01-\uff5e]")


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The file's bytes, but no more of them than show that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unreadable(fault("the file cannot be read: {cause}", cause=cause)) from None


def too_large() -> Unreadable:
    return Unreadable(fault("the file is larger than {limit} MB", limit=MAX_BYTES // 10**6))


def too_deep() -> Unreadable:
    return Unreadable(fault("lists and tables are nested more than {limit} deep", limit=MAX_DEPTH))


def decode(raw: bytes) -> str:
    """Text in UTF-8, UTF-16 or Shift_JIS, with any line ends and full-width syntax."""
    if len(raw) > MAX_BYTES:
        raise too_large()
    text = _decode(raw).lstrip("\ufeff").rstrip("\x00\x1a")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Unreadable(fault("the file is empty"))
    return text if text.isascii() else _WIDE_SYNTAX.sub(lambda m: m[1] or narrow(m[0]), text)


def narrow(text: str) -> str:
    """Full-width digits, letters and spaces as ordinary ones."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def _decode(raw: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if raw.startswith(mark)), "")
    if not encoding and b"\x00" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        return raw.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
    # Western accents often decode as Shift_JIS too, into stray kanji: ask for real Japanese.
    text = "" if encoding else raw.decode("cp932", "replace")
    if "\ufffd" not in text and _JAPANESE.search(text):
        return text
    raise Unreadable(fault("the text is not UTF-8, UTF-16 or Shift_JIS; save it as UTF-8"), line)


def _check_nesting(text: str) -> None:
    """Refuse deep nesting before a parser spends time or stack on it."""
    bare = _QUOTED.sub("", text)
    brackets = re.sub(r"[^\[\]{}]++", "", bare).translate(str.maketrans("{}", "[]"))
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace("[]", "")
    if "[]" in brackets or "[" * MAX_DEPTH in brackets or _DOTTED_KEY.search(bare):
        raise too_deep()


def check_bounds(data: object) -> None:
    """Hold data that came from no file to the limits of one."""
    level, size = [data], 0
    for _ in range(MAX_DEPTH + 1):
        below: list[object] = []
        for item in level:
            if isinstance(item, dict):
                below += [*item, *item.values()]
            elif isinstance(item, list | tuple):
                below += item
            size += 3 + (len(item) if isinstance(item, str) else 0)
            if size + 3 * len(below) > 2 * MAX_BYTES:
                raise too_large()
        level = below
    if level:
        raise too_deep()


def _syntax_error(language: str, cause: str, text: str, line: int) -> Unreadable:
    lines = text.split("\n", line)
    if line <= len(lines) and re.search("[“”‘’「」]", _QUOTED.sub("", lines[line - 1])):
        return Unreadable(fault('curly quotes stand where straight ones (") belong'), line)
    reason = fault("this is not valid {language}: {cause}", language=language, cause=cause)
    return Unreadable(reason, line)


def parse_toml(text: str) -> dict[str, Any]:
    _check_nesting(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
        cause, line = (found[1], int(found[2])) if found else (str(error), text.count("\n") + 1)
        raise _syntax_error("TOML", cause[:200], text, line) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise Unreadable(fault("the key {key} stands twice in one object", key=quote(key)))
        table[key] = value
    return table


def parse_json(text: str) -> Any:
    _check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _syntax_error("JSON", error.msg, text, error.lineno) from None
    except ValueError as error:
        raise _syntax_error("JSON", str(error)[:200], text, 1) from None
