"""The search that every level uses."""

import itertools
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from packs import (
    EXAMPLES,
    blank_game,
    idle_until,
    play,
    positions,
    random_game,
    slot,
    when,
    with_other_deck,
)

from ageofciv import Game, bot, engine, load_pack
from ageofciv.bots import searcher
from ageofciv.bots.builds import Evaluator, Search
from ageofciv.bots.weights import network_for
from ageofciv.game.notation import notation_for
from ageofciv.lab.arena import Match, standings


def searched(game, iterations, seed=0):
    search = Search(Evaluator(network_for(game.pack)), 100_000)
    search.begin(game.state, engine.RandomGenerator(seed))
    search.run(iterations)
    return search


def key_after(game, moves):
    return engine.position_key(play(game.copy(), moves).state)


def finish_turn(game):
    seat, mover = game.view()["seat"], bot("hard", 0, iterations=400)
    while game.view()["seat"] == seat:
        game.play(mover.choose(game))
    return game


def unkept(pack, weights, _thread):
    return searcher._new_chooser(network_for(pack, weights), pack, searcher.SMALL_TREE)


def test_a_kept_search_chooses_as_a_new_one_does_on_any_thread(monkeypatch):
    def moves(seed):
        game, mover = Game(2, seed), bot("hard", seed, iterations=8)
        while game.view()["round"] < 4:
            game.play(mover.choose(game))
        return game.record()["moves"]

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            kept = list(pool.map(moves, range(6)))
    finally:
        sys.setswitchinterval(usual)
    monkeypatch.setattr(searcher, "_kept_chooser", unkept)
    assert kept == list(map(moves, range(6)))


def test_placements_that_differ_only_in_order_are_one_position():
    game = play(blank_game(), "rise c0")
    same = key_after(game, "place research t11, place research.2 t21")
    assert same == key_after(game, "place research.2 t11, place research t21")
    assert same != key_after(game, "place research t11, place research.3 t21")
    assert key_after(game, "place a0, place a1, end") == key_after(
        game, "place a2, place work, end"
    )
    tree = searched(game, 12).tree
    assert tree.nodes < tree.edges


@pytest.mark.parametrize("seed", range(4))
def test_positions_with_one_key_have_one_future(seed):
    start, seen, merged = random_game(seed), {}, 0
    for attempt in range(30):
        game = start.copy()
        for _ in itertools.islice(positions(game, attempt), 10):
            view = game.view()
            for each in (view, *view["players"]):
                each |= {k: sorted(each[k]) for k in ("used", "techs", "civs") if k in each}
            for each in view["players"]:
                each["wonders"].sort()
            facts = view, sorted(game.legal_moves())
            merged += (key := engine.position_key(game.state)) in seen
            assert seen.setdefault(key, facts) == facts
    assert merged


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("noun", ["workers", "coins"])
def test_it_plays_for_the_tie_break(players, noun):
    """Nothing scores, so only one slot wins: resting gives too little."""
    gains = {"workers": 2, "coins": 9}
    nothing = {"abilities": []}
    cards = dict.fromkeys(["research", "build", *[f"a{n}" for n in range(8)]], nothing)
    cards["work"] = {"abilities": [slot(workers=2, gain={noun: gains[noun]})]}
    rivals = when("game_end", **({"workers": 1, "coins": 5} if noun == "workers" else {"coins": 5}))
    # The last turn of the game is this seat's.
    last = (players - 6) % players
    for seat in range(players):
        own = [] if noun == "workers" else [when("rest", workers=-1)]
        cards[f"c{seat}"] = {"main": own if seat == last else [rivals]}
    game = play(blank_game(players, **cards), ", ".join(f"rise c{n}, end" for n in range(players)))
    play(idle_until(game, 6, last), "pass")
    assert play(game.copy(), "rest").view()["winners"] != [last]
    assert finish_turn(game).view()["winners"] == [last]


def test_it_gives_up_points_to_take_more_from_its_rival():
    cards = {
        "c0": {
            "workers": 1,
            "main": [slot(gain={"tribute": 4, "points": 1}), slot(gain={"points": 4})],
        },
        "c1": {"main": [when("game_end", "coin", points=3)]},
    }
    game = play(idle_until(play(blank_game(**cards), "rise c0, end, rise c1, end"), 6, 0), "pass")
    assert play(game.copy(), "place c0.2, end").view()["winners"] == [1]
    assert finish_turn(game).view()["winners"] == [0]


def test_the_search_samples_the_deck_and_never_reads_it():
    game = idle_until(Game(2, 3), 2)
    iterations = 3000 if engine.compiled else 150  # fewer need not reach a drawn card
    results = searched(game, iterations).results()
    assert results == searched(with_other_deck(game), iterations).results()
    assert results != searched(game, iterations, seed=1).results()
    notation = notation_for(game.pack)
    assert [notation[move] for move, _, _ in results] == game.legal_moves()


def test_iterations_and_a_seed_repeat_a_game_also_after_pickling():
    def moves(mover):
        game = Game(3, 1)
        for _ in range(40 if engine.compiled else 6):
            game.play(mover.choose(game))
        return game.record()["moves"]

    mover = bot("hard", 7, iterations=1000 if engine.compiled else 10)
    assert moves(pickle.loads(pickle.dumps(mover))) == moves(mover)


@pytest.mark.parametrize(
    "seed", [0, pytest.param(1, marks=pytest.mark.slow), pytest.param(2, marks=pytest.mark.slow)]
)
def test_a_whole_turn_keeps_to_its_seconds(seed, monkeypatch):
    """On a clock that each look moves on, with a new bot for each move."""
    looks = itertools.count()
    tick = 0.01 if engine.compiled else 0.05
    monkeypatch.setattr(searcher, "time", SimpleNamespace(monotonic=lambda: next(looks) * tick))
    game, turns = random_game(seed), []
    while not game.is_over and len(turns) < (99 if engine.compiled else 2):
        if game.view()["phase"] == "dawn":
            turns.append(0)
        before = next(looks)
        game.play(bot("hard", seed, seconds=0.9).choose(game))
        turns[-1] += max(next(looks) - before - 3, 0) * tick  # less the looks that are not thought
    assert 0.4 < max(turns) <= 1


@pytest.mark.skipif(not engine.compiled, reason="the builds agree, and the plain one is slow")
@pytest.mark.parametrize("name", [None, "sample-pack.toml"])
def test_even_a_short_search_beats_easy_also_on_a_pack_that_it_never_saw(name):
    match = Match(("hard@500", "easy"), 1, load_pack(name and EXAMPLES / name))
    assert standings(match.bots, match.results(60, 1))[0].interval[0] > 0.5
