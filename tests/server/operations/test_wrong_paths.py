"""Backing up and restoring with paths that are mistaken or unusual."""

import os
import sqlite3
from contextlib import closing

import pytest
from servers import run

from ageofciv.server.operations.db.backups import becoming
from ageofciv.server.storage.connection import open_database


@pytest.fixture
def tables(tmp_path):
    """Run a command in a folder that has games.db and its backup.db."""

    def command(*arguments, database="games.db"):
        return run("tables", *arguments, "--database", f"sqlite:///{database}", cwd=tmp_path)

    open_database(f"sqlite:///{tmp_path}/games.db").dispose()
    assert command("backup", "backup.db").returncode == 0
    return command


@pytest.mark.parametrize(
    ("command", "database", "words"),
    [
        ("restore backup.db", "folder", "is a folder"),
        ("restore games.db", "games.db", "is the database itself"),
        ("restore backup.db", "absent/games.db", "there is no folder"),
        ("backup folder", "games.db", "add --keep"),
        ("backup backup.db --keep 2", "games.db", "--keep needs a folder"),
        ("backup absent/copy.db", "games.db", "there is no folder absent"),
    ],
)
def test_a_wrong_path_is_named_and_nothing_moves(tables, tmp_path, command, database, words):
    (tmp_path / "folder").mkdir()
    assert words in tables(*command.split(), database=database).stderr
    assert {each.name for each in tmp_path.iterdir()} == {"backup.db", "folder", "games.db"}


def test_a_backup_that_this_release_cannot_open_replaces_nothing(tables, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '999'")
    assert "newer ageofciv, so nothing changed" in tables("restore", "backup.db").stderr
    assert tables("list").returncode == 0


def test_a_restored_database_keeps_its_place_its_owner_and_its_mode(tables, tmp_path):
    (tmp_path / "disk").mkdir()
    real = (tmp_path / "games.db").rename(tmp_path / "disk" / "games.db")
    (tmp_path / "games.db").symlink_to(real)
    real.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(real, 1234, 1234)
    before = real.stat()
    assert tables("restore", "backup.db").returncode == 0
    after = real.stat()
    assert (tmp_path / "games.db").samefile(real)
    assert after.st_ino != before.st_ino
    assert (after.st_mode, after.st_uid) == (before.st_mode, before.st_uid)


def test_a_backup_is_never_taken_for_a_half_written_file(tables, tmp_path):
    backup = (tmp_path / "backup.db").rename(tmp_path / "games.db.part")
    assert tables("restore", backup).returncode == 0
    assert backup.exists()


def test_two_writers_of_one_file_never_give_it_half_of_the_others(tmp_path):
    with becoming(tmp_path / "copy") as slow:
        slow.write_text("slow")
        with becoming(tmp_path / "copy") as quick:
            quick.write_text("quick")
    assert (tmp_path / "copy").read_text() == "slow"


def test_a_database_that_is_named_like_a_backup_is_not_rotated_away(tables, tmp_path):
    live = (tmp_path / "games.db").rename(tmp_path / "games-2020-01-01-040000.db")
    assert tables("backup", ".", "--keep", 1, database=live).returncode == 0
    assert live.exists()
