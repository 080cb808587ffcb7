"""Real servers learn packs in worker processes, and the result is kept like any other data."""

import re

import pytest
from learning import LearningServer, needs_compiler, stage_of, upload, version
from programs import Program
from servers import Server, run, wait_for

from ageofciv.bots.weights import weights_from_bytes

pytestmark = [needs_compiler, pytest.mark.slow]
FOR_EVER = 100_000  # generations


def learn(program, pack):
    key = upload(program, pack)
    wait_for(lambda: stage_of(program, key) == "learned")
    return key


def stored(server):
    return weights_from_bytes(bytes(server.sql("SELECT data FROM weights")))


def counts(server):
    return [server.sql(f"SELECT count(*) FROM {name}") for name in ("trainings", "weights")]


def test_play_goes_on_while_a_pack_is_learned_and_a_crash_loses_no_pack(tmp_path, database):
    quick = {
        "ageofciv.web.pages.workshop.balance.QUICK_GAMES": 4,
        "ageofciv.web.pages.workshop.balance.HUNT_STEPS": 0,
    }
    with LearningServer(tmp_path, database=database, generations=FOR_EVER, patches=quick) as server:
        key = upload(ann := Program(server), version(5))
        wait_for(lambda: stage_of(ann, key) == "learning")
        ann.create_table("easy", "me", pack=key).play_turn()
        early_run = re.search(r"weights=[\w-]+", ann.get(f"/packs/{key}/balance").text)[0]
        assert (ann.table.weights, stage_of(ann, key)) == ("shipped", "learning")

        server.kill()
        server.train_for(1)
        server.sql("UPDATE trainings SET due_at = 0")  # as when the lease has run out
        server.start()
        wait_for(lambda: stage_of(ann, key) == "learned")
        assert stored(server).knows(version(5))
        assert ann.table.weights == "shipped"
        ann.create_table("easy", "me", pack=key).play_turn()
        assert ann.table.weights == stored(server).digest
        wait_for(lambda: "ageofciv_packs_learned_total 1" in ann.get("/metrics").text)

        def network_of(query):
            path = f"/packs/{key}/balance/progress?{query}"
            html = wait_for(lambda: ann.get(path).json().get("html"))
            return re.search(r'id="network" data-kind="(.*?)"', html)[1]

        assert [network_of(early_run), network_of("")] == ["general", "trained"]

        club = ann.submit("/clubs/new", club_name="Tuesdays", name="Ann", pack=key)
        Program(server).submit(f"{club}/join", name="Ben")
        ann.submit(f"{club}/rounds", number=1)
        assert server.sql("SELECT weights FROM tables WHERE club IS NOT NULL") == ann.table.weights


def test_two_servers_learn_a_pack_once_and_both_use_it(tmp_path, postgres):
    url = postgres.new_database()
    with (
        LearningServer(tmp_path, database=url) as first,
        LearningServer(tmp_path, database=url) as second,
    ):
        key = learn(Program(first), version(5))
        players = [Program(each).create_table("me", "easy", pack=key) for each in (first, second)]
        assert {each.table.weights for each in players} == {stored(first).digest}

        def trainings_done():
            pages = [each.get("/metrics").text for each in players]
            return sum(
                float(re.search(r"\nageofciv_packs_learned_total (.*)", p)[1]) for p in pages
            )

        assert wait_for(trainings_done) == 1


def test_a_restore_brings_weights_back_but_not_those_of_a_deleted_player(tmp_path):
    def command(name):
        done = run("tables", name, tmp_path / "backup.db", "--database", server.database)
        assert done.returncode == 0, done.stderr

    with LearningServer(tmp_path) as server:
        ann, gone = Program(server), Program(server)
        key = learn(ann, version(5))
        gone.create_table("me", "easy", pack=learn(gone, version(6)))
        command("backup")
        gone.post("/me/delete", is_sure="true")
        assert counts(server) == [1, 1]
        ann.submit(f"/packs/{key}/delete")
        assert counts(server) == [0, 0]
        server.kill()
        server.engine.dispose()
        command("restore")
        assert counts(server) == [1, 1]
        assert stored(server).knows(version(5))


def test_a_copy_has_the_weights_and_each_games_choice(tmp_path, postgres):
    with LearningServer(tmp_path) as source:
        key = learn(ann := Program(source), version(5))
        ann.create_table("me", "easy", pack=key)
    target = postgres.new_database()
    assert run("tables", "copy", "--database", source.database, "--to", target).returncode == 0
    with Server(tmp_path, database=target) as ann.server:
        assert (stage_of(ann, key), ann.table.weights) == ("learned", stored(ann.server).digest)


def test_the_flag_turns_learning_off(tmp_path):
    with LearningServer(tmp_path, "--no-learning") as server:
        ann = Program(server)
        assert stage_of(ann, upload(ann, version(5))) == "off"
        assert stage_of(ann, "built-in") == "learned"


@pytest.mark.parametrize("key", ["absent", "0" * 32, "%00"])
def test_an_unknown_pack_has_no_status(server, key):
    assert Program(server).get(f"/packs/{key}/learning").status_code == 404
