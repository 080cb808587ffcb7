"""Write and read an ability as one line, such as `when turn end, gain 1 coin, per wonder`.

Both directions follow the verbs' inputs, so a new verb needs no code here.
"""

import re
from collections.abc import Iterable
from itertools import accumulate, takewhile
from typing import Any, NoReturn

from ageofciv.cards.faults import Unreadable, fault, near_miss, quote
from ageofciv.cards.normalising import to_half_width
from ageofciv.cards.verbs import KINDS, LAST_KEYS, AbilitySpec
from ageofciv.cards.verbs.conditions import Test
from ageofciv.cards.verbs.counts import Count
from ageofciv.cards.verbs.inputs import (
    Input,
    Menu,
    Number,
    Part,
    Several,
    Tick,
    given_inputs,
    inputs_of,
)
from ageofciv.cards.verbs.rewards import Gains
from ageofciv.importing.regions import standard_region_names

LONGEST_LINE = 4000
_NOUNS = (
    "coins",
    "points",
    "workers",
    "tokens",
    "shields",
    "uses",
    "civs",
    "tech",
    "wonder",
    "civ",
)
_TOKEN = re.compile(r"[+-]?\d{1,9}(?![\w-])|[\w-]+|\S")
_NUMBER = re.compile(r"[+-]?\d{1,9}")
_PUNCTUATION = str.maketrans({"_": " ", ":": ",", "=": " ", '"': " ", "{": "(", "}": ")"})
_BULLET = re.compile(r"^\s*([•・●*]|-\s|\d[.)]\s)")
_CHOOSING = ("gain", "either", "choose")
_EMPTY = "nothing"
_EXAMPLE = "when turn end, gain 1 coin 1 point"
CHOICE = "slot white, gain 3 coins or 2 points"
# People copy these phrases from a card's sentence.
_REWORDED = {
    r"\bwhen you\b": "when",
    r"\bimmune to\b": "immune",
    r"\bwin a war\b": "war won",
    r"\blose a war\b": "war lost",
    r"\bfor (?:every|each) (\d+) (\w+)": r", per \2, every \1",
    r"\bfor (?:every|each)\b": ", per",
    r"(?<=\bslot) \(([^()]*)\)": r", \1",
    r"(?<=\d)\.0+\b": "",
}


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def _separator(shape: Several) -> str:
    return "/" if isinstance(shape.item, Menu) else "or" if shape.least > 1 else "and"


def line_of(ability: AbilitySpec) -> str:
    return ", ".join(_clauses(ability, ability.key, is_outer=True))


def _clauses(spec: Any, first: str, *, is_outer: bool) -> list[str]:
    def order(field: tuple[str, Input, Any]) -> int:
        return (
            -1
            if field[0] == first
            else LAST_KEYS.index(field[0]) + 1
            if field[0] in LAST_KEYS
            else 0
        )

    fields = list(given_inputs(spec))
    return [
        _clause(*field, is_outer) for field in (sorted(fields, key=order) if is_outer else fields)
    ]


def _clause(key: str, shape: Input, value: Any, is_outer: bool) -> str:
    if isinstance(shape, Tick):
        return _spaced(key)
    if key in _NOUNS and not (is_outer and key in KINDS):  # A line must start with a word.
        return f"{value} {key.removesuffix('s') if abs(value) == 1 else key}"
    return f"{_spaced(key)} {_value(shape, value, is_outer)}"


def _value(shape: Input, value: Any, is_outer: bool) -> str:
    if isinstance(shape, Several):
        gap = "/" if _separator(shape) == "/" else f" {_separator(shape)} "
        return gap.join(_value(shape.item, item, is_outer) for item in value)
    if not isinstance(shape, Part):
        return _spaced(str(value))
    fields = {key: (inner, held) for key, inner, held in given_inputs(value)}
    if list(fields) == [shape.short_key]:
        return _value(*fields[shape.short_key], is_outer)
    if "gain" in fields:
        return f"({', '.join(_clauses(value, 'gain', is_outer=True))})"
    words = [_value(*fields.pop(shape.short_key), False)] if shape.short_key in fields else []
    words += [_clause(key, *field, False) for key, field in fields.items()]
    text = " ".join(words) or _EMPTY
    return text if is_outer else f"({text})"


def lines_in(cell: str) -> list[str]:
    """Split a cell into its abilities, without the bullets of a list."""
    return [_BULLET.sub("", line) for line in re.split("[;；\n]", cell) if line.strip()]


def is_ability(cell: str) -> bool:
    try:
        return any(map(ability_from, lines_in(cell)))
    except Unreadable:
        return False


def ability_from(line: str) -> dict[str, Any]:
    """Parse a line into an ability's data, which is not yet checked, or raise `Unreadable`."""
    if len(line) > LONGEST_LINE:
        count, limit = len(line), LONGEST_LINE
        raise Unreadable(
            fault("has {count} characters; the most is {limit}", count=count, limit=limit)
        )
    text = to_half_width(line).lower().translate(_PUNCTUATION)
    for name, region in standard_region_names().items() if "region " in text else ():
        text = text.replace(f"region {name}", f"region {region}")
    for pattern, meant in _REWORDED.items():
        text = re.sub(pattern, meant, text)
    return _Reader(_TOKEN.findall(text.strip(" .。"))).ability()


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens, self._at = tokens, 0

    @property
    def _next(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self, *wanted: str) -> str:
        """Take the next token, if it is one of these or none is named."""
        token = self._next if not wanted or self._next in wanted else ""
        self._at += bool(token)
        return token

    def _phrase(self, known: Iterable[str]) -> str:
        """Take the longest known phrase that the next words spell, in the singular or the plural."""
        for length in (3, 2, 1):
            words = self._tokens[self._at : self._at + length]
            spelled = "_".join(words)
            for form in (spelled, f"{spelled}s", spelled.removesuffix("s")):
                if len(words) == length and form in known:
                    self._at += length
                    return form
        return ""

    def _refuse(self, known: Iterable[str]) -> NoReturn:
        words = list(map(_spaced, known))
        word = next((t for t in self._tokens[self._at :] if not _NUMBER.fullmatch(t)), self._next)
        if word.removesuffix("s") + "s" not in _NOUNS and (guess := near_miss(word, words)):
            raise Unreadable(
                fault("{value} is unknown: did you mean {guess}?", value=quote(word), guess=guess)
            )
        raise Unreadable(
            fault(
                "{value} was not understood; here you can write {known}. A whole ability looks like {example}",
                value=quote(" ".join(self._tokens[self._at :]).replace(" ,", ",")),
                known=", ".join(words),
                example=quote(_EXAMPLE),
            )
        )

    def ability(self) -> dict[str, Any]:
        starts = [0, *(n + 1 for n, token in enumerate(self._tokens) if token == ",")]
        kinds = {key: inputs_of(kind)[key].input for key, kind in KINDS.items()}
        found = (_Reader(self._tokens[start : start + 4])._key(kinds)[0] for start in starts)
        if not (kind := next(filter(None, found), "")):
            if any(not word.isascii() and word.isalnum() for word in self._tokens):
                raise Unreadable(
                    fault(
                        "an ability is typed in English, as in {example}. A rule in your own "
                        "words goes in the column text or text ja",
                        example=quote(_EXAMPLE),
                    )
                )
            if "or" in self._tokens and len(starts) == 1 and _NUMBER.fullmatch(self._next):
                raise Unreadable(
                    fault(
                        "say first when the player gets this choice, as in {example}",
                        example=quote(CHOICE),
                    )
                )
            self._refuse(KINDS)
        return self._pairs(KINDS[kind], {}, "")

    def _key(self, shapes: dict[str, Input]) -> tuple[str, object]:
        """Take the next key, with its value if that stands first, as in `2 coins` and `white slot`."""
        start = self._at
        if key := self._phrase(shapes):
            return key, None
        value = self._take()
        if key := self._phrase(shapes):
            shape = shapes[key]
            if isinstance(shape, Number) and _NUMBER.fullmatch(value):
                return key, int(value)
            if isinstance(shape, Menu) and value in shape.terms:
                return key, value
        self._at = start
        return "", None

    def _pairs(self, spec: type, data: dict[str, Any], end: str | None) -> dict[str, Any]:
        """Read keys and values into `data`, up to the token `end`.

        If `end` is None, stop at a comma or at a key that `spec` does not have.
        """
        entries = inputs_of(spec)
        while self._next != end:
            shapes = {key: entry.input for key, entry in entries.items() if key not in data}
            if end is not None and self._take(","):
                continue
            start = self._at
            # In those two, "and" separates conditions.
            if data and spec is not Test and spec is not Count:
                self._take("and")
            if "one_of" in shapes and data and self._begins_choice():
                while self._take(*_CHOOSING):
                    continue
                data["one_of"] = self._read(shapes["one_of"])
                continue
            if "gain" in entries and self._next[:1] in ("+", "-"):  # `+2 coins` is never a price.
                gains = data.setdefault("gain", {})
                if len(gains) == len(self._pairs(Gains, gains, None)):
                    self._refuse(key for key in inputs_of(Gains) if key not in gains)
                continue
            is_after_gain = list(data)[-1:] == ["gain"] and self._next.isdecimal()
            key, value = self._key(shapes)
            if key and is_after_gain:
                amount = quote(f"{value} {key}")
                raise Unreadable(
                    fault(
                        "{value} could be a cost or a gain. Put a cost before gain, and a + before a gain",
                        value=amount,
                    )
                )
            if key:
                data[key] = self._read(shapes[key]) if value is None else value
            elif end is None:
                self._at = start
                break
            else:
                self._refuse([*shapes, *filter(None, [end])])
        return data

    def _begins_choice(self) -> bool:
        """Tell whether a choice without `one of` begins here, as in `gain 3 coins or 2 points`."""
        depths = accumulate((t == "(") - (t == ")") for t in self._tokens[self._at :])
        outer = (t for t, depth in zip(self._tokens[self._at :], depths, strict=True) if not depth)
        words = list(takewhile(",".__ne__, outer))
        if "or" not in words or self._next in _CHOOSING:
            return "or" in words
        is_cost = any(word in (*_CHOOSING, "one") for word in words[: words.index("or")])
        is_first = self._tokens[self._at - 1] == "," and self._next not in ("if", "per")
        return not is_cost and (is_first or self._next[:1] in ("+", "-"))

    def _read(self, shape: Input) -> Any:
        if isinstance(shape, Tick):
            return self._take("true", "false") != "false"
        if isinstance(shape, Several):
            items = [self._read(shape.item)]
            while self._take(_separator(shape)):
                items.append(self._read(shape.item))
            return items
        if isinstance(shape, Part):
            return self._part(shape)
        if isinstance(shape, Number) and shape.least == shape.most and not self._next.isdecimal():
            return shape.most
        if self._next in ("", ",", "(", ")"):
            word = quote(self._tokens[self._at - 1])
            raise Unreadable(fault("something is missing after {value}", value=word))
        if isinstance(shape, Menu):
            return self._phrase(shape.terms) or self._refuse(shape.terms)
        return self._take()

    def _part(self, shape: Part) -> dict[str, Any]:
        end, entries, data = self._take("(") and ")", inputs_of(shape.spec), dict[str, Any]()
        if shape.short_key:
            short, start = entries[shape.short_key].input, self._at
            menu = short.item if isinstance(short, Several) else None
            is_short = (isinstance(menu, Menu) and self._phrase(menu.terms)) or not self._phrase(
                entries
            )
            self._at = start
            data = {shape.short_key: self._read(short)} if is_short else {}
        if not self._take(_EMPTY) and not self._pairs(shape.spec, data, end or None) and not end:
            self._refuse([*entries, _EMPTY])
        if end and not self._take(end):
            self._refuse([end])
        return data
