"""The queue of packs to learn and the store of weights, as several servers see them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
from learning import version
from table_values import table_for

from ageofciv import Game, load_pack
from ageofciv.cards.editing.undo import History
from ageofciv.server.storage.connection import disposing, open_database
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.workshop.db.packs import PackRepository, columns_of
from ageofciv.server.workshop.db.trainings import MAX_TRIES, OPERATOR, TrainingRepository
from ageofciv.server.workshop.db.weights import WeightsRepository
from ageofciv.server.workshop.model.learning import SHIPPED
from ageofciv.server.workshop.model.pack_summary import Origin


class Store:
    """It has room for two weights."""

    def __init__(self, database):
        self.database, self.packs = database, PackRepository(database)
        self.queue, self.weights = TrainingRepository(database, 2), WeightsRepository(database)

    def add(self, pack, owner="ann"):
        return self.packs.add(pack, owner, Origin())

    def edit(self, key, pack):
        assert self.packs.replace(
            self.packs.summary(key), pack, columns_of(pack, Origin(), History())
        )

    def lease(self, owner="ann"):
        return self.queue.lease(owner, {})

    def learn(self, pack, weights_id):
        key = self.add(pack)
        self.queue.finish(self.lease(), weights_id, b"weights")
        return key

    def play(self, pack, host="ann"):
        table = table_for(host, "easy", game=Game(2, pack=pack))
        table = replace(table, weights=self.weights.best_for(pack))
        TableRepository(self.database).add(table)
        return table

    def stage(self, key):
        return (status := self.queue.status(key)) and status.stage

    def let_time_pass(self):
        with self.database.begin() as db:
            db.exec_driver_sql("UPDATE trainings SET due_at = due_at - 100000")

    @property
    def kept(self):
        with self.database.connect() as db:
            return set(db.exec_driver_sql("SELECT id FROM weights").scalars())


@pytest.fixture
def store(database):
    with disposing(open_database(database)) as opened:
        yield Store(opened)


def test_one_server_learns_the_same_rules_for_all_who_have_them(store):
    twin = version(5, c1={"name": "Mu"})
    keys = store.add(version(5)), store.add(twin, "ben")
    with ThreadPoolExecutor(6) as servers:
        [lease] = filter(None, servers.map(store.lease, ["ann", "ben"] * 3))
    assert store.queue.renew(lease, 40)
    assert [store.queue.status(key) for key in keys] == [("learning", 40)] * 2
    store.queue.finish(lease, "five", b"weights")
    later = store.add(version(5, c2={"name": "Ys"}), "cy")
    assert {store.stage(key) for key in (*keys, later)} == {"learned"}
    assert (store.weights.best_for(twin), store.queue.waiting_owners({})) == ("five", [])


def test_a_copy_of_the_built_in_cards_is_learned_already_and_its_edits_start_from_them(store):
    key = store.add(load_pack())
    assert (store.stage(key), store.queue.waiting_owners({})) == ("learned", [])
    assert store.weights.best_for(load_pack()) == SHIPPED
    store.edit(key, version(5))
    store.let_time_pass()
    assert store.lease().start == store.weights.best_for(version(5)) == "built-in"


def test_edits_make_one_training_from_the_last_version_and_an_undo_needs_none(store, monkeypatch):
    monkeypatch.setattr("ageofciv.server.workshop.db.trainings.QUIET_SECONDS", 10_000)
    key = store.learn(version(5), "five")
    for points in (6, 7):
        store.edit(key, version(points))
    assert (store.stage(key), store.lease()) == ("waiting", None)
    assert store.weights.best_for(version(7)) == "five"
    store.let_time_pass()
    lease = store.lease()
    assert (lease.digest, lease.start, store.lease()) == (version(7).digest, "five", None)
    store.edit(key, version(7, c1={"name": "Mu"}))
    assert store.queue.renew(lease, 1)
    store.edit(key, version(5))
    assert (store.queue.renew(lease, 2), store.stage(key)) == (False, "learned")


def test_a_dead_servers_lease_passes_on_and_a_pack_that_kills_servers_is_given_up(store):
    key = store.add(version(5))
    store.queue.give_back(store.lease())  # A server that is stopped uses up no try.
    leases = []
    for _ in range(MAX_TRIES):
        leases.append(store.lease())
        assert store.lease() is None
        store.let_time_pass()
    assert not store.queue.renew(leases[0], 1)
    assert (all(leases), store.lease(), store.stage(key)) == (True, None, "failed")
    store.edit(key, version(6))
    assert store.stage(key) == "waiting"


def test_the_oldest_weights_make_room_but_never_those_of_a_running_game(store):
    first, second = store.learn(version(5), "five"), store.learn(version(6), "six")
    store.play(version(5))
    store.learn(version(7), "seven")
    assert store.kept == {"five", "seven"}
    assert (store.stage(first), store.stage(second)) == ("learned", None)
    store.play(version(7))
    store.queue.queue(second, version(6), is_latest=False)
    assert (store.lease(), store.stage(second), store.kept) == (None, "no-room", {"five", "seven"})


def test_weights_go_with_the_last_pack_or_game_that_names_them(store):
    first, second = store.learn(version(5), "five"), store.learn(version(6), "six")
    table = store.play(version(5), "ben")
    store.packs.delete(first)
    store.packs.delete(second)
    assert store.kept == {"five"}
    TableRepository(store.database).delete(table.id, "ben", None)
    store.weights.delete_unneeded()
    assert store.kept == set()


def test_a_training_that_repeats_the_operators_weights_counts_as_done(store):
    store.weights.offer(SimpleNamespace(digest="five"), b"weights")
    key = store.learn(version(5), "five")
    assert (store.stage(key), store.stage(store.add(version(5), "ben"))) == ("learned", "learned")


def test_a_pack_that_is_deleted_while_it_is_learned_takes_nobodys_room(store):
    store.learn(version(6), "six")
    store.learn(version(7), "seven")
    key, lease = store.add(version(5)), store.lease()
    store.packs.delete(key)
    assert not store.queue.renew(lease, 1)
    store.queue.hand_on(lease, "half", b"weights")
    store.queue.finish(lease, "five", b"weights")
    assert (store.kept, store.stage(key)) == ({"six", "seven"}, None)


def test_a_served_pack_goes_on_from_its_last_file_and_only_where_it_is_served(store):
    store.queue.offer(served := {"served.x": version(5)})
    assert (store.queue.waiting_owners({}), store.queue.waiting_owners(served)) == ([], [OPERATOR])
    store.queue.finish(store.queue.lease(OPERATOR, served), "five", b"weights")
    store.queue.offer(edited := {"served.x": version(6)})
    assert store.queue.lease(OPERATOR, served) is None
    assert store.queue.lease(OPERATOR, edited).start == "five"


def test_a_served_pack_that_was_given_up_is_tried_again_when_it_is_next_offered(store):
    store.queue.offer(served := {"served.x": version(5)})
    for _ in range(MAX_TRIES):
        store.queue.fail(store.queue.lease(OPERATOR, served))
        store.let_time_pass()
    assert store.stage("served.x") == "failed"
    store.queue.offer(served)
    assert store.queue.lease(OPERATOR, served).tries == 1
