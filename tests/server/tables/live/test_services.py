"""What takes minutes on a real server, with the minutes made short."""

import asyncio
import gc
import time
import weakref
from contextlib import asynccontextmanager
from dataclasses import replace

import hostile
import httpx
import sqlalchemy as sa
from packs import even_pack
from table_values import table_for

from ageofciv import Game
from ageofciv.bots import table_move
from ageofciv.cards.loading import pack_from_data
from ageofciv.server import services
from ageofciv.server.durations import DAY
from ageofciv.server.jobs import fair_queue
from ageofciv.server.jobs.worker_pool import MemoryBudget, WorkerPool
from ageofciv.server.storage.connection import open_database
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live import attendance, cache, connections, presence, scheduler
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model import create
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.table import PACES
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.web.app import create_app
from ageofciv.web.http.public_url import PublicUrl


@asynccontextmanager
async def running(url):
    async with services.running_services(open_database(url), [], 100) as found, asyncio.timeout(60):
        yield found[TableService], found[TableCache]


def quicken(monkeypatch):
    monkeypatch.setattr(services, "TICK_SECONDS", 0.05)
    for name, seconds in (("ABSENCE", 1), ("HOST_ABSENCE", 0.3), ("REFRESH", 0.1)):
        monkeypatch.setattr(attendance, f"{name}_SECONDS", seconds)


def test_a_bot_covers_only_for_an_absent_player_who_keeps_someone_waiting(database, monkeypatch):
    quicken(monkeypatch)
    # Who is connected while it is Ann's turn, and the clock
    cases = [(["ann", "ben"], 0), (["watcher"], 0), (["ben"], DAY), (["ben"], 0)]

    async def run():
        async with running(database) as (tables, _):
            ids = [(await tables.add(table_for("ann", "ben", turn_seconds=s))).id for _, s in cases]
            while not (await tables.load(ids[-1])).seats[0].away:
                for table_id, (present, _) in zip(ids, cases, strict=True):
                    for player_id in present:
                        await tables.visit(table_id, player_id)
                await asyncio.sleep(0.05)
            return [(await tables.load(each)).seats[0].away for each in ids]

    assert asyncio.run(run()) == [Away.NO, Away.NO, Away.NO, Away.LEFT]


def test_only_a_live_player_whom_no_server_hears_is_disconnected(database, monkeypatch):
    quicken(monkeypatch)
    monkeypatch.setattr(attendance, "ABSENCE_SECONDS", DAY)
    monkeypatch.setattr(connections, "DISCONNECTED_SECONDS", DAY)
    monkeypatch.setattr(presence, "HEARTBEAT_SECONDS", DAY)
    monkeypatch.setattr(presence, "GONE_SECONDS", DAY)

    async def run():
        async with running(database) as (tables, here), running(database) as (others, _):
            live, slow = [
                await tables.add(table_for("ann", "ben", turn_seconds=s)) for s in (0, DAY)
            ]
            with open_database(database).begin() as db:
                db.exec_driver_sql("update seats set connected_at = 0")
            for table in (slow, live):
                await tables.visit(table.id, "ann")
            while here.entries[live.id].disconnected != [1]:
                await asyncio.sleep(0.02)
            await tables.change(live.id, lambda t: t.with_seat(replace(t.seats[0], name="Anna")))
            seats = TableIndex(open_database(database)).live_seats([live.id])
            assert [seat.connected_at for seat in seats if seat.holder == "ben"] == [0]
            await others.visit(live.id, "ben")
            while here.entries[live.id].disconnected:
                await asyncio.sleep(0.02)
            return here.entries[slow.id].disconnected

    assert asyncio.run(run()) == []


def test_someone_stands_in_for_a_host_who_closed_the_waiting_room(database, monkeypatch):
    quicken(monkeypatch)

    async def run():
        async with running(database) as (tables, _):
            table = await tables.add(table_for("ann", "ben", "open"))
            assert not table.may_host("ben")
            for player_id, is_standing_in in (("ben", True), ("ann", False)):
                while table.may_host("ben") != is_standing_in:
                    await asyncio.sleep(0.05)
                    table = await tables.visit(table.id, player_id)
                assert table.may_host("ann")

    asyncio.run(run())


def test_a_server_hears_of_anothers_change_with_no_polling(postgres, monkeypatch):
    monkeypatch.setattr(attendance.Attendance, "check", lambda _: None)
    other = open_database(url := postgres.new_database())

    async def run():
        async with running(url) as (tables, known):
            table = await tables.add(table_for("ann", "ben"))
            with known.watching(table.id, "ann") as (entry, _):
                while entry.row_version < 1:  # the listener may not have connected yet
                    table = TableRepository(other).save(table)
                    await asyncio.sleep(0.05)

    asyncio.run(run())
    other.dispose()


def test_an_idle_table_leaves_memory_and_comes_back_when_asked_for(tmp_path, monkeypatch):
    class Attached:
        pass

    async def run():
        async with running(f"sqlite:///{tmp_path}/games.db") as (tables, known):
            table_id = (await tables.add(table_for("ann", "ben"))).id
            assert not known.entries
            with known.watching(table_id, "ann") as (entry, _):
                await tables.load(table_id)
                attached = weakref.ref(entry.attached(Attached))
                known.sweep()
                assert entry.table
                monkeypatch.setattr(cache, "IDLE_SECONDS", 0)
                monkeypatch.setattr(presence, "GONE_SECONDS", 0)
                known.sweep()
                gc.collect()
                assert (entry.table, attached()) == (None, None)
                assert (await tables.latest(table_id)).id == table_id
            known.sweep()
            assert not known.entries

    asyncio.run(run())


def test_only_what_nobody_could_miss_is_cleaned_up(database):
    database = open_database(database)
    repository, index, month_ago = TableRepository(database), TableIndex(database), 31 * DAY
    tutorial = create.tutorial_table("ann")
    abandoned = [tutorial, table_for("ann", "open", game=Game(2, pack=even_pack()))]
    wanted = [
        table_for("ann", "easy"),
        table_for("ann", "ben", "open"),
        create.scenario_table("ann", "builder"),
    ]
    recent = [replace(tutorial, id="recent"), table_for("ann", "open")]
    for table in (*abandoned, *wanted):
        repository.add(table)
    with database.begin() as db:
        old = "update tables set updated_at = :then, seen_at = :then"
        db.execute(sa.text(old), {"then": time.time() - month_ago})
    for table in recent:
        repository.add(table)

    async def run():
        executor = DatabaseExecutor(database)
        await scheduler.clean_up(index, executor, repository)
        executor.close()

    asyncio.run(run())
    assert set(index.newest(99)) == {table.id for table in wanted + recent}
    with database.connect() as db:
        digests = set(db.scalars(sa.text("select digest from packs")))
    assert digests == {table.pack.digest for table in wanted + recent}
    database.dispose()


def test_new_identities_at_one_address_get_one_share_of_the_bots(tmp_path, monkeypatch):
    database, owners = open_database(f"sqlite:///{tmp_path}/games.db"), []
    app = create_app(services.running_services(database, [], 100), PublicUrl.at("", "::1"), {})

    @asynccontextmanager
    async def never_free(_, visitor):
        owners.append(visitor.network)
        yield await asyncio.Future()

    async def run():
        async with app.router.lifespan_context(app), asyncio.timeout(60):
            for address in ("127.0.0.2", "127.0.0.2", "127.0.0.3"):
                transport = httpx.ASGITransport(app, client=(address, 1))
                async with httpx.AsyncClient(transport=transport) as http:
                    await http.post("http://table.test/new", data={"start": 1})
            while len(owners) < 3:
                await asyncio.sleep(0.01)

    monkeypatch.setattr(fair_queue.FairQueue, "turn", never_free)
    asyncio.run(run())
    assert sorted(owners) == ["127.0.0.2", "127.0.0.2", "127.0.0.3"]  # Tables start in any order.


def test_a_bot_thinks_as_long_at_many_busy_tables_as_at_one():
    jobs = []

    class Workers(WorkerPool):
        async def run_now(self, *job):
            jobs.append(job)
            await asyncio.sleep(0)

    async def run():
        tables, weights = type("Tables", (), {"listeners": []}), WeightsService(None, None, {})
        bots = BotTurns(tables, Workers(MemoryBudget(), 2, 0, 10), weights)
        await asyncio.gather(*(bots._think(replace(table, id=f"t{n}")) for n in range(60)))

    table = replace(table_for("ann", "easy"), seats=(Seat(0, bot="hard"), Seat(1, holder="ann")))
    asyncio.run(run())
    assert jobs == [(table_move, "hard", table.bot_seed, table.game, None, None)] * 60


def test_a_bots_long_turn_speeds_up_and_the_next_begins_at_the_tables_pace(monkeypatch):
    game = Game(2, 1, pack_from_data(hostile.long_log_pack(), "long"))
    seats = (Seat(0, bot="easy"), Seat(1, bot="easy"))
    table, pauses = replace(table_for("ann", "easy", game=game), seats=seats, pace="slow"), {}

    class Tables:
        def __init__(self):
            self.listeners = []

        async def latest(self, _):
            return table

        async def change(self, _, how):
            nonlocal table
            table = how(table)
            self.listeners[0](table)

    async def think(_, table):
        return hostile.longest_move(table.game)

    async def note(seconds):
        pauses.setdefault(table.turn, []).append(seconds)

    monkeypatch.setattr(BotTurns, "_think", think)
    monkeypatch.setattr(asyncio, "sleep", note)
    asyncio.run(play_out(BotTurns(Tables(), None, {}), table.id))
    assert len(pauses) == 12
    for turn in pauses.values():
        assert len(turn) > 50
        assert turn[:8] == [PACES["slow"]] * 8
        assert sum(turn) < 11 * PACES["slow"]


async def play_out(bots, table_id):
    bots.wake(table_id)
    await bots._running[table_id]
