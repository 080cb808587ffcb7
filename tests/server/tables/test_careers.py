"""A stored sum of older games must give the career that adding up every game gives."""

import time

import pytest
import sqlalchemy as sa
from benchmarks import heavy_player, old_games

from ageofciv.server.durations import DAY
from ageofciv.server.identity.db.identities import merge
from ageofciv.server.storage.connection import disposing, upgrade
from ageofciv.server.storage.schema import players, seats, solo_results, tables
from ageofciv.server.tables.db.careers import CareerRepository
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository

ANN, GAMES = old_games.player(old_games.HEAVY), 1000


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
