"""What the periodic queries and the migrations read, counted in rows or steps and not in time."""

import asyncio
from collections import Counter
from dataclasses import replace
from pathlib import Path

import long_history
import pytest
import sqlalchemy as sa
from packs import even_pack
from table_values import table_for

from ageofciv import Game
from ageofciv.server import services
from ageofciv.server.storage.connection import (
    connect,
    disposing,
    is_postgresql,
    open_database,
    upgrade,
)
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.storage.revisions import migrate
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live import scheduler


def built(url, games, revision):
    database = connect(url)
    if not is_postgresql(database):
        Path(database.url.database).touch()
    long_history.build(database, games, revision)
    return database


def steps(db, job):
    """Count SQLite's steps, in tens."""
    count, driver = Counter(), db.connection.driver_connection
    driver.set_progress_handler(lambda: count.update(steps=1), 10)
    job()
    driver.set_progress_handler(None, 0)
    return count["steps"]


def rows_read(plan):
    own = (plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0)) * plan["Actual Loops"]
    return max([own, *map(rows_read, plan.get("Plans", ()))])


def work(db, statement, values):
    if not is_postgresql(db):
        return steps(db, lambda: db.exec_driver_sql(statement, values).close())
    explained = db.exec_driver_sql(f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}", values)
    return rows_read(explained.scalar()[0]["Plan"])


def idle_statements(database):
    """Run a server's background jobs, the hourly ones too, and return what they ask after the start."""
    asked, hours = {}, []

    def note(_db, _cursor, statement, values, *_):
        if "tables.purpose IN" in statement:  # the hourly search for abandoned tutorials
            hours.append(statement)
        if len(hours) > 1 and statement.startswith(("SELECT", "UPDATE", "DELETE")):
            asked[statement] = values

    async def idle():
        async with services.running_services(database, [], 100), asyncio.timeout(60):
            names = (
                "remind_at <=",
                "due_at IS NOT",
                "DELETE FROM alerts",
                "pictures",
                "UPDATE pulse",
            )
            while len(hours) < 3 or not all(name in " ".join(asked) for name in names):
                await asyncio.sleep(0.05)

    sa.event.listen(database, "before_cursor_execute", note)
    asyncio.run(idle())
    sa.event.remove(database, "before_cursor_execute", note)
    return asked


@pytest.mark.parametrize("has_subscribers", [False, True])
def test_no_periodic_query_reads_the_history(database, has_subscribers, monkeypatch):
    monkeypatch.setattr(services, "HOUR", 0.1)
    with disposing(built(database, 4000, "9")) as database:
        upgrade(database)
        with database.begin() as db:  # as if these reminders had gone out
            db.exec_driver_sql("UPDATE tables SET remind_at = NULL WHERE remind_at < 0")
        if not has_subscribers:
            long_history.unsubscribe_all(database)
        asked = idle_statements(database)
        with database.connect() as db:
            costs = {statement: work(db, statement, values) for statement, values in asked.items()}
    assert len(costs) > 8
    assert {statement: cost for statement, cost in costs.items() if cost > 50} == {}


def test_the_migrations_work_grows_no_faster_than_the_games(tmp_path):
    def steps_for(games):
        database = built(f"sqlite:///{tmp_path}/{games}.db", games, "4")
        with disposing(database), database.connect() as db:
            return steps(db, lambda: migrate(db, "head"))

    assert steps_for(4000) < 4.5 * steps_for(1000)


def test_a_pack_that_a_table_gives_up_is_swept_though_the_last_sweep_found_none(tmp_path):
    with disposing(open_database(f"sqlite:///{tmp_path}/games.db")) as database:
        repository, executor = TableRepository(database), DatabaseExecutor(database)

        def swept():
            asyncio.run(scheduler.clean_up(TableIndex(database), executor, repository))
            with database.connect() as db:
                return db.exec_driver_sql("SELECT digest FROM packs").scalars().all()

        repository.add(table := table_for("ann", "open"))
        assert swept() == [table.pack.digest]
        repository.save(replace(table, game=Game(2, pack=even_pack())), table)
        assert swept() == [even_pack().digest]
        executor.close()
