"""The ladder, and the guards of its weak levels. The guards hold whatever the network thinks."""

import threading
from array import array
from itertools import pairwise

import pytest
from packs import BOTH, blank_game, frozen_game, idle_until, play, player, positions, slot, when
from steady import steady_weights

from ageofciv import Game, bot, engine
from ageofciv.bots import LEVELS, levels, named_bot, searcher, table_move
from ageofciv.bots.builds import Chooser, Evaluator, Guards, LastTurn, rested_last_turn
from ageofciv.bots.levels import FULL_STRENGTH, LADDER, Level
from ageofciv.bots.weights import network_for
from ageofciv.engine import constants as c
from ageofciv.game.history import turns_of
from ageofciv.game.notation import notation_for

WEAK = ["novice", "beginner", "easy", "normal", "skilled"]
GAMES = 12 if engine.compiled else 1
needs_speed = pytest.mark.skipif(
    not engine.compiled, reason="the builds agree, and the plain one is slow"
)


def choices(level, games=GAMES):
    """Yield each position of some games of a level against itself, with the move that it plays."""
    for seed in range(games):
        game, mover = Game(2 + seed % 3, seed, expansions=BOTH[: seed % 2 * 2]), bot(level, seed)
        while not game.is_over:
            after = game.copy()
            after.play(mover.choose(game))
            yield game, after.codes[-1]
            game = after


def code_of(game, move):
    return play(game.copy(), move).codes[-1]


def evaluator_for(game):
    return Evaluator(network_for(game.pack, steady_weights()))


def guards_for(game):
    return Guards(evaluator_for(game), game.state)


def chooser_for(game):
    return Chooser(evaluator_for(game), game.state, 1)


def test_each_level_searches_more_or_errs_less_than_the_one_below():
    assert ("random", *LADDER) == LEVELS
    for weaker, stronger in pairwise(LADDER.values()):
        assert stronger.iterations >= weaker.iterations
        assert stronger.error <= weaker.error
        assert stronger != weaker
    assert [LADDER[name].error for name in FULL_STRENGTH] == [0, 0]


@needs_speed
@pytest.mark.parametrize(
    ("weaker", "stronger"), list(zip(["random", *WEAK], WEAK[1:], strict=False))
)
def test_a_level_outscores_the_one_two_below(weaker, stronger):
    lead = 0
    for number in range(60):
        game, seat = Game(2, number // 2), number % 2
        bots = {seat: bot(stronger, number), 1 - seat: bot(weaker, number)}
        while not game.is_over:
            game.play(bots[game.seat].choose(game))
        lead += game.points[seat] - game.points[1 - seat]
    assert lead > 0


@pytest.mark.parametrize("level", LADDER)
def test_no_level_minds_the_clock(level, monkeypatch):
    game = play(idle_until(Game(2, 1), 3), "pass")
    grown, run = [], searcher.Searcher._search

    def noted(*given):
        grown.append((chooser := run(*given)).search.tree.edges)
        return chooser

    monkeypatch.setattr(searcher.Searcher, "_search", noted)
    move = table_move(level, 1, game)
    hours = iter(range(0, 10**12, 3600))
    monkeypatch.setattr(searcher, "time", type("Clock", (), {"monotonic": lambda: next(hours)}))
    assert table_move(level, 1, game) == move
    assert grown[0] == grown[1]


@needs_speed
def test_hard_is_the_plain_search_and_a_budget_replaces_its_own():
    game, iterations = Game(2, 4), LADDER["hard"].iterations
    for number, _ in zip(range(12), positions(game, 4), strict=False):
        names = ("hard", f"hard@{iterations}", f"master@{iterations}")
        assert len({named_bot(name, number).choose(game) for name in names}) == 1


@pytest.mark.parametrize("level", [each for each in LEVELS if each not in FULL_STRENGTH])
def test_only_the_top_levels_take_a_budget(level):
    with pytest.raises(ValueError, match=f"only hard and master .* not {level}"):
        bot(level, iterations=10)


def test_the_plain_engine_searches_only_a_few_positions_for_a_move(monkeypatch):
    monkeypatch.setattr(levels.engine, "compiled", None)
    game = Game(4, 1)
    bot("master", 0).choose(game)
    search = searcher._kept_chooser(game.pack, None, threading.get_ident()).search
    assert levels.PLAIN_EDGES <= search.tree.edges < 2 * levels.PLAIN_EDGES


@pytest.mark.parametrize("level", WEAK)
def test_a_weak_level_never_idles_or_wastes_a_worker(level):
    endings = 0
    for game, move in choices(level):
        s, moves, guards = game.state, engine.legal_moves(game.state), guards_for(game)
        if game.round < c.ROUNDS:  # the last round has a test of its own
            assert not guards.gains_nothing(s, move)
            if move == c.END:
                endings += 1
                assert c.REST not in moves
                assert not any(guards.is_pure_gain(s, each) for each in moves)
    assert endings


@pytest.mark.parametrize("level", WEAK)
def test_a_weak_level_does_not_rest_twice_running_even_where_that_pays_best(level):
    resting = {"main": [when("rest", points=9)], "legacy": [when("rest", points=9)]}
    game, mover = play(blank_game(c0=resting), "rise c0, rest"), bot(level, 0)
    while game.round < c.ROUNDS:
        game.play(mover.choose(game))
    for seat in range(2):
        rests = [c.REST in turn.moves for turn in turns_of(game) if turn.seat == seat]
        assert (True, True) not in pairwise(rests)


@pytest.mark.parametrize("level", WEAK)
def test_a_weak_level_does_not_spend_its_last_worker_early(level):
    tempting = {"workers": 1, "main": [slot("red", gain={"points": 30})]}
    game = play(blank_game(c2=tempting), "rise c0, end, rise c1, end")
    play(idle_until(game, 2, 0), "rise c3, end")
    play(idle_until(game, 3, 0), "rise c2")
    assert guards_for(game).strands(game.state, code_of(game, "place c2"))
    assert "place c2" not in {bot(level, seed).choose(game) for seed in range(6)}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("token", ["counter-clockwise", "clockwise"])
def test_the_last_turn_of_the_same_player_is_found_in_any_order_of_turns(players, token):
    game, found = frozen_game(players, 1, options={"start_token": token}), set()
    for _ in positions(game, players):
        if game.state.phase == c.ACTIONS:
            own = [turn for turn in turns_of(game) if turn.seat == game.seat]
            rested = rested_last_turn(game.state, array("i", game.codes), game.move_count)
            found.add(rested)
            assert rested == bool(own and c.REST in own[-1].moves)
    assert found == {True, False}


def most_points(s, seat, known):
    """Try every way to finish the turn."""
    if (key := engine.position_key(s)) not in known:
        known[key] = 0
        for move in engine.legal_moves(s):
            engine.apply(after := s.copy(), move)
            is_over = after.phase in (c.DAWN, c.OVER)
            points = (
                engine.projected_points(after)[seat] if is_over else most_points(after, seat, known)
            )
            known[key] = max(known[key], points)
    return known[key]


@needs_speed
@pytest.mark.parametrize("level", WEAK)
def test_a_weak_level_scores_all_that_it_can_in_a_last_turn_of_a_usual_size(level):
    counted = 0
    for seed in range(12):
        game = frozen_game(2, seed)
        for _ in positions(game, seed):
            if game.round == c.ROUNDS:
                break
        seat, mover, known = game.seat, bot(level, seed), {}
        engine.forget_deck(blind := game.state.copy())
        most = most_points(blind, seat, known)
        while game.seat == seat:
            game.play(mover.choose(game))
        if len(known) < 150:
            counted += 1
            assert engine.projected_points(game.state)[seat] == most
    assert counted >= 6


def test_counting_a_last_turn_with_no_end_of_choices_stops():
    looping = [{"free_action": {}, "gain": {"recall": "any"}}, slot(gain={"points": 5})]
    game = play(idle_until(blank_game(c0={"workers": 4, "main": looping}), 6, 0), "pass")
    counter = chooser_for(game).last_turn
    counter.offer(game.state)
    counter.count_out(game.state)
    assert -100 < counter.tries_left <= 0
    assert counter.best_points >= player(game)["points"] + 5


def test_a_last_turn_with_too_many_lines_is_still_followed_to_its_wonder():
    mines = [slot(gain={"coins": 5, "points": -1})] * 3
    game = blank_game(
        c0={"workers": 4, "main": mines}, w0={"coins": 18, "abilities": [when("gained", points=30)]}
    )
    counter = LastTurn(game.state, chooser_for(game).search.tree, 150)
    play(idle_until(game, 6, 0), "pass")
    while not game.is_over:
        counter.offer(game.state)
        game.play(notation_for(game.pack)[counter.count_out(game.state)])
    assert "w0" in player(game, 0)["wonders"]


def picks(game, error, to_come, worths):
    """List what a level plays if its search finds these worths and expects `to_come` points."""
    chooser, codes = chooser_for(game), []
    chooser.set_level(1, error, 1)
    for move, worth in worths.items():
        chooser.ranking.add(code_of(game, move), 1000 * worth)
    best = code_of(game, max(worths, key=worths.get))
    for seed in range(40):
        chooser.follow(engine.RandomGenerator(seed))
        codes.append(chooser.misjudge(game.state, best, 1000 * to_come))
    return [notation_for(game.pack)[code] for code in codes]


def test_errors_grow_with_a_packs_points():
    def opening(scale):
        worths = {f"rise c{n}": 2 * n * scale for n in range(5)}
        return picks(blank_game(), 100, 64 * scale, worths)

    assert opening(1) == opening(10)
    assert {"rise c4", "rise c3"} <= set(opening(1)) <= {f"rise c{n}" for n in range(1, 5)}


def test_a_weak_level_prefers_points_now_to_a_little_more_later():
    game = play(
        blank_game(c0={"main": [slot(gain={"points": 4}), slot(gain={"coins": 4})]}), "rise c0"
    )
    worths = {"place c0": 10, "place c0.2": 12, "end": 0}
    assert set(picks(game, 0, 1, worths)) == {"place c0.2"}
    assert set(picks(game, 250, 1, worths)) == {"place c0"}


def test_no_error_picks_a_move_that_is_worse_than_none():
    costly = slot("red", gain={"points": 1})
    game = play(blank_game(c0={"main": [costly, slot(gain={"coins": 4})]}), "rise c0")
    worths = {"place c0": -1, "place c0.2": 2, "end": 0}
    assert set(picks(game, 5000, 60, worths)) == {"place c0.2"}
    assert "place c0" in picks(game, 5000, 60, worths | {"place c0": 1})


@pytest.mark.parametrize("main", [[], [{"when": "research", "gain": {"coins": 1}, "may": True}]])
@pytest.mark.parametrize(("price", "is_vain"), [(0, False), (9, True)])
def test_a_purchase_is_in_vain_unless_its_column_is_researched_next(price, is_vain, main):
    cards = {"i0": {"bottom": [when("gained", points=40)]}, "t11": {"coins": price}}
    cards["c0"] = {"main": main}
    game = play(blank_game(expansions=["innovation"], **cards), "rise c0")
    assert guards_for(game).buys_in_vain(game.state, code_of(game, "buy i0")) == is_vain


@needs_speed
@pytest.mark.parametrize("level", [Level(1, 600), Level(1, 0), Level(30)])
def test_no_level_buys_a_special_technology_that_it_cannot_research(level):
    purchases = 0
    for seed in range(12):
        game = frozen_game(3, seed, BOTH)
        mover = level.player("easy" if level.iterations == 1 else "hard", seed, steady_weights())
        while game.round < c.ROUNDS - 1:
            game.play(move := mover.choose(game))
            if move.startswith("buy "):
                purchases += 1
                techs = game.pack.layout.covered(game.pack.find(move.split()[1]))
                assert any(each.endswith(f" {techs[0].id}") for each in game.legal_moves())
    assert purchases
