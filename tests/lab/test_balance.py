"""The lab finds what was planted, and nothing where there is nothing."""

import json
import random
from collections import Counter
from functools import cache

import pytest
from packs import BOTH, blank_data, even_pack, idle_until, play, slot, when
from plans import finished
from scipy.stats import binom, binomtest, ttest_1samp
from steady import steady_weights

from ageofciv import Game, engine, load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.engine import constants as c
from ageofciv.lab.balance.changes import changes_between, on_changed_cards
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Aggregator, balance_plan
from ageofciv.lab.balance.outcomes import Outcome, Recorder, SeatResult
from ageofciv.lab.balance.sources import SOURCES, sources_of
from ageofciv.lab.balance.targets import targets_of
from ageofciv.lab.balance.trials import Trial, groups
from ageofciv.lab.rates import Mean, Tally, critical_z, difference
from ageofciv.reports.balance import Report
from ageofciv.text.language import ENGLISH

PLANTED = {
    "c3": {"main": [when("turn_end", points=4)]},
    "c5": {
        "workers": 1,
        "main": [when("gained", coins=-3)],
        "legacy": [when("game_end", points=-9)],
    },
    "w2": {"coins": 60, "abilities": []},
}


def findings_of(experiment, outcomes):
    aggregator = Aggregator(experiment)
    for outcome in outcomes:
        aggregator.add(outcome)
    return aggregator.findings()


def played(experiment, games):
    outcomes = []
    return finished(balance_plan(experiment, games), outcomes), outcomes


@cache
def run(is_planted):
    pack = even_pack(**(PLANTED if is_planted else {}))
    return played(Experiment(pack, 2, (), "hard@1", weights=steady_weights()), 1800)[0]


def test_it_flags_planted_cards_and_no_others_and_tells_what_changed():
    before, after = run(False), run(True)
    assert before.flags == {}
    assert after.flags == {
        "c3": ["strong"],
        "c5": ["weak", "dead"],
        "c5.legacy": ["weak"],
        "w2": ["weak", "blank", "dead"],
    }
    assert (
        20 < after.strengths["c3"].value < 30
    )  # 4 points in each turn, and a rival cannot have it
    assert after.strengths["c5.legacy"].low < -9 < after.strengths["c5.legacy"].high + 3
    verdicts = {target.name: (target.verdict, target.worst) for target in targets_of(after)}
    assert verdicts["openings"] in (("missed", "c3"), ("missed", "c5"))
    assert verdicts["use"][0] != "met"
    assert "c3" in after.pairs[0].cards

    changes = changes_between(before, after)
    assert changes.edits == dict.fromkeys(PLANTED, "changed")
    assert {("use", "c5"), ("use", "w2")} <= set(changes.clear)
    assert changes.differences["effect"]["c3"].value > 0.3
    assert changes_between(before, before).clear == []


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("kind", ["civ", "legacy", "wonder", "tech", "innovation"])
def test_every_card_is_assigned_on_every_deal_and_to_every_seat(players, kind):
    experiment = Experiment(load_pack(), players, tuple(BOTH))
    trials = [t for t in map(experiment.trial, range(1500)) if t.kind == kind]
    cards = {card for group in groups(load_pack(), kind) for card in group}
    free = experiment.setup(experiment.trial(0))
    for deal in range(3):
        assert {card for t in trials if t.deal == deal for card in t.cards} == cards
    assert {tuple(experiment.setup(t).piles[1]) for t in trials if t.deal == 0} == {
        tuple(free.piles[1])
    }
    first = Counter(t.cards[0] for t in trials)
    assert len(first) > 0.9 * len(cards)


def test_a_seat_gets_the_card_that_it_was_assigned():
    pack = load_pack()
    for outcome in Experiment(pack, 3, tuple(BOTH), "random").play(range(60)):
        for seat_result in outcome.seats:
            if outcome.trial == "civ":
                assert seat_result.cards[0] == seat_result.assigned
            elif outcome.trial == "legacy":
                assert seat_result.assigned in seat_result.cards[1:]
                assert seat_result.dawns[1] == "annex"
            elif outcome.trial in ("wonder", "innovation"):
                assert seat_result.assigned in seat_result.cards
            assert len(seat_result.dawns) == c.ROUNDS
        assert sum(seat_result.win_share for seat_result in outcome.seats) == pytest.approx(1)


@pytest.mark.parametrize(("card", "kind"), [("w6", "wonders"), ("t13", "techs")])
def test_a_gift_is_paid_from_the_purse_and_takes_no_worker(card, kind):
    data = blank_data(**{card: {"coins": 4, "abilities": [when("gained", points=5)]}})
    pack = pack_from_data(data, "test")
    deal = Game(2, 0, pack).record()["deal"] | {"wonders": [f"w{n}" for n in range(5)]}
    game = idle_until(Game(2, None, pack, (), deal), 2)
    seat = game.view()["seat"]
    before = play(game, "pass").view()["players"][seat]
    engine.give(game.state, pack.numbers[card], 6)
    after = game.view()["players"][seat]
    assert [after[key] - before[key] for key in ("coins", "points", "workers")] == [2, 5, 0]
    assert after[kind] == [card]
    if kind == "techs":
        engine.give(game.state, pack.numbers[card], 6)
        again = game.view()["players"][seat]
        assert (again["coins"], again["points"]) == (after["coins"] + 6, 5)


def test_an_assigned_technology_is_its_seats_alone_but_its_arrows_are_everybodys():
    experiment, beyond = Experiment(pack := even_pack(), 2, (), "random"), 0
    cards = [pack.numbers[card] for card in ("t12", "t22")]
    for deal in range(30):
        first, second = experiment.play_trial(deal, Trial("tech", deal, cards)).seats
        assert [[card in seat.techs for card in cards] for seat in (first, second)] == [
            [True, False],
            [False, True],
        ]
        beyond += pack.numbers["t23"] in first.techs
    assert beyond


def test_a_game_is_counted_as_it_was_played():
    main = [slot(gain={"points": 2}), slot(), {"shields": 3}, when("turn_end", "shield", points=1)]
    data = blank_data(
        c0={"workers": 3, "main": main, "legacy": [when("rest", points=7)]},
        w0={"abilities": [when("gained", points=5)]},
    )
    pack = pack_from_data(data, "test")
    piles = {"civs": ("c", 17), "actions": ("a", 8), "wonders": ("w", 5)}
    deal = {key: [f"{x}{n}" for n in range(size)] for key, (x, size) in piles.items()}
    game = Game(2, None, pack, (), deal)
    recorder = Recorder(game, [0, 0], sources_of(pack))
    moves = (
        "rise c0, place c0, place build w0, end, rise c1, end, annex c2, end, pass, rest, "
        "pass, end, rise c3, end, pass, end, rise c4, end, annex c5, end, pass, end, "
        "pass, end, pass, end"
    )
    for move in moves.split(", "):
        recorder.observe()
        game.play(move)
    outcome = recorder.outcome(0, "free", 0)
    first = outcome.seats[0]
    assert dict(zip(SOURCES, first.sources, strict=True)) == {
        "by_arms": 9,
        "by_technology": 0,
        "by_wonders": 5,
        "by_culture": 2,
        "by_other": 7,
    }
    assert (first.points, first.halfway_points, first.rests, first.win_share) == (23, 23, 1, 1)

    found = findings_of(Experiment(pack, 2), [outcome]).measures
    values = {topic: {key: e.value for key, e in each.items()} for topic, each in found.items()}
    # c9 came up for the last take, and c10 when nobody could take it.
    assert [values["use"].get(card) for card in ("c5", "c9", "c10", "w0", "w1", "w6")] == [
        *(1, 0, None),
        *(1, 0, None),
    ]
    assert [values["slot"][f"c0.main.{n}"] for n in (1, 2)] == [1, 0]
    assert values["takes"] == {"rise": 0.5, "annex": 0.5}
    assert values["dawn"]["pass"] == pytest.approx(2 / 6)  # forced passes are no choice
    assert values["turns"]["rest"] == 1 / 12
    assert values["points"]["by_arms"] == 9 / 23
    assert values["road"]["by_arms"] == 0  # the largest source, but not most of the points
    assert values["leader"] == {"wins": 1}
    assert values["seat"] == {"0": 1, "1": 0}


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (0, 40), (3, 7), (13, 13), (260, 1000)])
def test_the_interval_is_scipys(wins, games):
    estimate = Tally(wins, games, games).estimate(critical_z(100))
    expected = binomtest(wins, games).proportion_ci(1 - 0.05 / 100, "wilsoncc")
    assert (estimate.low, estimate.high) == pytest.approx(expected)


@pytest.mark.parametrize("fair", [1 / 2, 1 / 3, 1 / 4])
def test_chance_alone_flags_some_card_in_about_one_run_of_twenty_at_most(fair):
    """The interval is not exact, so a few small counts go a little over."""
    z, assigned, risks = critical_z(len(load_pack().numbers)), 85, []
    for games in (*range(1, 60), 200):
        estimates = [Tally(wins, games, games).estimate(z) for wins in range(games + 1)]
        wrong = [wins for wins, e in enumerate(estimates) if not e.low <= fair <= e.high]
        risks.append(assigned * binom.pmf(wrong, games, fair).sum())
    assert sum(risks) / len(risks) < 0.05
    assert max(risks) < 0.07


def test_a_difference_has_the_interval_of_newcombes_paper():
    new, old = (Tally(*each).estimate(critical_z(1)) for each in ((56, 70, 70), (48, 80, 80)))
    assert difference(new, old)[:3] == pytest.approx((0.2, 0.0428, 0.3422), abs=1e-4)


@pytest.mark.parametrize(
    ("games", "share", "verdict"),
    [(4000, 0.52, "met"), (40, 0.6, "unclear"), (4000, 0.6, "missed")],
)
def test_a_target_is_missed_only_beyond_chance(games, share, verdict):
    def outcome(number):
        won = float(number < share * games)
        return Outcome(
            number, "free", number, [SeatResult(0, won), SeatResult(0, 1 - won)], [], [], [], []
        )

    found = findings_of(Experiment(load_pack(), 2), map(outcome, range(games)))
    assert (targets_of(found)[0].name, targets_of(found)[0].verdict) == ("seats", verdict)


def test_a_card_that_only_winners_take_is_not_called_strong():
    pack, rng = even_pack(), random.Random(0)
    liked, other = pack.numbers["c0"], pack.numbers["c1"]
    free = [SeatResult(0, 1.0, cards=[liked]), SeatResult(0, 0.0, cards=[other])]
    outcomes = [
        Outcome(n, "free", n, free, [liked, other], [liked, other], [], []) for n in range(99)
    ]
    for number in range(99):
        won = rng.randint(0, 1)
        seats = [SeatResult(liked, won), SeatResult(other, 1 - won)]
        outcomes.append(Outcome(number, "civ", number, seats, [], [], [], []))
    assert findings_of(Experiment(pack, 2), outcomes).flags == {
        "c0": ["one-seat"],
        "c1": ["one-seat"],
    }


@pytest.mark.parametrize("count", [8, 30])
def test_the_interval_of_a_mean_is_students(count):
    values, mean = [n * n % 7 for n in range(count)], Mean()
    for value in values:
        mean.add(value)
    expected = ttest_1samp(values, 0).confidence_interval(1 - 0.05 / 100)
    assert mean.estimate(critical_z(100))[1:3] == pytest.approx(expected, abs=0.2)


def test_a_run_on_changed_cards_spends_no_game_on_the_others():
    edits = {
        "c3": {"main": [], "legacy": [], "workers": 3},
        "a2": {"abilities": [slot(gain={"coins": 2, "points": 15})]},
    }
    experiment = on_changed_cards(Experiment(even_pack(**edits), 2, (), "random"), even_pack())
    found, outcomes = played(experiment, 200)
    assert set(experiment.only) == {"a2", "c3", "c3.legacy"}
    assert {each.trial for each in outcomes if each.focus is None} == {"free"}
    assert set(found.measures["effect"]) == {"c3"}
    assert (found.flags["a2"], "blank" in found.flags["c3"]) == (["strong"], True)
    notice = Report(found, None, ENGLISH).notices()[0]
    assert notice.text == "about 15 points too many for each worker (+15.0 to +15.0 points)"


def pack_with(**cards):
    """The even pack, with changes to any of its cards."""
    data = json.loads(even_pack().json) | {"format": 2}
    for card in (card for section in ("action", "tech", "event") for card in data[section]):
        card |= cards.get(card["id"], {})
    return pack_from_data(data, "test")


def test_it_flags_an_event_and_a_technology_that_give_too_much():
    pack = pack_with(
        e1={"abilities": [when("turn_end", points=60)]},
        t21={"abilities": [when("gained", points=40)]},
    )
    found, _ = played(Experiment(pack, 2, ("world-change",), "random"), 600)
    assert (found.flags["e1"], found.flags["t21"]) == (["strong"], ["strong"])
    assert [found.flags[card] for card in ("e0", "e2")] == [["blank", "dead"]] * 2
    assert found.strengths["e1"].value == pytest.approx(60, abs=2)
    texts = {notice.card: notice.text for notice in Report(found, None, ENGLISH).notices()}
    assert "points too many for each player" in texts["e1"]


@pytest.mark.parametrize(("points", "flags"), [(4, ["strong"]), (-4, None), (-9, ["weak"])])
def test_an_event_may_hurt_more_than_it_may_help(points, flags):
    pack = pack_with(e1={"abilities": [when("turn_end", points=points)]})
    seats = [SeatResult(pack.numbers["e1"])] * 2
    outcome = Outcome(0, "event", 0, seats, [], [], [], [], event_points=points)
    assert findings_of(Experiment(pack, 2), [outcome] * 9).flags.get("e1") == flags


def test_it_says_what_it_did_not_test():
    pack = pack_with(a0={"text": "Sing."}, a1={"abilities": [slot(gain={"tech": 1})]})
    short, _ = played(Experiment(pack, 2, ("innovation",), "random"), 20)
    assert short.untested["not-dealt"] == ["e0", "e1", "e2"]
    assert short.untested["no-measure"] == ["research", "build", "a1"]
    assert short.untested["free-text"] == ["a0"]
    assert {"c0", "c0.legacy", "t11", "i0"} <= set(short.untested["too-few-games"])
    html = Report(short, None, ENGLISH).html()
    assert "too short to measure most of the cards" in html
    assert "their expansion was off (3): E0, E1, E2" in html
    assert "strength is known to ±" in Report(run(False), None, ENGLISH).untested()[0]

    changed = on_changed_cards(Experiment(pack, 2, (), "random"), pack_with())
    untested = played(changed, 20)[0].untested
    assert ("c0" in untested["unchanged"], "too-few-games" in untested) == (True, False)


def test_later_games_go_to_a_card_whose_verdict_is_open():
    experiment, rng = Experiment(pack := even_pack(), 2, (), "random"), random.Random(0)
    aggregator, worth = Aggregator(experiment), {"c3": 3, "c4": 6}
    for number in range(400):
        cards = rng.sample(pack.spec.civ, 2)
        points = [worth.get(card.id, 0) + rng.randrange(4) for card in cards]
        seats = [SeatResult(pack.numbers[c.id], 0.5, n) for c, n in zip(cards, points, strict=True)]
        aggregator.add(Outcome(number, "civ", number, seats, [], [], [], []))
    outcomes = experiment.play(aggregator.stage(440), aggregator.undecided)
    later = [each for each in outcomes if each.focus is not None]
    assert [pack.card(each.seats[each.focus].assigned).id for each in later] == ["c3"] * 8


def test_a_card_that_looks_far_too_strong_stays_open_until_it_is_flagged():
    pack = even_pack()
    wild, other = pack.numbers["c3"], pack.numbers["c4"]
    seats = [[SeatResult(wild, 1, lead), SeatResult(other)] for lead in [5, 35] * 5]
    outcomes = [Outcome(0, "civ", 0, each, [], [], [], [], focus=0) for each in seats]
    few, many = (findings_of(Experiment(pack, 2), outcomes * times) for times in (1, 9))
    assert ("c3" in few.flags, few.undecided) == (False, ("c3",))
    assert (many.flags["c3"], many.undecided) == (["strong"], ())


def test_a_card_that_one_seat_nearly_always_gets_is_flagged_and_known_if_built_in():
    data = json.loads(load_pack().json)
    data["civ"][0]["workers"] = data["civ"][0]["workers"] % 4 + 1
    pack, wonder = pack_from_data(data, "test"), load_pack().spec.wonder[0]
    seats = [
        [SeatResult(0, 0.25, cards=[pack.numbers[wonder.id]] * (n == seat)) for n in range(4)]
        for seat in (2, 0)
    ]
    outcomes = [Outcome(n, "free", n, seats[n > 59], [], [], [], []) for n in range(65)]
    [notice] = Report(findings_of(Experiment(pack), outcomes), None, ENGLISH).notices()
    assert notice[1:] == (
        wonder.name.en,
        ["one-seat"],
        "seat 3 gets it 92% of the time, a built-in card that you have not changed",
    )
