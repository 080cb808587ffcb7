"""What takes minutes on a real server, with the minutes made short."""

import asyncio
import gc
import weakref
from contextlib import asynccontextmanager

import httpx
from packs import blank_game, slot

from ageofciv import Game
from ageofciv.bots import players
from ageofciv.tables import bot_turns, fair_queue, keeper, rooms
from ageofciv.tables.db.connection import open_database
from ageofciv.tables.live.tables import Hall
from ageofciv.tables.model.seat import Away, Seat
from ageofciv.tables.model.table import DAY
from ageofciv.tables.model.waiting_room import set_table
from ageofciv.web.app import Settings, create_app

SEATS = [Seat(0, "Ann", holder="ann"), Seat(1, "Ben", holder="ben")]


@asynccontextmanager
async def hall_at(url):
    database = open_database(url)
    hall = Hall(database, 100)
    try:
        async with keeper.Keeper(hall).at_work(), asyncio.timeout(60):
            yield hall
    finally:
        await hall.close()
        database.dispose()


def test_a_bot_covers_only_for_an_absent_player_who_keeps_someone_waiting(database, monkeypatch):
    for name, seconds in (("ABSENCE", 1), ("REFRESH", 0.1), ("BEAT", 0.05)):
        monkeypatch.setattr(keeper, f"{name}_SECONDS", seconds)
    # Who is connected while it is Ann's turn, and the clock
    cases = [(["ann", "ben"], 0), (["watcher"], 0), (["ben"], DAY), (["ben"], 0)]

    async def run():
        async with hall_at(database) as hall:
            ids = []
            for _, clock in cases:
                table = set_table("ann", Game(2), SEATS, "slow", opener=0, turn_seconds=clock)
                ids.append((await hall.add(table)).id)
            while not (await hall.load(ids[-1])).seats[0].away:
                for table_id, (present, _) in zip(ids, cases, strict=True):
                    for visitor in present:
                        hall.rooms.enter(table_id, visitor)
                await asyncio.sleep(0.05)
            return [(await hall.load(each)).seats[0].away for each in ids]

    assert asyncio.run(run()) == [Away.NO, Away.NO, Away.NO, Away.LEFT]


def test_an_idle_table_leaves_memory_and_comes_back_when_asked_for(tmp_path, monkeypatch):
    class Memo:
        pass

    async def run():
        async with hall_at(f"sqlite:///{tmp_path}/games.db") as hall:
            table_id = (await hall.add(set_table("ann", Game(2), SEATS, "slow"))).id
            assert not hall.rooms
            with hall.rooms.watching(table_id, "ann") as (room, _):
                await hall.load(table_id)
                memo = weakref.ref(room.memo.setdefault("scene", Memo()))
                hall.rooms.tidy()
                assert room.table
                monkeypatch.setattr(rooms, "IDLE_SECONDS", 0)
                monkeypatch.setattr(rooms, "GONE_SECONDS", 0)
                hall.rooms.tidy()
                gc.collect()
                assert (room.table, memo()) == (None, None)
                assert (await hall.table_in(room, table_id)).id == table_id
            hall.rooms.tidy()
            assert not hall.rooms

    asyncio.run(run())


def test_an_owner_with_many_slow_bots_delays_only_their_own(monkeypatch):
    now, order = 0, []
    monkeypatch.setattr(fair_queue, "time", type("Clock", (), {"monotonic": lambda: now}))

    async def job(queue, owner, seconds):
        nonlocal now
        async with queue.worker(owner):
            await asyncio.sleep(0)
            now += seconds
            order.append(owner)

    async def run():
        queue = fair_queue.FairQueue(1)
        jobs = [job(queue, "hog", 10) for _ in range(20)] + [job(queue, "ann", 1) for _ in range(3)]
        tasks = [asyncio.create_task(each) for each in jobs]
        await asyncio.sleep(0)
        tasks[5].cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    asyncio.run(run())
    assert order == ["hog", "ann", "ann", "ann"] + ["hog"] * 18


def test_new_identities_at_one_address_get_one_share_of_the_bots(tmp_path):
    app = create_app(open_database(f"sqlite:///{tmp_path}/games.db"), Settings())
    queue, owners = app.state.hall.thinkers.queue, []

    @asynccontextmanager
    async def never_free(owner):
        owners.append(owner)
        yield await asyncio.Future()

    async def run():
        queue.worker = never_free
        async with app.router.lifespan_context(app), asyncio.timeout(60):
            for address in ("127.0.0.2", "127.0.0.2", "127.0.0.3"):
                async with httpx.AsyncClient(
                    transport=httpx.ASGITransport(app, client=(address, 1))
                ) as http:
                    await http.post("http://table.test/new", data={"start": 1})
            while len(owners) < 3:
                await asyncio.sleep(0.01)

    asyncio.run(run())
    assert owners[0] == owners[1] != owners[2]


def test_a_bots_thinking_stops_at_its_deadline(monkeypatch):
    game = blank_game(c0={"workers": 4, "main": [slot()] * 4})
    game.play("rise c0")
    valued, worth = [], players.turn_worth
    monkeypatch.setattr(players, "turn_worth", lambda *given: valued.append(1) or worth(*given))
    counts = []
    for seconds in (60, -1):
        monkeypatch.setattr(bot_turns, "THINKING_SECONDS", seconds)
        assert bot_turns.think("normal", 0, game) in game.legal_moves()
        counts.append(len(valued))
        valued.clear()
    assert counts[0] > 5 * counts[1]
    assert counts[1] == len(game.legal_moves())
