from dataclasses import replace
from types import SimpleNamespace

from packs import blank_data, even_pack
from plans import finished

from ageofciv import Game
from ageofciv.cards.loading import pack_from_data
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import balance_plan
from ageofciv.lab.balance.targets import targets_of
from ageofciv.lab.hunt.hunter import ORDINARY_GAMES, hunt
from ageofciv.lab.hunt.lines import Aim
from ageofciv.reports.advice import subject_name
from ageofciv.reports.balance import Report
from ageofciv.reports.exploits import Entry
from ageofciv.text.language import ENGLISH

RUN = Experiment(even_pack(c0={"name": "Hittites"}), 2, (), "random")


def test_a_legacy_and_a_slot_are_named_in_a_way_that_suits_any_name():
    found = finished(balance_plan(RUN, 20))
    use = next(each for each in targets_of(found) if each.name == "use")
    slot = Report(found, None, ENGLISH).worst(use._replace(worst="c0.slot"))
    legacy = subject_name(RUN.pack, "c0.legacy", ENGLISH)
    assert (slot, legacy) == ("Hittites (slot)", "Hittites (legacy)")


def test_the_report_says_where_each_figure_for_a_winner_comes_from():
    found = replace(finished(balance_plan(RUN, 20)), winning_points=12.3)
    hunted = finished(hunt(RUN, RUN.pack, steps=0))
    hunted.winning_points = 45.6
    html = Report(found, None, ENGLISH, hunt=hunted).html()
    assert hunted.experiment.bot != "random"
    assert f"{ORDINARY_GAMES} ordinary games of {hunted.experiment.bot}, " in html
    assert "a winner has 46 points" in html
    assert "The summary’s 12.3 comes from the balance run’s games of random." in html


def test_the_replay_of_a_long_turn_opens_where_that_turn_begins():
    data = blank_data() | {"format": 2}
    for civ in data["civ"]:
        civ["main"] = [{"free_action": {"coins": 1}, "gain": {"coins": 1}}]
    game, start = Game(2, 1, pack_from_data(data, "test")), None
    while not game.is_over:
        moves, is_long = game.legal_moves(), (game.round, game.seat) == (3, 1)
        if is_long and start is None:
            start = game.move_count
        game.play(next((m for m in moves if m.startswith("use") == is_long), moves[0]))
    played = SimpleNamespace(seat=1, game=lambda _: game)
    finding = SimpleNamespace(kind=Aim.TURN, played=played)
    assert Entry(SimpleNamespace(experiment=None), finding, "turn-1", ENGLISH).opens_at == start
