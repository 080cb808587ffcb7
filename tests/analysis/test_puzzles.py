"""What makes a turn a puzzle, and how an answer is marked and explained."""

import math
import random
from itertools import islice

import pytest
from packs import blank_game, frozen_game, play, slot, when
from riddles import AS_GOOD, BEST, GREEDY, REORDERED, last_turn, ready
from steady import steady_weights

from ageofciv import engine
from ageofciv.analysis.puzzles.explaining import explained
from ageofciv.analysis.puzzles.finding import _bots_turns, from_bots, from_own_game
from ageofciv.analysis.puzzles.judging import Judge, codes_of, mark
from ageofciv.analysis.puzzles.sifting import confirmed
from ageofciv.analysis.puzzles.turns import Unsuitable, endings, greedy_plans
from ageofciv.engine.moves import target_of
from ageofciv.game.history import turns_of, unforeseen
from ageofciv.text.language import ENGLISH


def puzzle_in(game):
    return confirmed(Judge(game.pack, game.state, steady_weights()))


def marked(game, moves):
    return mark(game, BEST, codes_of(game.pack, moves), steady_weights())


def own_puzzles(moves):
    game = play(last_turn(), ", ".join(("pass", *moves)))
    return from_own_game(game, turns_of(game)[-1:], 1, steady_weights())


def test_a_lost_turn_becomes_a_puzzle_with_a_winning_answer_and_a_new_deck():
    [puzzle] = own_puzzles(GREEDY)
    assert puzzle.game.moves == ready().moves
    assert puzzle.game.record()["deal"]["civs"] != ready().record()["deal"]["civs"]
    assert play(puzzle.game.copy(), ", ".join(puzzle.answer)).points == [7, 6]
    assert puzzle.cost == pytest.approx(1 + 4 * 0.005)  # the game, and four points


@pytest.mark.parametrize("moves", [BEST, REORDERED, AS_GOOD])
def test_a_turn_that_was_played_well_is_no_puzzle(moves):
    assert own_puzzles(moves) == []


@pytest.mark.parametrize(
    "change",
    [
        pytest.param({"behind": 20}, id="lost anyway"),
        pytest.param({"behind": 1}, id="won anyway"),
        pytest.param({"t21": {"abilities": [slot(gain={"points": 6})]}}, id="two best plans"),
        pytest.param({"t11": {"abilities": [when("gained", points=5)]}}, id="greed finds it"),
    ],
)
def test_these_turns_are_no_puzzles(change):
    assert puzzle_in(ready())
    assert puzzle_in(ready(**change)) is None


def test_a_turn_that_can_use_the_card_that_it_reveals_is_unsuitable():
    def plans(**cards):
        s = play(blank_game(**cards), "rise c0, end, rise c1, end").state
        return endings(unforeseen(s), 50, lambda _: 0)

    assert plans()
    with pytest.raises(Unsuitable):
        plans(a1={"abilities": [slot(gain={"civ": 1})]})


@pytest.mark.parametrize(
    ("moves", "is_right"),
    [
        (BEST, True),
        (REORDERED, True),
        (AS_GOOD, True),
        (GREEDY, False),
        (("rest",), False),
        ((), False),
    ],
)
def test_an_answer_is_marked_by_its_outcome(moves, is_right):
    assert marked(ready(), moves).is_right == is_right


def test_a_wrong_answer_is_set_beside_the_best_with_the_reason():
    game = ready()
    told = explained(game, BEST, codes_of(game.pack, GREEDY), marked(game, GREEDY), ENGLISH)
    assert [(plan["title"], plan["steps"]) for plan in told["plans"]] == [
        ("Your plan", ["A5", "A6", "A7"]),
        ("The best plan", ["Research T11", "Use T11", "A5"]),
    ]
    assert told["why"] == (
        "Here is where the best plan gains. It wins the game. "
        "It brings 4 points more (T11 +6, A6 −1, A7 −1)."
    )
    assert told["rows"][:2] == [["Chance to win", "0%", "100%"], ["Points this turn", "3", "7"]]


def test_a_plan_buys_a_special_technology_only_to_research_it():
    game = play(blank_game(expansions=["innovation"]), "rise c0")
    found = endings(unforeseen(game.state), 1000, lambda _: 0).values()
    buy, research = codes_of(game.pack, ["buy i0", "place research t11"])
    buying = [moves for moves, _ in found if buy in moves]
    assert buying
    assert all(target_of(research) in map(target_of, moves) for moves in buying)


def test_after_giving_up_the_answer_stands_beside_a_greedy_plan():
    game = ready()
    told = explained(game, BEST, [], marked(game, ()), ENGLISH)
    assert [plan["title"] for plan in told["plans"]] == ["A greedy plan", "The best plan"]
    assert told["rows"][0] == ["Chance to win", "0%", "100%"]


def test_the_reason_names_the_order_and_the_card_if_only_they_differ():
    game = ready(a5={"abilities": [slot(gain={"points": 6}, per="tech")]})
    best = ("place research t11", "place a5", "end")
    played = codes_of(game.pack, ("place a5", "place research t11", "end"))
    why = explained(game, best, played, mark(game, best, played, steady_weights()), ENGLISH)["why"]
    assert why.startswith("Both plans have the same moves, but their order matters here.")
    assert why.endswith("It brings 6 points more (A5 +6).")


def test_bots_games_use_expansions_only_above_the_first_level():
    def expansions(level):
        turns = _bots_turns(blank_game().pack, level, random.Random(0), steady_weights())
        return {name for game in islice(turns, 150) for name in game.setup.expansions}

    assert (expansions(1), bool(expansions(2))) == (set(), True)


def test_cards_that_give_no_points_give_no_puzzle():
    idle = {"abilities": [slot(gain={"coins": 1})]}
    pack = blank_game(work=idle, **{f"a{n}": idle for n in range(8)}).pack
    assert from_bots(pack, 1, 0, 200, math.inf, steady_weights()) == (None, False)


@pytest.mark.skipif(not engine.compiled, reason="a deep search needs the compiled engine")
def test_a_bots_puzzle_beats_greed_and_has_one_answer_on_any_deck():
    weights = steady_weights()
    puzzle, _ = from_bots(frozen_game(2).pack, 2, 1, 300, math.inf, weights)
    game, judge = puzzle.game, Judge(puzzle.game.pack, puzzle.game.state, weights)
    for moves in greedy_plans(judge.start, endings(judge.start, 100, judge.promise)):
        assert not mark(game, puzzle.answer, moves, weights).is_right
    assert list(puzzle_in(game.shuffled(7)).answer) == codes_of(game.pack, puzzle.answer)
