"""A server's services learn packs and use the result. Their jobs run in this process."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from learning import needs_compiler, pretend_no_compiler, version, watch_trainings, weights_knowing
from table_values import table_for

from ageofciv import Game, load_pack
from ageofciv.bots import table_move
from ageofciv.bots.weights import weights_for
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.server import services
from ageofciv.server.errors import Unavailable
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.storage.connection import open_database
from ageofciv.server.tables.live.analysis_jobs import AnalysisJobs
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model import create
from ageofciv.server.tables.model.records import uploaded_table
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.waiting_room import add_bot
from ageofciv.server.workshop.db import trainings
from ageofciv.server.workshop.live import learning, training_steps
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.server.workshop.model.pack_summary import Origin

pytestmark = needs_compiler
ANN, GENERATIONS = Visitor("home", "ann"), 6


class Rig:
    """A training takes a step only when a test allows it, and other jobs are only noted."""

    def __init__(self, url, monkeypatch):
        self.url, self.begun, self.asked = url, watch_trainings(monkeypatch), []
        self._steps, self.failures, self.is_held = asyncio.Semaphore(0), 0, False
        monkeypatch.setattr(services, "TICK_SECONDS", 0.02)
        monkeypatch.setattr(learning, "GENERATIONS", GENERATIONS)
        monkeypatch.setattr(training_steps, "STEP_SECONDS", -1)
        monkeypatch.setattr(trainings, "QUIET_SECONDS", 0)
        monkeypatch.setattr(trainings, "RETRY_SECONDS", (0, 0))
        monkeypatch.setattr(trainings, "LEASE_SECONDS", 10_000)
        monkeypatch.setattr("ageofciv.server.storage.executor.MAX_WAIT_SECONDS", 120)
        monkeypatch.setattr(WorkerPool, "run_now", self._run)

    async def _run(self, job, *arguments):
        if job.__module__ != training_steps.__name__:
            return self.asked.append(arguments[3 if job is table_move else -1])
        if self.failures:
            self.failures -= 1
            raise Unavailable("It was ended.")
        if job is training_steps.train_further:
            self.is_held = True
            await self._steps.acquire()
            self.is_held = False
        return job(*arguments)

    @asynccontextmanager
    async def running(self, served=(), given=None, room=10):
        self.database = open_database(self.url)
        serving = services.running_services(self.database, served, 100, given, max_weights=room)
        async with serving as self.found, asyncio.timeout(240):
            self.packs, self.learning = self.found[PackService], self.found[learning.Learning]
            self.weights, self.tables = self.found[WeightsService], self.found[TableService]
            yield

    def allow(self, steps=1000):
        for _ in range(steps):
            self._steps.release()

    def add(self, pack, owner=ANN):
        return self.packs.add(pack, owner, Origin())

    async def until(self, key, *status):
        while (await self.learning.status(key, "home"))[: len(status)] != status:
            await asyncio.sleep(0.01)

    async def until_held(self):
        while not self.is_held:
            await asyncio.sleep(0.01)

    async def best_for(self, pack):
        return await self.weights.load(await self.weights.best_for(pack))

    def begin(self, pack, rival="easy"):
        return self.tables.add(table_for("ann", rival, game=Game(2, pack=pack)))

    async def used_by(self, table):
        """Return the weights that a stored game's bots and hints get."""
        table, self.asked = await self.tables.load(table.id), []
        await self.found[AnalysisJobs].hints(table, "ann", ANN)
        await self.found[BotTurns]._think(replace(table, seats=(Seat(0, bot="hard"),) * 2))
        hints, bots = self.asked
        assert hints == bots
        return bots


@pytest.fixture
def rig(tmp_path, monkeypatch):
    return Rig(f"sqlite:///{tmp_path}/games.db", monkeypatch)


def test_games_never_wait_and_keep_the_network_that_they_began_with(rig):
    async def run():
        async with rig.running():
            key = await rig.add(pack := version(5))
            rig.allow(3)
            await rig.until(key, "learning", 50)
            early, waiting_room = await rig.begin(pack), await rig.begin(pack, "open")
            rig.allow()
            await rig.until(key, "learned")
            learned = await rig.best_for(pack)
            assert learned.knows(pack)
            late = await rig.begin(pack)
            await rig.tables.change(waiting_room.id, lambda it: add_bot(it, "ann", 1, "easy"))

            await rig.packs.change(key, ANN, lambda _: version(6))
            await rig.until(key, "learned")
            assert (await rig.best_for(version(6))).knows(version(6))
            assert [each.start for each in rig.begun] == [weights_for(pack), learned]
        async with rig.running():
            await rig.weights.clean_up()
            used = [await rig.used_by(each) for each in (early, waiting_room, late)]
            assert used == [None, learned, learned]

    asyncio.run(run())


def test_reviews_and_the_workshops_runs_use_what_was_learned(rig):
    async def run():
        async with rig.running():
            key = await rig.add(pack := version(5))
            before = await rig.weights.equip(Experiment(pack), await rig.weights.best_for(pack))
            rig.allow()
            await rig.until(key, "learned")
            learned = await rig.best_for(pack)
            after = await rig.weights.equip(Experiment(pack), await rig.weights.best_for(pack))
            assert (before.weights, before.network) == (None, "general")
            assert (after.weights, after.network) == (learned, "trained")
            edited = await rig.weights.equip(Experiment(version(6)), learned.digest)
            assert edited.network == "earlier"

            game = Game(2, 1, pack)
            while not game.is_over:
                game.play(game.legal_moves()[0])
            table = await rig.tables.add(uploaded_table(game.record(), "ann"))
            await rig.found[AnalysisJobs].review_further(table, ANN)
            await rig.found[AnalysisJobs].opening(table, ANN)
            assert len(rig.asked) >= 3  # The review may have begun its next turns too.
            assert all(each == learned for each in rig.asked)

    asyncio.run(run())


def test_visitors_take_turns_and_new_identities_bring_no_more(rig):
    async def run():
        async with rig.running():
            keys = [await rig.add(version(5))]
            await rig.until_held()
            keys += [await rig.add(version(6)), await rig.add(version(7), Visitor("home", "bo"))]
            keys.append(await rig.add(version(8), Visitor("elsewhere", "cy")))
            await rig.learning.look_for_work()
            await asyncio.sleep(0)
            rig.allow()
            for key in keys:
                await rig.until(key, "learned")

    asyncio.run(run())
    assert [each.pack for each in rig.begun] == [version(n) for n in (5, 8, 7, 6)]


def test_an_edit_ends_a_training_and_the_next_goes_on_from_there(rig):
    async def run():
        async with rig.running():
            key = await rig.add(version(5))
            rig.allow(4)
            await rig.until(key, "learning", 66)
            await rig.packs.change(key, ANN, lambda _: version(6))
            rig.allow()
            await rig.until(key, "learned")
            assert await rig.best_for(version(5)) is None

    asyncio.run(run())
    first, second = rig.begun
    assert (second.pack, second.start.knows(first.pack)) == (version(6), False)
    assert second.start != first.start


def test_a_step_that_was_ended_is_repeated_and_a_hopeless_pack_is_given_up(rig):
    async def run():
        async with rig.running():
            rig.failures = learning.STEP_TRIES - 1
            rig.allow()
            await rig.until(await rig.add(version(5)), "learned")
            assert rig.learning.failures == 0
            rig.failures = 1000
            await rig.until(await rig.add(version(6)), "failed")
            assert rig.learning.failures == trainings.MAX_TRIES
            assert await rig.used_by(await rig.begin(version(6))) is None

    asyncio.run(run())


def test_a_server_that_is_stopped_leaves_its_pack_to_the_next(rig):
    async def run():
        async with rig.running():
            key = await rig.add(version(5))
            await rig.until_held()
        rig.allow()
        async with rig.running():
            await rig.until(key, "learned")

    asyncio.run(run())


def test_damaged_weights_stop_no_game_and_are_learned_again(rig):
    async def run():
        rig.allow()
        async with rig.running():
            await rig.until(key := await rig.add(version(5)), "learned")
            table = await rig.begin(version(5))
            with rig.database.begin() as db:
                db.exec_driver_sql("UPDATE weights SET data = x'00'")
            assert await rig.used_by(table) is None
            await rig.until(key, "learned")
            assert (await rig.best_for(version(5))).knows(version(5))

    asyncio.run(run())


def test_the_operators_weights_come_first_and_a_game_outlasts_them(rig):
    pack, built_in = version(5), load_pack()
    given = {pack: weights_knowing(version(9)), built_in: weights_knowing(built_in)}

    async def run():
        rig.allow()
        async with rig.running([pack, version(6)], given):
            first, second, *_ = rig.packs.common
            await rig.until(first, "given")
            await rig.until(second, "learned")
            table, older = await rig.begin(pack), await rig.begin(built_in)
            await rig.tables.change(older.id, lambda it: replace(it, weights=""))
            assert await rig.used_by(older) == given[built_in]
            assert (await rig.weights.equip(Experiment(pack), table.weights)).network == "given"
            tutorial = await rig.tables.add(create.tutorial_table("ann"))
            assert await rig.weights.of_game(tutorial.weights, built_in) is None
        async with rig.running():
            assert await rig.used_by(table) == given[pack]

    asyncio.run(run())
    assert [each.pack for each in rig.begun] == [version(6)]


@pytest.mark.parametrize("stage", ["off", "no-compiler"])
def test_a_server_that_does_not_learn_says_why_and_uses_what_it_has(rig, monkeypatch, stage):
    async def run():
        rig.allow()
        async with rig.running():
            await rig.until(key := await rig.add(version(5)), "learned")
        if stage == "no-compiler":
            pretend_no_compiler(monkeypatch)
        async with rig.running(room=0 if stage == "off" else 10):
            await rig.packs.change(key, ANN, lambda _: version(6))
            assert (await rig.learning.status(key, "home")).stage == stage
            assert not rig.learning.is_on
            assert (await rig.used_by(await rig.begin(version(6)))).knows(version(5))
            run = await rig.weights.equip(Experiment(version(7)), "shipped")
            assert run.skipped == (None if stage == "off" else stage)

    asyncio.run(run())
