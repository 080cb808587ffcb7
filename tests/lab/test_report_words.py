from dataclasses import replace

from packs import even_pack
from plans import finished

from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import balance_plan
from ageofciv.lab.balance.targets import targets_of
from ageofciv.lab.hunt.hunter import ORDINARY_GAMES, hunt
from ageofciv.reports.advice import subject_name
from ageofciv.reports.balance import Report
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
