import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tomllib

import httpx
import jsonschema
import pytest
import typer
from packs import EXAMPLES, SAMPLE, played_out, random_data
from processes import COMMAND
from servers import run, wait_for

from ageofciv import Game, engine, load_pack
from ageofciv.cli.app import COMMANDS, app


def assert_refused(result, named):
    assert (result.returncode, result.stdout) == (2, "")
    assert named in re.sub(r"\x1b\[[\d;]*m", "", result.stderr)
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "",
        "serve",
        "pack",
        "pack new",
        "pack check",
        "pack schema",
        "replay",
        "review",
        "arena",
        "bench",
        "tables",
        "tables rollback",
    ],
)
def test_help_has_an_example(command):
    result = run(*command.split(), "--help")
    assert result.returncode == 0
    assert "Example: ageofciv" in result.stdout


def test_the_list_of_commands_imports_none_of_them():
    code = """
import sys
from ageofciv.cli.app import app
app(["--help"], standalone_mode=False)
print(*sorted(name for name in sys.modules if name.startswith("ageofciv.cli.")))
"""
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"Start the table" in shown
    assert shown.splitlines()[-1] == b"ageofciv.cli.app"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_begins_with_its_line_in_the_list(name):
    command = typer.main.get_command(app).get_command(None, name)
    assert command.help.split("\n\n")[0] == COMMANDS[name]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("pack check absent.toml", "absent.toml"),
        ("replay absent.json --json", "absent.json"),
        ("arena normal", "2 to 4 bots"),
        ("arena normal genius", "genius"),
        ("arena easy easy --games 0", "--games"),
        ("arena easy easy --expansion moon", "moon"),
        ("arena easy easy --pack absent.toml", "absent.toml"),
        ("arena absent:Bot easy", "No module named 'absent'"),
        ("arena easy easy --move-seconds 0", "--move-seconds"),
        ("bench --expansion moon", "moon"),
        ("bench --seconds nan", "--seconds"),
        ("bench --fast", "--fast"),
        ("serve --port 0 --pack absent.toml", "absent.toml"),
        ("pack new absent/box.toml", "absent/box.toml"),
        ("serve --port 70000", "--port"),
        ("serve --port 0 --public-url example.org", "--public-url"),
        ("serve --port 0 --limit noise=3", "noise"),
        ("serve --port 0 --trusted-proxies 127.0.0.1/99", "--trusted-proxies"),
        ("tables list --database sqlite:///absent.db", "absent.db"),
        ("serve --port 0 --database nonsense", "sqlite:///"),
        ("serve --port 0 --database sqlite:///absent/games.db", "absent/games.db"),
    ],
)
def test_bad_input_exits_2_with_a_message(arguments, named, tmp_path):
    assert_refused(run(*arguments.split(), cwd=tmp_path), named)


def test_pack_check(tmp_path):
    assert "18 civ" in run("pack", "check", SAMPLE).stdout
    broken = tmp_path / "broken.toml"
    broken.write_text(
        SAMPLE.read_text("utf-8").replace("{ shields = 3 }", '{ "[b]" = 3 }'), "utf-8"
    )
    assert_refused(run("pack", "check", broken), 'civ "assyria", main[1].[b]')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replay(tmp_path, encoding):
    game, path = played_out(Game(3, 1)), tmp_path / "game.json"
    path.write_text(
        json.dumps(game.record(), ensure_ascii=False, indent=1), encoding, newline="\r\n"
    )
    assert json.loads(run("replay", path, "--json").stdout) == game.view()


@pytest.mark.parametrize("three", ["3.0", '"3"', "\u3000３"])
def test_replay_reads_a_number_as_it_was_typed(tmp_path, three):
    game, path = played_out(Game(3, 1)), tmp_path / "game.json"
    path.write_text(
        json.dumps(game.record()).replace('"players": 3', f'"players": {three}'), "cp932"
    )
    assert json.loads(run("replay", path, "--json").stdout) == game.view()


def test_replay_names_the_people_and_the_bots(tmp_path):
    seats = [{"colour": 0, "name": "Ann"}, {"colour": 1, "name": "", "bot": "easy"}]
    path = tmp_path / "game.json"
    path.write_text(json.dumps(played_out(Game(2, 1)).record() | {"seats": seats}))
    named = re.findall("^Seat [^:]*", run("replay", path).stdout, re.MULTILINE)
    assert named == ["Seat 0 (Ann)", "Seat 1 (easy bot)"]


def test_replay_names_the_place_of_a_fault(tmp_path):
    record, path = played_out(Game(2, 1)).record(), tmp_path / "game.json"
    record["moves"][1] = "pass"
    path.write_text(json.dumps(record))
    assert_refused(run("replay", path), "move 2")
    path.write_text('{\n"format": }')
    assert_refused(run("replay", path), "line 2")


def test_arena_gives_the_same_result_on_any_number_of_jobs():
    arguments = ["arena", "random", "easy", "random", "--games", 6, "--seed", 4, "--json", "--jobs"]
    one, two = run(*arguments, 1), run(*arguments, 2)
    assert one.stdout == two.stdout
    assert "100%" in one.stderr
    result = json.loads(one.stdout)
    assert result["games"] == 6
    assert [each["name"] for each in result["bots"]] == ["random", "easy", "random"]
    assert sum(each["win_share"] for each in result["bots"]) == pytest.approx(1)
    assert all(b["interval"][0] <= b["win_share"] <= b["interval"][1] for b in result["bots"])


def test_bench():
    result = json.loads(run("bench", "--json", "--seconds", 0.05).stdout)
    assert result["compiled"] is bool(engine.compiled)
    assert 48 <= result["moves_per_second"] / result["games_per_second"] <= 150


def test_a_busy_port_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--database", "sqlite:///x.db", cwd=tmp_path)
    assert_refused(result, f"Port {port} is already in use")
    assert not list(tmp_path.iterdir())


def test_a_database_from_a_newer_release_is_left_alone(tmp_path):
    db = sqlite3.connect(tmp_path / "x.db")
    db.executescript(
        "create table alembic_version (version_num); insert into alembic_version values ('999')"
    )
    assert_refused(run("serve", "--port", 0, "--database", "sqlite:///x.db", cwd=tmp_path), "newer")
    assert db.execute("select name from sqlite_master").fetchall() == [("alembic_version",)]
    db.close()


@pytest.mark.skipif(sys.platform != "linux", reason="uses XDG_DATA_HOME and a shell script")
def test_serve_uses_the_data_folder_and_opens_the_browser(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(
        f'#!/bin/sh\necho "$1" > {tmp_path}/part && mv {tmp_path}/part {tmp_path}/opened\n'
    )
    browser.chmod(0o755)
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "BROWSER": str(browser)}
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"], env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = process.stdout.readline().split()[-1]
            wait_for((tmp_path / "opened").exists)
            assert (tmp_path / "opened").read_text().strip() == address
            assert address.startswith("http://127.0.0.1:")
            assert httpx.get(f"{address}healthz", trust_env=False).status_code == 200
            assert (tmp_path / "ageofciv" / "games.db").exists()
        finally:
            process.terminate()


def test_pack_new_writes_valid_packs_and_overwrites_nothing(tmp_path):
    assert run("pack", "new", cwd=tmp_path).returncode == 0
    checked = run("pack", "check", "my-pack.toml", cwd=tmp_path)
    assert ("49 civ, 11 wonder" in checked.stdout, checked.stderr) == (True, "")
    assert_refused(run("pack", "new", "--copy", cwd=tmp_path), "exists already")
    assert load_pack(tmp_path / "my-pack.toml").id == "my-pack"
    run("pack", "new", "--copy", tmp_path / "copy.toml")
    assert load_pack(tmp_path / "copy.toml") == load_pack()


def test_pack_check_warns_and_still_succeeds():
    result = run("pack", "check", SAMPLE)
    assert result.returncode == 0
    assert re.search(r'warning: line \d+, event "crusade": .* nothing .* round 6', result.stderr)


def test_pack_schema_accepts_real_packs_and_refuses_a_typo(tmp_path):
    validator = jsonschema.Draft202012Validator(json.loads(run("pack", "schema").stdout))
    validator.check_schema(validator.schema)
    run("pack", "new", tmp_path / "starter.toml")
    for path in (*EXAMPLES.glob("*.toml"), tmp_path / "starter.toml"):
        validator.validate(tomllib.loads(path.read_text("utf-8")))
    data = random_data(1)
    validator.validate(data)
    data["civ"][0]["main"] = [{"sheilds": 1}]
    assert not validator.is_valid(data)
