import json
import re
from pathlib import Path

import pytest
from packs import FIXTURES, pack_from_bytes
from plans import finished
from servers import run
from steady import steady_weights

from ageofciv import Game, load_pack
from ageofciv.game.history import turns_of
from ageofciv.lab.balance.changes import on_changed_cards
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.hunt.hunter import hunt
from ageofciv.reports.exploits import coverage_of, entries_of
from ageofciv.text.language import ENGLISH

pytestmark = pytest.mark.slow

FIRST_EDITION = load_pack("first-edition")
HEAD = 'format = 2\nid = "planted"\nname = "Planted"\nextends = "first-edition"\n'
RIDERS = """[[civ]]
id = "riders"
name = "<b>Riders</b>"
workers = 3
main = [{free_action = {points = 1}, gain = {shields = 1}}]
"""
ARCH = """[[wonder]]
id = "arch"
name = "Arch"
coins = 8
abilities = [{exchange = {workers = 1}, gain = {points = 3}, per = "shield"}]
"""
MONKS = """[[civ]]
id = "monks"
name = "Monks"
workers = 1
main = [{when = "rest", gain = {points = 8}}]
"""
MINT = """[[civ]]
id = "mint"
name = "Mint"
workers = 2
main = [{free_action = {coins = 1}, gain = {coins = 1, points = 5}}]
"""


def hunted(pack, other, players=2):
    run = on_changed_cards(Experiment(pack, players, weights=steady_weights()), other)
    return finished(hunt(run, other, steps=1))


def found_in(hunt):
    entries = [each.as_json() for each in entries_of(hunt, ENGLISH) if each.is_exploit]
    return {each["kind"]: each for each in reversed(entries)}


def test_a_planted_pair_is_found_and_named():
    found = found_in(
        hunted(pack_from_bytes((HEAD + RIDERS + ARCH).encode(), "p.toml"), FIRST_EDITION)
    )
    assert {"riders", "arch"} == set(found["score"]["cards"][:2])
    assert found["score"]["value"] > 2 * found["score"]["limit"]
    assert found["turn"]["cards"][0] == "riders"
    assert "recipe" not in found


def test_a_hunt_ends_when_it_has_banned_all_its_cards():
    pack = pack_from_bytes((HEAD + MINT).encode(), "p.toml")
    run = on_changed_cards(Experiment(pack, 2, weights=steady_weights()), FIRST_EDITION)
    found = found_in(finished(hunt(run, FIRST_EDITION)))
    assert found["score"]["cards"][0] == found["turn"]["cards"][0] == "mint"


def test_hunts_that_take_the_cards_in_another_order_share_no_saved_result():
    pack = pack_from_bytes((HEAD + RIDERS + ARCH).encode(), "p.toml")
    first, same, other = (
        next(hunt(Experiment(pack), each)).name for each in (pack, pack, FIRST_EDITION)
    )
    assert first == same != other


def test_a_sound_pack_has_no_exploit_and_the_hunt_says_what_it_left():
    run = Experiment(FIRST_EDITION, 3, bot="random", weights=steady_weights())
    found = finished(hunt(run, FIRST_EDITION, steps=1))
    assert not found.exploits
    assert [each.title for each in entries_of(found, ENGLISH)][:2] == [
        "Highest score",
        "Longest turn",
    ]
    assert found.winning_points > 30  # The random bot is not the yardstick.
    assert entries_of(found, ENGLISH)[0].label == "Highest score, no exploit"
    left = len(found.cards) - len(found.searched) - 12
    assert re.fullmatch(
        f"It did not get to .* and {left} more.", [*coverage_of(found, ENGLISH)][-1]
    )


def test_the_faults_of_the_second_release_are_found():
    pack = load_pack(FIXTURES / "release-2" / "built-in.toml")
    text = (FIXTURES / "release-2" / "built-in.toml").read_text("utf-8")
    other = pack_from_bytes(re.sub(r'"(carthage|maurya)"', r'"\1-2"', text).encode(), "other.toml")
    found = found_in(hunted(pack, other))
    assert {"carthage", "raid"} <= set(found["score"]["cards"])
    assert (found["recipe"]["cards"], found["recipe"]["move"]) == (["maurya"], "rest")


def test_the_command_reports_replays_and_resumes(tmp_path):
    (tmp_path / "pack.toml").write_text(HEAD + RIDERS + MONKS, "utf-8")
    out = tmp_path / "out"
    flags = ["--pack", tmp_path / "pack.toml", "--against", "first-edition", "--changed"]
    flags += ["--games", 4, "--generations", 0, "--players", 2, "--out", out, "--jobs", 1]
    unhunted = json.loads(run("balance", *flags, "--json").stdout)
    assert unhunted["exploits"] is None
    assert "There was no hunt" in (out / "report.html").read_text("utf-8")

    # The 40 ordinary games may use up the second, but the first cards are always searched.
    exploits = json.loads(run("balance", *flags, "--hunt", 1, "--json").stdout)["exploits"]
    turn = next(each for each in exploits if each["kind"] == "turn")
    assert ["monks"] in [each["cards"] for each in exploits if each["move"] == "rest"]
    game = Game.from_record(json.loads(Path(turn["replay"]).read_bytes()))
    assert max(len(t.moves) for t in turns_of(game) if t.seat == turn["seat"]) == turn["value"] > 20
    html, journal = (out / "report.html").read_text("utf-8"), (out / "games.jsonl").read_bytes()
    assert 'href="replays/turn-1.json"' in html
    assert "<b>Riders" not in html

    again = run("balance", *flags, "--hunt", 1)
    assert "Overlong turn (<b>Riders</b>" in again.stdout
    assert (out / "games.jsonl").read_bytes() == journal
    assert (out / "report.html").read_text("utf-8") == html
