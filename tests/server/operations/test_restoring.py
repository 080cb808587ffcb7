"""A restore brings back games, but no device, code, link or identity that was given up since."""

import sqlite3
from contextlib import closing

import pytest
from programs import Program, tables_holding, two_friends
from servers import run
from shared_deals import Dealt

from ageofciv.server.storage.connection import connect, disposing, upgrade


@pytest.fixture
def server(own_server):
    return own_server


def command(server, name, *flags):
    done = run("tables", name, server.folder / "backup.db", *flags, "--database", server.database)
    assert done.returncode == 0, done.stderr
    return done


def restore(server, *flags):
    server.kill()
    server.engine.dispose()
    done = command(server, "restore", *flags)
    server.start()
    return done


def link(program):
    return program.post("/me/link").text.split("link#")[1][:43]


def is_signed_out(program):
    return program.get("/api/v1/me").status_code == 401


def is_seated(program):
    return any(seat["is_yours"] for seat in program.state["seats"])


def test_a_stolen_device_stays_out_and_its_owner_stays_in(server):
    stolen, ben = two_friends(server)
    old_code, secret = stolen.new_code(), link(stolen)
    command(server, "backup")
    stolen.play()
    phone = stolen.friend()
    phone.submit("/link", secret=secret)
    phone.submit("/me/sign-out", device=stolen.key)
    made = server.sql("select created_at from recovery_codes")
    new_code = phone.new_code("2", replaces=made)

    assert "signed-out devices 1, deleted identities 0, linked devices 1" in restore(server).stdout
    assert ben.state["moves"] == []
    assert (is_signed_out(stolen), is_seated(phone), is_seated(ben)) == (True, True, True)
    assert ben.friend().post("/recover", code=old_code).status_code == 403
    assert ben.friend().post("/link", secret=secret).status_code == 403
    (tablet := ben.friend()).submit("/recover", code=new_code)
    assert is_seated(tablet)


def test_a_deleted_identity_stays_deleted_and_a_merged_one_is_not_taken_for_it(server):
    ben = Program(server, "Ben").create_table("me", "open")
    gone = ben.friend("Zebedee").sit()
    gone.do("chat", text="I am Zebedee")
    gone.create_table("me", "easy").submit("/clubs/new", club_name="Club", name="Zebedee")
    merged = Program(server, "Olga").create_table("me", "easy")
    for each in (gone, merged):
        Dealt(server).use_token(each.token).begin().finish(7).submit("/solo/name", name=each.name)
    command(server, "backup")
    gone.post("/me/delete", is_sure="true")
    heir = merged.friend()
    merged.submit("/recover", code=heir.new_code())
    heir.submit("/me/sign-out", device=merged.key)

    assert "deleted identities 1" in restore(server).stdout
    assert tables_holding(server, "Zebedee") == set()
    assert tables_holding(server, gone.key) == {"devices"}
    assert (is_signed_out(gone), is_signed_out(merged)) == (True, True)
    assert (is_seated(ben), is_seated(heir)) == (True, True)
    assert server.sql("select group_concat(player) from attempts") == heir.key


def test_a_link_to_a_seat_is_not_good_a_second_time(server):
    ann, _ = two_friends(server)
    secret = ann.do("seats/1/reissue")["url"].partition("#")[2]
    command(server, "backup")
    ann.friend().submit(f"/games/{ann.id}/claim", secret=secret)
    assert "spent links 1" in restore(server).stdout
    assert ann.friend().post(f"/games/{ann.id}/claim", secret=secret).status_code >= 400


def test_what_cannot_be_carried_over_is_said_and_a_new_machine_takes_nothing_away(server):
    ann, _ = two_friends(server)
    code, secret = ann.new_code(), link(ann)
    command(server, "backup")
    ann.post("/me/delete", is_sure="true")
    assert "since the backup are undone" in restore(server, "--as-is").stderr
    assert is_seated(ann)

    server.kill()
    (server.folder / "games.db").write_bytes(b"damaged" * 1000)
    for log in server.folder.glob("games.db-*"):
        log.unlink()
    assert "They could not be read" in command(server, "restore").stderr

    (server.folder / "games.db").unlink()
    server.start()
    stranger = Program(server)
    stranger.friend().submit("/recover", code=stranger.new_code())
    done = restore(server)
    assert (done.stderr, done.stdout.count("\n")) == ("", 1)
    ann.friend().submit("/link", secret=secret)
    ann.friend().submit("/recover", code=code)
    assert len(list(server.folder.glob("replaced-*.db"))) == 3


@pytest.mark.parametrize("has_signed_out", [False, True])
def test_an_older_backup_is_upgraded_only_to_carry_something_over(tmp_path, has_signed_out):
    def query(statement):
        with closing(sqlite3.connect(tmp_path / "games.db")) as db, db:
            return db.execute(statement).fetchall()

    (tmp_path / "games.db").touch()
    flags = "--database", f"sqlite:///{tmp_path}/games.db"
    with disposing(connect(flags[1])) as database:
        upgrade(database, "9")
    query("INSERT INTO devices (key, player) VALUES ('a', 'a'), ('b', 'a')")
    run("tables", "backup", tmp_path / "backup.db", *flags)
    run("tables", "upgrade", *flags)
    if has_signed_out:
        query("UPDATE devices SET player = '', moved_at = 1 WHERE key = 'b'")
    told = run("tables", "restore", tmp_path / "backup.db", *flags).stdout
    assert ("upgraded from schema version 9" in told) == has_signed_out
    assert (query("SELECT * FROM alembic_version") != [("9",)]) == has_signed_out
    assert query("SELECT player FROM devices WHERE key = 'b'") == [("" if has_signed_out else "a",)]
