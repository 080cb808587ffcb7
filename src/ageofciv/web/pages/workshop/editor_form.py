"""Describe the editor's form, from which the browser draws it.

An ability's fields follow from its verb's inputs and ties alone.
"""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, Literal, NotRequired, TypedDict

from ageofciv.cards.emblems import EMBLEMS
from ageofciv.cards.pack import Pack
from ageofciv.cards.regions import MAX_OWN_REGIONS
from ageofciv.cards.schema import CARD_TYPES, MAX_ABILITIES, RANGES, PackSpec
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs import KINDS, LAST_KEYS
from ageofciv.cards.verbs.base import COMMON, Ability
from ageofciv.cards.verbs.conditions import Conditional
from ageofciv.cards.verbs.inputs import (
    Input,
    Menu,
    Name,
    Number,
    Part,
    Several,
    given_inputs,
    inputs_of,
)
from ageofciv.cards.verbs.rewards import GAINS, Gains, Payment
from ageofciv.cards.verbs.ties import ties_of
from ageofciv.text import nouns
from ageofciv.text.abilities import region_names
from ageofciv.text.language import N_, Language

PACK, REGION = "pack", "region"  # These groups stand beside those of the cards' sections.
_SMALL = 4  # A group with no more keys shows them all.
_LABELS = {
    "name": N_("Name"),
    "id": N_("Id, in lower-case letters"),
    "workers": N_("Workers"),
    "region": N_("Region"),
    "war": N_("Brings a war"),
    "plague": N_("Brings a plague"),
    "top": N_("Top technology of its column"),
    "coins": N_("Price"),
    "starting_coins": N_("Starting coins"),
    "column": N_("Column"),
    "row": N_("Row, from the bottom"),
    "from": N_("Arrows come from"),
    "main": N_("Main"),
    "legacy": N_("Legacy"),
    "bottom": N_("Bottom space"),
    "middle": N_("Middle space"),
    "abilities": N_("Abilities"),
    "regions": N_("Regions of its own"),
    "text": N_("A rule in your own words"),
    "note": N_("Note"),
}


class Shape(TypedDict):
    """A shape is what one field holds. A chip says all that it has to say by being there."""

    widget: Literal["text", "number", "tick", "chip", "menu", "group", "list", "ability"]
    label: str
    start: NotRequired[object]  # the value of a field that has just been added
    default: NotRequired[object]  # the value of one that is absent or empty
    icon: NotRequired[str]
    options: NotRequired[list[tuple[str, str]]]
    group: NotRequired[str]
    needed: NotRequired[list[str]]  # the keys that a group must have
    forms: NotRequired[list[list[str]]]  # a group has the keys of just one of these
    item: NotRequired["Shape"]
    least: NotRequired[int]
    most: NotRequired[int]


class Group(TypedDict):
    fields: dict[str, Shape]
    usual: list[str]  # the keys that are shown even when they are empty
    ties: list[tuple[str, str, Sequence[str], Sequence[str]]]  # each is a `Tie`
    adder: str  # the label of its list of additions


class EditorForm(TypedDict):
    groups: dict[str, Group]
    kinds: dict[str, Shape]  # of ability
    unheld: list[str]  # the sections whose cards nobody holds
    rows: list[list[tuple[str, str]]]  # the technologies in each row
    emblems: list[str]


def in_full(value: Any) -> Any:
    """Write an ability, or a part of one, as the form holds it, without a file's shorthands."""
    if is_dataclass(value):
        return {key: in_full(held) for key, _, held in given_inputs(value)}
    return list(map(in_full, value)) if isinstance(value, tuple) else value


def form_for(pack: Pack, language: Language) -> EditorForm:
    return _Describer(pack, language).form()


class _Describer:
    def __init__(self, pack: Pack, language: Language) -> None:
        spec, self._say = pack.spec, language.say
        self._groups: dict[str, Group] = {}
        self._names = {
            "action": {each.id: language.name(each) for each in (*spec.permanent, *spec.action)},
            "region": region_names(pack, language),
        }
        self._rows = [
            [(tech.id, language.name(tech)) for tech in spec.tech if tech.row == row + 1]
            for row in range(RANGES["row"])
        ]

    def form(self) -> EditorForm:
        sections = {name: list(inputs_of(card)) for name, card in CARD_TYPES.items()}
        sections |= {PACK: ["name", "id", "starting_coins", "regions"], REGION: ["name", "note"]}
        for name, keys in sections.items():
            shapes = {key: self._own_field(name, key) for key in _LABELS if key in keys}
            self._groups[name] = Group(fields=shapes, usual=[], ties=[], adder="")
        return EditorForm(
            kinds={key: self._kind(key) for key in KINDS},
            groups=self._groups,
            unheld=list(COMMON),
            rows=self._rows,
            emblems=list(EMBLEMS),
        )

    def _own_field(self, section: str, key: str) -> Shape:
        """Describe a field that is not part of an ability."""
        shape = Shape(widget="text", label=self._say(_LABELS[key]))
        menus = {name: [(str(n + 1),) * 2 for n in range(end)] for name, end in RANGES.items()}
        menus |= {"region": [("", "–"), *self._names["region"].items()], "top": self._rows[-1]}
        if key in menus:
            shape |= {"widget": "menu", "options": menus[key]}
        elif key in ("war", "plague"):
            shape |= {"widget": "tick"}
        elif key.endswith("coins"):
            default = inputs_of(CARD_TYPES.get(section, PackSpec))[key].default
            shape |= {"widget": "number", "icon": "coin", "default": default}
        elif key == "regions":
            item = Shape(widget="group", label=self._say(N_("Region")), group=REGION)
            shape |= {"widget": "list", "item": item, "most": MAX_OWN_REGIONS}
        elif section in CARD_TYPES and key in CARD_TYPES[section].list_names:
            kinds = [k for k, kind in KINDS.items() if kind.is_for_all or section not in COMMON]
            options = [(kind, self._kind(kind)["label"]) for kind in kinds]
            item = Shape(widget="ability", label=shape["label"], options=options)
            shape |= {"widget": "list", "item": item, "most": MAX_ABILITIES}
        return shape

    def _kind(self, key: str) -> Shape:
        """Describe a kind of ability, which starts with as little of its example as it needs."""
        kind = KINDS[key]
        shape = self._shape(Part(inputs_of(kind)[key].input.label, kind))
        example = _example_of(kind)
        shape["start"] = {k: example[k] for k in (*shape["needed"], "gain") if k in example}
        return shape

    def _shape(self, it: Input, default: object = None) -> Shape:
        shape = Shape(widget="chip", label=self._say(it.label), start=True)
        if isinstance(it, Number):
            shape["start"] = min(max(it.least, 1), it.most)
            if it.least < it.most:
                shape |= {"widget": "number", "default": default or max(it.least, 0)}
        elif isinstance(it, Menu | Name):
            names = (
                self._names[it.refers_to]
                if isinstance(it, Name)
                else {key: self._say(term.label) for key, term in it.terms.items()}
            )
            start = next(key for key in names if key != default)
            shape |= {
                "widget": "menu",
                "options": list(names.items()),
                "start": start,
                "default": default,
            }
        elif isinstance(it, Several):
            item = self._shape(it.item)
            shape |= {"widget": "list", "item": item, "least": it.least, "most": it.most}
            shape["start"] = [item["start"]] * it.least
        elif isinstance(it, Part):
            name, entries = self._group(it.spec), inputs_of(it.spec)
            needed = [key for key in entries if entries[key].is_required or key == it.short_key]
            forms, shapes = list(map(list, it.forms)), self._groups[name]["fields"]
            shape |= {"widget": "group", "group": name, "needed": needed, "forms": forms}
            shape["start"] = {key: shapes[key]["start"] for key in needed + next(iter(forms), [])}
        return shape

    def _group(self, spec: type) -> str:
        """Describe the fields of a verb, or of a part of one, and return the name that they have."""
        if (name := f"{spec.__module__.rpartition('.')[2]}.{spec.__name__}") in self._groups:
            return name
        shapes, head = {}, getattr(spec, "key", "") if spec in KINDS.values() else ""
        for field, (key, entry) in zip(fields(spec), inputs_of(spec).items(), strict=True):
            default = field.default if isinstance(field.default, int | str) else None
            shapes[key] = shape = self._shape(entry.input, default)
            if (noun := key.removesuffix("s")) in nouns.ICONS:
                shape["icon"] = noun
            if key == head:  # The menu of kinds, which stands before it, says what it is.
                is_price = isinstance(entry.input, Part) and entry.input.spec is Payment
                shape["label"] = self._say(N_("Pay")) if is_price else shape["label"]
        order = {head: -1} | {key: n for n, key in enumerate(LAST_KEYS, 1)}
        self._groups[name] = Group(
            fields=dict(sorted(shapes.items(), key=lambda pair: order.get(pair[0], 0))),
            usual=_usual_keys(spec, shapes),
            ties=list(ties_of(spec)),
            adder=self._say(
                N_("Conditions and more…") if issubclass(spec, Conditional) else N_("Add…")
            ),
        )
        return name


@cache
def _example_of(kind: type[Ability]) -> Any:
    return in_full(validated(kind, kind.example_data()))


def _usual_keys(spec: type, shapes: dict[str, Shape]) -> list[str]:
    numbers = [key for key, shape in shapes.items() if shape["widget"] == "number"]
    if spec is Gains:
        return [key for key in numbers if GAINS[key].is_amount]
    if kind := next((kind for kind in KINDS.values() if kind is spec), None):
        return [key for key in numbers if key in kind.example_data()]
    plain = [key for key, shape in shapes.items() if shape["widget"] in ("number", "menu")]
    return plain if len(shapes) <= _SMALL else []
