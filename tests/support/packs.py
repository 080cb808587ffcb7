"""Packs and games for tests: a blank one to write single abilities on, and random ones."""

import io
import random
import tomllib
from pathlib import Path

import ageofciv
from ageofciv.cards.checks import place_in
from ageofciv.cards.formats import FORMAT_1_KEYS, is_format_1
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs.base import Ability
from ageofciv.cards.verbs.inputs import SampleContext, written
from ageofciv.cards.verbs.sampling import random_ability
from ageofciv.importing.source import Source

ROOT = Path(__file__).parents[2]
EXAMPLES, FIXTURES = ROOT / "tests" / "examples", ROOT / "tests" / "fixtures"
SAMPLE = EXAMPLES / "sample-pack.toml"
# The built-in cards of a release, for a test that needs a certain card or course of play.
FROZEN = FIXTURES / "release-3" / "built-in.toml"
BOTH = ["world-change", "innovation"]


def pack_from_bytes(raw, name):
    return Source.of_bytes(raw, name).pack()


def sample_data():
    return tomllib.loads(SAMPLE.read_text("utf-8"))


def slot(colour="white", **fields):
    return {"slot": colour, "gain": {"points": 1}, **fields}


def when(moment, per=None, **gain):
    return {"when": moment, "gain": gain, **({"per": per} if per else {})}


def blank_data(**cards):
    """Cards c0…, a0…, w0…, e0…, i0… and t11… with no abilities. `cards` changes them by id."""

    def section(prefix, count, **fields):
        return [{"id": f"{prefix}{n}", **fields} for n in range(count)]

    tables = {
        "permanent": [
            {"id": "research", "abilities": [slot(gain={"tech": 1})] * 3},
            {"id": "build", "abilities": [slot(gain={"wonder": 1})] * 3},
            {"id": "work", "abilities": [slot(), slot("red"), slot(workers=2, coins=2)]},
        ],
        "action": section("a", 8, abilities=[slot()]),
        "civ": section("c", 17, workers=2),
        "wonder": section("w", 7),
        "tech": [
            {
                "id": f"t{x}{y}",
                "column": x,
                "row": y,
                **({"from": [f"t{x}{y - 1}"]} if y > 1 else {}),
            }
            for x in (1, 2)
            for y in (1, 2, 3)
        ],
        "event": section("e", 3),
        "innovation": section("i", 5, top="t13"),
    }
    for card in (card for cards_ in tables.values() for card in cards_):
        card |= {"name": card["id"].capitalize(), **cards.pop(card["id"], {})}
    assert not cards, f"no such cards: {cards}"
    return {"format": 1, "id": "blank", "name": "Blank", **tables}


def blank_game(players=2, expansions=(), options=None, **cards):
    """A game on the blank pack, dealt in order."""
    data = blank_data(**cards)
    sizes = {"civ": 17, "action": 8, "wonder": players + 3, "event": 3, "innovation": players + 1}
    deal = {f"{key}s": [card["id"] for card in data[key][:n]] for key, n in sizes.items()}
    return ageofciv.Game(players, None, pack_from_data(data, "test"), expansions, deal, options)


def frozen_game(players, seed=None, expansions=(), **more):
    """A game that no change to the built-in cards alters."""
    return ageofciv.Game(players, seed, ageofciv.load_pack(FROZEN), expansions, **more)


def play(game, moves):
    for move in moves.split(", "):
        game.play(move)
    return game


def idle_until(game, round_number, seat=None):
    """Do as little as possible until this round's Dawn, of one seat if given. 7 is the end."""
    while not game.is_over:
        view = game.view()
        if (
            view["round"] >= round_number
            and view["phase"] == "dawn"
            and seat in (None, view["seat"])
        ):
            break
        moves = game.legal_moves()
        game.play(
            next((move for move in ("pass", "end", "choose none") if move in moves), moves[0])
        )
    return game


def player(game, seat=0):
    return game.view()["players"][seat]


def counts(game, *keys):
    return [player(game)[key] for key in keys]


def column(game, key):
    return [each[key] for each in game.view()["players"]]


def random_context(seed, **more):
    names = {"action": ["work", "research", "a3"], "region": ["moon", "europe"]}
    return SampleContext(random.Random(seed), 99 if seed % 3 == 0 else 3, names, **more)


def format_1_weight(key):
    """Favour the usual keys, and still more those whose abilities are often refused."""
    if key in ("if", "per", "free", "any_order"):
        return 8
    is_usual = key in (
        "when",
        "shields",
        "discount",
        "coins",
        "points",
        "workers",
        "tech",
        "wonder",
    )
    return 3 if is_usual or key in ("action", "kind") else key in FORMAT_1_KEYS


def format_1_ability(context, place):
    while True:
        ability = validated(Ability, random_ability(context, place))
        data = written(ability)
        if is_format_1(data, place.section):
            return data


def random_data(seed):
    """Make a valid pack of format 1. Every third has long lists and numbers at the bounds."""
    context = random_context(seed, weight=format_1_weight)
    rng, longest = context.rng, 8 if seed % 3 == 0 else 3
    data = blank_data()
    width = rng.randint(1, 8)
    data["tech"] = [
        {"id": f"t{x}{y}", "name": "T", "column": x, "row": y, "coins": rng.randint(0, 2)}
        | ({"from": [f"t{rng.randint(1, width)}{y - 1}", f"t{x}{y - 1}"]} if y > 1 else {})
        for x in range(1, width + 1)
        for y in (1, 2, 3)
    ]
    rng.shuffle(data["tech"])
    lists = {"civ": ["main", "legacy"], "innovation": ["bottom", "middle"]}
    for section in ("permanent", "action", "civ", "wonder", "tech", "event", "innovation"):
        place = place_in(data, section)
        for card in data[section]:
            for key in lists.get(section, ["abilities"]):
                card[key] = [
                    format_1_ability(context, place) for _ in range(rng.randint(0, longest))
                ]
            card |= {
                "action": {"war": rng.random() < 0.5, "plague": rng.random() < 0.2},
                "civ": {"workers": rng.randint(1, 4)},
                "wonder": {"coins": rng.randint(0, 4)},
                "innovation": {"top": f"t{rng.randint(1, width)}3"},
            }.get(section, {})
    return data


def wild_data(seed):
    """As `random_data`, in the whole language. Every other has civilizations to spare."""
    data, context = random_data(seed), random_context(seed)
    rng = context.rng
    data["civ"] += [data["civ"][0] | {"id": f"x{n}"} for n in range(9 * (seed % 2))]
    data |= {"starting_coins": rng.randint(0, 9), "regions": [{"id": "moon", "name": "月"}]}
    for section in ("permanent", "action", "civ", "wonder", "tech", "event", "innovation"):
        place = place_in(data, section)
        for card in data[section]:
            for key in ("abilities", "main", "legacy", "bottom", "middle"):
                if key in card:
                    card[key] = [
                        random_ability(context, place) if rng.random() < 0.7 else ability
                        for ability in card[key]
                    ]
            card |= {"region": rng.choice(context.names["region"])} if section == "civ" else {}
    return data


def random_game(seed, data=random_data):
    rng = random.Random(seed)
    pack = pack_from_data(data(seed), "random")
    options = {"bonus_coins": rng.choice(["first_round", "every_round"])}
    options |= {"start_token": "clockwise"} if data is wild_data and seed % 4 == 1 else {}
    return ageofciv.Game(
        rng.randint(2, 4), seed, pack, rng.sample(BOTH, rng.randint(0, 2)), None, options
    )


def positions(game, seed):
    """Play the game at random, and yield the move about to be played in each position."""
    rng = random.Random(seed)
    while not game.is_over:
        move = rng.choice(game.legal_moves())
        yield move
        game.play(move)


def with_other_deck(game, seed=0):
    record = game.record()
    seen = 5 + sum(len(each["civs"]) for each in game.view()["players"])
    unseen = record["deal"]["civs"][seen:]
    record["deal"]["civs"][seen:] = random.Random(seed).sample(unseen, len(unseen))
    return ageofciv.Game.from_record(record)


def played_out(game, seed=0):
    for _ in positions(game, seed):
        pass
    return game


def even_pack(**cards):
    """All cards of a kind are the same, and worth using. `cards` changes them by id."""
    alike = {
        "action": {"abilities": [slot(gain={"coins": 2})]},
        "civ": {"workers": 3, "main": [when("turn_end", coins=1)], "legacy": [{"shields": 1}]},
        "wonder": {"coins": 3, "abilities": [when("gained", points=4)]},
        "tech": {"coins": 1, "abilities": [when("gained", points=3)]},
    }
    data = blank_data()
    for section, face in alike.items():
        data[section] = [card | face | cards.get(card["id"], {}) for card in data[section]]
    return pack_from_data(data, "test")


def picture(kind="PNG", size=(40, 20), colour="red", mode="RGB", **options):
    from PIL import Image  # most tests need none

    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def pictured(name="mu.png"):
    """The TOML of a pack whose first civilization has a picture."""
    head = 'format = 1\nid = "art"\nname = "Art"\nextends = "built-in"\n'
    return f"{head}[[civ]]\nid = 'mu'\nname = 'Mu'\nworkers = 2\npicture = '{name}'\n".encode()


def shows_all_of(game, view):
    """Whether a view that was stored earlier holds. Fields may have been added since."""
    now = game.view()
    pairs = [
        *zip(view["players"], now["players"], strict=True),
        (view | {"players": now["players"]}, now),
    ]
    return all(old.items() <= new.items() for old, new in pairs)
