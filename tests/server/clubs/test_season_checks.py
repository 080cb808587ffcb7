"""Every server checks each season, so one can write what it saw after another has seen more."""

import asyncio
import time
from contextlib import closing
from unittest import mock

import pytest
from packs import blank_game
from servers import LONGEST_WAIT

from ageofciv.server.clubs.db import ClubRepository
from ageofciv.server.clubs.live import ClubService
from ageofciv.server.clubs.model import calendar
from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.rounds import next_round
from ageofciv.server.durations import DAY
from ageofciv.server.operations.admin import Admin
from ageofciv.server.storage.connection import disposing, open_database
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.model import absences
from ageofciv.server.tables.model.terms import Terms


class StoredSeason:
    """Ann and Ben's season of two rounds, in which the first has begun."""

    def __init__(self, database):
        self._database, self._clubs = database, ClubRepository(database)
        club = club_changes.found("ann", "Club", "Ann", Terms(DAY, "", (), {}), 2)
        self._clubs.add(club_changes.join(club, "ben", "Ben"))
        self._id = club.id
        self._clubs.change(club.id, lambda c: calendar.begin(c, "ann", 1, 2, None, time.time()))
        self.start_round()

    @property
    def club(self):
        return self._clubs.load(self._id)

    def start_round(self):
        def how(club):
            club, tables = next_round(club, blank_game().pack, {})
            return calendar.after_start(club, time.time()), tables

        self._clubs.change_with_tables(self._id, how)

    def end_round(self):
        table = Admin(self._database).load(self.club.games[-1].table_id)
        TableRepository(self._database).save(absences.resign(table, "ben"), table)

    def check(self, *meanwhile):
        """Check it as a server does. These things happen just after its first look at the games."""
        waiting = list(meanwhile)

        class Overtaken(ClubRepository):
            def rounds_in_play(self, *asked):
                seen = super().rounds_in_play(*asked)
                while waiting:
                    waiting.pop(0)()
                return seen

        unused = {name: mock.Mock() for name in ("tables", "index", "packs", "players", "weights")}
        with closing(DatabaseExecutor(self._database)) as executor:
            service = ClubService(Overtaken(self._database), executor, **unused)
            asyncio.run(service.move_season_on(self._id))
        assert not waiting


@pytest.fixture
def season(database, monkeypatch):
    monkeypatch.setattr("ageofciv.server.storage.executor.MAX_WAIT_SECONDS", LONGEST_WAIT)
    monkeypatch.setattr(calendar, "BREAK_SECONDS", DAY)  # so that no round falls due in a test
    with disposing(open_database(database)) as opened:
        yield StoredSeason(opened)


def test_a_check_that_missed_the_last_result_keeps_the_date_that_another_has_set(season):
    dates = []
    season.check(season.end_round, season.check, lambda: dates.append(season.club.season.due_at))
    assert season.club.season.due_at == dates[0] is not None


def test_a_check_that_missed_the_last_rounds_start_does_not_end_the_season(season):
    season.end_round()
    season.check(season.start_round)
    assert season.club.seasons[0].ended_at is None
    season.end_round()
    season.check()
    assert season.club.seasons[0].champions == [0]


def test_a_check_that_was_overtaken_looks_again(season):
    season.end_round()
    season.check(season.start_round, season.end_round)
    assert season.club.seasons[0].champions == [0]
