"""Merge a pack with the one that it extends, by replacing, adding and removing cards."""

from typing import Any

from ageofciv.cards.checks import entries
from ageofciv.cards.faults import Fault, KeyPath, fault, misspelt_id, quote
from ageofciv.cards.schema import CARD_TYPES

KEYS = ("extends", "remove")
_INHERITED = ("starting_coins", "regions")


class Extension:
    """The merged `data` of two packs, with each card's place in the extending file."""

    def __init__(self, base: dict[str, Any], own: dict[str, Any]) -> None:
        self.faults: list[Fault] = []
        self.data = {key: value for key, value in base.items() if key in _INHERITED}
        self.data |= {key: value for key, value in own.items() if key not in KEYS}
        self._origins: dict[KeyPath, KeyPath] = {}
        removed = self._removed(base, own.get("remove", []))
        for section in CARD_TYPES:
            # Any other value stays, for the checks to report.
            if isinstance(own.get(section, []), list):
                kept = [card for _, card in entries(base, section) if card["id"] not in removed]
                self.data[section] = self._merge(section, kept, own.get(section, []))

    def own_path(self, path: KeyPath) -> KeyPath:
        """Convert a path in the merged data to the path in the extending file."""
        if len(path) < 2 or path[0] not in CARD_TYPES:
            return path
        # An inherited card can be at fault too, when it names one that was changed.
        return self._origins[path[:2]] + path[2:] if path[:2] in self._origins else ("extends",)

    def _removed(self, base: dict[str, Any], names: object) -> set[str]:
        if not isinstance(names, list):
            self.faults.append(
                fault("must be a list in [ ], not {value}", ("remove",), value=quote(names))
            )
            return set()
        known = [card["id"] for section in CARD_TYPES for _, card in entries(base, section)]
        for index, name in enumerate(names[: len(known) + 1]):
            if name in known:
                continue
            path = ("remove", index)
            typo = misspelt_id(path, name, known) if len(self.faults) < 20 else None
            self.faults.append(
                typo
                or fault("{value} is not in the pack that this extends", path, value=quote(name))
            )
        return {name for name in names if isinstance(name, str)}

    def _merge(self, section: str, cards: list[Any], own: list[Any]) -> list[Any]:
        places = {card["id"]: place for place, card in enumerate(cards)}
        for index, card in enumerate(own):
            name = card.get("id") if isinstance(card, dict) else None
            place = places.pop(name, len(cards)) if isinstance(name, str) else len(cards)
            cards[place : place + 1] = [card]
            self._origins[section, place] = (section, index)
        return cards
