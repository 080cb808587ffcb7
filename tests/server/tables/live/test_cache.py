from dataclasses import replace

import pytest
from table_values import table_for

from ageofciv.server.errors import Stale
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.presence import Presence


@pytest.fixture
def table():
    return table_for("ann", "easy")


@pytest.fixture
def cache(table):
    cache = TableCache(Presence())
    cache.visit(table.id, "ann")
    cache.put(table)
    return cache


def test_the_notice_of_a_servers_own_change_does_not_make_it_read_the_table_again(cache, table):
    saved = replace(table, row_version=1)
    with cache.saving(table.id):
        cache.invalidate(table.id, 1)
        assert cache.get(table.id) is table
        cache.put(saved)
    assert cache.get(table.id) is saved


def test_another_servers_change_is_heard_once_all_saves_have_ended_however_they_end(cache, table):
    with pytest.raises(Stale), cache.saving(table.id):  # noqa: PT012
        with cache.saving(table.id):
            cache.invalidate(table.id, 2)
            cache.invalidate(table.id, 1)
            cache.put(replace(table, row_version=1))
        assert cache.get(table.id)
        raise Stale
    assert (cache.get(table.id), cache.entries[table.id].row_version) == (None, 2)
