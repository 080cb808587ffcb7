"""Work out par, and the scores that an earlier release did not store. Every server tries both."""

from contextlib import suppress

from ageofciv.bots import table_move
from ageofciv.server.deals.db.attempts import AttemptRepository
from ageofciv.server.deals.db.deals import DealRepository
from ageofciv.server.errors import DamagedTable, UnknownTable
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService

PAR = Visitor("par")  # It takes its turns at the workers like any other visitor.
PAR_LEVEL = "master"  # which plays the person's seat
SCORES_AT_ONCE = 50


async def work_out_par(
    deals: DealRepository,
    executor: DatabaseExecutor,
    workers: WorkerPool,
    packs: PackService,
    weights: WeightsService,
) -> None:
    """Work out one deal's par. After a failure or a crash its lease runs out, and any server retries."""
    due = await executor.read(deals.next_without_par)
    if not due or not await executor.write(deals.lease, *due):
        return
    if not (deal := await executor.read(deals.find, due[0])) or not deal.bots:
        return
    game = deal.game(await packs.in_games(deal.pack, PAR.network))
    network = await weights.load(deal.bots.network)
    while not game.is_over:  # Each move is a job, so that a hint never waits for more than one.
        level = deal.seats[game.seat].bot or PAR_LEVEL
        asked = level, deal.bot_seed + game.move_count, game, network, deal.bots.levels.get(level)
        game.play(await workers.run(PAR, table_move, *asked))
    await executor.write(deals.set_par, deal.id, game.points[deal.seat], game.moves)


async def read_earlier_scores(
    attempts: AttemptRepository, executor: DatabaseExecutor, tables: TableService
) -> None:
    """A migration cannot do this, since it would have to replay each game."""
    for attempt_id, table_id in await executor.read(attempts.unread, SCORES_AT_ONCE):
        points = None
        with suppress(UnknownTable, DamagedTable):
            points = (await tables.load(table_id or "")).own_score
        await executor.write(attempts.set_score, attempt_id, points)
