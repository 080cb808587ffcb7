"""These are the cases in which a table that worked things out for itself would be wrong."""

import pytest
from packs import blank_game, idle_until, play, slot, when

from ageofciv.game.choices import choices_in
from ageofciv.game.log import log_since, told
from ageofciv.game.sections import sections_of
from ageofciv.text.language import ENGLISH

WAR_BEFORE_2 = {"a3": {"war": True}}


def shown(game):
    return sections_of(game.pack, game.state)


def preview(game, move):
    return next(c for c in choices_in(game.pack, game.state, ENGLISH) if c["move"] == move)


def last_step(game):
    [entry] = log_since(game.rewound(-1), game.codes[-1:])
    return told(game.pack, entry, ["Ann", "Ben"], ENGLISH)


def texts(step):
    return [line["text"] for line in step["lines"]]


@pytest.mark.parametrize(
    ("main", "fate"), [([], "loses_worker"), ([{"immune": "war"}], "immune")], ids=["", "immune"]
)
def test_the_forecast_of_a_war_comes_true(main, fate):
    game = blank_game(a4={"war": True}, c0={"main": main}, c1={"main": [{"shields": 1}]})
    before = shown(idle_until(game, 2))
    assert before["forecast"] == {"war": {"round": 3, "fates": [fate, "wins"], "shields": [0, 1]}}
    lost = before["player0"]["workers"] - shown(idle_until(game, 3))["player0"]["workers"]
    assert lost == (fate == "loses_worker")


def test_a_worker_on_a_red_slot_is_gone_before_the_war():
    spartan = {"main": [{"shields": 1, "per": "worker"}, slot("red", coins=0)], "workers": 2}
    game = blank_game(c0={"main": [{"shields": 1}]}, c1=spartan, **WAR_BEFORE_2)
    play(game, "rise c0, end, rise c1")
    assert shown(game)["forecast"]["war"]["fates"] == ["loses_worker", "wins"]
    play(game, "place c1")
    assert game.view()["players"][1]["shields"] == 2
    assert shown(game)["forecast"]["war"]["fates"] == ["loses_worker", "loses_worker"]


def test_nobody_is_called_safe_before_their_first_civilization():
    game = blank_game(a3={"plague": True})
    assert shown(game)["forecast"]["plague"]["fates"] == ["unknown", "unknown"]
    play(game, "rise c0")
    assert shown(game)["forecast"]["plague"]["fates"] == ["loses_worker", "unknown"]


def test_shields_that_a_war_spends_are_shown_as_they_fought():
    exchange = {"exchange": {"coins": 1}, "gain": {"shields": 2}}
    game = blank_game(c0={"main": [{"shields": 1}]}, c1={"main": [exchange]}, **WAR_BEFORE_2)
    play(game, "rise c0, end, rise c1, end")
    choice = preview(game, "choose c1")
    assert choice["at_turn_end"]["shields"] == 2
    assert choice["notes"][-1] == "A war follows, and you win it with 2 shields."
    step = last_step(play(game, "choose c1"))
    assert (step["war"]["shields"], game.view()["players"][1]["shields"]) == ([1, 2], 0)
    assert {"Ann lost with 1 shield.", "Ben won with 2 shields."} <= set(texts(step))


def test_a_rest_at_the_limit_of_workers_loses_none():
    game = play(blank_game(c0={"workers": 4}), "rise c0")
    assert preview(game, "rest")["notes"] == ["You have no room for more workers."]
    assert texts(last_step(play(game, "rest"))) == [
        "Ann rested: +2 coins.",
        "Ann had no room for more workers.",
    ]


def test_what_a_rival_takes_is_told_as_their_doing():
    thief = {"main": [when("turn_end", steal={"who": "each", "coins": 9})]}
    step = last_step(play(blank_game(c0=thief), "rise c0, end"))
    [theft] = (line for line in step["lines"] if "by" in line)
    assert theft == {
        "seat": 1,
        "by": 0,
        "card": "c0",
        "coins": -3,
        "text": "Ben: −3 coins, from C0 (Ann).",
    }


def test_a_decision_that_a_decline_brings_is_in_the_preview_of_rising():
    game = blank_game(c0={"main": [when("decline", tech=1)]})
    notes = preview(idle_until(play(game, "rise c0"), 2, 0), "rise c2")["notes"]
    assert notes[-1].startswith("C0: When")
    assert "research" in notes[-1]


def test_projected_points_count_final_scoring_and_the_end_of_a_turn_that_has_begun():
    main = [when("game_end", per="worker", points=10), when("turn_end", points=1), slot("red")]
    game = blank_game(c0={"main": main, "workers": 3})

    def points():
        player = game.view()["players"][0]
        return player["points"], player["projected"]

    assert points() == (0, 0)
    play(game, "rise c0")
    assert points() == (0, 31)
    play(game, "place c0")
    assert points() == (1, 22)
    play(game, "end")
    assert points() == (2, 22)
    assert shown(game)["player0"]["to_come"] == {"c0": 20}


COINS_OR_POINTS = {"one_of": [{"coins": 5}, {"points": 5}]}


@pytest.mark.parametrize(
    ("ability", "moves"),
    [
        ({"slot": "white"}, "place c0"),
        ({"when": "turn_end"}, "end"),
        ({"when": "war_won"}, "end, rise c1, end, pass, end, pass"),
    ],
)
def test_no_answer_to_a_decision_looks_like_a_loss_of_points(ability, moves):
    game = blank_game(c0={"main": [ability | COINS_OR_POINTS, {"shields": 1}]}, **WAR_BEFORE_2)
    for move in ["rise c0", *moves.split(", ")]:
        player = shown(play(game, move))["player0"]
        assert (player["projected"], player["to_come"]) == (0, {}), move
    assert "projected" not in preview(game, "option 1")["outcome"]["player"]
    assert preview(game, "option 2")["outcome"]["player"]["projected"] == 5


def test_projected_points_count_a_decision_that_will_be_made_for_the_player():
    game = play(blank_game(c0={"main": [{"when": "game_end"} | COINS_OR_POINTS]}), "rise c0")
    assert shown(game)["player0"]["projected"] == idle_until(game, 7).points[0] == 5


def test_the_forecast_of_a_war_assumes_no_answer_to_a_decision():
    arms = {"slot": "white", "one_of": [{"coins": 1}, {"shields": 2}]}
    game = play(blank_game(c1={"main": [arms]}, **WAR_BEFORE_2), "rise c0, end, rise c1, place c1")
    assert shown(game)["forecast"]["war"]["shields"] == [0, 0]
    assert shown(play(game, "option 2"))["forecast"]["war"]["shields"] == [0, 2]


def test_a_worker_that_a_falling_limit_takes_was_really_gained_first():
    event = {"abilities": [{"limit": {"workers": 1}}]}
    four = {"workers": 4}
    game = idle_until(blank_game(2, ["world-change"], e0=event, c0=four, c1=four), 4, 0)
    choice = preview(play(game, "pass"), "rest")
    assert (choice["at_turn_end"]["workers"], choice["outcome"]["player"].get("workers")) == (
        5,
        None,
    )
    assert choice["notes"] == ["You then have more workers than the limit: −1 worker."]


def test_a_preview_tells_what_a_rivals_card_takes_for_the_move():
    toll = {"when": "place", "by": "rival", "gain": {"steal": {"who": "mover", "coins": 2}}}
    game = play(blank_game(c0={"main": [toll]}), "rise c0, end, rise c1")
    assert preview(game, "place work")["notes"] == [
        "A rival’s C0: −2 coins.",
        "For your rivals: +2 coins.",
    ]
