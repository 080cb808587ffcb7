"""Prepare what the editor's page shows: the form's values, its fields, and what is wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ageofciv.cards.emblems import EMBLEMS
from ageofciv.cards.faults import Fault, KeyPath, quote
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.regions import MAX_OWN_REGIONS
from ageofciv.cards.schema import CARD_TYPES, MAX_ABILITIES, RANGES, CardSpec, PackSpec
from ageofciv.cards.warnings import find_warnings
from ageofciv.text import nouns
from ageofciv.text.abilities import region_names
from ageofciv.text.language import N_, Language
from ageofciv.web.pages.workshop import card_form
from ageofciv.web.pages.workshop.ability_view import AbilityView, Field

# The fields that are not an ability's, as a fault names them
_LABELS = {
    "main": N_("Main"),
    "legacy": N_("Legacy"),
    "bottom": N_("Bottom space"),
    "middle": N_("Middle space"),
    "abilities": N_("Abilities"),
    "id": N_("Id"),
    "name": N_("Name"),
    "note": N_("Note"),
    "text": N_("A rule in your own words"),
    "workers": N_("Workers"),
    "region": N_("Region"),
    "coins": N_("Price"),
    "column": N_("Column"),
    "from": N_("Arrows come from"),
    "emblem": N_("Emblem"),
    "top": N_("Top technology of its column"),
    "starting_coins": N_("Starting coins"),
}


@per_pack
def _warnings_of(pack: Pack) -> list[Fault]:
    return list(find_warnings(pack.spec))


class Editor:
    most_abilities, most_regions = MAX_ABILITIES, MAX_OWN_REGIONS
    usual_coins = PackSpec.model_fields["starting_coins"].default

    def __init__(
        self,
        key: str,
        pack: Pack,
        card: CardSpec | None,
        typed: dict[str, Any] | None,
        faults: Sequence[Fault],
        language: Language,
    ) -> None:
        self.key, self.card, self._language = key, card, language
        self.url = f"packs/{self.key}/edit?card={card.id if card else ''}"
        self.was_saved = typed is not None and not faults
        stored = card_form.card_values(card) if card else card_form.pack_values(pack)
        self.values = typed if typed and card else stored | (typed or {})
        self.emblems = EMBLEMS
        self.menus = {k: {str(n): str(n) for n in range(1, end + 1)} for k, end in RANGES.items()}
        self.labels = {path: language.say(label) for path, label in _LABELS.items()}
        self.abilities = self._abilities(pack, card) if card else {}

        self._trails: dict[str, tuple[str, ...]] = {p: (text,) for p, text in self.labels.items()}
        for ability in (ability for each in self.abilities.values() for ability in each):
            self._trails |= ability.trails()
        for n in range(len(self.values.get("regions", ()))):
            self._trails[f"regions.{n}"] = (self._numbered("region", n),)
        here = (card.section, getattr(pack.spec, card.section).index(card)) if card else ()

        self.faults: list[str] = []
        self.faulty: set[str] = set()  # paths of fields
        for each in faults:
            steps = each.path[len(here) :]
            if typed and each.path[: len(here)] == here and self._field_at(steps):
                self.faulty.add(_joined(steps))
                self.faults.append(self._in_labels(each, steps))
            else:
                self.faults.append(self._elsewhere(pack, each))

        self.warnings: dict[str, list[str]] = {}  # by card id; "" for the pack as a whole
        for warning in _warnings_of(pack):
            match warning.path:
                case (str(section), int(index), *rest):
                    text = self._in_labels(warning, tuple(rest))
                    self.warnings.setdefault(getattr(pack.spec, section)[index].id, []).append(text)
                case _:
                    self.warnings.setdefault("", []).append(warning.cause(language.translate))

    def is_faulty(self, path: str) -> bool:
        """Tell whether a field has a fault. That of a text counts for both its languages."""
        return path in self.faulty or path.removesuffix(".en").removesuffix(".ja") in self.faulty

    def _numbered(self, key: str, nth: int) -> str:
        return self._language.say("{label} {n}", label=self.labels[key], n=nth + 1)

    def _abilities(self, pack: Pack, card: CardSpec) -> dict[str, list[Field]]:
        language, spec = self._language, pack.spec
        names = {
            "action": {each.id: language.name(each) for each in (*spec.permanent, *spec.action)},
            "region": region_names(pack, language),
        }
        view = AbilityView(card_form.place_of(pack, card.section), names, language)
        return {
            name: [
                view.of(ability, f"{name}.{n}", self._numbered(name, n))
                for n, ability in enumerate(self.values[name])
            ]
            for name in card.list_names
        }

    def _field_at(self, steps: KeyPath) -> str:
        """Return the path of the nearest field at or above these steps."""
        paths = (_joined(steps[:end]) for end in range(len(steps), 0, -1))
        return next((path for path in paths if path in self._trails), "")

    def _elsewhere(self, pack: Pack, fault: Fault) -> str:
        """Describe a fault that this edit would cause in another card, or in a whole kind of card."""
        language, place = self._language, []
        if fault.path and fault.path[0] in CARD_TYPES:
            card = next(
                (c for c in pack.spec.cards if fault.card == f"{c.section} {quote(c.id)}"), None
            )
            place = [language.name(card) if card else nouns.section(str(fault.path[0]), language)]
            place += [self.labels[str(step)] for step in fault.path[2:3] if step in self.labels]
        cause = fault.cause(language.translate)
        return (
            language.say("{label}: {text}", label=" › ".join(place), text=cause) if place else cause
        )

    def _in_labels(self, fault: Fault, steps: KeyPath) -> str:
        """Describe a fault, with the form's labels in place of a file's keys."""
        language, values = self._language, dict(fault.values)
        for name in values.keys() & {"key", "other"}:
            if trail := self._trails.get(_joined((*steps[:-1], str(values[name])))):
                values[name] = language.say("“{label}”", label=trail[-1])
        cause = replace(fault, values=values).cause(language.translate)
        place = " › ".join(self._trails.get(self._field_at(steps), ()))
        return language.say("{label}: {text}", label=place, text=cause) if place else cause


def _joined(steps: KeyPath) -> str:
    return ".".join(map(str, steps))
