"""What holds in every position of every pack."""

import json
import pickle
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packs import played_out, positions, random_game

from ageofciv import Game, IllegalMove
from ageofciv.engine.constants import REVEALED
from ageofciv.game.game import setup_of
from ageofciv.game.history import history, preview
from ageofciv.game.notation import notation_for
from ageofciv.game.scores import scores
from ageofciv.text.language import get_language
from ageofciv.text.log_events import log_event_text

seeds = st.integers(0, 10**6)


@given(seeds)
def test_limits_hold_and_a_legal_move_always_exists(seed):
    game = random_game(seed)
    for _ in positions(game, seed):
        moves = game.legal_moves()
        assert len(set(moves)) == len(moves) > 0
        for each in game.view()["players"]:
            assert 0 <= each["hand"] <= each["workers"] <= 4
            assert 0 <= each["coins"] <= 9999
            assert 0 <= each["points"] <= 9999
            assert each["shields"] >= 0
            assert len(each["civs"]) <= 3
    assert game.legal_moves() == []
    assert game.view()["winners"]


@given(seeds)
def test_exactly_the_listed_moves_play_and_an_illegal_one_changes_nothing(seed):
    game, rng = random_game(seed), random.Random(seed)
    ids = list(setup_of(game).pack.numbers)
    seen = ["pass", "rest", "end"]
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
        ]
        for move in [*tries, *rng.choices(seen, k=12)]:
            if move in legal:
                game.copy().play(move)
            else:
                with pytest.raises(IllegalMove):
                    game.play(move)
        assert (game.view(), game.legal_moves()) == (before, legal)


@given(seeds, st.integers(0, 70))
def test_a_record_and_a_pickle_replay_to_the_same_view(seed, length):
    game = random_game(seed)
    for _ in zip(range(length), positions(game, seed), strict=False):
        pass
    for again in (
        Game.from_record(json.loads(json.dumps(game.record()))),
        pickle.loads(pickle.dumps(game)),
    ):
        assert (again.view(), again.legal_moves()) == (game.view(), game.legal_moves())
        assert again.record() == game.record()


@given(seeds)
def test_a_copy_is_independent_and_complete(seed):
    game, copied = random_game(seed), random_game(seed)
    for number, move in enumerate(positions(game, seed)):
        copied = copied.copy()
        if number % 10 == 0:
            played_out(game.copy(), number)
        assert (game.view(), game.legal_moves()) == (copied.view(), copied.legal_moves())
        copied.play(move)
    assert game.record() == copied.record()


@given(seeds)
def test_the_preview_and_the_log_events_match_the_outcome(seed):
    game = random_game(seed)
    pack = setup_of(game).pack
    views, previews = [], []
    for move in positions(game, seed):
        views.append(game.view()["players"])
        previews.append(preview(game, notation_for(pack).parse(move)))
    views.append(game.view()["players"])
    for step, shown, before, after in zip(history(game), previews, views, views[1:], strict=False):
        assert list(shown.log_events) == [each for each in step.log_events if each.kind != REVEALED]
        for noun, counts in shown.counts.items():
            assert counts == (before[step.seat][f"{noun}s"], after[step.seat][f"{noun}s"])
        for seat in range(len(before)):
            for key in ("coins", "points", "workers"):
                told = sum(getattr(each, key) for each in step.log_events if each.seat == seat)
                assert told == after[seat][key] - before[seat][key]
        for each in step.log_events:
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
