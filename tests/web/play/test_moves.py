"""Playing and undoing, against a real server."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from packs import SAMPLE
from programs import Feed
from servers import Client
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ageofciv import Game, load_pack


@pytest.fixture
def client(server):
    return Client(server).on_sample_pack(players=2, seat1="person")


def assert_refused(response, status, words):
    assert response.status_code == status
    assert words in response.json()["error"]


def test_an_illegal_move_is_explained_in_the_players_language(server):
    client = Client(server, **{"Accept-Language": "fr, ja;q=0.9, en;q=0.8"}).start()
    assert_refused(client.send("moves", move="pass"), 422, "第1ラウンド")
    assert_refused(client.send("moves", move="{dance}"), 422, "{dance}")
    assert client.table.position_version == 0


def test_a_stale_move_is_refused_also_after_an_undo(client):
    seen = client.play_first("rise")["version"]
    client.play_first("place")
    assert client.undo().status_code == 200
    assert_refused(client.send("moves", move="end", version=seen), 409, "moved on")
    assert client.table.position_version == seen + 2


@pytest.mark.parametrize(("same_id", "statuses"), [(True, [200] * 6), (False, [200] + [409] * 5)])
def test_a_move_sent_many_times_at_once_is_played_once(client, same_id, statuses):
    move = client.table.game.legal_moves()[0]

    def send(n):
        return client.send("moves", move=move, version=0, request=f"r{0 if same_id else n}")

    with ThreadPoolExecutor(6) as pool:
        assert sorted(response.status_code for response in pool.map(send, range(6))) == statuses
    assert client.table.game.record()["moves"] == [move]


def test_undo_restores_the_board_and_the_log(client):
    before = client.play_first("rise")
    after = client.play_first("place")
    assert after["turn"] != before["turn"]
    assert after["log"] != before["log"]
    counters = {key: before[key] + 2 for key in ("version", "revision")}
    assert client.undo().json() == before | counters


def test_undo_never_passes_a_revealed_card_or_the_end_of_a_turn(client):
    assert_refused(client.undo(), 422, "Nothing to undo")
    for ending in ("end", "rest"):
        client.play_first("rise")
        assert client.undo().status_code == 422
        client.play(ending)
        assert client.undo().status_code == 422
    client.play("pass")  # the same seat again, in round 2
    assert client.undo().status_code == 200
    assert client.undo().status_code == 422
    client.play_first("annex")
    assert client.undo().status_code == 422


def test_a_turn_never_ends_by_itself(client):
    client.play_first("rise")
    while any(move.startswith("place") for move in client.table.game.legal_moves()):
        client.play_first("place")
    assert client.table.game.view()["seat"] == 0
    assert client.undo().status_code == 200


def test_a_forced_pass_is_played_and_cannot_be_undone(client):
    for _ in range(6):
        client.play_first("rise")
        client.play("end")
    assert client.table.game.record()["moves"][-2:] == ["end", "pass"]
    assert client.undo().status_code == 422


def test_another_browser_can_only_watch(client, server):
    stranger = Client(server)
    stranger.path, stranger.id = client.path, client.id
    assert stranger.http.get(f"{client.path}/update").json()["choices"] == []
    assert stranger.send("moves", move=client.table.game.legal_moves()[0]).status_code == 403
    assert stranger.send("pace", pace="slow").status_code == 403
    assert stranger.send("delete").status_code == 404
    assert client.id not in stranger.http.get("/").text
    assert client.id in client.http.get("/").text


def test_nothing_shows_the_deck_until_the_game_is_over(client):
    civs = client.table.game.record()["deal"]["civs"]
    face_up, deck = civs[:5], civs[5:]
    shown = client.http.get(f"{client.path}/update").text
    assert all(f'"{civ}"' in shown for civ in face_up)
    names = {card.id: card.name.en for card in load_pack(SAMPLE).spec.civ}
    assert not [civ for civ in deck if re.search(rf"\b({civ}|{names[civ]})\b", shown)]
    assert client.http.get(f"{client.path}/record").status_code == 403
    client.finish()
    assert Game.from_record(client.http.get(f"{client.path}/record").json()).is_over


def test_a_move_reaches_a_socket(client, server):
    with connect(f"ws://127.0.0.1:{server.port}{client.path}/live", proxy=None) as socket:
        assert Feed(socket).next()["version"] == 0
        client.play_first("rise")
        assert Feed(socket).next()["version"] == 1


def test_another_site_can_neither_move_nor_listen(client, server):
    client.http.headers["Origin"] = "http://127.0.0.1:1"
    assert_refused(client.send("moves", move="end"), 403, "another site")
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}{client.path}/live",
            origin="http://127.0.0.1:1",
            proxy=None,
        )


def test_bad_requests(client):
    assert_refused(client.http.get("/games/nothing/update"), 404, "no game")
    assert_refused(client.http.get(f"{client.path}/nothing"), 404, "no page")
    assert_refused(client.send("moves", move="end", version="x"), 422, "version")
    assert_refused(client.http.post(f"{client.path}/moves", content="{"), 422, "not understood")
    assert_refused(client.send("moves", move="x" * 20_000), 413, "too large")
    assert_refused(client.send("pace", pace="warp"), 422, "steady")
    assert client.table.position_version == 0
