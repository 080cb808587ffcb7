"""What holds in every position of every pack."""

import json
import pickle
import random
import re
from itertools import islice, takewhile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packs import played_out, positions, random_data, random_game, wild_data, with_other_deck

from ageofciv import Game, IllegalMove, engine
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import is_worth_telling
from ageofciv.engine.moves import kind_of, target_of
from ageofciv.game.builds import empire_of
from ageofciv.game.choices import CHOICES_IN_FULL, choices_in
from ageofciv.game.history import history, is_between_turns, play_step
from ageofciv.game.notation import notation_for
from ageofciv.game.position import position_of, turn_of
from ageofciv.game.scores import scores
from ageofciv.text.language import get_language
from ageofciv.text.log_events import log_event_text

seeds = st.integers(0, 10**6)
both_formats = st.sampled_from([random_data, wild_data])


@given(both_formats, seeds)
def test_limits_hold_and_a_legal_move_always_exists(data, seed):
    game = random_game(seed, data)
    most_workers, most_civs = (4, 3) if data is random_data else (6, 5)
    for _ in positions(game, seed):
        moves = game.legal_moves()
        assert len(set(moves)) == len(moves) > 0
        for each in game.view()["players"]:
            assert 0 <= each["hand"] <= each["workers"] <= most_workers
            assert 0 <= each["coins"] <= 9999
            assert 0 <= each["points"] <= 9999
            assert each["shields"] >= 0
            assert len(each["civs"]) <= most_civs
    assert game.legal_moves() == []
    assert game.view()["winners"]


@given(both_formats, seeds)
def test_exactly_the_listed_moves_play_and_an_illegal_one_changes_nothing(data, seed):
    game, rng = random_game(seed, data), random.Random(seed)
    ids = list(game.pack.numbers)
    seen = ["pass", "rest", "end", "skip", "option 2", "rival 0"]
    for _ in positions(game, seed):
        legal, before = game.legal_moves(), game.view()
        seen += legal
        a, b = rng.choices(ids, k=2)
        tries = [
            f"rise {a}",
            f"annex {a}",
            f"buy {a}",
            f"place {a}",
            f"place {a}.2 {b}",
            f"choose {a}",
            f"use {a}",
            f"pick {a}",
            f"slot {a}",
        ]
        for move in [*tries, *rng.choices(seen, k=12)]:
            if move in legal:
                game.copy().play(move)
            else:
                with pytest.raises(IllegalMove):
                    game.play(move)
        assert (game.view(), game.legal_moves()) == (before, legal)


@given(both_formats, seeds, st.integers(0, 70))
def test_a_record_and_a_pickle_replay_to_the_same_view(data, seed, length):
    game = random_game(seed, data)
    for _ in zip(range(length), positions(game, seed), strict=False):
        pass
    for again in (
        Game.from_record(json.loads(json.dumps(game.record()))),
        pickle.loads(pickle.dumps(game)),
    ):
        assert (again.view(), again.legal_moves()) == (game.view(), game.legal_moves())
        assert again.record() == game.record()


@given(both_formats, seeds)
def test_a_copy_is_independent_and_complete(data, seed):
    game, copied = random_game(seed, data), random_game(seed, data)
    for number, move in enumerate(positions(game, seed)):
        copied = copied.copy()
        if number % 10 == 0:
            played_out(game.copy(), number)
        assert (game.view(), game.legal_moves()) == (copied.view(), copied.legal_moves())
        copied.play(move)
    assert game.record() == copied.record()


@given(both_formats, seeds)
def test_a_choices_outcome_is_the_position_after_it_and_owes_nothing_to_the_deck(data, seed):
    game, english = random_game(seed, data), get_language("en")
    pack = game.pack
    for number, _ in islice(enumerate(positions(game, seed)), seed % 3, None, 3):
        s = game.state
        choices, seat = choices_in(pack, s, english), s.seat
        assert [choice["move"] for choice in choices] == game.legal_moves()
        if number % 4 == 0:
            assert choices == choices_in(pack, with_other_deck(game).state, english)
        for nth, choice in enumerate(choices):
            outcome, after = choice["outcome"], s.copy()
            engine.apply(after, notation_for(pack).parse(choice["move"]))
            old, new = (position_of(pack, each)["players"][seat] for each in (s, after))
            assert old | outcome["player"] == new
            if nth < CHOICES_IN_FULL:
                assert empire_of(pack, s, seat) | outcome["empire"] == empire_of(pack, after, seat)
            assert outcome["ends_turn"] == is_between_turns(after)
            if is_between_turns(after):
                assert outcome["turn"] == {"used": []}
            else:
                assert turn_of(pack, s) | outcome["turn"] == turn_of(pack, after)
            is_revealing = after.market != s.market
            assert choice.get("is_final", False) == (is_revealing or is_between_turns(after))


def gain_of_the_slot(step):
    """From the log: what the slot itself gave, before its target and any trigger."""
    events = [each for each in step.log_events[1:] if each.kind != c.SPARED]
    ends = (c.GAINED, c.RESEARCHED, c.BUILT)
    events[1:] = takewhile(lambda each: each.kind not in ends, events[1:])
    return tuple(
        sum(getattr(each, key) for each in events if each.seat == step.seat)
        for key in ("points", "coins", "workers")
    )


@given(seeds)
def test_the_price_and_the_yield_on_a_face_are_those_of_really_playing(seed):
    game = random_game(seed)
    for _ in positions(game, seed):
        s = game.state
        for move in [move for move in engine.legal_moves(s) if kind_of(move) == c.PLACE]:
            step = play_step(s.copy(), move)
            placed, target = step.log_events[0], target_of(move)
            assert engine.prices_for(s, s.seat, placed.subject, [target]) == [-placed.coins]
            if not target:  # A yield leaves out the target's price.
                assert engine.yield_of(s, s.seat, placed.subject) == gain_of_the_slot(step)


@given(both_formats, seeds)
def test_the_log_events_match_the_outcome(data, seed):
    game = random_game(seed, data)
    pack = game.pack
    views = [game.view()["players"] for _ in positions(game, seed)] + [game.view()["players"]]
    for step, before, after in zip(history(game), views, views[1:], strict=False):
        for seat in range(len(before)):
            for key in ("coins", "points", "workers"):
                told = sum(getattr(each, key) for each in step.log_events if each.seat == seat)
                assert told == after[seat][key] - before[seat][key]
        for each in filter(is_worth_telling, step.log_events):
            english, japanese = (
                log_event_text(pack, each, "ABCD", get_language(code)) for code in ("en", "ja")
            )
            assert not re.search("[a-z]{3}|[{}]", re.sub("Research|Build|Work", "", japanese))
            # Both tell of the same players, cards and amounts.
            assert set(re.findall(r"[A-Z]\d+|\d+", japanese)) >= set(
                re.findall(r"[A-Z]\d+|\d+", english)
            )

    sheet = scores(pack, len(views[0]), history(game))
    for breakdown in (sheet.by_card, sheet.by_round):
        for seat, final in enumerate(views[-1]):
            assert sum(points[seat] for points in breakdown.values()) == final["points"]
