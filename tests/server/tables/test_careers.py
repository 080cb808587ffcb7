"""A stored sum of older games must give the career that adding up every game gives."""

import itertools
import time
from contextlib import contextmanager
from functools import partial
from unittest import mock

import pytest
import sqlalchemy as sa
from benchmarks import heavy_player, old_games

from ageofciv.server.durations import DAY
from ageofciv.server.identity.db.identities import merge
from ageofciv.server.operations.admin import Admin
from ageofciv.server.storage.connection import disposing, upgrade
from ageofciv.server.storage.schema import players, seats, solo_results, tables
from ageofciv.server.tables.db import careers as career_rows
from ageofciv.server.tables.db.careers import CareerRepository
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository

ANN, GAMES = old_games.player(old_games.HEAVY), 1000
SUMMARY = '[true, 500, ["mu"], null, true, true]'


@pytest.fixture
def played(database):
    with disposing(old_games.built(database, GAMES, "9")) as database:
        upgrade(database, "17")
        heavy_player.add_career(database, GAMES)
        upgrade(database)
        yield database


def test_a_stored_sum_is_added_to_and_is_made_again_when_an_older_game_changes(played):
    careers, now = CareerRepository(played), time.time()

    def change(statement):
        with played.begin() as db:
            statement(db) if callable(statement) else db.execute(statement)

    def career(*, is_stored_sum_used):
        reading = careers.read(ANN, now)
        change(players.update().values(career=""))
        afresh = careers.read(ANN, now - 2 * DAY)
        careers.store(ANN, afresh.new_sum)
        assert (reading.career, reading.new_sum is None) == (afresh.career, is_stored_sum_used)
        return reading.career

    first = career(is_stored_sum_used=False)
    games = first.total.games  # The nth of them has n points, from 0, and every other is won.
    assert (games > 90, first.total.wins, first.best.points) == (True, (games + 1) // 2, games - 1)
    assert first.highest_beaten == "normal"
    assert sum(each.games for each in first.civs.values()) == 3 * (games + GAMES // 20)
    assert career(is_stored_sum_used=True) == first

    TableRepository(played).delete(first.best.table_id, None)
    assert career(is_stored_sum_used=False).best.points == games - 2
    change(seats.update().where(seats.c.table_id == old_games.table_id(0)).values(career=None))
    assert career(is_stored_sum_used=False).total.games == games - 2

    lost = {"table_id": "gone", "player": "ben", "number": 1, "at": 1, "deviation": 80}
    game = '{"bots": ["master"], "civs": [], "rivals": [2190], "places": [1, 2]}'
    change(solo_results.insert().values(**lost, game=game, before=1, after=2))
    change(lambda db: merge(db, "ben", ANN))
    assert career(is_stored_sum_used=False).highest_beaten == "master"


def stored_career(database, now=None):
    """Read Ann's career as a page does, by the sum that is stored."""
    reading = (careers := CareerRepository(database)).read(ANN, now or time.time())
    if reading.new_sum:
        careers.store(ANN, reading.new_sum)
    return reading.career


def run(database, statement):
    with database.begin() as db:
        db.execute(statement)


def own_seat(game):
    return seats.update().where(seats.c.table_id == old_games.table_id(game), seats.c.holder == ANN)


@contextmanager
def overtaken(database, after, change):
    """Make a change once so many statements have run."""
    count = itertools.count()

    def note(*_):
        if next(count) == after:
            change()

    sa.event.listen(database, "before_cursor_execute", note)
    yield
    sa.event.remove(database, "before_cursor_execute", note)


def test_a_game_that_is_deleted_while_the_sum_is_added_to_does_not_stay_in_it(played):
    for after in range(8):
        run(played, players.update().values(career=""))
        games = stored_career(played, time.time() - 10 * DAY).total.games
        delete = partial(TableRepository(played).delete, old_games.table_id(10 * after), None)
        with mock.patch.object(career_rows, "WORTH_STORING", 0), overtaken(played, after, delete):
            stored_career(played)
        assert stored_career(played).total.games == games - 1, after


def test_a_game_whose_summary_arrives_during_a_reading_counts_once(played):
    games = stored_career(played).total.games
    run(played, own_seat(0).values(career=None))
    with overtaken(played, 1, partial(run, played, own_seat(0).values(career=SUMMARY))):
        career, missing, _ = CareerRepository(played).read(ANN, time.time())
    assert career.total.games + len(missing) == games


def test_a_resigned_game_that_is_rolled_back_counts_as_it_ends_the_second_time(played):
    assert stored_career(played).best.points < 500
    Admin(played).roll_back(old_games.table_id(0), 5)
    run(played, own_seat(0).values(career=SUMMARY))
    assert stored_career(played).best.points == 500


def test_a_rated_solo_game_that_is_rolled_back_and_ends_again_counts_once(played):
    key, now = old_games.table_id(0), time.time()
    game = '{"bots": ["easy"], "civs": ["mu"], "rivals": [1300], "places": [1, 2]}'
    run(
        played,
        solo_results.update().where(solo_results.c.number == 1).values(table_id=key, game=game),
    )

    def decide(at, summary):
        run(played, tables.update().where(tables.c.id == key).values(decided_at=at))
        run(played, own_seat(0).values(result_at=at, career=summary))

    decide(None, None)
    stored_career(played)
    decide(now, SUMMARY)
    assert stored_career(played).civs["mu"].games == 1


def test_the_lists_of_games_are_in_order_on_every_page(played):
    index = TableIndex(played)
    with played.begin() as db:
        # She has two seats at her newest table, and has no seat at another that she hosts.
        newest, hosted = old_games.table_id(980), old_games.table_id(971)
        db.execute(seats.update().where(seats.c.table_id == newest).values(holder=ANN))
        db.execute(tables.update().where(tables.c.id == hosted).values(host=ANN))
        own = sa.select(seats.c.table_id).where(seats.c.holder == ANN)
        query = sa.select(tables.c.id, tables.c.decided_at).where(tables.c.id.in_(own))
        rows = db.execute(query.order_by(tables.c.updated_at.desc())).all()
    finished = [key for key, decided_at in rows if decided_at]
    waiting = [key for key, decided_at in rows if not decided_at]

    def pages(listing):
        return [key for skip in range(0, 120, 7) for key in listing(ANN, skip, 7)]

    assert pages(index.history_of) == finished
    assert pages(index.games_of) == [*waiting, newest, hosted, *finished[1:]]
