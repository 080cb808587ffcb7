"""Say what is wrong with a pack in the labels of the editor's form, in place of a file's keys."""

from dataclasses import replace
from typing import Any, TypedDict

from ageofciv.cards.faults import Fault, KeyPath
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.warnings import find_warnings
from ageofciv.text import nouns
from ageofciv.text.language import Language
from ageofciv.web.pages.workshop.card_form import Edit, stored
from ageofciv.web.pages.workshop.editor_form import PACK, EditorForm, Shape, form_for


class FormFault(TypedDict):
    path: str  # of its field, as in `main.0.gain.coins`, if that is in the form
    text: str


@per_pack
def _warnings_of(pack: Pack) -> list[Fault]:
    return list(find_warnings(pack.spec))


class FaultWords:
    def __init__(self, pack: Pack, language: Language) -> None:
        self._pack, self._language = pack, language
        self.form: EditorForm = form_for(pack, language)

    def warnings(self, shown: str) -> tuple[list[str], set[str]]:
        """Return the warnings about one card or the whole pack, and the ids of all that have any."""
        found = [(self._card_at(each.path), each) for each in _warnings_of(self._pack)]
        own = stored(self._pack, shown, self._language)
        texts = [
            self._in_labels(each, each.path[2:] if card else (), own["section"], own["values"])
            for card, each in found
            if card == shown
        ]
        return texts, {card for card, _ in found}

    def of_edit(self, fault: Fault, card_id: str, edit: Edit) -> FormFault:
        path, is_in_card = fault.path, bool(fault.path) and fault.path[0] in CARD_TYPES
        # A fault of a text's length starts at the card, and a card that is put back comes last.
        if is_in_card and not (card_id and path[1:] and self._card_at(path) in (card_id, "")):
            return FormFault(path="", text=self.elsewhere(fault))
        steps = path[2:] if is_in_card else path
        text = self._in_labels(fault, steps, edit.section, edit.values)
        return FormFault(path=".".join(map(str, steps)), text=text)

    def elsewhere(self, fault: Fault) -> str:
        """Describe a fault in another card, or in a whole kind of card."""
        language, place = self._language, []
        if fault.path and (section := str(fault.path[0])) in CARD_TYPES:
            named = (c for c in self._pack.spec.cards if fault.card == f'{c.section} "{c.id}"')
            place = [next(map(language.name, named), nouns.section(section, language))]
            place += self._trail(fault.path[2:3], section, {})
        return self._placed(place, fault)

    def _card_at(self, path: KeyPath) -> str:
        match path:
            case (str(section), int(index), *_) if section in CARD_TYPES:
                return "".join(c.id for c in getattr(self._pack.spec, section)[index : index + 1])
        return ""

    def _in_labels(self, fault: Fault, steps: KeyPath, section: str, values: Any) -> str:
        names = dict(fault.values)
        for name in names.keys() & {"key", "other"}:
            keys = str(names[name]).split(" / ")
            for base in (steps[:-1], steps):
                known = len(self._trail(base, section, values))
                trails = [self._trail((*base, *k.split(".")), section, values) for k in keys]
                if all(len(trail) > known for trail in trails):
                    labels = (self._language.say("“{label}”", label=t[-1]) for t in trails)
                    names[name] = " / ".join(labels)
                    break
        return self._placed(self._trail(steps, section, values), replace(fault, values=names))

    def _trail(self, steps: KeyPath, section: str, value: Any) -> list[str]:
        """List the labels that lead to a field, for as far as the form has the path."""
        trail: list[str] = []
        shape = Shape(widget="group", label="", group=section or PACK)
        for step in steps:
            if isinstance(step, int) and "item" in shape:
                shape, items = shape["item"], value if isinstance(value, list) else []
                value, label = items[step] if step < len(items) else {}, shape["label"]
                numbered = self._language.say("{label} {n}", label=label, n=step + 1)
                trail[-1] = numbered if len(items) > 1 else label
                if shape["widget"] == "ability" and isinstance(value, dict):
                    shape = next((s for k, s in self.form["kinds"].items() if k in value), shape)
            elif "group" in shape and step in (
                own := self.form["groups"][shape["group"]]["fields"]
            ):
                shape, value = own[str(step)], value.get(step) if isinstance(value, dict) else None
                trail.append(shape["label"])
            else:
                break
        return trail

    def _placed(self, place: list[str], fault: Fault) -> str:
        say, cause = self._language.say, fault.cause(self._language.translate)
        return say("{label}: {text}", label=" › ".join(place), text=cause) if place else cause
