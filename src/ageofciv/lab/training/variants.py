"""Packs to train on besides the built-in one, so that the network learns abilities, not cards."""

import json
import random
from typing import Any

from ageofciv.cards.checks import place_in
from ageofciv.cards.formats import COUNTS, HOLDINGS, MOMENTS, SLOT_KINDS
from ageofciv.cards.loading import FIRST_EDITION, pack_from_data, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.verbs.inputs import SampleContext
from ageofciv.cards.verbs.sampling import random_ability

Data = dict[str, Any]
PRICED = ("wonder", "tech")
SLOTS_ONLY = ("permanent", "action")
NO_SLOTS = ("wonder", "event")


class BiasedRandom(random.Random):
    """A generator with its own biases, so that whole packs are rich or poor in one thing."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.change = self.choice([0.2, 0.4, 0.7, 1.0, 1.0, 1.0])
        self.is_radical = self.change == 1 and self.random() < 0.6
        usual = {"coins": 8, "points": 10, "workers": 3, "tribute": 0.5, "plunder": 0.5}
        spread = 1.0 if self.is_radical else 0.3
        self.nouns = {noun: n * self.lognormvariate(0, spread) for noun, n in usual.items()}
        self.nouns["workers"] *= self.choice([1, 2, 4]) if self.is_radical else 1
        self.whole_language = self.choice([0, 0.3, 0.6, 0.9])  # its share of the new abilities
        self.large_gains = self.random()
        self.losses = self.uniform(0, 0.3 if self.is_radical else 0.15)
        self.slots_that_take = self.uniform(0.1, 0.4)
        self.prices = self.uniform(0.2, 1.1) if self.is_radical else 1


def variant(seed: int) -> Pack:
    """The first edition with anything from a few to all of its abilities changed."""
    rng = BiasedRandom(seed)
    data = json.loads(shipped_pack(FIRST_EDITION).json)
    shared = [card["id"] for section in SLOTS_ONLY for card in data[section]]
    context = SampleContext(rng, 3, {"action": shared, "region": place_in(data, "civ").regions})
    for section, kind in CARD_TYPES.items():
        place = place_in(data, section)
        for card in data[section]:
            for key in kind.list_names:
                # Most packs can research and build, so the permanent actions keep a slot.
                is_staple = section == "permanent" and not rng.is_radical
                if rng.random() < rng.change * (0.3 if is_staple else 1):
                    kept = card.get(key, [])[: is_staple or rng.random() < 0.3]
                    fresh = [
                        random_ability(context, place)
                        if rng.random() < rng.whole_language
                        else invent(rng, section, shared)
                        for _ in range(rng.choice([1, 1, 1, 2]))
                    ]
                    card[key] = [*(vary(rng, each) for each in kept), *fresh]
            if rng.random() < rng.change:
                card |= printed_numbers(rng, section, card)
    return pack_from_data(data, "variant")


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


def invent(rng: BiasedRandom, section: str, shared: list[str]) -> Data:
    kinds = {"slot": 0 if section in NO_SLOTS else 6, "when": 10, "exchange": 1, "static": 5}
    kind = "slot" if section in SLOTS_ONLY else rng.choices(list(kinds), list(kinds.values()))[0]
    names: list[Data] = [{}, {"action": rng.choice(shared)}, {"kind": rng.choice(SLOT_KINDS)}]
    named = rng.choice(names)
    if kind == "static":
        return static(rng, named)
    ability: Data = gain(rng)
    if rng.random() < 0.12:
        ability["if"] = condition(rng)
    if rng.random() < 0.08 and section not in SLOTS_ONLY:
        ability["once"] = True
    if kind == "exchange":
        noun = rng.choice(["coins", "coins", "points", "workers"])
        return ability | {"exchange": {noun: rng.randint(1, 4 if noun == "coins" else 2)}}
    if kind == "when":
        moments = [m for m in MOMENTS if m != "decline" or section == "civ"]
        moment = rng.choice([*moments, "gained", "gained", "game_end", "turn_end"])
        return ability | {"when": moment} | (named if moment == "place" else {})
    if rng.random() < (0.6 if section == "permanent" else rng.slots_that_take):
        target = rng.choice(["tech", "wonder"])
        extras: list[Data] = [{}, {}, {}, {"free": True}, {"any_order": target == "tech"}]
        extra = rng.choice(extras)
        ability = (ability if rng.random() < 0.3 + 0.4 * rng.is_radical else {"gain": {}}) | extra
        ability["gain"][target] = 1
    cost = {"workers": rng.choice([1, 1, 1, 1, 2, 2, 3]), "coins": rng.choice([0, 0, 0, 1, 2, 3])}
    return ability | cost | {"slot": rng.choice(["white", "white", "red"])}


def static(rng: BiasedRandom, named: Data) -> Data:
    amount = rng.choice([-1, 1, 1, 1, 2, 2, 3])
    choices: list[Data] = [
        *[{"shields": amount}] * 4,
        *[{"discount": rng.choice(["research", "build"]), "coins": amount}] * 3,
        {"immune": rng.choice(["war", "plague"])},
        {"open": rng.choice(["next", "past", "all"])},
        {"red_as_white": True, **named},
    ]
    return rng.choice(choices)


def gain(rng: BiasedRandom) -> Data:
    is_counted = rng.random() < 0.3
    amounts = {}
    for noun in rng.choices(list(rng.nouns), list(rng.nouns.values()), k=rng.choice([1, 1, 2])):
        amounts[noun] = rng.choice([1, 1, 1, 2])
        if noun in ("coins", "points") and not is_counted:
            amounts[noun] = rng.choice([1, 1, 2, 2, 3, 3, 4, 6])
        elif rng.random() < rng.large_gains * rng.is_radical:
            amounts[noun] = rng.randint(1, 3)
        if rng.random() < rng.losses and noun not in ("tribute", "plunder"):
            amounts[noun] *= -1
    if not is_counted:
        return {"gain": amounts}
    per = rng.choice(COUNTS)
    every = rng.randint(2, 4) if per == "coin" else rng.choice([1, 1, 2])
    return {"gain": amounts, "per": per, "every": every}


def condition(rng: BiasedRandom) -> Data:
    thing, number = rng.choice(HOLDINGS), rng.randint(1, 6)
    tests: list[Data] = [
        {"most": thing},
        {"fewest": thing},
        {"round": number},
        {"from_round": number},
        {"at_least": number, "of": thing},
        {"at_most": number, "of": thing},
    ]
    return rng.choice(tests)
