"""The loader either refuses its input with a PackError, or gives a pack that plays."""

import contextlib
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from packs import BOTH, SAMPLE, blank_data, pack_from_bytes, played_out, random_data, slot, when

from ageofciv import Game, PackError, bot, engine
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.warnings import find_warnings
from ageofciv.cards.writing import to_toml
from ageofciv.text.faults import fault_text
from ageofciv.text.language import get_language

ODD = [
    None,
    True,
    0,
    1,
    3,
    -1,
    99,
    -99,
    100,
    2**70,
    1.5,
    "",
    "red",
    "t11",
    "c0",
    "２",
    "\ud800",
    "{x}",
    [],
    {},
    [[]],
    [{}],
    {"en": 1},
]
seeds = st.integers(0, 10**9)


def mutate(data, rng):
    """Change, drop, repeat or move one value somewhere in the data."""
    parent = data
    while True:
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(parent[key], dict | list) and parent[key] and rng.random() < 0.9):
            break
        parent = parent[key]
    way = rng.randrange(4)
    if way == 0:
        del parent[key]
    elif way == 1 and isinstance(parent, list):
        parent.append(parent[key])
    elif way == 1:
        parent[rng.choice(["once", "if", "kind", "action", "from", "exchange", "free", "gain"])] = (
            parent[key]
        )
    else:
        parent[key] = json.loads(json.dumps(rng.choice(ODD)))


def refused_or_played(load):
    try:
        pack = load()
    except PackError as error:
        return str(error).encode() and [
            fault_text(each, get_language("ja")) for each in error.faults
        ]
    list(find_warnings(pack.spec))
    assert pack_from_bytes(to_toml(pack).encode(), "again") == pack
    return played_out(
        Game(4, 0, pack, BOTH if pack.spec.event and pack.spec.innovation else ())
    ).is_over


@settings(max_examples=250)
@given(seeds)
def test_mutated_data(seed):
    rng, data = random.Random(seed), random_data(3 * seed + 1)
    for _ in range(rng.randint(1, 2)):
        mutate(data, rng)
    assert refused_or_played(lambda: pack_from_data(data, "fuzz"))


@settings(max_examples=250)
@given(seeds)
def test_mutated_files(seed):
    rng, raw = random.Random(seed), bytearray(SAMPLE.read_bytes())
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(raw))
        raw[start : start + rng.randint(0, 2)] = bytes(
            rng.choices(b"[]{}=,.\"'#\n 019-\\\x00\xe3", k=rng.randint(0, 2))
        )
    assert refused_or_played(lambda: pack_from_bytes(bytes(raw), "fuzz"))


@settings(max_examples=150)
@given(seeds)
def test_a_mutated_record_is_a_value_error_or_replays(seed):
    rng, record = (
        random.Random(seed),
        played_out(Game(2, 1, pack_from_data(blank_data(), "test"), BOTH)).record(),
    )
    mutate(record, rng)
    with contextlib.suppress(ValueError):
        assert len(Game.from_record(record).record()["moves"]) == len(record["moves"])


def largest_data(ability):
    """Every table and list at its bound, with slots that let one player take everything."""
    take = [slot(gain={"tech": 1, "workers": 4}, any_order=True)] * 6 + [
        slot(gain={"wonder": 1})
    ] * 2
    data = blank_data(**{name: {"abilities": take} for name in ("research", "build", "work")})
    held = [when("rest", coins=1)] * 8 if "slot" in ability else [ability] * 8

    def table(prefix, **fields):
        return [{"id": f"{prefix}{n}", "name": "N", **fields} for n in range(255)]

    data["tech"] = [
        {
            "id": f"t{x}{y}",
            "name": "T",
            "column": x,
            "row": y,
            "from": [f"t{x}{y - 1}"][: y - 1],
            "abilities": [ability] * 8,
        }
        for x in range(1, 9)
        for y in (1, 2, 3)
    ]
    return data | {
        "action": table("a", abilities=take, war=True),
        "civ": table("c", workers=4, main=[ability] * 7 + [{"open": "all"}], legacy=[ability] * 8),
        "wonder": table("w", abilities=held),
        "event": table("e", abilities=held),
        "innovation": table("i", top="t83", bottom=[ability] * 8, middle=[ability] * 8),
    }


@pytest.mark.parametrize(
    "ability",
    [
        slot(gain={"tech": 1}, any_order=True),
        when("turn_end", "coin", coins=99, points=99, workers=99, tribute=99, plunder=99),
        {"exchange": {}, "gain": {"points": 99}},
    ],
    ids=["slots", "sums", "exchanges"],
)
def test_the_largest_pack_plays_and_its_record_opens(ability):
    game = Game(2, 0, pack_from_data(largest_data(ability), "largest"), BOTH)
    while not game.is_over:
        if engine.compiled and game.view()["phase"] == "dawn":
            assert bot("normal", 0).choose(game) in game.legal_moves()
        game.play(game.legal_moves()[0])
    players = game.view()["players"]
    assert all(len(each["techs"]) == 24 and 0 <= each["points"] <= 9999 for each in players)
    assert Game.from_record(game.record()).view() == game.view()


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("extra", "words"),
    [(nested(30), "nested"), (nested(100_000), "nested"), ("x" * 2_500_000, "larger than 2.5 MB")],
    ids=range(3),
)
def test_the_pack_in_a_record_has_the_same_limits(extra, words):
    record = Game(2).record()
    record["pack"]["note"] = extra
    with pytest.raises(PackError, match=words):
        Game.from_record(record)
