"""What the periodic queries and the migrations read, counted in rows or steps and not in time."""

import asyncio
import time
from collections import Counter
from dataclasses import replace

import pytest
import sqlalchemy as sa
from benchmarks import heavy_player, old_games
from benchmarks.old_games import built
from packs import even_pack
from table_values import table_for

from ageofciv import Game
from ageofciv.server import services
from ageofciv.server.players.db.profiles import PlayerRepository
from ageofciv.server.puzzles.db import PuzzleRepository
from ageofciv.server.storage.connection import (
    disposing,
    is_postgresql,
    open_database,
    upgrade,
)
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.storage.revisions import migrate
from ageofciv.server.tables.db.careers import CareerRepository
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live import scheduler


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
            old_games.unsubscribe_all(database)
        asked = idle_statements(database)
        with database.connect() as db:
            costs = {statement: work(db, statement, values) for statement, values in asked.items()}
    assert len(costs) > 8
    assert {statement: cost for statement, cost in costs.items() if cost > 50} == {}


@pytest.mark.slow
def test_a_heavy_players_pages_read_only_their_latest_games(tmp_path):
    """The counts that remain read an index alone, so they are left out."""
    ann, asked = old_games.player(old_games.HEAVY), {}

    def note(_db, _cursor, statement, values, *_):
        if not statement.startswith(("SELECT count(*)", "SELECT min(")):
            asked[statement] = values

    with disposing(built(f"sqlite:///{tmp_path}/games.db", 4000, "9")) as database:
        upgrade(database, "17")
        heavy_player.add_career(database, 4000)
        upgrade(database)
        with database.begin() as db:  # Unfinished games are all read, and a limit bounds them.
            db.exec_driver_sql("UPDATE seats SET holder = NULL WHERE result_at IS NULL")
            db.exec_driver_sql("UPDATE tables SET host = '', mover = NULL WHERE decided_at IS NULL")
        index, careers = TableIndex(database), CareerRepository(database)
        careers.store(ann, careers.read(ann, time.time()).new_sum)
        sa.event.listen(database, "before_cursor_execute", note)
        assert careers.read(ann, time.time()).career.total.games > 300
        assert len(index.games_of(ann, 0, 5) + index.history_of(ann, 0, 5)) == 10
        assert PuzzleRepository(database, None).unsearched_games(ann, None)
        assert PlayerRepository(database).rating_changes(ann, [old_games.table_id(0)])
        assert index.lobby(40) == []
        sa.event.remove(database, "before_cursor_execute", note)
        with database.connect() as db:
            costs = {statement: work(db, statement, values) for statement, values in asked.items()}
    assert len(costs) > 8
    assert {statement: cost for statement, cost in costs.items() if cost > 300} == {}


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
