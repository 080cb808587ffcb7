import sqlite3
from contextlib import closing

import pytest
from ladders import finish
from programs import Program, each_play_a_turn, two_friends
from servers import Server, run, wait_for
from shared_deals import Dealt

from ageofciv.server.operations.db import copying
from ageofciv.server.storage.connection import is_in_use, open_database


def test_a_copy_is_verified_and_play_goes_on_in_it(own_server, postgres, tmp_path, monkeypatch):
    ann, ben = each_play_a_turn(*two_friends(own_server))
    ben.do("resign")
    ann.id = ben.id = ann.do("rematch")["id"]
    ben.sit().do("chat", text="もう一回 🎲")
    club, code = ann.submit("/clubs/new", club_name="火曜会", name="Ann"), ann.new_code()
    assert finish(Program(own_server).use_token(ann.token), wins=True)
    link = Dealt(own_server).use_token(ann.token).begin().finish(77).make_link()
    before = ann.state, ann.me
    own_server.kill()
    own_server.engine.dispose()
    target = postgres.new_database()
    command = ["tables", "copy", "--database", own_server.database, "--to", target]

    with Server(tmp_path, database=target) as unused:
        Program(unused).get("/solo")  # which stores the day's deal
    wait_for(lambda: not is_in_use(unused.engine))
    unused.engine.dispose()

    database = open_database(target)
    with database.begin() as db:
        db.exec_driver_sql("ALTER TABLE players ALTER mu TYPE real")  # it would round the ratings
    assert "The copy of players differs" in run(*command).stderr
    with database.begin() as db:
        db.exec_driver_sql("ALTER TABLE players ALTER mu TYPE double precision")
    database.dispose()

    def while_a_server_writes(table, *arguments, copy=copying._copy):
        with closing(sqlite3.connect(tmp_path / "games.db")) as other, other:
            other.execute("UPDATE pulse SET served = served + 1")
        return copy(table, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(copying, "_copy", while_a_server_writes)
        assert "Stop the server first" in run(*command).stderr

    assert "with 4 games" in run(*command).stdout
    assert "is not empty" in run(*command).stderr
    with Server(tmp_path, database=target) as server:
        phone = Program(server, table_id=ann.id)
        phone.submit("/recover", code=code)
        assert (phone.state | {"url": before[0]["url"]}, phone.me) == before
        assert "You 77" in Dealt(server).use_token(ann.token).text(link)
        assert "火曜会" in phone.get(club).text
        each_play_a_turn(*(Program(server, table_id=ann.id).use_token(p.token) for p in (ben, ann)))
        phone.do("resign")  # a new result needs the next number of its sequence
        assert phone.me["games"] == 2


def test_a_copy_is_refused_while_even_an_idle_server_uses_either_database(tmp_path, postgres):
    target = postgres.new_database()
    with Server(tmp_path) as source:
        command = ["tables", "copy", "--database", source.database, "--to", target]
        assert f"A server is using {tmp_path}" in run(*command).stderr
    with Server(tmp_path, database=target) as early:
        wait_for(lambda: is_in_use(early.engine))
        assert "A server is using postgresql://" in run(*command).stderr


@pytest.mark.parametrize("to", ["sqlite:///other.db", "nonsense"])
def test_only_postgresql_is_a_target(server, to, tmp_path):
    done = run("tables", "copy", "--database", server.database, "--to", to, cwd=tmp_path)
    assert "from SQLite (--database) to PostgreSQL" in done.stderr
    assert list(tmp_path.iterdir()) == []
