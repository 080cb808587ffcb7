"""Packs share one budget of memory."""

import asyncio
import gc
import weakref
from dataclasses import replace

import pytest
from packs import blank_data, played_out
from table_values import table_for

from ageofciv import Game
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.pack import cache_pack, packs_in_memory, uncache_pack
from ageofciv.game.choices import choices_in
from ageofciv.server.errors import Unavailable
from ageofciv.server.services import running_services
from ageofciv.server.storage.connection import open_database
from ageofciv.server.tables.live import listings
from ageofciv.server.tables.live.listings import Listings
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.workshop.live import pack_memory
from ageofciv.server.workshop.live.pack_memory import PackMemory
from ageofciv.text.language import ENGLISH
from ageofciv.web.play.faces import faces_for


def pack_of(name, megabytes=2):
    pack = cache_pack(pack_from_data(blank_data() | {"id": name}, name))
    pack.size = megabytes * 10**6
    return pack


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collector")
def test_a_pack_that_was_played_and_drawn_is_freed_without_the_garbage_collector():
    game = Game(2, 1, pack := pack_of("freed"))
    choices_in(pack, game.state, ENGLISH)
    played_out(game).view()
    faces_for(pack, ENGLISH)
    uncache_pack(pack)
    del game
    pack = weakref.ref(pack)
    assert pack() is None


def test_the_largest_unused_pack_makes_room_and_packs_in_use_leave_room_for_small_ones(monkeypatch):
    async def build(megabytes):
        async with memory.room_for(megabytes * 10**6):
            pass

    monkeypatch.setattr(pack_memory, "PAUSE_SECONDS", 0)
    memory = PackMemory(set(packs_in_memory()))
    at_tables = {pack_of("small"), pack_of("large", 20), pack_of("larger", 25)}
    memory.holders.append(at_tables.discard)
    asyncio.run(build(20))
    assert {pack.id for pack in at_tables} == {"small", "large"}
    in_use = [*at_tables, pack_of("larger", 25)]
    with pytest.raises(Unavailable, match="other large packs"):
        asyncio.run(build(20))
    asyncio.run(build(2))
    for pack in in_use:
        uncache_pack(pack)


def test_the_lobby_builds_the_smallest_packs_and_shows_any_table_that_is_open(
    tmp_path, monkeypatch
):
    async def run():
        database = open_database(f"sqlite:///{tmp_path}/games.db")
        async with running_services(database, [], 100) as found:
            tables, lobby = found[TableService], found[Listings].lobby
            for name, megabytes in (("huge", 9), ("small", 2), ("large", 8), ("usual", 3)):
                table = table_for("ann", "open", game=Game(2, 1, pack_of(name, megabytes)))
                await tables.add(replace(table, id=name * 5, is_listed=True))
            assert {table.pack.id async for _, table in lobby()} == {"small", "usual"}
            await tables.visit("huge" * 5, "ann")
            assert {table.pack.id async for _, table in lobby()} == {"small", "usual", "huge"}

    monkeypatch.setattr(listings, "LOBBY_BYTES", 10_000_000)
    asyncio.run(run())
