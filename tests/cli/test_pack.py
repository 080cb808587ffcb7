"""The commands show the account of a pack's file."""

import json

import pytest
from servers import run

CARDS = "kind,name,price,ability 1,artist\nwonder,Arch,5,shields 1,Kim\n#wonder,Cut,1,shields 9,\n"


@pytest.fixture
def cards(tmp_path):
    (path := tmp_path / "cards.csv").write_text(CARDS)
    return path


def test_check_says_what_was_read_and_what_was_not(cards):
    done = run("pack", "check", cards)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "Read 1 wonder card.")
    assert 'E1:E2: the column "artist"' in done.stderr
    assert 'A3:D3: the row "#wonder' in done.stderr
    found = json.loads(run("pack", "check", cards, "--json").stdout)
    assert (found["valid"], found["account"]["read"]) == (True, {"": {"wonder": 1}})
    assert [each["cell"] for each in found["account"]["unread"]] == ["E1:E2", "A3:D3"]


def test_a_refusal_has_the_account_too(cards):
    cards.write_text(CARDS.replace(",5,", ",many,"))
    assert '"artist"' in run("pack", "check", cards).stderr
    assert '"artist"' in run("bench", "--pack", cards).stderr
    done = run("pack", "check", cards, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["valid"], found["faults"][0]["cell"]) == (2, False, "C2")
    assert len(found["account"]["unread"]) == 2


@pytest.mark.parametrize(
    "command", ["bench --seconds 0.01", "arena random random --games 2 --jobs 1"]
)
def test_other_commands_show_the_account(cards, command):
    done = run(*command.split(), "--pack", cards, "--json")
    assert "read 1 wonder card" in done.stderr
    assert len(json.loads(done.stdout)["account"]["unread"]) == 2


@pytest.mark.parametrize("name", ["mine.toml", "mine.xlsx", "mine.csv"])
def test_a_new_pack_names_no_file_but_its_own(tmp_path, name):
    result = run("pack", "new", name, cwd=tmp_path)
    advice = f"Wrote {name}. Edit it, then run: ageofciv pack check {name}\n"
    assert (result.stdout, result.stderr) == (advice, "")
