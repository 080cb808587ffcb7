import json
import random
import re
import tomllib
from collections import Counter

import pytest
from packs import BOTH, FIXTURES

from ageofciv import Game, IllegalMove, load_pack
from ageofciv.cards.emblems import EMBLEMS
from ageofciv.cards.loading import SHIPPED_FILES, pack_from_data
from ageofciv.cards.warnings import find_warnings

SPEC = load_pack().spec


def test_the_set_is_complete():
    sizes = [
        len(cards) for cards in (SPEC.permanent, SPEC.action, SPEC.civ, SPEC.wonder, SPEC.event)
    ]
    assert sizes == [3, 8, 48, 12, 9]
    assert len({civ.region for civ in SPEC.civ} - {None}) == 7
    assert Counter(tech.column for tech in SPEC.tech) == dict.fromkeys(range(1, 6), 3)
    assert list(Counter(tile.top for tile in SPEC.innovation).values()) == [2] * 5
    assert (sum(card.war for card in SPEC.action), sum(card.plague for card in SPEC.action)) == (
        3,
        1,
    )
    assert list(find_warnings(SPEC)) == []


def test_every_card_has_both_languages_and_an_emblem_of_its_own():
    assert all(card.name.en and card.name.ja for card in SPEC.cards)
    assert all(card.note.en and card.note.ja for card in (*SPEC.civ, *SPEC.wonder))
    emblems = [card.emblem for card in SPEC.cards]
    assert len(set(emblems)) == len(emblems)
    assert set(emblems) <= set(EMBLEMS)


def test_no_two_cards_of_a_kind_are_alike():
    faces = [(card.section, str(card.ability_lists)) for card in SPEC.cards]
    assert len(set(faces)) == len(faces)


def test_each_card_has_one_idea_and_a_civilization_few_abilities():
    text = SHIPPED_FILES["built-in"].read_text("utf-8")
    ideas = re.findall(r"^# (.+)\n\[\[\w+\]\]$", text, re.MULTILINE)
    assert len(set(ideas)) == len(SPEC.cards)
    assert {(len(civ.main), len(civ.legacy)) for civ in SPEC.civ} <= {(1, 1), (2, 1)}
    abilities = [(civ, each) for civ in SPEC.civ for each in (*civ.main, *civ.legacy)]
    arrivals = [(civ, each) for civ, each in abilities if getattr(each, "when", "") == "gained"]
    assert len({civ.id for civ, each in arrivals if not each.per}) <= 2  # the flat bonuses


def test_no_card_waits_for_a_given_round():
    conditions = [
        test
        for card in SPEC.cards
        for abilities in card.ability_lists
        for ability in abilities
        for test in getattr(ability, "condition", ())
    ]
    assert conditions
    assert not [test for test in conditions if test.of and "round" in test.of.of]


def test_the_first_edition_is_the_released_pack_under_another_name():
    released = json.loads(load_pack(FIXTURES / "release-1" / "built-in.toml").json)
    kept = json.loads(load_pack("first-edition").json)
    assert {key for key in released | kept if released.get(key) != kept.get(key)} == {"id", "name"}


def test_no_released_id_disappears():
    """Players' packs extend this one, and name its cards."""
    released = (FIXTURES / "built-in-ids.txt").read_text().split()
    assert set(released) <= set(load_pack().numbers)


def game_around(card, seed):
    """A random game that deals the card first, and takes or uses it when it can."""
    rng = random.Random(seed)
    deal = Game(2, seed, expansions=BOTH).record()["deal"]
    if (pile := deal.get(f"{card.section}s")) and card.id not in pile[:2]:
        others = [name for name in pile if name != card.id]
        pile[:] = [card.id, *others][: len(pile)]
    game = Game(2, expansions=BOTH, deal=deal)
    while not game.is_over:
        moves = game.legal_moves()
        own = [move for move in moves if card.id in move.replace(".", " ").split()]
        if card.section == "civ" and game.view()["round"] <= seed % 4:  # keep it for a later Dawn
            moves, own = ["pass"] if "pass" in moves else [m for m in moves if m not in own], []
        active = [move for move in moves if move != "end" and not move.startswith("buy")]
        takes = [move for move in moves if move.count(" ") == 2]
        game.play(
            rng.choice(
                next(each for each in (own, takes * rng.randint(0, 1), active, moves) if each)
            )
        )
    return game.record()


def outcome(record, pack):
    game = Game(2, pack=pack, expansions=BOTH, deal=record["deal"])
    try:
        for move in record["moves"]:
            game.play(move)
            yield game.view()["players"]
    except IllegalMove:
        yield "a move is no longer legal"


def emptied_forms(ability):
    """The ability as it would be if it gave nothing, or if each of its options in turn did."""
    if options := ability.get("one_of"):
        return [
            ability | {"one_of": [*options[:n], {"gain": {}}, *options[n + 1 :]]}
            for n in range(len(options))
        ]
    kept = {key: value for key, value in ability.items() if key not in ("free", "any_order")}
    return [kept | {"gain": {}} if "gain" in kept else {"shields": 0}]


ABILITIES = [
    pytest.param(card, name, index, id=f"{card.id}-{name}-{index}")
    for card in SPEC.cards
    for name, ability_list in zip(card.list_names, card.ability_lists, strict=True)
    for index in range(len(ability_list))
]


@pytest.mark.parametrize(("card", "name", "index"), ABILITIES)
def test_every_ability_takes_effect_in_some_game(card, name, index):
    """Some game goes differently, move for move, once the ability gives nothing."""
    data = json.loads(load_pack().json)
    abilities = next(each for each in data[card.section] if each["id"] == card.id)[name]
    for emptied in emptied_forms(abilities[index]):
        abilities[index] = emptied
        without = pack_from_data(data, "test")
        records = (game_around(card, seed) for seed in range(1500))
        assert any(list(outcome(r, load_pack())) != list(outcome(r, without)) for r in records)


@pytest.mark.parametrize("name", SHIPPED_FILES)
def test_a_shipped_pack_passes_the_checks_that_loading_it_leaves_out(name):
    checked = pack_from_data(tomllib.loads(SHIPPED_FILES[name].read_text("utf-8")), name)
    assert (load_pack(name).json, load_pack(name).spec) == (checked.json, checked.spec)
