"""Generate a large pack that nobody has tuned to. Another seed gives other cards."""

import json
from pathlib import Path

from ageofciv import load_pack
from ageofciv.cards.checks import place_in
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.verbs.inputs import SampleContext
from ageofciv.cards.verbs.sampling import random_ability
from ageofciv.cards.writing import to_toml
from ageofciv.lab.training.variants import BiasedRandom, printed_numbers

SIZES = {"civ": 250, "wonder": 100, "action": 60, "event": 60}


def write_large_pack(path: Path, seed: int) -> Path:
    """Keep the first edition's board, and fill the decks with abilities from the whole language."""
    rng = BiasedRandom(seed)
    rng.whole_language, rng.prices = 1, 1
    data = json.loads(load_pack("first-edition").json) | {"id": "large", "name": "Large"}
    actions = [card["id"] for card in data["permanent"]]
    names = {"action": actions, "region": place_in(data, "civ").regions}
    context = SampleContext(rng, 3, names, rng.weight)
    for section, size in SIZES.items():
        place, models = place_in(data, section), data[section][:]
        for number in range(len(models), size):
            card = {"id": f"{section}-{number}", "name": f"{section.title()} {number}"}
            for key in CARD_TYPES[section].list_names:
                card[key] = [random_ability(context, place) for _ in range(rng.randint(1, 2))]
            data[section].append(card | printed_numbers(rng, section, rng.choice(models)))
    path.write_text(to_toml(pack_from_data(data, "large")), "utf-8")
    return path
