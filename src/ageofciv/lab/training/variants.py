"""The general network trains on random packs, so that it learns abilities and not cards."""

import json
import random
from typing import Any

from ageofciv.cards.checks import place_in
from ageofciv.cards.formats import FORMAT_1_KEYS
from ageofciv.cards.loading import BUILT_IN, FIRST_EDITION, pack_from_data, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.verbs.inputs import LIMIT, SampleContext
from ageofciv.cards.verbs.sampling import random_ability

Data = dict[str, Any]
PRICED = ("wonder", "tech")
SLOTS_ONLY = ("permanent", "action")
# These keys are drawn so many times as often as the others, as they are on real cards.
USUAL_KEYS = {
    "when": 3,
    "slot": 2,
    "coins": 8,
    "points": 10,
    "workers": 3,
    "tech": 2,
    "wonder": 2,
    "per": 3,
}


class BiasedRandom(random.Random):
    """A generator with its own biases, so that whole packs are rich or poor in one thing."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.change = self.choice([0, 0.05, 0.05, 0.2, 0.2, 0.4, 0.7, 1.0])
        self.is_radical = self.change == 1 and self.random() < 0.6
        spread = 1.0 if self.is_radical else 0.3
        self.weights = {key: n * self.lognormvariate(0, spread) for key, n in USUAL_KEYS.items()}
        self.whole_language = self.choice([0, 0.3, 0.6, 0.9])  # the weight of format 2's keys
        self.prices = self.uniform(0.2, 1.1) if self.is_radical else 1
        # A number is multiplied by up to 2 ** this. No pack is left as it was.
        self.jitter = self.choice([0 if self.change else 0.3, 0.3, 0.6, 1.0])
        self.point_scale = self.choice([1, 1, 1, 1, 1, 1, 1, self.uniform(0.5, 3)])

    def weight(self, key: str) -> float:
        return self.weights.get(key, 1 if key in FORMAT_1_KEYS else self.whole_language)


def variant(seed: int) -> Pack:
    """Make a shipped pack over, with other numbers and with up to all of its abilities changed."""
    rng = BiasedRandom(seed)
    data = json.loads(shipped_pack(rng.choice([BUILT_IN, BUILT_IN, FIRST_EDITION])).json)
    renumber(rng, data)
    shared = [card["id"] for section in SLOTS_ONLY for card in data[section]]
    names = {"action": shared, "region": place_in(data, "civ").regions}
    context = SampleContext(rng, 3, names, rng.weight)
    for section, kind in CARD_TYPES.items():
        place = place_in(data, section)
        for card in data[section]:
            for key in kind.list_names:
                # Most packs can research and build, so the permanent actions keep a slot.
                is_staple = section == "permanent" and not rng.is_radical
                if rng.random() < rng.change * (0.3 if is_staple else 1):
                    kept = card.get(key, [])[: is_staple or rng.random() < 0.3]
                    fresh = [
                        random_ability(context, place) for _ in range(rng.choice([1, 1, 1, 2]))
                    ]
                    card[key] = [*(vary(rng, each) for each in kept), *fresh]
            if rng.random() < rng.change:
                card |= printed_numbers(rng, section, card)
    return pack_from_data(data, "variant")


def renumber(rng: BiasedRandom, data: Any) -> None:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            renumber(rng, value)
        elif key in ("coins", "points") and value > 0:
            factor = 2 ** rng.uniform(-rng.jitter, rng.jitter)
            factor *= rng.point_scale if key == "points" else 1
            data[key] = min(max(round(value * factor), 1), LIMIT)


def printed_numbers(rng: BiasedRandom, section: str, card: Data) -> Data:
    if section == "civ":
        return {"workers": rng.choice([1, 2, 2, 3, 3, 4])}
    if section == "action":
        return {"war": rng.random() < 0.35, "plague": rng.random() < 0.15}
    if section in PRICED:
        return {"coins": max(round(rng.prices * (card.get("coins", 0) + rng.randint(-3, 1))), 0)}
    return {}


def vary(rng: BiasedRandom, ability: Data) -> Data:
    if "slot" in ability:
        return ability | {"slot": rng.choice(["white", "red"]), "coins": rng.choice([0, 0, 1, 2])}
    return ability
