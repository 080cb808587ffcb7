"""Make the fields that the editor shows for an ability, which are the usual ones and those that it has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ageofciv.cards.verbs import KINDS, LAST_KEYS
from ageofciv.cards.verbs.base import Ability, Place
from ageofciv.cards.verbs.conditions import Conditional
from ageofciv.cards.verbs.inputs import Input, Menu, Name, Number, Part, Several, inputs_of
from ageofciv.cards.verbs.rewards import GAINS, Gains, Payment
from ageofciv.text import nouns
from ageofciv.text.language import Language
from ageofciv.web.pages.workshop import ability_form
from ageofciv.web.pages.workshop.ability_form import Data, FormNode

_SMALL = 4  # a node with no more keys shows them all


@dataclass
class Field:
    widget: Literal["group", "menu", "number", "chip", "hidden"]
    path: str
    label: str = ""
    value: Any = ""
    is_labelled: bool = True  # not if what stands before it already says what it is
    can_drop: bool = False
    icon: str = ""
    placeholder: int = 0
    options: Mapping[str, str] = field(default_factory=dict)
    fields: list["Field"] = field(default_factory=list)
    adder: str = ""  # the label of its list of additions
    additions: dict[str, str] = field(default_factory=dict)  # labels by path

    def trails(self, before: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Yield each path from this field down, with the labels that lead to it."""
        trail = (*before, self.label)
        if self.widget != "hidden":
            yield self.path, trail
        yield from ((path, (*trail, label)) for path, label in self.additions.items())
        for each in self.fields:
            yield from each.trails(trail)


class AbilityView:
    def __init__(
        self, place: Place, names: Mapping[str, Mapping[str, str]], language: Language
    ) -> None:
        """`names` has the pack's names by id, for each thing that a `Name` refers to."""
        self._place, self._names, self.say = place, names, language.say

    def of(self, ability: Data, path: str, label: str) -> Field:
        say, kind = self.say, ability_form.kind_of(ability)
        kinds = ability_form.kinds_for(self._place)
        options = {key: say(ability_form.part_of(key).label) for key in kinds}
        menu = Field("menu", f"{path}.type", say("Kind of ability"), kind, options=options)
        group = Field("group", path, label, fields=[menu])
        if kind:
            self._fill(
                group, FormNode(ability_form.part_of(kind), ability, path, self._place), kind
            )
            group.fields.append(Field("hidden", f"{path}.was", value=kind))
            spare = ability.get(ability_form.SPARE, {})
            group.fields += _hidden(f"{path}.{ability_form.SPARE}", spare) if spare else []
        return group

    def _fill(self, group: Field, node: FormNode, head: str = "") -> None:
        """Add a node's fields to the group. `head` is the key that the node's first menu has chosen."""
        part, data = node.part, node.data
        if form := ability_form.form_of(part, data):
            head = form[0]
            options = {key: self.say(node.entries[key].input.label) for key, *_ in part.forms}
            menu = Field("menu", f"{node.path}.type", group.label, head, False, options=options)
            group.fields.append(menu)
        has_conditions = issubclass(part.spec, Conditional)
        group.adder = self.say("Conditions and more…") if has_conditions else self.say("Add…")
        fixed = {*ability_form.needed_keys(part, data), *_usual_keys(part.spec)}
        last = {key: n for n, key in enumerate(LAST_KEYS, 1)}
        for key in sorted(node.entries, key=lambda key: -1 if key == head else last.get(key, 0)):
            shape = node.entries[key].input
            is_shown = key in data or key in fixed
            if isinstance(shape, Several):
                group.fields += self._items(node, key, shape)
            elif is_shown:
                made = self._field(node, key, shape)
                made.can_drop = key not in fixed and not _is_essential(node, key)
                group.fields.append(self._as_head(made, shape) if key == head else made)
            is_open = isinstance(shape, Several) or not is_shown
            if is_open and not any(key in form for form in part.forms) and node.can_add(key):
                is_item = isinstance(shape, Several) and (key in data or shape.least == 1)
                label = shape.item.label if isinstance(shape, Several) and is_item else shape.label
                group.additions[f"{node.path}.{key}"] = self.say(label)

    def _as_head(self, made: Field, shape: Input) -> Field:
        if isinstance(shape, Part) and shape.spec is Payment:
            made.label = self.say("Pay")
        elif made.widget == "chip":
            made.widget = "hidden"
        else:
            made.is_labelled = False
        return made

    def _items(self, node: FormNode, key: str, shape: Several) -> Iterator[Field]:
        items = node.data.get(key, ())
        for nth in range(len(items)):
            made = self._field(node, key, shape.item, nth)
            made.can_drop = len(items) > 1 or not node.entries[key].is_required
            made.is_labelled = made.widget == "group"
            if len(items) > 1:
                made.label = self.say("{label} {n}", label=made.label, n=nth + 1)
            yield made

    def _field(self, node: FormNode, key: str, shape: Input, nth: int | None = None) -> Field:
        path, label = f"{node.path}.{key}", self.say(shape.label)
        value, default = node.data.get(key, ""), ability_form.defaults_of(node.part.spec)[key]
        if nth is not None:
            path, value = f"{path}.{nth}", value[nth]
        if isinstance(shape, Part):
            group = Field("group", path, label)
            node.data.setdefault(key, {})
            self._fill(group, node.inner(shape, key, nth))
            return group
        if isinstance(shape, Menu | Name):
            return Field("menu", path, label, value or default, options=self._options(shape))
        if isinstance(shape, Number) and shape.least < shape.most:
            noun = key.removesuffix("s")
            icon = noun if noun in nouns.ICONS else ""
            empty = default if isinstance(default, int) else max(shape.least, 0)
            return Field("number", path, label, value, icon=icon, placeholder=empty)
        return Field("chip", path, label, value)  # being there is all that it says

    def _options(self, shape: Menu | Name) -> Mapping[str, str]:
        if isinstance(shape, Name):
            return self._names[shape.refers_to]
        return {key: self.say(term.label) for key, term in shape.terms.items()}


def _usual_keys(spec: type) -> list[str]:
    """List the keys that are shown even when they are empty."""
    entries = inputs_of(spec)
    numbers = [key for key, entry in entries.items() if isinstance(entry.input, Number)]
    if spec is Gains:
        return [key for key in numbers if GAINS[key].is_amount]
    if issubclass(spec, Ability):
        example = spec.example_data() if spec in KINDS.values() else {}
        return [key for key in numbers if key in example]
    plain = [key for key, entry in entries.items() if isinstance(entry.input, Number | Menu)]
    return plain if len(entries) <= _SMALL else []


def _is_essential(node: FormNode, key: str) -> bool:
    """Tell whether this is a group of the kind's example that the ability cannot do without."""
    kind = getattr(node.part.spec, "key", None)
    is_example = isinstance(kind, str) and isinstance(KINDS[kind].example_data().get(key), dict)
    return is_example and not node.allows(node.without(key))


def _hidden(path: str, value: Any) -> Iterator[Field]:
    if value and isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _hidden(f"{path}.{key}", item)
    else:
        yield Field("hidden", path, value="" if isinstance(value, dict | list) else value)
