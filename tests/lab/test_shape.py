"""The lab tells the shape of a game as it was played."""

import pytest
from packs import blank_data, even_pack, slot, when

from ageofciv import Game
from ageofciv.bots.network import ONE_POINT
from ageofciv.cards.loading import pack_from_data
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Aggregator
from ageofciv.lab.balance.outcomes import Outcome, Recorder, SeatResult
from ageofciv.lab.balance.sources import sources_of
from ageofciv.reports.balance import Report
from ageofciv.text.language import ENGLISH


class ByPoints:
    """This judge expects nobody to score again, so any lead is a sure one."""

    def final_points(self, s, seat):
        return s.points[seat] * ONE_POINT


def findings_of(pack, outcomes):
    aggregator = Aggregator(Experiment(pack, 2))
    for outcome in outcomes:
        aggregator.add(outcome)
    return aggregator.findings()


@pytest.fixture(scope="module")
def found():
    """The findings of one game, twenty times over. Seat 0 wins by a wonder in round 2."""
    data = blank_data(
        c0={"workers": 3},
        w0={"abilities": [when("gained", points=50)]},
        a1={"abilities": [slot(gain={"coins": 9})]},
    )
    pack = pack_from_data(data | {"starting_coins": 2}, "test")
    piles = {"civs": ("c", 17), "actions": ("a", 8), "wonders": ("w", 5)}
    deal = {key: [f"{x}{n}" for n in range(size)] for key, (x, size) in piles.items()}
    game = Game(2, None, pack, (), deal)
    recorder = Recorder(game, [0, 0], sources_of(pack), ByPoints())
    turns = (
        "rise c0, place research t11, place research.2 t12, end",
        "rise c5, place research t21, end",
        "pass, place a1, end, annex c1, place build w0, end",
        "annex c2, end, pass, end",
        "rise c3, end, pass, end",
        "pass, end, pass, end",
        "pass, end, pass, end",
    )
    for move in ", ".join(turns).split(", "):
        recorder.observe()
        game.play(move)
    return findings_of(pack, [recorder.outcome(0, "free", 0)] * 20)


def values(figures):
    return {name: each.value for name, each in figures.items()}


def test_each_round_is_counted(found):
    by_round = {
        topic: list(values(found.measures[topic]).values())
        for topic in ("forced", "decided", "foregone", "gone", "unspent")
    }
    assert by_round == {
        "forced": [0, 0, 0, 0.5, 0.5, 0.5],
        "decided": [0, 0, 1, 1, 1, 1],
        "foregone": [0, 0, 1, 1, 1, 1],
        "gone": [0, 0.2, 0.2, 0.2, 0.2, 0.2],
        "unspent": [0, 0.5, 0.5, 0.5, 0.5, 0.5],
    }
    coins = values(found.shape.coins)
    assert (coins["1"], coins["6"]) == (2, 2 + (9 + 3 * 2) / 2)  # Three cards had 2 bonus coins.


def test_roads_and_unseen_cards_are_counted(found):
    winners, players = (values(found.measures[t]) for t in ("winner_techs", "player_techs"))
    assert [(winners[t], players[t]) for t in ("t12", "t21", "t13")] == [(1, 0.5), (0, 0.5), (0, 0)]
    assert values(found.measures["column"]) == {"1": 1, "2": 0}
    assert [(road.techs, road.winners.value) for road in found.shape.roads] == [(("t11", "t12"), 1)]
    assert values(found.measures["leads"]) == {"c0": 1, "c5": 1, "c3": 1, "c1": 0, "c2": 0}
    turns = values(found.measures["turn_use"])
    assert (turns["a1"], turns["research"], turns["a2"]) == pytest.approx((1 / 4, 2 / 12, 0))
    assert found.shape.unseen["tech"] == ["t13", "t22", "t23"]
    assert found.shape.unseen["main"] == ["c1", "c2"]
    assert {"build", "a2"} <= set(found.shape.unseen["action"]) - {"a1"}


def test_the_report_draws_them(found):
    html = Report(found, None, ENGLISH).html()
    assert html.count('class="space"') == 6
    assert html.count('class="is-held"') == 2
    assert "Round 3: 0%, Round 4: 50%" in html
    assert "<bdi>T13, T22, T23</bdi>" in html


@pytest.mark.parametrize(
    ("roads", "likeness"),
    [
        (["t11 t12"] * 4, 1),
        (["t11 t12", "t21 t22"], 0),
        (["t11 t12", "t11 t21"], 1 / 2),
        (["t11", "t11", "t21", "t21"], 1 / 3),
        (["t11"], None),
        (["", ""], None),
    ],
)
def test_likeness_is_the_share_that_two_winners_have_in_common(roads, likeness):
    pack = even_pack()
    winners = [SeatResult(0, 1, techs=[pack.numbers[t] for t in road.split()]) for road in roads]
    outcomes = [Outcome(0, "free", 0, [each, SeatResult(0)], [], [], [], []) for each in winners]
    assert findings_of(pack, outcomes).shape.likeness == pytest.approx(likeness)


def test_an_event_that_changes_what_slots_cost_is_used():
    drought = {"abilities": [{"change_slots": {"coins": 1}, "kind": "action"}]}
    pack = pack_from_data(blank_data(e0=drought) | {"format": 2}, "test")
    [outcome] = Experiment(pack, 2, ("world-change",), "random").play(range(1))
    assert [pack.numbers[card] in outcome.used for card in ("e0", "e1")] == [True, False]
