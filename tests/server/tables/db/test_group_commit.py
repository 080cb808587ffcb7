import asyncio
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest
import sqlalchemy as sa
from servers import LONGEST_WAIT
from table_values import table_for

from ageofciv.server.errors import NoStorage, Stale
from ageofciv.server.operations.admin import Admin
from ageofciv.server.storage import executor
from ageofciv.server.storage.connection import open_database
from ageofciv.server.tables.db import group_commit
from ageofciv.server.tables.db.group_commit import GroupCommit
from ageofciv.server.tables.db.tables import TableRepository


class Store:
    """Three stored tables. `hook` runs in the writer's thread, before each statement."""

    def __init__(self, file):
        self.file, self.database = file, open_database(f"sqlite:///{file}")
        repository, self.load = TableRepository(self.database), Admin(self.database).load
        self.executor = executor.DatabaseExecutor(self.database)
        self.commits = GroupCommit(repository, self.executor)
        self.tables = [table_for("ann", "easy") for _ in range(3)]
        for table in self.tables:
            repository.add(table)
        self.transactions, self.hook = [], lambda: None
        sa.event.listen(self.database, "commit", self.transactions.append)
        sa.event.listen(self.database, "before_cursor_execute", lambda *_: self.hook())

    def move(self, number, **changes):
        table = self.tables[number]
        moved = replace(table.after(table.game.legal_moves()[0]), **changes)
        return asyncio.create_task(self.commits.save(moved, table))

    @property
    def versions(self):
        with closing(sqlite3.connect(self.file)) as db:
            query = "select version from tables where id = ?"
            return [db.execute(query, [table.id]).fetchone()[0] for table in self.tables]


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "games.db")
    yield store
    store.executor.close()
    store.database.dispose()


async def outcomes(*saves):
    """Each one's new position version, or the class of its error."""
    done = await asyncio.wait_for(asyncio.gather(*saves, return_exceptions=True), LONGEST_WAIT)
    return [type(e) if isinstance(e, BaseException) else e.position_version for e in done]


def test_moves_share_a_transaction_and_are_stored_before_any_is_acknowledged(store):
    async def run():
        first, *others = map(store.move, range(3))
        await first
        assert store.versions == [1, 1, 1]
        assert await outcomes(*others) == [1, 1]

    asyncio.run(run())
    assert len(store.transactions) == 1


@pytest.mark.parametrize(("busy_tables", "is_busy"), [(2, True), (3, False)])
def test_only_a_server_with_many_tables_in_play_lets_changes_gather(
    store, monkeypatch, busy_tables, is_busy
):
    monkeypatch.setattr(group_commit, "BUSY_TABLES", busy_tables)
    monkeypatch.setattr(group_commit, "RECENT_SECONDS", LONGEST_WAIT)
    store.commits = GroupCommit(TableRepository(store.database), store.executor)
    pauses, may_go_on = [], asyncio.Event()

    async def pause(seconds):
        pauses.append(seconds)
        await may_go_on.wait()

    async def run():
        assert await outcomes(store.move(0), store.move(1)) == [1, 1]  # these wait for no pause
        assert pauses == [group_commit.GATHERING_SECONDS] * is_busy
        late = store.move(2)
        # The one writer works in order, so these outlast any move that is not held back.
        for _ in range(3):
            await store.executor.write(lambda: None)
        assert store.versions == [1, 1, 0 if is_busy else 1]
        may_go_on.set()
        assert await outcomes(late) == [1]

    monkeypatch.setattr(asyncio, "sleep", pause)
    asyncio.run(run())
    assert store.versions == [1, 1, 1]


def test_of_two_changes_to_one_table_only_the_second_is_stale(store):
    async def run():
        return await outcomes(store.move(0, pace="fast"), store.move(0), store.move(1))

    assert asyncio.run(run()) == [1, Stale, 1]
    assert store.load(store.tables[0].id).pace == "fast"


@pytest.mark.parametrize(
    ("fault", "error"), [({"colour": None}, NoStorage), ({"name": "\ud800"}, UnicodeEncodeError)]
)
def test_a_change_that_fails_halfway_is_undone_and_fails_no_other(store, fault, error):
    seats = tuple(replace(seat, **fault) for seat in store.tables[1].seats)

    async def run():
        return await outcomes(store.move(0), store.move(1, seats=seats), store.move(2))

    assert asyncio.run(run()) == [1, error, 1]
    assert store.versions == [1, 0, 1]
    assert store.load(store.tables[1].id).seats == store.tables[1].seats


@pytest.mark.parametrize("outage", ["full", "silent"])
def test_an_outage_reaches_every_waiter_at_once_and_then_play_resumes(store, outage, monkeypatch):
    is_writing, may_fail = threading.Event(), threading.Event()

    def fail():
        is_writing.set()
        may_fail.wait(LONGEST_WAIT)
        raise sa.exc.OperationalError("", (), sqlite3.OperationalError("database or disk is full"))

    async def run():
        store.hook, group = fail, [store.move(0), store.move(1)]
        assert await asyncio.to_thread(is_writing.wait, LONGEST_WAIT)
        late = store.move(2)
        await asyncio.sleep(0)
        if outage == "full":
            may_fail.set()
        else:
            limits[0].reschedule(0)  # the wait for the database runs out
        assert await outcomes(*group, late) == [NoStorage] * 3
        assert (store.versions, store.executor.failures) == ([0, 0, 0], 1)
        store.hook = lambda: None
        may_fail.set()
        assert await outcomes(*map(store.move, range(3))) == [1, 1, 1]

    def limit(_seconds, timeout=asyncio.timeout):
        limits.append(timeout(None))
        return limits[-1]

    limits = []
    monkeypatch.setattr(asyncio, "timeout", limit)
    asyncio.run(run())


def test_a_waiter_that_leaves_does_not_hold_up_the_others(store):
    async def run():
        saves = [store.move(n) for n in range(3)]
        await asyncio.sleep(0)
        saves[0].cancel()
        return await outcomes(*saves)

    assert asyncio.run(run()) == [asyncio.CancelledError, 1, 1]
