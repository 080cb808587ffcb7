"""Plans, chances, reasons and reviews, below the pages."""

import json

import pytest
from packs import (
    blank_game,
    frozen_game,
    idle_until,
    play,
    played_out,
    positions,
    random_game,
    when,
    with_other_deck,
)
from servers import run
from steady import steady_weights

from ageofciv import Game, bot
from ageofciv.analysis.plan_text import percent
from ageofciv.analysis.plans import Analyst
from ageofciv.analysis.reasons import Reasons
from ageofciv.analysis.review import hints, judge_turn, mistakes
from ageofciv.game.history import turns_of
from ageofciv.game.notation import notation_for
from ageofciv.text.language import get_language
from ageofciv.text.moves import plan_texts

pytestmark = pytest.mark.usefixtures("unhurried_analysis")


@pytest.mark.parametrize("seed", range(3))
def test_hints_are_distinct_whole_turns_with_reasons_on_any_pack(seed):
    game = random_game(seed)
    pack = game.pack
    for number, _ in enumerate(positions(game, seed)):
        if number % 47 != seed:
            continue
        plans, ends = hints(game), []
        for plan in plans:
            after = play(game.copy(), ", ".join(notation_for(pack)[move] for move in plan.moves))
            assert len(turns_of(after)) == len(turns_of(game)) + 1
            assert after.view()["phase"] in ("dawn", "over")
            assert sum(plan.outlook.chances) == pytest.approx(1)
            for language in map(get_language, ("en", "ja")):
                assert Reasons(pack, game.state, plan.moves, language).texts()
                assert plan_texts(pack, game.state, plan.moves, language)
            ends.append(json.dumps(after.view()))
        assert 1 <= len(set(ends)) == len(ends) <= 3


def test_hints_do_not_depend_on_the_unseen_deck():
    game = Game(3, 4)
    assert hints(game) == hints(with_other_deck(game))
    assert len(hints(game)) == 3


def test_a_turn_is_judged_without_the_card_that_it_revealed():
    first = Game(2, 4)
    twin = with_other_deck(first)
    moves = f"{first.legal_moves()[0]}, rest"
    games = [play(each, moves) for each in (first, twin)]
    assert games[0].view()["market"] != games[1].view()["market"]
    assert len({judge_turn(game, turns_of(game)[0]) for game in games}) == 1


def test_the_leader_has_the_better_chance_and_more_so_near_the_end():
    def chance(round_number):
        game = play(
            blank_game(c0={"legacy": [when("gained", points=5)]}), "rise c0, end, rise c1, end"
        )
        idle_until(game, round_number)
        return Analyst(game.pack).outlook(game.state).chances[0]

    assert 0.5 < chance(2) < chance(6) < 1


def test_a_turn_is_shown_before_its_end_and_any_exchange_but_after_a_rest():
    game = blank_game(c0={"main": [{"exchange": {"coins": 1}, "gain": {"points": 1}}]})
    play(game, "rise c0, place work, end, choose c0, rise c1, rest")
    assert [turn.pause for turn in turns_of(game)] == [2, 6]


def test_only_a_finished_game_is_shown_as_certain():
    assert [*map(percent, (0, 0.001, 0.5, 0.999, 1))] == ["0%", "<1%", "50%", ">99%", "100%"]


def idle_move(game):
    return next(move for move in game.legal_moves() if move in ("pass", "end", "choose none"))


@pytest.mark.parametrize("wasted", [pytest.param(2, marks=pytest.mark.slow), 6])
def test_a_planted_blunder_is_the_costliest_turn(wasted):
    game, player = frozen_game(2, wasted), bot("hard", 0, iterations=3000)
    while not game.is_over:
        is_wasted = (game.view()["round"], game.view()["seat"]) == (wasted, 0)
        game.play(idle_move(game) if is_wasted else player.choose(game))
    verdicts = [judge_turn(game, turn) for turn in turns_of(game) if turn.seat == 0]
    # By points, since a turn that is wasted in a lost game costs no chance.
    assert max(mistakes(verdicts), key=lambda each: each.points_lost).turn.round == wasted


@pytest.mark.slow
def test_a_turn_that_follows_the_hint_is_no_mistake():
    game, wasted = frozen_game(2, 1), 2
    notation = notation_for(game.pack)
    while game.view()["round"] <= wasted + 1:
        if (game.view()["round"], game.view()["seat"]) == (wasted, 0):
            game.play(idle_move(game))
        else:
            play(game, ", ".join(notation[move] for move in hints(game)[0].moves))
    verdicts = [judge_turn(game, turn) for turn in turns_of(game)]
    assert [(each.turn.round, each.turn.seat) for each in mistakes(verdicts)] == [(wasted, 0)]


@pytest.mark.slow
def test_the_command_reviews_a_record_also_an_unfinished_one(tmp_path):
    record = played_out(frozen_game(2, 1)).record()
    record["moves"] = record["moves"][: turns_of(Game.from_record(record))[3].start + 1]
    (tmp_path / "game.json").write_text(json.dumps(record))
    report = json.loads(run("review", tmp_path / "game.json", "--json").stdout)
    assert [move for turn in report["turns"] for move in turn["moves"]] == record["moves"][:-1]
    worst = report["mistakes"][0]
    before = Game.from_record(record | {"moves": record["moves"][: worst["first_move"] - 1]})
    play(before, ", ".join(worst["better"]["moves"]))
    gain = worst["better"]["chances"][worst["seat"]] - worst["chances"][worst["seat"]]
    assert worst["cost"] == pytest.approx(gain, abs=0.002)
    assert worst["better"]["reasons"][0] in run("review", tmp_path / "game.json").stdout
    assert run("review", tmp_path / "absent.json").returncode == 2


def test_no_plan_buys_a_special_technology_for_nothing():
    game = play(
        frozen_game(2, 3, ["innovation"]), "rise lydia, place study masonry, place exploit.2"
    )
    assert any(move.startswith("buy") for move in game.legal_moves())
    plans = Analyst(game.pack, weights=steady_weights()).plans(game.state, 3)
    assert [len(plan.moves) for plan in plans] == [1]
