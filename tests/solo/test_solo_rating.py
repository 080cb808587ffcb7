import statistics
from itertools import pairwise, product
from random import Random

import pytest
from packs import ROOT
from simulate_ladder import climb, drawn, share_within

from ageofciv.bots import LEVELS
from ageofciv.bots.levels import LADDER
from ageofciv.game.options import OPTIONS
from ageofciv.solo import ladder
from ageofciv.solo.ladder import RATINGS, Outcome, Skill, level_for, rated, rival_ratings

KNOWN = Skill(1500, 80)


def test_each_level_is_rated_to_beat_the_one_below_about_seven_times_in_ten():
    assert tuple(RATINGS) == LEVELS
    for below, above in pairwise(LADDER):
        assert 0.69 < 1 / (1 + 10 ** ((RATINGS[below] - RATINGS[above]) / 400)) < 0.75


def test_the_manual_gives_the_levels_ratings():
    row = " | ".join(map(str, RATINGS.values()))
    assert f"| Rating | {row} |" in (ROOT / "docs" / "alone.md").read_text("utf-8")


def test_the_level_that_suits_is_the_nearest_and_a_newcomer_gets_the_first():
    assert [level_for(RATINGS[level] + 60) for level in LADDER] == list(LADDER)
    assert [level_for(each) for each in (None, 100, 9000)] == ["novice", "novice", "master"]


def test_every_table_has_its_seats_shares():
    tables = product((2, 3, 4), OPTIONS["start_token"].values, OPTIONS["starting_coins"].values)
    for players, token, coins in tables:
        shares = ladder.SEAT_WINS[f"{players} {token} {coins}"]
        assert (len(shares), sum(shares)) == (players, pytest.approx(100, abs=2))


@pytest.mark.parametrize("shares", [[40, 60], [25, 30, 45], [20, 20, 20, 40]])
def test_a_player_as_strong_as_the_bots_gains_nothing_from_any_seat(shares, monkeypatch):
    """The places are drawn as the model has them, with these shares of the wins."""
    monkeypatch.setitem(ladder.SEAT_WINS, f"{len(shares)} counter-clockwise equal", shares)
    skill, rng, seats = Skill(RATINGS["normal"], 80), Random(1), range(len(shares))
    for own in (0, len(shares) - 1):
        rivals = rival_ratings([None if n == own else "normal" for n in seats], {})
        changes = []
        for _ in range(1000):
            order = sorted(seats, key=lambda seat: rng.expovariate(shares[seat]))
            places = [order.index(seat) + 1 for seat in sorted(seats, key=own.__ne__)]
            changes.append(rated(skill, Outcome(rivals, places)).rating - skill.rating)
        assert abs(statistics.mean(changes)) < 2.5  # with no allowance it is 4 or more


def test_a_better_place_is_worth_more_and_a_tie_lies_between():
    def after(*places):
        return rated(KNOWN, Outcome([1500, 1500], places)).rating

    assert after(1, 2, 3) > after(2, 1, 3) > after(3, 1, 2)
    assert after(1, 2, 3) > after(1, 1, 3) > KNOWN.rating
    assert after(3, 1, 2) < KNOWN.rating


def test_the_rating_has_a_floor_and_never_stops_moving():
    assert rated(Skill(110, 500), Outcome([200], (2, 1))).rating == ladder.FLOOR
    skill = Skill()
    for n in range(300):
        before, skill = skill, rated(skill, Outcome([skill.rating], (1, 2) if n % 2 else (2, 1)))
    assert 15 < skill.rating - before.rating < 35


@pytest.mark.parametrize("strength", LADDER)
def test_players_of_known_strength_find_their_level_within_ten_games(strength, monkeypatch):
    monkeypatch.setitem(ladder.SEAT_WINS, "2 counter-clockwise equal", [40, 60])
    rng = Random(strength)
    found = [climb(strength, 10, drawn, rng) for _ in range(300)]
    assert level_for(statistics.median(found)) == strength
    assert share_within(1, strength, found) >= 0.8
