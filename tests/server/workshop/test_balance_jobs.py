import asyncio

import pytest
from packs import even_pack
from servers import Client

from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Aggregator
from ageofciv.server.workshop.live.balance_jobs import BalanceJobs


class Here:
    async def run(self, owner, job, *arguments):
        await asyncio.sleep(0)
        return job(*arguments)


def test_two_readers_share_a_run_and_no_game_counts_twice():
    experiment, runs = Experiment(even_pack(), 2, (), "random"), BalanceJobs(Here())

    async def read():
        while (aggregator := await runs.play_further(experiment, 120, "me")).games < 120:
            pass
        return aggregator.findings()

    async def both():
        return await asyncio.gather(read(), read())

    alone = Aggregator(experiment)
    for outcome in experiment.play(range(120)):
        alone.add(outcome)
    assert asyncio.run(both()) == [alone.findings()] * 2


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("built-in/balance?players=2&expansions=1", 200),
        ("built-in/balance?players=5", 422),
        ("built-in/balance/progress?players=1", 422),
        ("absent/balance", 404),
        ("absent/balance/progress", 404),
    ],
)
def test_the_page_checks_what_it_is_asked(server, path, status):
    assert Client(server).http.get(f"/packs/{path}").status_code == status
