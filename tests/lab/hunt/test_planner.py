import pytest
from packs import BOTH, blank_data, slot, wild_data

from ageofciv import engine
from ageofciv.cards.loading import pack_from_data
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, target_of
from ageofciv.game.game import Game
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.hunt import matches, partners
from ageofciv.lab.hunt.lines import Aim, Search, piles_of
from ageofciv.lab.hunt.matches import play_line

ALL_WONDERS = [c.MAX_WONDERS] * c.ROUNDS
LOOP = {
    "c5": {"legacy": [{"free_action": {"coins": 1}, "gain": {"shields": 1}}]},
    "a3": {"abilities": [slot(gain={"coins": 1}, per="shield")]},
}


def pack_of(**cards):
    return pack_from_data(blank_data(**cards) | {"format": 2}, "test")


def search(pack, aim=Aim.SCORE, wanted=(), banned=(), wonders=ALL_WONDERS, players=2, seed=0):
    numbers = [tuple(pack.numbers[card] for card in cards) for cards in (wanted, banned)]
    return Search(Experiment(pack, players, bot="random"), aim, seed, wonders, *numbers)


def ids(pack, cards):
    return {pack.card(card).id for card in cards}


def test_a_plan_saves_across_turns_for_what_pays_late():
    dear = {"coins": 13, "abilities": [{"when": "game_end", "gain": {"points": 99}}]}
    pack = pack_of(w6=dear)
    line = search(pack, wanted=["w6"]).anew(300_000)
    assert line.reach >= 99
    assert pack.numbers["w6"] in piles_of(line.plan)[2]


def test_wonders_that_rivals_would_take_are_not_counted_on():
    dear = {"coins": 12, "abilities": [{"when": "game_end", "gain": {"points": 99}}]}
    pack = pack_of(**{f"w{n}": dear for n in range(7)})
    assert search(pack, wonders=[5, 5, 5, 0, 0, 0]).anew(300_000).reach < 99


def test_a_plan_uses_what_is_wanted_and_nothing_that_is_banned():
    pack = pack_of(a1={"abilities": [slot(gain={"points": 9})]})
    assert "a1" in ids(pack, search(pack).anew(200_000).cards)
    used = ids(pack, search(pack, wanted=["c9", "t12"], banned=["a1"]).anew(200_000).cards)
    assert used & {"c9", "t12", "a1"} == {"c9", "t12"}


def test_the_longest_turn_runs_a_loop():
    pack = pack_of(**LOOP)
    assert search(pack, Aim.TURN, ["c5"]).anew(300_000).reach > 30
    assert search(pack, Aim.TURN, banned=["c5"]).anew(100_000).reach < 10


def test_cards_that_feed_each_other_are_the_most_promising_pair():
    counts = {"abilities": [slot(per="shield")]}
    names = {"main": [{"when": "place", "action": "a2", "gain": {"points": 1}}]}
    pack = pack_of(**LOOP, a1=counts, c1=names)
    found = {
        pair: partners.promise(pack, *map(pack.numbers.get, pair))
        for pair in [("c5", "a3"), ("a2", "c1"), ("c5", "a1"), ("c5", "a2")]
    }
    assert list(found.values()) == [partners.LOOP, partners.NAMED, partners.CHAIN, 0]


@pytest.mark.parametrize("seed", range(12 if engine.compiled else 2))
def test_a_line_on_any_pack_is_played_as_a_legal_game(seed, monkeypatch):
    monkeypatch.setattr(matches, "EFFORT", 10_000)
    pack = pack_from_data(wild_data(seed), "test")
    table = Experiment(pack, 2 + seed % 3, tuple(BOTH), "random")
    seek = Search(table, list(Aim)[seed % 2], seed, ALL_WONDERS)
    line = seek.anew(5000)
    played = play_line(seek, line, seed // 2)
    game = Game.from_record(played.game(table).record())
    assert game.is_over
    assert game.points[played.seat] == played.points


def test_a_plan_repeats_exactly():
    seek = search(pack_of(**LOOP), wanted=["c5"])
    line = seek.anew(50_000)
    assert seek.anew(50_000) == line == seek.further(line.plan, 0, 0)
    planner = seek.planner()
    planner.begin(seek.experiment.dealt(0).lay_out(), line.plan, True)
    turns = planner.turns()
    assert len(turns) == c.ROUNDS
    assert {target_of(m) or card_of(m) for turn in turns for m in turn} - {0} == set(line.cards)
