"""The editor's form, to a card's data and back.

A field's name is its path in the card, such as `main.0.gain.coins`. Two menus have no key of
their own: an ability's `type`, and its condition's `test`. Nothing is judged here; what a field
holds goes to the pack's own checks.
"""

from collections.abc import Mapping
from typing import Any

from starlette.datastructures import FormData

from ageofciv.cards.checks import KINDS, TESTS
from ageofciv.cards.normalising import whole_number
from ageofciv.cards.schema import CARD_TYPES, MOST_ABILITIES, CardSpec

Data = dict[str, Any]

_PLAIN_FIELDS = (
    "id",
    "emblem",
    "region",
    "workers",
    "coins",
    "column",
    "row",
    "top",
    "war",
    "plague",
)
# What an ability of each type is before its menus are touched
BLANKS: dict[str, Data] = {
    "slot": {"slot": "white", "gain": {"coins": 1}},
    "when": {"when": "gained", "gain": {"points": 1}},
    "exchange": {"exchange": {"coins": 2}, "gain": {"points": 1}},
    "shields": {"shields": 1},
    "discount": {"discount": "research", "coins": 1},
    "immune": {"immune": "war"},
    "open": {"open": "next"},
    "red_as_white": {"red_as_white": True},
}


def types_for(section: str) -> list[str]:
    if section in ("permanent", "action"):
        return ["slot"]
    return [kind for kind in KINDS if kind != "slot" or section not in ("wonder", "event")]


def data_of(card: CardSpec) -> Data:
    return card.model_dump(by_alias=True, exclude_defaults=True)


def _fields(form: Mapping[str, Any], prefix: str, *keys: str) -> Data:
    typed = {key: str(form.get(f"{prefix}{key}", "")).strip() for key in keys}
    return {key: value for key, value in typed.items() if value}


def read_names(form: FormData) -> Data:
    return {"id": str(form.get("id", "")).strip(), "name": _fields(form, "name.", "en", "ja")}


def read_card(form: FormData, section: str) -> Data:
    """The card as typed, after the button that sent the form: `add` or `drop` an ability."""
    card = _fields(form, "", *_PLAIN_FIELDS) | read_names(form)
    if note := _fields(form, "note.", "en", "ja"):
        card["note"] = note
    if section == "tech":
        card["row"] = whole_number(card.get("row"))
    if section == "tech" and card["row"] != 1:
        card["from"] = [str(name) for name in form.getlist("from")]
    for name in CARD_TYPES[section].list_names:
        places = [f"{name}.{n}" for n in range(MOST_ABILITIES) if f"{name}.{n}.type" in form]
        card[name] = [_read_ability(form, f"{p}.") for p in places if p != form.get("drop")]
        if form.get("add") == name:
            card[name].append(BLANKS[types_for(section)[0]])
    return card


def _read_ability(form: FormData, prefix: str) -> Data:
    kind = str(form[f"{prefix}type"])
    if kind not in KINDS:
        return {}
    if form.get(f"{prefix}was") != kind:  # the other fields belong to the old type
        return BLANKS[kind]
    needed, optional = KINDS[kind]
    ability = _fields(form, prefix, kind, *needed, *optional)
    if kind in ("shields", "discount"):  # an emptied field means 0, as its placeholder says
        ability.setdefault("coins" if kind == "discount" else kind, 0)
    if "gain" in needed:
        ability["gain"] = _fields(
            form, f"{prefix}gain.", "coins", "points", "workers", "tribute", "plunder"
        )
        if target := form.get(f"{prefix}target"):
            ability["gain"][str(target)] = 1
    if kind == "exchange":
        ability[kind] = _fields(form, f"{prefix}exchange.", "coins", "points", "workers")
    if (
        ":" in (awaited := str(form.get(f"{prefix}awaits", "")))
        and ability.get("when", "place") == "place"
    ):
        key, _, value = awaited.partition(":")
        ability[key] = value
    if (test := form.get(f"{prefix}test")) in TESTS:
        ability["if"] = _read_condition(form, prefix, str(test))
    # Fields that a changed menu has just hidden
    gain = ability.get("gain", {})
    shown = {
        "every": "per" in ability,
        "free": "tech" in gain or "wonder" in gain,
        "any_order": "tech" in gain,
    }
    return {key: value for key, value in ability.items() if shown.get(key, True)}


def _read_condition(form: FormData, prefix: str, test: str) -> Data:
    thing = form.get(f"{prefix}thing", "shield")
    if test in ("most", "fewest"):
        return {test: thing}
    if test in ("at_least", "at_most"):
        return {test: form.get(f"{prefix}number", 2) or 0, "of": thing}
    return {test: form.get(f"{prefix}round", 4)}
