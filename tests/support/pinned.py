"""What releases stored, and servers that open it at a time of the test's choosing."""

import json
import lzma
import multiprocessing
import sqlite3
import time
from contextlib import closing
from datetime import UTC, date, datetime
from functools import cached_property, partial

import sqlalchemy as sa
from packs import FIXTURES
from servers import Server
from shared_deals import Dealt

from ageofciv.server.storage.connection import connect, is_postgresql, upgrade

NUMBERS = sorted(int(each.name.split("-")[1]) for each in FIXTURES.glob("release-*"))
CLOCK_SLACK = 3600  # seconds, for the rest of the pinning and for the test


class Release:
    """The files that `scripts/pin_release.py` kept of one release."""

    def __init__(self, number):
        self.folder = FIXTURES / f"release-{number}"

    def bytes(self, name):
        raw = (self.folder / name).read_bytes()
        return lzma.decompress(raw) if name.endswith(".xz") else raw

    def json(self, name):
        return json.loads(self.bytes(name))

    @property
    def answers(self):
        return self.json("database-contents.json.xz")

    def database(self):
        db = sqlite3.connect(":memory:")
        db.executescript(self.bytes("database.sql.xz").decode())
        return closing(db)

    @cached_property
    def pinned_at(self):
        with self.database() as db:
            return db.execute("SELECT max(updated_at) FROM tables").fetchone()[0]


class Clock:
    """Stands in for a server's `time.time`. It runs on from the time that a test sets."""

    def __init__(self, now):
        self._offset = multiprocessing.RawValue("d")  # shared with the server
        self.set(now)

    def __call__(self):
        return time.time_ns() / 1e9 + self._offset.value

    def set(self, now):
        self._offset.value = now - time.time_ns() / 1e9


class Reopened(Server):
    """It opens a release's database so many seconds after that was pinned, whatever today's date is."""

    def __init__(self, release, folder, database, after=0):
        restore(release, database)
        self.clock = Clock(now := release.pinned_at + after)
        day = datetime.fromtimestamp(now, UTC).date()
        patches = {
            "time.time": self.clock,
            "ageofciv.solo.daily.today": partial(date.fromisoformat, str(day)),
        }
        super().__init__(folder, database=database, patches=patches)


def restore(release, url):
    """The dump is SQLite's, so its rows are copied into a database of the same revision."""
    target = connect(url)
    with release.database() as old:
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


def returning(server, old, at):
    """Return a pinned player at the table of this name, having checked that all is as they left it."""
    player = Dealt(server).use_token(old["token"])
    assert not (found := differences(old["me"], player.me)), found
    for name, state in old["states"].items():
        player.id = state["id"]
        assert not (found := differences_at(player, state)), (name, found)
    player.id = old["states"][at]["id"]
    return player


def differences_at(player, old):
    """Compare the player's table with a pinned state. Its address has changed, and its clock has run."""
    new = player.state
    is_close = abs((new["clock"] or 0) - (old["clock"] or 0)) < CLOCK_SLACK
    clock = new["clock"] if is_close else old["clock"]
    return differences(old | {"url": player.server.url + old["url"], "clock": clock}, new)
