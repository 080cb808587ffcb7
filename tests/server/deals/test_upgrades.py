"""What an upgrade, a crash or a second server does to a stored deal."""

import asyncio
import hashlib
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from packs import frozen_game
from servers import wait_for
from shared_deals import DealServer, Dealt
from steady import endless_move, steady_for, steady_weights
from table_values import table_for

from ageofciv import engine
from ageofciv.bots import table_move
from ageofciv.bots.levels import LADDER, SEARCH, Level
from ageofciv.server.deals.db.deals import DealRepository
from ageofciv.server.errors import Unavailable
from ageofciv.server.jobs.worker_pool import MemoryBudget, WorkerPool
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.model.bot_version import BotVersion
from ageofciv.server.tables.model.modes import DailyMode
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.workshop.db.weights import WeightsRepository, spare
from ageofciv.server.workshop.live.weights import WeightsService

ERRATIC = Level(1, 9000)


def meets_the_earlier_bots(player):
    """Play two turns, and tell whether each reply was that of the weights and settings below."""
    player.request("POST", f"/games/{player.id}/pace", json={"pace": "instant"})
    for _ in range(2):
        player.play_turn()
    table = wait_for(lambda: (found := player.table).is_turn_of(player.key) and found)
    positions = enumerate(map(table.game.rewound, range(table.game.move_count)))
    return all(
        table_move("normal", table.bot_seed + n, game, steady_weights(), ERRATIC)
        == table.game.moves[n]
        for n, game in positions
        if game.seat
    )


def test_a_deal_keeps_its_weights_and_settings_and_only_a_new_search_parts_the_scores(tmp_path):
    earlier_release = {
        "ageofciv.server.workshop.live.weights.weights_for": steady_for,
        "ageofciv.server.tables.model.bot_version.LADDER": LADDER | {"normal": ERRATIC},
    }
    with DealServer(tmp_path, earlier_release) as server:
        bots, cat = Dealt(server).begin().finish(30).table.bots, Dealt(server).begin()
        server.sql("update weights set offered_at = 0")
    with DealServer(tmp_path) as server:
        ben = Dealt(server).begin()
        assert meets_the_earlier_bots(ben)
        assert (ben.finish(20).facts["This server"], ben.standing["remarks"]) == ("No. 2 of 2", "")
        server.today.move()
        tomorrows = Dealt(server).begin().table.bots
        assert tomorrows.network != bots.network == steady_weights().digest
        assert tomorrows.levels == {"normal": LADDER["normal"]}
        server.today.move(-1)
    with DealServer(tmp_path, {"ageofciv.server.deals.live.deals.SEARCH": "new"}) as server:
        dan = Dealt(server).begin()
        server.sql("update tables set bots = :bots where id = :id", bots=bots.text, id=dan.id)
        assert dan.finish(10).facts["This server"] == "No. 1 of 1"
        assert "not comparable" in dan.standing["remarks"]
        cat.server = server
        begun = bots._replace(search="old").text
        server.sql("update tables set bots = :bots where id = :id", bots=begun, id=cat.id)
        assert "in the middle of it" in cat.finish().standing["remarks"]


def test_the_weights_of_a_daily_deal_are_neither_swept_nor_given_up_for_room(site):
    ann = Dealt(site).begin()
    network = ann.table.weights
    ann.submit(f"/games/{ann.id}/delete")
    site.sql("update tables set weights = 'shipped'")  # so that only deals need them
    site.sql("delete from weights where id != :id", id=network)
    site.sql("update weights set offered_at = 0")
    (repository := WeightsRepository(site.engine)).delete_unneeded()
    assert repository.data(network)
    with site.engine.connect() as db:
        assert spare(db, 1) is None


def test_a_busy_server_never_moves_a_deals_bot_at_random():
    class Busy(WorkerPool):
        async def run_now(self, *_job):
            raise Unavailable("Too busy.")

    tables, weights = SimpleNamespace(listeners=[]), WeightsService(None, None, {})
    bots = BotTurns(tables, Busy(MemoryBudget(), 1, 0, 10), weights)
    seats = (Seat(0, bot="easy"), Seat(1, holder="ann"))
    table = replace(table_for("ann", "easy"), seats=seats, bots=BotVersion.present("", ["easy"]))
    assert asyncio.run(bots._think(table)) in table.game.legal_moves()
    with pytest.raises(Unavailable):
        asyncio.run(bots._think(replace(table, mode=DailyMode("2031-01-01"))))


def test_par_is_leased_once_and_taken_up_again_after_a_crash(site):
    day, repository = str(site.today()), DealRepository(site.engine)
    Dealt(site).get("/solo")
    par = wait_for(lambda: repository.find(day).par_moves)
    site.sql("update deals set par = null, par_moves = '' where id = :day", day=day)
    assert [repository.lease(day, 1), repository.lease(day, 1)] == [True, False]
    assert site.sql("select par_due_at from deals where id = :day", day=day) > time.time()
    site.sql("update deals set par_due_at = 0 where id = :day", day=day)
    assert wait_for(lambda: repository.find(day).par_moves) == par


def test_par_holds_up_no_live_bot_and_no_stop_and_the_latest_day_is_next(tmp_path):
    patches = {"ageofciv.server.deals.live.background.table_move": endless_move}
    with DealServer(tmp_path, patches) as server:
        ann = Dealt(server).begin()
        wait_for((tmp_path / "thinking").exists)
        ann.request("POST", f"/games/{ann.id}/pace", json={"pace": "instant"})
        ann.play_turn()
        wait_for(lambda: ann.table.is_turn_of(ann.key))
        for ago in (3, 1, 2):
            ann.begin(f"/solo/daily/{server.today() - timedelta(ago)}")
        server.sql("update deals set par_due_at = null where par_tries > 0")
        latest = str(server.today() - timedelta(1))
        assert DealRepository(server.engine).next_without_par() == (latest, 0)
        server.process.terminate()
        wait_for(lambda: server.process.poll() is not None)


def test_two_servers_work_out_one_par(postgres, tmp_path):
    url = postgres.new_database()
    with ExitStack() as stack:
        servers = [stack.enter_context(DealServer(tmp_path, database=url)) for _ in range(2)]
        for each in servers:
            Dealt(each).get("/solo")
        wait_for(lambda: servers[0].sql("select par_moves from deals"))
        assert servers[0].sql("select sum(par_tries) from deals") == 1


@pytest.mark.skipif(not engine.compiled, reason="the plain engine searches less")
def test_a_change_to_how_the_bots_choose_comes_with_a_new_search_version():
    """If this fails after such a change, raise `SEARCH` in bots/levels.py and note both values here."""
    levels = {"easy": Level(1, 300), "tough": Level(1, 0), "hard": Level(60, 0)}
    moves = []
    for seed in range(3):
        game = frozen_game(3, seed)
        while not game.is_over:
            level = list(levels)[game.seat]
            game.play(table_move(level, game.move_count, game, steady_weights(), levels[level]))
        moves += game.moves
    digest = hashlib.sha256("\n".join(moves).encode()).hexdigest()[:12]
    assert (SEARCH, digest) == ("1 compiled", "a5ecefc09a49")
