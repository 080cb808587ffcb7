"""A review begins turns ahead of its reader. Here no worker runs, and each job is only noted."""

import asyncio
from unittest import mock

import pytest
from packs import blank_game
from servers import LONGEST_WAIT

from ageofciv.game.history import turns_of
from ageofciv.server.errors import Unavailable
from ageofciv.server.jobs.fair_queue import FairQueue, Visitor
from ageofciv.server.tables.live.analysis_jobs import AnalysisJobs
from ageofciv.server.tables.model.records import uploaded_table

ANN, BEN = Visitor("home", "ann"), Visitor("work", "ben")


class Reviewed:
    """A turn's verdict is its number, from 1."""

    def __init__(self):
        game = blank_game()
        while not game.is_over:
            game.play(game.legal_moves()[0])
        self.table, self.turns = uploaded_table(game.record(), "ann"), turns_of(game)
        self.queue, self.judged, self.failing = FairQueue(2), [], set()
        self.jobs = AnalysisJobs(self, mock.AsyncMock())

    async def run_now(self, _job, _game, turn, _weights):
        self.judged.append(number := self.turns.index(turn) + 1)
        await asyncio.sleep(0)
        if number in self.failing:
            raise Unavailable("It was ended.")
        return number

    async def further(self, visitor=ANN):
        return [each for each in await self.jobs.review_further(self.table, visitor) if each]

    async def until_idle(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.wait_for(asyncio.gather(*others, return_exceptions=True), LONGEST_WAIT)


@pytest.fixture
def game():
    return Reviewed()


def test_a_review_stops_two_turns_ahead_of_its_readers_who_share_the_work(game):
    async def run():
        assert await asyncio.gather(game.further(ANN), game.further(BEN)) == [[1, 2]] * 2
        await game.until_idle()
        assert game.judged == [1, 2, 3, 4]
        assert await game.further() == [1, 2, 3, 4]
        await game.until_idle()
        assert game.judged == [1, 2, 3, 4, 5, 6]

    asyncio.run(run())


def test_a_turn_that_a_review_has_begun_is_not_judged_again_for_the_replay(game):
    async def run():
        await game.further()
        assert await game.jobs.verdict(game.table, game.turns[2], BEN) == 3
        await game.until_idle()
        assert game.judged == [1, 2, 3, 4]

    asyncio.run(run())


def test_a_turn_that_failed_ahead_of_the_reader_is_tried_again(game):
    async def run():
        game.failing = {3}
        await game.further()
        await game.until_idle()
        game.failing = set()
        assert await game.further() == [1, 2, 3, 4]

    asyncio.run(run())


def test_a_reader_who_goes_does_not_cancel_anothers_turns(game):
    async def run():
        gone, staying = (asyncio.create_task(game.further(each)) for each in (ANN, BEN))
        await asyncio.sleep(0)
        gone.cancel()
        assert await staying == [1, 2]

    asyncio.run(run())
