"""Two processes that share a real PostgreSQL."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from programs import Program, play_out, two_friends
from servers import Server, wait_for

from ageofciv.bots import table_move
from ageofciv.server.storage.connection import open_database


def moves_stored(servers):
    texts = (Program(server).get("/metrics").text for server in servers)
    return sum(float(text.split("\nageofciv_moves_total ")[1].split()[0]) for text in texts)


def test_each_move_reaches_a_socket_on_the_other_server(two_servers):
    ann, ben = two_friends(two_servers[0], on=two_servers[1])
    with ben.socket() as feed:
        assert feed.next()["version"] == 0
        for _ in range(2):
            version = ann.play()["version"]
            assert feed.next()["version"] == version


def test_a_change_whose_notice_was_lost_still_arrives(two_servers):
    ann, _ = two_friends(two_servers[0], turn_seconds=300)
    with ann.socket() as feed:
        revision = feed.next()["revision"]
        two_servers[0].age_turn(ann.id, 1)
        assert feed.next()["revision"] == revision + 1


def test_a_move_sent_to_both_servers_at_once_is_played_once(two_servers):
    ann, _ = two_friends(two_servers[0])
    twin = ann.friend(on=two_servers[1])
    twin.headers = ann.headers
    move = ann.state["legal_moves"][0]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda each: each.try_move(move, version=0, request="r"), [ann, twin] * 4
        )
    assert {answer.status_code for answer in answers} == {200}
    assert twin.state["moves"] == [move]


def test_a_clock_and_each_bots_move_fire_once(postgres, tmp_path):
    url = postgres.new_database()
    with Server(tmp_path, database=url) as one, Server(tmp_path, database=url) as two:
        ann, ben = two_friends(one, "normal", on=two, turn_seconds=300, pace="fast")
        expected = ann.table
        one.age_turn(ann.id, 300)

        def after_waking_both():
            one.sql("update tables set updated_at = 0")  # each takes the bot's turn for an orphan
            return ben.state["is_your_turn"]

        wait_for(after_waking_both)
        while expected.mover.colour == 0:
            seed = expected.bot_seed + len(expected.game.record()["moves"])
            expected = expected.after(table_move("normal", seed, expected.game))
        assert ann.notices() == ["clock"]
        assert ann.state["moves"] == expected.game.record()["moves"]
        assert moves_stored([one, two]) == expected.position_version


def test_a_bots_turn_passes_to_the_other_server_when_its_own_dies(postgres, tmp_path):
    url = postgres.new_database()
    with Server(tmp_path, database=url) as one, Server(tmp_path, database=url) as two:
        ann = Program(one).create_table("easy", "me", pace="slow")
        one.kill()
        two.sql("update tables set pace = 'instant'")
        ann.server = two
        assert play_out(ann).game.is_over


def test_servers_that_start_at_once_migrate_once(postgres):
    script = f"from {open_database.__module__} import *; open_database({postgres.new_database()!r})"
    processes = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
