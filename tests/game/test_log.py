"""The log and the previews stay short, whatever the cards do."""

import re

import hostile
import pytest
from packs import blank_game, play, played_out, random_game, wild_data

from ageofciv import Game
from ageofciv.engine.log_events import SUMMED, abridged
from ageofciv.game import log
from ageofciv.game.allowance import Allowance, OverAllowance
from ageofciv.game.choices import CHOICES_IN_FULL, choices_in
from ageofciv.game.history import history
from ageofciv.game.refusals import refusals_in
from ageofciv.game.scores import scores_of
from ageofciv.server.tables.live.analysis_jobs import QUICK
from ageofciv.text.language import ENGLISH


@pytest.fixture(scope="module")
def long_game():
    return hostile.longest_game(hostile.long_log_pack(), 2, lambda game: game.view()["round"] == 5)


def totals(events):
    return [
        [sum(each[field] for each in events if each.seat == seat) for field in (3, 4, 5)]
        for seat in range(4)
    ]


@pytest.mark.parametrize("seed", range(8))
def test_an_abridged_move_adds_up_to_the_same(seed):
    for step in history(played_out(random_game(seed, wild_data))):
        short = abridged(step.log_events, 1)
        assert totals(short) == totals(step.log_events)
        told = sum(each.subject if each.kind == SUMMED else 1 for each in short)
        assert told == len(step.log_events)


def test_a_long_log_tells_its_latest_moves_and_sums_up_the_rest_of_each(long_game):
    entries = log.log_since(long_game.rewound(0), long_game.codes)
    steps = list(history(long_game))
    assert [each[:3] for each in entries] == [(step.seat, step.round, step.move) for step in steps]
    told = [log.told(long_game.pack, each, "AB", ENGLISH) for each in entries]
    lines = [line["text"] for step in told for line in step["lines"]]
    assert log.MAX_LINES - 60 < len(lines) <= log.MAX_LINES
    assert max(len(step["lines"]) for step in told) < log.LINES_A_MOVE + 20
    assert any(re.fullmatch(r"\d+ more effects \([AB]\): .\d+ points\.", line) for line in lines)
    is_left_out = ["is_left_out" in step for step in told]
    assert is_left_out == sorted(is_left_out, reverse=True)
    assert (is_left_out[0], is_left_out[-1]) == (True, False)


def test_costly_jobs_pass_the_quick_allowance(long_game):
    wide = hostile.longest_game(
        hostile.many_choices_pack(), 2, lambda game: len(game.legal_moves()) > 2 * CHOICES_IN_FULL
    )
    position = wide.pack, wide.state, ENGLISH
    jobs = [
        (log.log_since, long_game.rewound(0), long_game.codes),
        (scores_of, long_game),
        (choices_in, *position),
        (refusals_in, *position),
    ]
    for job, *arguments in jobs:
        with pytest.raises(OverAllowance):
            job(*arguments, Allowance(QUICK))
    choices = choices_in(*position)
    assert [each["move"] for each in choices] == wide.legal_moves()
    assert sum("empire" in each["outcome"] for each in choices) == CHOICES_IN_FULL


@pytest.mark.parametrize("seed", range(3))
def test_the_built_in_cards_are_told_in_full_and_need_no_worker(seed):
    game = played_out(Game(4, seed, expansions=["world-change", "innovation"]), seed)
    entries = log.log_since(game.rewound(0), game.codes, Allowance(QUICK / 3))
    assert SUMMED not in {event.kind for entry in entries for event in entry.events}
    scores_of(game, Allowance(QUICK / 3))
    for moves in range(len(entries)):
        for job in (choices_in, refusals_in):
            job(game.pack, game.rewound(moves).state, ENGLISH, Allowance(QUICK / 3))


@pytest.mark.parametrize(
    ("kind", "move", "label"),
    [({"slot": "white"}, "c0", "+2 points"), ({"when": "place"}, "a0", "C0: +2 points")],
)
def test_a_chosen_option_names_its_card_unless_the_move_before_did(kind, move, label):
    card = {"main": [kind | {"one_of": [{"points": 2}, {"coins": 3}]}]}
    game = play(blank_game(c0=card), f"rise c0, place {move}, option 1")
    entry = log.log_since(game.rewound(0), game.codes)[-1]
    assert log.told(game.pack, entry, ["Ann", "Ben"], ENGLISH)["label"] == label
