import operator
import pickle
from itertools import islice

import pytest
from packs import (
    BOTH,
    SAMPLE,
    blank_game,
    idle_until,
    play,
    played_out,
    player,
    positions,
    random_game,
    slot,
    when,
    with_other_deck,
)
from steady import steady_bot

from ageofciv import Game, bot, engine, load_pack
from ageofciv.bots import LEVELS
from ageofciv.bots.levels import FULL_STRENGTH, LADDER
from ageofciv.lab.arena import Match, standings
from ageofciv.lab.rates import critical_z, wilson_interval

FIRST_EDITION = load_pack("first-edition")


def quick(level, seed):
    """The top levels differ only in their iterations, which are cut down here."""
    most = 600 if engine.compiled else 4
    if level in FULL_STRENGTH:
        return bot(level, seed, iterations=most)
    if level in LADDER and LADDER[level].iterations > most:
        return LADDER[level]._replace(iterations=most).player(level, seed)
    return bot(level, seed)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", [1, 2, 3] if engine.compiled else [1, 2])  # 3 has long lists
def test_a_bot_plays_any_pack_legally_and_leaves_the_game_alone(level, seed):
    game, mover = random_game(seed), quick(level, seed)
    for number, _ in enumerate(positions(game, seed)):
        if number % 5 == 0:
            before = game.view(), game.record()
            assert mover.choose(game) in game.legal_moves()
            assert (game.view(), game.record()) == before


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_does_not_depend_on_the_unseen_deck(level):
    game = Game(3, 5)
    for number, _ in enumerate(islice(positions(game, 5), 40 if engine.compiled else 10)):
        twin = with_other_deck(game, number)
        assert quick(level, number).choose(game) == quick(level, number).choose(twin)


@pytest.mark.parametrize("level", LADDER)
def test_a_bot_plans_past_a_move_that_gains_nothing(level):
    cards = {
        "c0": {"main": [slot(gain={"coins": 5, "points": -1})]},
        "w0": {"coins": 8, "abilities": [when("gained", points=20)]},
    }
    game = play(idle_until(blank_game(**cards), 6, 0), "pass")
    for _ in range(2):
        game.play(bot(level, 0).choose(game))
    assert (game.moves[-2], player(game)["wonders"]) == ("place c0", ["w0"])


@pytest.mark.skipif(not engine.compiled, reason="the builds agree, and the plain one is slow")
@pytest.mark.parametrize(("level", "least"), [("novice", 0.75), ("easy", 0.85), ("normal", 0.95)])
@pytest.mark.parametrize("pack", [None, SAMPLE], ids=["built-in", "sample"])
def test_the_weak_levels_beat_random(level, least, pack):
    match = Match((level, "random"), 1, load_pack(pack))
    assert standings(match.bots, list(match.results(20, 1)))[0].win_share >= least


@pytest.mark.skipif(not engine.compiled, reason="the builds agree, and the plain one is slow")
@pytest.mark.parametrize(("error", "least"), [(400, 0.75), (110, 0.85), (50, 0.95)])
@pytest.mark.parametrize("pack", [None, SAMPLE], ids=["built-in", "sample"])
def test_a_bot_that_errs_still_beats_random(error, least, pack):
    wins = 0
    for number in range(20):
        game, seat = Game(2, number // 2, load_pack(pack)), number % 2
        bots = {seat: steady_bot(number, error), 1 - seat: bot("random", number)}
        while not game.is_over:
            game.play(bots[game.seat].choose(game))
        wins += game.view()["winners"] == [seat]
    assert wins / 20 >= least


@pytest.mark.parametrize("level", LADDER)
@pytest.mark.parametrize("head_start", [60, -60], ids=["won", "lost"])
def test_a_bot_still_scores_when_the_result_is_settled(level, head_start):
    lucky = "c0" if head_start > 0 else "c1"
    game = blank_game(**{lucky: {"legacy": [when("gained", points=60)]}})
    play(idle_until(play(game, "rise c0, end, rise c1, end"), 6, 0), "pass")
    before, mover = player(game)["points"], bot(level, 0)
    while game.view()["seat"] == 0:
        game.play(mover.choose(game))
    assert player(game)["points"] == before + 2  # a point for each worker is all that there is


@pytest.mark.parametrize("level", LADDER if engine.compiled else ["easy"])
def test_no_bot_does_what_not_even_a_beginner_would(level):
    """Such as to end a turn idle, to leave a free gain, or to place a worker for nothing.

    On the first edition's cards, all that a placement gives shows in the counts.
    """
    better = {"place exploit", "place fishing"} | (
        {"rest"} if level not in FULL_STRENGTH else set()
    )

    def counts(game, seat):
        own = player(game, seat)
        return [own[key] for key in ("points", "coins", "workers", "shields")]

    def counts_after(game, move):
        after = game.copy()
        after.play(move)
        return counts(after, game.view()["seat"])

    for seed in range(8 if engine.compiled else 2):
        game, mover = Game(2, seed, FIRST_EDITION, BOTH), quick(level, seed)
        while not game.is_over:
            move, moves = mover.choose(game), game.legal_moves()
            before = counts(game, game.view()["seat"])
            assert not (move == "end" and better & set(moves))
            if move.startswith("place") and len(move.split()) == 2:
                assert any(map(operator.gt, counts_after(game, move), before)), (seed, move)
            game.play(move)


@pytest.mark.skipif(not engine.compiled, reason="the builds agree, and the plain one is slow")
def test_a_short_search_leaves_no_free_gain_in_the_last_round():
    for seed in range(200):
        game, mover = Game(2, seed, FIRST_EDITION), bot("hard", seed, iterations=30)
        while not game.is_over:
            move = mover.choose(game)
            assert move != "end" or "place fishing" not in game.legal_moves(), seed
            game.play(move)


def test_a_seeded_bot_repeats_itself_and_pickles():
    game, first = Game(2, 1), bot("random", 3)
    second = pickle.loads(pickle.dumps(first))
    choices = [first.choose(game) for _ in range(20)]
    assert choices == [second.choose(game) for _ in range(20)]
    assert len(set(choices)) > 1


def test_bad_requests():
    with pytest.raises(ValueError, match="random, novice, beginner, easy"):
        bot("genius")
    for budget in (
        {"iterations": 0},
        {"iterations": 1.5},
        {"seconds": float("nan")},
        {"seconds": "1"},
    ):
        with pytest.raises(ValueError, match=next(iter(budget))):
            bot("hard", **budget)
    with pytest.raises(ValueError, match="over"):
        bot("easy").choose(played_out(Game(2)))


def test_each_deal_is_played_from_every_seat():
    match = Match(("random",) * 3, 0, load_pack())
    deals = [match.deal(n).record()["deal"] for n in range(4)]
    assert deals[0] == deals[1] == deals[2] != deals[3]
    assert {match.seating(n)[0] for n in range(3)} == {0, 1, 2}


def test_wilson_intervals():
    assert wilson_interval(0.5, 100, critical_z(1)) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(1.0, 10, critical_z(1)) == pytest.approx((0.7225, 1.0), abs=1e-4)
