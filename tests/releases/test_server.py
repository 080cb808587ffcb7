"""A release's database opens whole, and the API answers as that release did."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from programs import Program, play_out
from servers import Server

from ageofciv.tables.db.connection import connect, is_postgresql, upgrade
from ageofciv.tables.model.keys import hashed

# What that release showed of these tables disagreed with its own ratings, or came too late.
CORRECTED = {
    "both-resigned": {"places": [1, 2], "winners": [0]},
    "one-resigned": {"places": [2, 1], "winners": []},
    "removed": {"places": [2, 3], "winners": []},
}


def restore(release, url):
    """The dump is SQLite's, so its rows are copied into a database of the same revision."""
    target = connect(url)
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(release.bytes("database.sql.xz").decode())
        if not is_postgresql(target):
            with closing(sqlite3.connect(target.url.database)) as file:
                return old.backup(file)
        upgrade(target, old.execute("SELECT * FROM alembic_version").fetchone()[0])
        old.row_factory, schema = sqlite3.Row, sa.MetaData()
        with target.begin() as db:
            schema.reflect(db, only=lambda name, _: name != "alembic_version")
            for table in schema.sorted_tables:
                if rows := [dict(row) for row in old.execute(f"SELECT * FROM {table.name}")]:
                    db.execute(table.delete())  # a migration may have put a first row there
                    db.execute(table.insert(), rows)
            db.exec_driver_sql("SELECT setval('results_id_seq', (SELECT max(id) FROM results))")
    return target.dispose()


def differences(old, new, path=""):
    """Where `new` no longer says what `old` did. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [d for key in old for d in differences(old[key], new.get(key, ...), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [d for pair in zip(old, new, strict=True) for d in differences(*pair, path)]
    return [] if old == new else [(path, old, new)]


def test_the_database_opens_whole_and_play_goes_on(release, database, tmp_path):
    restore(release, database)
    answers = release.json("answers.json.xz")
    with Server(tmp_path, database=database) as server:
        ann, ben, hanako = people = [Program(server, name) for name in answers["tokens"]]
        for person, token in zip(people, answers["tokens"].values(), strict=True):
            person.key, person.headers = hashed(token), {"Authorization": f"Bearer {token}"}
            assert differences(answers["players"][person.name], person.me) == []
            listed = {each["id"] for each in person.get("/api/v1/me/tables").json()}
            assert listed == {each["id"] for each in answers["lists"][person.name]}

        for name, old in answers["states"].items():
            ann.id, old["url"] = old["id"], server.url + old["url"]
            if corrected := CORRECTED.get(name):
                old["places"], old["view"]["winners"] = corrected.values()
            new = ann.state
            assert (new["clock"] or 0) == pytest.approx(old.pop("clock") or 0, abs=600)
            assert differences(old, new) == [], name
            assert ann.request("GET", f"/games/{ann.id}", follow_redirects=True).status_code == 200
        assert ann.get(f"/packs/{answers['pack']}/edit").status_code == 200

        ann.id = ben.id = answers["tables"]["running"]
        ben.request("POST", f"/games/{ben.id}/claim", data={"secret": answers["seat_link"]})
        play_out(ann, ben)
        assert ann.me["games"] == answers["players"]["Ann"]["games"] + 1
        assert hanako.get("/solo").status_code == 200


def schema_of(document, node):
    """With references followed, and without what is only prose."""
    if isinstance(node, list):
        return [schema_of(document, each) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return schema_of(document, document["components"]["schemas"][node["$ref"].split("/")[-1]])
    return {
        key: schema_of(document, value)
        for key, value in node.items()
        if not (key in ("title", "description", "summary") and isinstance(value, str))
    }


def test_the_api_keeps_every_route_parameter_and_field(release, server):
    documents = release.json("openapi.json"), Program(server).get("/api/v1/openapi.json").json()
    old, new = (schema_of(each, each["paths"]) for each in documents)
    broken = [
        (path, before, after)
        for path, before, after in differences(old, new)
        # An answer may promise more fields, and an error may have a new code.
        if not ("/responses/" in path and path.endswith(("/required", "/code/enum")))
        or not set(before) <= set(after)
    ]
    assert broken == []
