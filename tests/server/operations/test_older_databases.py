"""The operator's commands on a database that an older release is still using."""

import json
import sqlite3
import stat
from contextlib import closing, contextmanager

import psycopg
import pytest
import sqlalchemy as sa
from packs import ROOT
from servers import run

from ageofciv import Game
from ageofciv.server.storage.connection import (
    connect,
    disposing,
    open_database,
    open_to_read,
    upgrade,
)
from ageofciv.server.storage.revisions import newest_revision, revision_of
from ageofciv.server.storage.urls import default_url

FIRST = (ROOT / "tests" / "fixtures" / "database-schema-1.sql").read_text("utf-8")


def fill(url, revision):
    """Store the first schema's two games, and upgrade them only as far as this revision."""
    with closing(sqlite3.connect(":memory:")) as old, disposing(connect(url)) as database:
        old.executescript(FIRST)
        old.row_factory, schema = sqlite3.Row, sa.MetaData()
        if url.startswith("sqlite"):
            sqlite3.connect(database.url.database).close()
        upgrade(database, "1")
        with database.begin() as db:
            schema.reflect(db)
            for name in ("packs", "tables", "seats"):
                rows = list(map(dict, old.execute(f"SELECT * FROM {name}")))
                db.execute(schema.tables[name].insert(), rows)
        upgrade(database, revision)
    return url


def revision(url):
    with disposing(open_to_read(url)) as database, database.connect() as db:
        return revision_of(db)


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return sorted(db.iterdump())


def contents(folder):
    return {each.name: (each.read_bytes(), each.stat().st_mode) for each in folder.iterdir()}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@contextmanager
def older_server(url):
    """Hold the database as every release's server does."""
    if url.startswith("sqlite"):
        with disposing(connect(url)) as database, database.connect() as db:
            yield db.exec_driver_sql("SELECT count(*) FROM tables").all()
    else:
        with psycopg.connect(url, autocommit=True) as db:
            yield db.execute("LISTEN ageofciv")


@pytest.mark.parametrize("old", ["1", "4", "9"])
def test_reading_gives_what_an_upgrade_would_and_upgrades_nothing(database, old):
    def read():
        commands = ["list", "--json"], ["export", "fini"], ["export", "running"]
        return [json.loads(run("tables", *c, "--database", database).stdout) for c in commands]

    fill(database, old)
    with older_server(database):
        before = listed, finished, _ = read()
    assert revision(database) == old
    assert len(listed) == 2
    assert Game.from_record(finished).is_over
    assert f"from schema version {old}" in run("tables", "upgrade", "--database", database).stdout
    assert read() == before


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_no_reading_command_changes_a_byte(tmp_path, postgres, journal):
    (live := tmp_path / "live").mkdir()
    url = fill(f"sqlite:///{live}/games.db", "9")
    with closing(sqlite3.connect(live / "games.db")) as db:
        db.execute(f"PRAGMA journal_mode = {journal}")
    before, target = contents(live), postgres.new_database()
    commands = ["list"], ["export", "running"], ["backup", tmp_path / "b"], ["copy", "--to", target]
    for command in commands:
        assert run("tables", *command, "--database", url).returncode == 0
        assert contents(live) == before
    assert dump(tmp_path / "b") == dump(live / "games.db")
    assert mode(tmp_path / "b") == 0o600
    assert revision(target) == newest_revision()
    assert "running" in run("tables", "list", "--database", target).stdout


def test_a_newer_database_is_backed_up_with_its_log_but_not_read(tmp_path):
    url = fill(f"sqlite:///{tmp_path}/games.db", "head")
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as server:
        server.execute("UPDATE alembic_version SET version_num = '999'")
        assert run("tables", "backup", tmp_path / "b", "--database", url).returncode == 0
    assert revision(f"sqlite:///{tmp_path}/b") == "999"
    assert "newer ageofciv" in run("tables", "list", "--database", url).stderr


def test_an_empty_file_does_not_push_out_good_backups_nor_a_wrong_date_the_new_one(tmp_path):
    (future := tmp_path / "games-2999-01-01-000000.db").touch()
    (tmp_path / "live.db").touch()
    url = f"sqlite:///{tmp_path}/live.db"
    command = "tables", "backup", tmp_path, "--keep", 1, "--database", url
    assert "never used it" in run(*command).stderr
    assert future.exists()
    fill(url, "9")
    assert run(*command).returncode == 0
    [kept] = tmp_path.glob("games-*")
    assert kept != future


def test_nothing_can_be_written_through_a_database_that_is_open_to_read(database):
    refused = pytest.raises(sa.exc.DBAPIError, match=r"read-?only")
    with disposing(open_to_read(fill(database, "9"))) as opened, opened.connect() as db, refused:
        db.exec_driver_sql("DELETE FROM seats")


@pytest.mark.parametrize(
    "command",
    ["rollback running --to 1", "reissue running Ann", "reissue-organiser x", "delete fini --yes"],
)
def test_a_command_that_writes_asks_for_the_upgrade(tmp_path, command):
    url = fill(f"sqlite:///{tmp_path}/games.db", "9")
    before = contents(tmp_path)
    assert "ageofciv tables upgrade" in run("tables", *command.split(), "--database", url).stderr
    assert contents(tmp_path) == before


def test_a_copy_does_not_upgrade_a_target_that_it_refuses(tmp_path, postgres):
    source, target = fill(f"sqlite:///{tmp_path}/games.db", "9"), fill(postgres.new_database(), "9")
    assert run("tables", "copy", "--database", source, "--to", target).returncode == 2
    assert revision(target) == "9"


def test_nothing_upgrades_under_an_older_server_unless_it_is_forced(database):
    with older_server(fill(database, "9")):
        for command in (["tables", "upgrade"], ["serve", "--port", 0, "--no-browser"]):
            assert "stop it first" in run(*command, "--database", database).stderr
        assert revision(database) == "9"
        assert "Upgraded" in run("tables", "upgrade", "--force", "--database", database).stdout
        assert "already" in run("tables", "upgrade", "--database", database).stdout


def test_the_data_folder_and_the_databases_files_are_private(tmp_path, monkeypatch):
    folder = tmp_path / "data"
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder)
    assert "no database" in run("tables", "list").stderr
    assert not folder.exists()
    with disposing(open_database(default_url())):
        paths = [folder, *sorted(folder.iterdir())]
        assert list(map(mode, paths)) == [0o700, 0o600, 0o600, 0o600]
        for path in paths:
            path.chmod(0o755 if path.is_dir() else 0o644)
        open_database(default_url()).dispose()
        assert list(map(mode, paths)) == [0o700, 0o600, 0o600, 0o600]


def test_a_folder_or_a_group_that_the_operator_chose_keeps_its_mode(tmp_path):
    tmp_path.chmod(0o755)
    (file := tmp_path / "games.db").touch(0o640)
    with disposing(open_database(f"sqlite:///{file}")) as database, database.connect() as db:
        assert db.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    assert (mode(tmp_path), mode(file)) == (0o755, 0o640)


def test_an_sqlite_that_cannot_run_the_clocks_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    done = run("serve", "--port", 0, "--database", f"sqlite:///{tmp_path}/games.db")
    assert "needs 3.35 or later" in done.stderr
    assert list(tmp_path.iterdir()) == []
