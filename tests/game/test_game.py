import copy
import json
import pickle

import numpy as np
import pytest
from packs import (
    BOTH,
    EXAMPLES,
    FIXTURES,
    SAMPLE,
    blank_game,
    play,
    played_out,
    positions,
    random_data,
    random_game,
    sample_data,
    shows_all_of,
    slot,
    wild_data,
    with_other_deck,
)

from ageofciv import Game, IllegalMove, PackError, load_pack
from ageofciv.cards.loading import pack_from_data


def test_one_seed_gives_one_deal_for_ever():
    deal = Game(2, seed=7, pack=load_pack(SAMPLE)).record()["deal"]
    assert deal["civs"][:3] == ["tonga", "assyria", "maya"]
    assert deal["actions"][:3] == ["siege", "festival", "culture"]


def test_an_expansion_changes_no_other_pile_and_no_seed_varies():
    assert (
        Game(3, 1).record()["deal"].items() < Game(3, 1, expansions=BOTH).record()["deal"].items()
    )
    assert Game(3).record()["deal"] != Game(3).record()["deal"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"players": 1}, "players"),
        ({"players": 5}, "players"),
        ({"players": "3"}, "players"),
        ({"players": True}, "players"),
        ({"seed": 1.5}, "seed"),
        ({"seed": np.array([1, 2])}, "seed"),
        ({"players": np.array(2.0)}, "players"),
        ({"pack": "box.toml"}, "load_pack"),
        ({"expansions": ["moon"]}, "moon"),
        ({"expansions": "innovation"}, "list"),
        ({"options": {"speed": 1}}, "speed"),
        ({"options": {"bonus_coins": "never"}}, "never"),
        ({"deal": {}}, "civs"),
        ({"deal": {"deck": []}}, "deck"),
    ],
)
def test_a_bad_argument_is_named(arguments, named):
    with pytest.raises(ValueError, match=named):
        Game(**{"players": 2, **arguments})


@pytest.mark.parametrize(
    ("key", "pile", "named"),
    [
        ("civs", [f"c{n}" for n in range(10)], "civs needs at least 11"),
        ("wonders", ["w0", "w1"], "wonders needs 5"),
        ("actions", ["a0", "a0"], '"a0" twice'),
        ("actions", ["w0"], '"w0", which is no action'),
        ("wonders", ["atlantis"], "atlantis"),
    ],
)
def test_a_bad_deal_is_named(key, pile, named):
    record = blank_game().record()
    record["deal"][key] = pile
    with pytest.raises(ValueError, match=named):
        Game.from_record(record)


def test_piles_of_expansions_that_are_off_are_ignored():
    record = blank_game().record()
    record["deal"]["events"] = ["nonsense"]
    assert Game.from_record(record).view()["events"] == []


def test_an_expansion_that_the_pack_lacks_is_named():
    pack = pack_from_data(sample_data() | {"event": []}, "test")
    with pytest.raises(ValueError, match="world-change"):
        Game(2, pack=pack, expansions=BOTH)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("place c0 t11", "C0 .T11. needs 4 coins; you have 3"),
        ("place research", "needs a technology"),
        ("place build t11", "needs a wonder"),
        ("place work w0", "neither"),
        ("place work.4", "no such slot"),
        ("place work.1", "go ID, ID.2"),
        ("place wrok", "did you mean work"),
        ("place build w6", "not on offer"),
        ("rise c1", "Dawn is over"),
        ("end now", "write end"),
        ("", "not a move"),
        (None, "string"),
        (3, "string"),
    ],
)
def test_an_illegal_move_says_why(move, why):
    game = play(blank_game(c0={"main": [slot(coins=4, gain={"tech": 1})]}), "rise c0")
    with pytest.raises(IllegalMove, match=why):
        game.play(move)


def test_no_move_follows_the_end():
    with pytest.raises(IllegalMove, match="over"):
        played_out(Game(2)).play("end")


def test_what_a_game_hands_out_is_the_callers_to_change():
    game = play(blank_game(), "rise c0")
    before = copy.deepcopy((game.view(), game.record(), game.legal_moves()))
    game.view()["players"][0]["civs"].clear()
    game.legal_moves().clear()
    for part in game.record().values():
        if isinstance(part, dict | list):
            part.clear()
    assert (game.view(), game.record(), game.legal_moves()) == before


def test_a_failing_move_in_a_record_is_named_by_its_number():
    record = play(blank_game(), "rise c0, end").record()
    record["moves"].append("rest")
    with pytest.raises(IllegalMove, match='move 3, "rest": The Dawn'):
        Game.from_record(record)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"format": 99}, "format 99"),
        ({"rules": 99}, "rules 99"),
        ({"deal": None}, "no deal"),
        ({"moves": "end"}, "list"),
        ({"pack": []}, "record's pack"),
    ],
)
def test_a_broken_record_is_refused(change, named):
    with pytest.raises(ValueError, match=named):
        Game.from_record(blank_game().record() | change)


def test_a_record_of_the_first_format_opens_whole():
    record = json.loads((FIXTURES / "record-on-sample-pack.json").read_text("utf-8"))
    last = (EXAMPLES / "sample-both-3.jsonl").read_text("utf-8").splitlines()[-1]
    assert shows_all_of(Game.from_record(record), json.loads(last)["view"])


def test_a_game_on_earlier_built_in_cards_replays_unchanged():
    record = json.loads((FIXTURES / "record-on-earlier-built-in-cards.json").read_text("utf-8"))
    assert shows_all_of(Game.from_record(record), record["view"])
    with pytest.raises(IllegalMove):  # so the old values matter to this game
        Game.from_record(record | {"pack": json.loads(load_pack().json)})


def test_packs_and_errors_pickle():
    assert pickle.loads(pickle.dumps(load_pack())) == load_pack()
    with pytest.raises(PackError) as caught:
        load_pack("absent.toml")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("seed", range(4))
def test_a_shuffled_copy_has_the_same_position_and_a_deck_that_replays(seed):
    game, keys = random_game(seed, wild_data if seed % 2 else random_data), {}
    for number, _ in enumerate(positions(game, seed)):
        twin = game.shuffled(number)
        assert (twin.view(), twin.key()) == (game.view(), game.key())
        assert keys.setdefault(game.key(), number) == number
        if number % 15 == 0:
            assert Game.from_record(played_out(twin).record()).view() == twin.view()


def test_a_shuffle_follows_its_seed_and_not_the_true_deck():
    game = Game(2, 1)
    decks = [each.record()["deal"]["civs"] for each in (game, game.shuffled(1), game.shuffled(2))]
    assert len(set(map(tuple, decks))) == 3
    assert with_other_deck(game).shuffled(1).record()["deal"]["civs"] == decks[1]


def test_a_key_ignores_the_order_of_placements_and_tells_deals_apart():
    game = play(blank_game(c0={"workers": 2, "main": [slot(), slot()]}), "rise c0")
    orders = ("place c0, place c0.2", "place c0.2, place c0")
    assert len({play(game.copy(), moves).key() for moves in orders}) == 1
    deal = Game(2, 1).record()["deal"]
    assert Game(2, deal=deal | {"actions": deal["actions"][::-1]}).key() != Game(2, 1).key()


def test_records_share_one_pack_unless_theirs_differs():
    record = Game(2, 1, load_pack(SAMPLE)).record()
    first, second = (Game.from_record(record).pack for _ in range(2))
    assert first is second
    record["pack"]["civ"][0]["workers"] = True
    with pytest.raises(ValueError, match="workers"):
        Game.from_record(record)


@pytest.mark.parametrize(("typed", "meant"), [("Expansion", "expansions"), ("option", "options")])
def test_a_record_with_a_misspelt_key_is_refused_but_other_keys_are_ignored(typed, meant):
    record = Game(
        2, seed=1, expansions=["innovation"], options={"start_token": "clockwise"}
    ).record()
    assert Game.from_record(record | {"opinions": "Fun", "notes": ""}).record() == record
    record[typed] = record.pop(meant)
    with pytest.raises(ValueError, match=f"did you mean {meant}"):
        Game.from_record(record)
