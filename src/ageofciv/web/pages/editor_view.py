"""What the editor's page shows: the form's values, its menus, and what is wrong."""

from dataclasses import replace
from typing import Any, get_args

from ageofciv.cards.checks import KINDS, TESTS
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import MOST_ABILITIES, RANGES, CardSpec, Count, Holding
from ageofciv.cards.warnings import find_warnings
from ageofciv.text import abilities, nouns
from ageofciv.text.faults import fault_text
from ageofciv.text.language import N_, Language
from ageofciv.web.card_faces import emblem_names
from ageofciv.web.pages import card_form

_TYPES = {
    "slot": N_("Slot for workers"),
    "when": N_("When something happens"),
    "exchange": N_("Exchange at the end of a turn"),
    "shields": N_("Shields"),
    "discount": N_("Discount"),
    "immune": N_("Protection"),
    "open": N_("More action cards"),
    "red_as_white": N_("Red slot counts as white"),
}
_TESTS = {
    "": N_("Always"),
    "most": N_("Having the most"),
    "fewest": N_("Having the fewest"),
    "at_least": N_("Having at least"),
    "at_most": N_("Having at most"),
    "round": N_("In one round"),
    "from_round": N_("From a round on"),
}


class Editor:
    most_abilities = MOST_ABILITIES

    def __init__(
        self,
        key: str,
        pack: Pack,
        card: CardSpec | None,
        typed: dict[str, Any] | None,
        faults: list[str],
        language: Language,
    ) -> None:
        self.key, self.card, self.faults = key, card, faults
        self.url = f"packs/{self.key}/edit" + (f"?card={card.id}" if card else "")
        self.was_saved = typed is not None and not faults
        spec, self._language = pack.spec, language
        self._actions = [*spec.permanent, *spec.action]
        stored = (
            card_form.data_of(card)
            if card
            else spec.model_dump(include={"id", "name"}, exclude_none=True)
        )
        self.values = stored if typed is None else typed
        self.emblems = emblem_names()
        self.warnings: dict[str, list[str]] = {}  # by card id; "" for the pack as a whole
        for warning in find_warnings(spec):
            match warning.path:
                case (str(section), int(index), *_):
                    text = fault_text(replace(warning, path=warning.path[2:]), language)
                    self.warnings.setdefault(getattr(spec, section)[index].id, []).append(text)
                case _:
                    self.warnings.setdefault("", []).append(warning.cause(language.translate))

    @staticmethod
    def type_of(ability: dict[str, Any]) -> str:
        return next((kind for kind in KINDS if kind in ability), "")

    @staticmethod
    def test_of(ability: dict[str, Any]) -> str:
        return next((test for test in TESTS if test in ability.get("if", {})), "")

    @staticmethod
    def takes(kind: str, key: str) -> bool:
        needed, optional = KINDS.get(kind, ((), ()))
        return key in needed + optional

    def menus(self, section: str) -> dict[str, dict[str, str]]:
        """For each menu, its values with their labels."""
        language = self._language
        say = language.say
        moments = {
            name: say(forms[0], slot=say("a slot")) for name, forms in abilities.MOMENTS.items()
        }
        counts = {noun: nouns.label(noun, language) for noun in get_args(Holding)}
        counts["weaker_rival"] = say("Rivals with fewer shields")
        awaits = {
            f"kind:{kind}" if kind else "": say(forms[0])
            for kind, forms in abilities.SLOT_KINDS.items()
        }
        return {
            "type": {kind: say(_TYPES[kind]) for kind in card_form.types_for(section)},
            "slot": {
                "white": say("White: the worker returns"),
                "red": say("Red: the worker is lost"),
            },
            "when": {
                name: text
                for name, text in moments.items()
                if name != "decline" or section == "civ"
            },
            "discount": {"research": say("Research"), "build": say("Build")},
            "immune": {"war": say("War"), "plague": say("Plague")},
            "open": {name: say(forms[1]) for name, forms in abilities.OPENINGS.items()},
            "awaits": awaits | {f"action:{card.id}": language.name(card) for card in self._actions},
            "target": {"": "–", "tech": say("Technology"), "wonder": say("Wonder")},
            "per": {"": "–"} | {noun: counts[noun] for noun in get_args(Count)},
            "test": {test: say(label) for test, label in _TESTS.items()},
            "thing": {noun: counts[noun] for noun in get_args(Holding)},
            **{key: {str(n): str(n) for n in range(1, last + 1)} for key, last in RANGES.items()},
        }
