"""Each card of `examples/language.toml`, played."""

import tomllib

import pytest
from packs import ROOT, blank_game, column, counts, idle_until, play, player, slot, when

from ageofciv import IllegalMove, load_pack
from ageofciv.text.abilities import CardText
from ageofciv.text.language import get_language

FILE = ROOT / "examples" / "language.toml"
CIVS = {civ["id"]: civ for civ in tomllib.loads(FILE.read_text("utf-8"))["civ"]}
WAR = {"war": True}


def game_with(name, players=2, **cards):
    """Seat 0 has risen as the example, on the blank pack."""
    face = {key: CIVS[name].get(key, []) for key in ("main", "legacy")} | {"workers": 4}
    for ability in face["main"]:
        if ability.get("action") == "study":
            face["main"] = [ability | {"action": "research"}]
    return play(blank_game(players, c0=face, **cards), "rise c0")


def test_a_slot_gives_either_coins_or_points():
    game = play(game_with("sogdia"), "place c0")
    assert game.legal_moves() == ["option 1", "option 2"]
    assert counts(play(game.copy(), "option 1"), "coins", "points") == [6, 0]
    assert counts(play(game, "option 2"), "coins", "points") == [3, 2]
    assert "end" in game.legal_moves()


def test_once_a_game_a_worker_comes_back_from_a_red_slot():
    game = play(game_with("dacia"), "place work")
    with pytest.raises(IllegalMove, match="nothing to choose from"):
        game.play("use c0")
    play(game, "place work.2, use c0")
    assert game.legal_moves() == ["slot work.2"]
    assert counts(play(game, "slot work.2"), "hand", "points") == [3, 2]
    assert player(play(game.copy(), "end"))["workers"] == 4
    play(game, "place work.2")
    with pytest.raises(IllegalMove, match="once a game"):
        game.play("use c0")


def test_a_free_technology_comes_with_the_card():
    game = game_with("abbasids", t11={"coins": 9})
    assert game.legal_moves() == ["pick t11", "pick t21", "skip"]
    assert counts(play(game, "pick t11"), "techs", "coins", "hand") == [["t11"], 3, 4]


def test_coins_turn_into_points_at_will():
    game = game_with("florence", a0={"abilities": [slot(gain={"coins": 4})]})
    play(game, "use c0, place a0, use c0, use c0")
    assert counts(game, "coins", "points", "hand") == [1, 3, 3]
    assert "use c0" not in game.legal_moves()


def test_shields_last_until_the_next_war_is_over():
    game = play(game_with("goths", a4=WAR), "place c0")
    assert column(idle_until(game, 2), "shields") == [2, 0]
    assert column(idle_until(game, 3), "shields") == [0, 0]
    assert column(game, "workers") == [4, 1]


def test_a_shield_for_each_wonder():
    game = game_with("urartu")
    assert player(game)["shields"] == 0
    assert player(play(game, "place build w0, place build.2 w1"))["shields"] == 2


def test_a_rivals_legacy_is_copied():
    rival = {"main": [{"shields": 5}], "legacy": [{"shields": 1}, slot(gain={"points": 7})]}
    game = play(blank_game(c0=rival, c1={"main": CIVS["vandals"]["main"]}), "rise c0, end, rise c1")
    assert game.legal_moves() == ["pick c0"]
    play(game, "pick c0, place c0")
    assert [player(game, 1)[key] for key in ("shields", "points", "civs")] == [1, 7, ["c1"]]
    assert game.view()["copies"] == [[], ["c0"]]


def test_an_annexed_civilization_gives_its_main():
    game = game_with("macedon", c2={"main": [{"shields": 2}, when("gained", points=3)]})
    play(idle_until(game, 2, 0), "annex c2")
    assert counts(game, "shields", "points", "leader") == [2, 3, "c0"]


def test_research_twice_a_turn():
    game = play(game_with("joseon"), "place research t11, place research t12, place work")
    assert {"place research t13", "place work"}.isdisjoint(game.legal_moves())
    assert "place research t13" in play(idle_until(game, 2, 0), "pass").legal_moves()


def test_an_occupied_slot_is_used_again_once_a_turn():
    game = play(game_with("moche"), "place a1, use c0, slot a1, place a1")
    assert counts(game, "points", "hand") == [2, 2]
    with pytest.raises(IllegalMove, match="once a turn"):
        game.play("use c0")
    assert "use c0" in play(idle_until(game, 2, 0), "pass, place a1").legal_moves()


def test_tokens_gather_and_pay_at_the_decline():
    game = idle_until(game_with("khotan"), 4, 0)
    assert game.view()["tokens"] == [{"c0": 3}, {}]
    assert player(play(game, "rise c5"))["coins"] == 3 + 6 + 1  # with the card's bonus coin


def test_points_for_wars_won():
    game = game_with("huns", w0={"abilities": [{"shields": 1}]}, a3=WAR, a5=WAR, a6=WAR)
    play(idle_until(game, 2, 0), "pass, place build w0")
    assert player(idle_until(game, 7))["points"] == 4


def test_coins_when_a_rival_builds():
    game = play(game_with("kilwa", 3), "place build w0, end, rise c1, place build w1, end")
    assert player(game)["coins"] == 5
    assert player(play(game, "rise c2, place research t11, place build w2"))["coins"] == 7


def test_passing_takes_the_coins_from_a_market_card():
    game = play(idle_until(game_with("scythia"), 2, 0), "pass")
    assert game.legal_moves() == ["pick c2", "pick c3", "pick c4", "pick c5"]
    assert player(play(game, "pick c3"))["coins"] == 5
    assert [offer["coins"] for offer in game.view()["market"]] == [2, 0, 2, 1, 0]


def test_a_fourth_civilization():
    game = game_with("kushans")
    for round_number in (2, 3, 4):
        idle_until(game, round_number, 0)
        game.play(next(move for move in game.legal_moves() if move.startswith("annex")))
    assert len(player(game)["civs"]) == 4
    assert idle_until(game, 5, 0).legal_moves() == ["pass"]


def test_points_for_the_rivals_wonders():
    game = play(game_with("ionia", 3), "place build w0, end, rise c1, place build w1, end")
    play(game, "rise c2, place build w2, place build.2 w3")
    assert player(idle_until(game, 7))["points"] == 3


def test_points_for_complete_columns():
    game = play(game_with("pala"), "place research t11, place research.2 t12, place research.3 t13")
    play(idle_until(game, 2, 0), "pass, place research t21, place research.2 t22")
    assert player(idle_until(game, 7))["points"] == 3


def test_points_for_sets():
    game = game_with("pagan", w0={"abilities": [{"shields": 3}]})
    play(game, "place build w0, place build.2 w1, place research t11, place research.2 t12")
    play(idle_until(game, 2, 0), "pass, place build w2")
    assert player(idle_until(game, 7))["points"] == 8


@pytest.mark.parametrize(
    ("name", "english", "japanese"),
    [
        (
            "sogdia",
            "White slot (1 worker): either +3 coins or +2 points.",
            "白丸のスロット（ワーカー1人）：コイン+3または得点+2（1つを選ぶ）。",
        ),
        (
            "kilwa",
            "When a rival builds a wonder: +2 coins for you.",
            "相手がワンダーを建設したとき：自分にコイン+2。",
        ),
        (
            "ionia",
            "At the end of the game: +1 point for every wonder that your rivals have.",
            "ゲーム終了時：相手全員が持つワンダー1つにつき得点+1。",
        ),
    ],
)
def test_the_cards_read_naturally(name, english, japanese):
    pack = load_pack(FILE)
    [ability] = [ability for each in pack.find(name).ability_lists for ability in each]
    texts = [CardText(pack, get_language(code)).ability(ability) for code in ("en", "ja")]
    assert texts == [english, japanese]
