"""Tuning mends what was spoiled, within its bounds, and leaves the rest."""

import json
import re

import pytest
from packs import blank_data, even_pack, slot, when, wild_data
from plans import finished
from servers import run

from ageofciv import load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.lab.balance.changes import edits_between
from ageofciv.lab.rates import Mean
from ageofciv.lab.tuning import tester
from ageofciv.lab.tuning.card_tuner import CardTuner
from ageofciv.lab.tuning.numbers import edited, numbers_in

MIXED = even_pack(
    c0={"workers": 3, "main": [slot(coins=2, gain={"points": 12}), when("rest", coins=-1)]}
)


def spans(*locks, bounds=()):
    found = numbers_in(MIXED, locks, bounds)
    return {name[3:]: (least, most) for name, _, least, most in found if name.startswith("c0.")}


def test_a_number_keeps_its_sign_and_stays_near_the_packs_own():
    assert spans() == {
        "workers": (1, 4),
        "main.1.gain.points": (1, 15),
        "main.1.coins": (0, 5),
        "main.2.gain.coins": (-4, -1),
        "legacy.1.shields": (1, 4),
    }


def test_locks_and_bounds_name_a_card_a_kind_or_a_number():
    assert spans("c0") == {}
    left = spans("civ.workers", "C0.legacy", "gain.coins", bounds=["*.points=0..40"])
    assert spans(bounds=["c0.workers=1..2", "civ.workers=2..9"])["workers"] == (2, 2)
    assert left == {"main.1.gain.points": (1, 40), "main.1.coins": (0, 5)}


@pytest.mark.parametrize(
    ("flag", "why"),
    [
        ("--lock=c0.wrokers", "did you mean c0.workers"),
        ("--bound=c0=1-3", "NAME=LEAST..MOST"),
        ("--bound=c0=3..1", "larger number first"),
        ("--bound=c0.workers=5..9", "leaves no value for c0.workers"),
        ("--out=pack.toml", "exists already"),
        ("--out=new.txt", "must end in"),
        ("--bot=clever", "unknown bot"),
    ],
)
def test_a_bad_flag_is_refused_before_any_game(tmp_path, flag, why):
    (tmp_path / "pack.toml").write_text(to_toml(MIXED), "utf-8")
    done = run("tune", "--pack", "pack.toml", "--out", "new.toml", flag, cwd=tmp_path)
    assert (done.returncode, why in done.stderr, len(list(tmp_path.iterdir()))) == (2, True, 1)


@pytest.mark.parametrize("seed", range(6))
def test_every_number_of_any_pack_can_go_to_its_bounds_and_no_ability_is_lost(seed):
    pack = pack_from_data(wild_data(seed), "random")
    for end in ("least", "most"):
        edits = tuple((each.name, getattr(each, end)) for each in numbers_in(pack))
        new = edited(pack, edits)
        assert dict(edits).items() <= {(e.name, e.value) for e in numbers_in(new)} | {
            (name, 0) for name, _ in edits
        }
        assert new.json.count("{") == pack.json.count("{")


def advice_for(points_by_numbers, **flags):
    def test(batch):
        values = {each.name[3:]: each.value for each in numbers_in(MIXED)} | {
            name[3:]: value for name, value in batch.edits
        }
        points = points_by_numbers(values)
        yield from ()
        return {"c0": Mean(99, 99 * points, 99 * points**2)}

    advice = finished(CardTuner(MIXED, numbers_in(MIXED, **flags), test, 3, 99).advise("c0"))
    return {name[3:]: value for name, value in advice.edits}


def test_the_search_prefers_few_and_small_changes():
    def by_points(values):
        return values["main.1.gain.points"] - 5 - values["main.1.coins"] / 2

    assert advice_for(by_points) == {"main.1.gain.points": 7}
    assert advice_for(lambda values: by_points(values) + 5 * (values["workers"] - 3)) == {
        "workers": 2
    }
    assert advice_for(by_points, bounds=["points=9..20"]) == {
        "main.1.gain.points": 9,
        "main.1.coins": 5,
    }
    assert advice_for(lambda values: 2.5) == advice_for(lambda values: 9) == {}


def test_it_mends_spoiled_cards_names_a_locked_one_and_resumes(tmp_path, monkeypatch):
    spoiled = {
        "c3": {"main": [when("turn_end", coins=1), when("gained", points=20)]},
        "c5": {"main": [when("turn_end", coins=1), when("gained", points=20)]},
        "w2": {"abilities": [when("gained", points=24)]},
    }
    (tmp_path / "pack.toml").write_text(to_toml(even_pack(**spoiled)), "utf-8")
    flags = ["--pack", "pack.toml", "--out", "new.csv", "--lock", "c5", "--players", 2, "--jobs", 1]
    flags += ["--games", 24, "--bot", "random", "--tolerance", 6]
    played, play = [], tester.play_batch

    def counted(*arguments):
        if len(played) == 60 and not (tmp_path / "stopped").exists():
            (tmp_path / "stopped").touch()
            raise KeyboardInterrupt
        played.append(arguments[1:])
        return play(*arguments)

    monkeypatch.setattr(tester, "play_batch", counted)
    assert run("tune", *flags, cwd=tmp_path).returncode == 130
    done = run("tune", *flags, cwd=tmp_path)
    assert len(played) == len(set(played))
    assert "Resuming: " in done.stderr
    new = load_pack(tmp_path / "new.csv")
    assert set(edits_between(even_pack(**spoiled), new)) == {"c3", "w2"}
    assert json.loads(new.json)["civ"][3]["main"][1]["gain"]["points"] < 7
    listed = (tmp_path / "new.csv.changes.txt").read_text("utf-8")
    assert listed in done.stdout
    assert "- When you gain this: +20 points." in listed
    assert re.search(r"could fix: 1\n  C5: about \d\d points too many", listed)
    assert "Not played, because their expansion was off (8): E0, E1, E2, I0" in listed


def test_it_mends_an_event_and_a_technology(tmp_path):
    data = blank_data(
        e1={"abilities": [when("turn_end", points=60)]},
        t21={"abilities": [when("gained", points=40)]},
    )
    data["tech"].append({"id": "t31", "name": "T31", "column": 3, "row": 1})
    (tmp_path / "pack.toml").write_text(to_toml(pack_from_data(data, "test")), "utf-8")
    flags = ["--pack", "pack.toml", "--out", "new.toml", "--expansion", "world-change"]
    flags += ["--players", 2, "--jobs", 1, "--games", 24, "--bot", "random", "--tolerance", 6]
    assert run("tune", *flags, cwd=tmp_path).returncode == 0
    new = load_pack(tmp_path / "new.toml")
    assert new.find("e1").abilities[0].gain.points < 6
    assert new.find("t21").abilities[0].gain.points < 20
