import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from packs import FIXTURES
from servers import Client, Server, wait_for

from ageofciv.bots import table_move
from ageofciv.server.errors import Stale
from ageofciv.server.operations.admin import Admin
from ageofciv.server.storage.connection import open_database
from ageofciv.server.storage.schema import metadata


def old_database(folder, version):
    script = FIXTURES / f"database-schema-{version}.sql"
    with closing(sqlite3.connect(folder / "old.db")) as db:
        db.executescript(script.read_text("utf-8"))
    return f"sqlite:///{folder}/old.db"


def test_the_migrations_build_todays_schema(database):
    database = open_database(database)
    with database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    database.dispose()


def test_a_database_of_the_first_schema_opens_whole(tmp_path):
    database = open_database(old_database(tmp_path, 1))
    finished, running = Admin(database).load("finished"), Admin(database).load("running")
    assert [each["points"] for each in finished.game.view()["players"]] == [18, 7, 9]
    assert (running.waiting_for, running.position_version, running.seats[0].name) == (
        "bot",
        2,
        "花子",
    )
    database.dispose()


def test_a_browser_keeps_its_game_and_pack_from_the_second_schema(tmp_path):
    with Server(tmp_path, database=old_database(tmp_path, 2)) as server:
        client = Client(server, Cookie=f"ageofciv_player={'a' * 43}")
        client.id, client.path = "shared", "/games/shared"
        assert "花子" in client.http.get("/").text
        assert "/edit" in client.http.get("/packs").text
        assert client.undo().status_code == 200
        client.finish()
        assert client.table.game.is_over


def test_an_acknowledged_move_survives_a_kill(fragile_server):
    client = Client(fragile_server).start()
    client.play_first("rise")
    acknowledged = client.play_first("place")
    fragile_server.kill()
    fragile_server.start()
    assert client.http.get(f"{client.path}/update").json() == acknowledged
    assert client.undo().status_code == 200


def test_a_bots_turn_resumes_after_a_kill_with_the_same_move(fragile_server):
    client = Client(fragile_server).on_sample_pack(pace="slow")
    client.play_first("rise")
    client.play("end")
    fragile_server.kill()
    stopped = client.table
    assert stopped.waiting_for == "bot"
    played = len(stopped.game.record()["moves"])
    expected = table_move(stopped.mover.bot, stopped.bot_seed + played, stopped.game)
    fragile_server.sql("update tables set pace = 'instant'")
    fragile_server.start()
    wait_for(lambda: client.table.waiting_for == "person")
    assert client.table.game.record()["moves"][played] == expected


def test_a_move_that_cannot_be_stored_is_not_acknowledged(own_server):
    client = Client(own_server).start()
    own_server.sql(
        "create trigger jam before update on tables begin select raise(abort, 'full'); end"
    )
    response = client.send("moves", move=client.table.game.legal_moves()[0])
    assert (response.status_code, client.table.position_version) == (503, 0)
    own_server.sql("drop trigger jam")
    assert client.play_first("rise")["version"] == 1


@pytest.mark.parametrize("damage", ["moves = 'dance'", "rules = 999", "setup = '{'"])
def test_a_damaged_game_takes_no_other_down_and_can_be_deleted(any_server, damage):
    server = any_server
    client = Client(server)
    sound, damaged = client.start().id, client.start().id
    server.sql(f"update tables set {damage} where id = :id", id=damaged)
    home = client.http.get("/").text
    assert sound in home
    assert "damaged" in home
    assert client.http.get(client.path).status_code == 410
    assert client.http.post(f"{client.path}/delete").status_code == 303
    assert damaged not in client.http.get("/").text


def test_of_two_changes_to_one_version_only_the_first_is_stored(any_server):
    server = any_server
    client = Client(server).start()
    table = client.table
    first, second = table.game.legal_moves()[:2]
    server.tables.save(table.after(first))
    with pytest.raises(Stale):
        server.tables.save(table.after(second))
    assert client.table.game.record()["moves"] == [first]
