"""Packs to train on besides the built-in one, so that the network learns abilities, not cards."""

import json
import random
from typing import Any, get_args

from ageofciv import Pack, load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.schema import CARD_TYPES, Count, Holding, Moment, SlotKind

Data = dict[str, Any]
PRICED = ("wonder", "tech")
SLOTS_ONLY = ("permanent", "action")
NO_SLOTS = ("wonder", "event")


def variant(seed: int) -> Pack:
    """The built-in pack with anything from a few to all of its abilities changed."""
    rng = random.Random(seed)
    data = json.loads(load_pack().json)
    change = rng.choice([0.2, 0.4, 0.7, 1.0])
    shared = [card["id"] for table in SLOTS_ONLY for card in data[table]]
    for table, kind in CARD_TYPES.items():
        for card in data[table]:
            for key in kind.lists:
                if rng.random() < change * (0.3 if table == "permanent" else 1):
                    # Most packs can research and build, so the permanent actions keep a slot.
                    kept = card.get(key, [])[: table == "permanent" or rng.random() < 0.3]
                    fresh = [invent(rng, table, shared) for _ in range(rng.choice([1, 1, 1, 2]))]
                    card[key] = [*(vary(rng, each) for each in kept), *fresh]
            if rng.random() < change:
                card |= printed_numbers(rng, table, card)
    return pack_from_data(data, "variant")


def printed_numbers(rng: random.Random, table: str, card: Data) -> Data:
    if table == "civ":
        return {"workers": rng.choice([1, 2, 2, 3, 3, 4])}
    if table == "action":
        return {"war": rng.random() < 0.35, "plague": rng.random() < 0.15}
    if table in PRICED:
        return {"coins": max(card.get("coins", 0) + rng.randint(-4, 1), 0)}
    return {}


def vary(rng: random.Random, ability: Data) -> Data:
    if "slot" in ability:
        return ability | {"slot": rng.choice(["white", "red"]), "coins": rng.choice([0, 0, 1, 2])}
    return ability


def invent(rng: random.Random, table: str, shared: list[str]) -> Data:
    kinds = {"slot": 0 if table in NO_SLOTS else 6, "when": 10, "exchange": 1, "static": 5}
    kind = "slot" if table in SLOTS_ONLY else rng.choices(list(kinds), list(kinds.values()))[0]
    named = rng.choice([{}, {"action": rng.choice(shared)}, {"kind": pick(rng, SlotKind)}])
    if kind == "static":
        return static(rng, named)
    ability = gain(rng)
    if rng.random() < 0.12:
        ability["if"] = condition(rng)
    if rng.random() < 0.08 and table not in SLOTS_ONLY:
        ability["once"] = True
    if kind == "exchange":
        noun = rng.choice(["coins", "coins", "points", "workers"])
        return ability | {"exchange": {noun: rng.randint(1, 4 if noun == "coins" else 2)}}
    if kind == "when":
        moments = [m for m in get_args(Moment) if m != "decline" or table == "civ"]
        moment = rng.choice([*moments, "gained", "gained", "game_end", "turn_end"])
        return ability | {"when": moment} | (named if moment == "place" else {})
    if rng.random() < 0.2:
        target = rng.choice(["tech", "wonder"])
        extra = rng.choice([{}, {}, {}, {"free": True}, {"any_order": target == "tech"}])
        ability = (ability if rng.random() < 0.3 else {"gain": {}}) | extra
        ability["gain"][target] = 1
    cost = {"workers": rng.choice([1, 1, 1, 1, 2, 2, 3]), "coins": rng.choice([0, 0, 0, 1, 2, 3])}
    return ability | cost | {"slot": rng.choice(["white", "white", "red"])}


def pick(rng: random.Random, names: object) -> str:
    return rng.choice(get_args(names))


def static(rng: random.Random, named: Data) -> Data:
    amount = rng.choice([-1, 1, 1, 1, 2, 2, 3])
    choices: list[Data] = [
        *[{"shields": amount}] * 4,
        *[{"discount": rng.choice(["research", "build"]), "coins": amount}] * 3,
        {"immune": rng.choice(["war", "plague"])},
        {"open": rng.choice(["next", "past", "all"])},
        {"red_as_white": True, **named},
    ]
    return rng.choice(choices)


def gain(rng: random.Random) -> Data:
    is_counted = rng.random() < 0.3
    amounts = {}
    nouns = {"coins": 8, "points": 10, "workers": 3, "tribute": 0.5, "plunder": 0.5}
    for noun in rng.choices(list(nouns), list(nouns.values()), k=rng.choice([1, 1, 1, 2])):
        is_large = noun in ("coins", "points") and not is_counted
        amounts[noun] = rng.choice([1, 1, 2, 2, 3, 3, 4, 6] if is_large else [1, 1, 1, 2])
        if rng.random() < 0.1 and noun not in ("tribute", "plunder"):
            amounts[noun] *= -1
    if not is_counted:
        return {"gain": amounts}
    per = pick(rng, Count)
    every = rng.randint(2, 4) if per == "coin" else rng.choice([1, 1, 2])
    return {"gain": amounts, "per": per, "every": every}


def condition(rng: random.Random) -> Data:
    thing, number = pick(rng, Holding), rng.randint(1, 6)
    tests: list[Data] = [
        {"most": thing},
        {"fewest": thing},
        {"round": number},
        {"from_round": number},
        {"at_least": number, "of": thing},
        {"at_most": number, "of": thing},
    ]
    return rng.choice(tests)
