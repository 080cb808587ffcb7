import time

import pytest
from packs import SAMPLE
from programs import play_out, two_friends
from servers import Client, wait_for


def test_a_bot_takes_over_when_the_clock_runs_out_and_the_player_can_return(any_server):
    ann, ben = two_friends(any_server, turn_seconds=60)
    assert 30 < ann.state["clock"] <= 60
    any_server.age_turn(ann.id, 60)
    wait_for(lambda: ben.state["is_your_turn"])
    assert ben.state["clock"] > 30
    ann.do("return")
    assert ann.notices() == ["clock", "returned"]
    assert play_out(ann, ben).seats[0].stand_in_turns == 1


def test_neither_undo_nor_leaving_and_returning_buys_time(server):
    ann, ben = two_friends(
        server, turn_seconds=300, pace="slow", pack=Client(server).upload(SAMPLE.read_bytes())
    )
    server.age_turn(ann.id, 100)
    deadline = ann.table.deadline
    ann.play()
    ann.do("undo", version=ann.play()["version"])
    ann.do("leave")
    ann.do("return")
    assert ann.table.deadline == deadline
    ann.play_turn()
    assert ben.state["clock"] > 250


def test_downtime_does_not_count_and_the_clock_runs_again_afterwards(fragile_server):
    server = fragile_server
    ann, ben = two_friends(server, turn_seconds=86_400)
    server.age_turn(ann.id, 86_400 - 600)
    server.kill()
    # The server was last up, and the turn began, a week ago.
    server.sql("update pulse set beat_at = :then", then=time.time() - 7 * 86_400)
    server.sql("update tables set updated_at = updated_at - 604800, seen_at = seen_at - 604800")
    server.start()
    left = ann.state["clock"]
    assert left == pytest.approx(600, abs=60)
    wait_for(lambda: ann.state["clock"] < left - 3)  # which takes beats
    assert ann.notices() == []
    server.age_turn(ann.id, 600)
    wait_for(lambda: ben.state["is_your_turn"])


def test_a_turn_that_a_server_ahead_of_this_one_began_shows_no_extra_time(server):
    ann, _ = two_friends(server, turn_seconds=60)
    server.age_turn(ann.id, -30)
    assert ann.state["clock"] == 60
