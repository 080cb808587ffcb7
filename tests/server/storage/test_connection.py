"""PostgreSQL, as operators really set it up."""

import subprocess
import sys
from urllib.parse import quote

import psycopg
import pytest
import sqlalchemy as sa
from processes import free_port, program
from programs import two_friends
from servers import Server, is_listening, wait_for

from ageofciv.server.storage.connection import connect, open_database
from ageofciv.server.storage.errors import DatabaseError
from ageofciv.server.storage.urls import described


def settings(url, *names):
    database = open_database(url)
    with database.connect() as db:
        found = [db.exec_driver_sql(f"SHOW {name}").scalar() for name in names]
    database.dispose()
    return found


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused(postgres, encoding):
    with pytest.raises(DatabaseError, match=f"its encoding is {encoding}.*UTF8"):
        open_database(postgres.new_database(encoding))


def test_the_operators_options_and_our_timeouts_both_apply(postgres, monkeypatch):
    url, names = postgres.new_database(), ("work_mem", "statement_timeout")
    assert settings(f"{url}?options=-c%20work_mem%3D7MB", *names) == ["7MB", "10s"]
    monkeypatch.setenv("PGOPTIONS", "-c work_mem=9MB -c statement_timeout=20s")
    assert settings(url, *names) == ["9MB", "20s"]


def test_read_committed_is_set_whatever_the_databases_default(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as db:
        db.execute(
            f"ALTER DATABASE {db.info.dbname} SET default_transaction_isolation = serializable"
        )
    assert settings(url, "transaction_isolation") == ["read committed"]


@pytest.mark.parametrize("hosts", ["{socket}:{port}", "127.0.0.1:{closed},127.0.0.1:{port}"])
def test_libpqs_own_urls_are_read(postgres, hosts):
    name = sa.make_url(postgres.new_database()).database
    socket = quote(str(postgres.folder), safe="")
    hosts = hosts.format(socket=socket, port=postgres.port, closed=free_port())
    assert settings(f"postgresql://tester@{hosts}/{name}", "port") == [str(postgres.port)]


@pytest.mark.parametrize("option", ["-c%20work_mem%3D5MB", "-cwork_mem=5MB", "-c+work_mem=5MB"])
def test_options_need_no_escapes_and_one_port_serves_every_host(postgres, option):
    name = sa.make_url(postgres.new_database()).database
    query = f"host={postgres.folder}/absent,127.0.0.1&port={postgres.port}&options={option}"
    assert settings(f"postgresql://tester@/{name}?{query}", "work_mem") == ["5MB"]


def test_a_game_is_played_through_pgbouncer(postgres, tmp_path):
    port, file = free_port(), postgres.folder / "pgbouncer.ini"
    file.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=tester\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = session\n"
    )
    command = [program("pgbouncer", "/usr", "sbin"), "--quiet", file]
    url = postgres.new_database().replace(str(postgres.port), str(port), 1)
    with subprocess.Popen(command, user=postgres.user) as bouncer:
        try:
            wait_for(lambda: is_listening(port))
            with Server(tmp_path, database=url) as server:
                assert two_friends(server)[0].play()["version"] == 1
            assert settings(url, "statement_timeout") == ["10s"]
        finally:
            bouncer.terminate()


def test_a_missing_client_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(DatabaseError, match="needs its client library, libpq"):
        open_database("postgresql://127.0.0.1:1/absent")


@pytest.mark.parametrize("scheme", ["postgresql", "postgres", "postgresql+psycopg"])
def test_a_url_gives_its_password_to_the_driver_and_to_no_message(scheme):
    database = connect(f"{scheme}://ann:a%2Fb%40c+d@[::1]:5433/games?sslmode=require")
    _, given = database.dialect.create_connect_args(database.url)
    wanted = {"user": "ann", "password": "a/b@c+d", "host": "::1", "sslmode": "require"}
    assert given.items() >= wanted.items()
    assert described(database) == "postgresql://ann@[::1]:5433/games"


@pytest.mark.parametrize("password", ["hunter/2", "h@unter2", "hunter%zz"])
def test_a_password_that_is_not_escaped_is_explained_and_not_shown(password):
    with pytest.raises(DatabaseError, match="%2F") as caught:
        connect(f"postgresql://ann:{password}@127.0.0.1/games")
    assert "unter" not in str(caught.value)
