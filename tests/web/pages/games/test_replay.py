"""Hints, replays, uploads and reviews, on a real server."""

import html
import json
import re

import pytest
import unhurried
from packs import blank_game, play, played_out
from servers import Client, Server, run

from ageofciv import Game, load_pack
from ageofciv.game.history import turns_of


def uploaded(server, raw):
    client = Client(server)
    response = client.http.post("/records", files={"file": ("game.json", raw)})
    client.path = response.headers.get("location", "").removesuffix("/replay")
    client.id = client.path.rpartition("/")[2]
    return client, response


@pytest.fixture(scope="module")
def record():
    return played_out(Game(2, 5, load_pack("first-edition"))).record()  # its turns are short


def test_a_hint_can_be_played(server):
    client = Client(server).start(players="2")
    plans = client.http.get(f"{client.path}/hint").json()["plans"]
    assert len(plans) == 3
    assert client.http.get(f"{client.path}/update").json()["you"]["has_hint"]
    assert Client(server).http.get(f"{client.path}/hint").status_code == 403
    client.play(*(moves := plans[0]["moves"]))
    assert client.table.game.record()["moves"][: len(moves)] == moves


@pytest.mark.parametrize("other", ["person", "open"])
def test_a_running_game_between_people_gets_no_help(server, other):
    client, friend = Client(server).start(seat1=other, name0="Ann"), Client(server)
    friend.http.get("/")
    friend.http.post(f"/api/v1/tables/{client.id}/sit", json={"name": "Ben"})
    assert client.table.is_running
    for each in (client, friend):
        assert not each.http.get(f"{client.path}/update").json()["you"]["has_hint"]
    for page in ("hint", "replay", "replay/0", "review", "review/progress"):
        assert client.http.get(f"{client.path}/{page}").status_code == 403
    form = {"at": 0, "seat": 0, "level": "easy"}
    assert client.http.post(f"{client.path}/play-on", data=form).status_code == 403


@pytest.mark.parametrize("moves", [0, 9, None], ids=["empty", "unfinished", "whole"])
def test_an_uploaded_record_replays_and_downloads_unchanged(any_server, record, moves):
    record = record | {"moves": record["moves"][:moves]}
    client, _ = uploaded(any_server, json.dumps(record).encode("utf-16"))
    anyone, last = Client(any_server).http, len(record["moves"])
    assert anyone.get(f"{client.path}/record").json() == record
    for at in range(0, last + 1, 3):
        frame = anyone.get(f"{client.path}/replay/{at}").json()
        view = Game.from_record(record | {"moves": record["moves"][:at]}).view()
        coins = [frame[f"player{seat}"]["coins"] for seat in range(2)]
        assert coins == [each["coins"] for each in view["players"]]
    assert anyone.get(client.path, follow_redirects=True).status_code == 200
    assert anyone.get(f"{client.path}/review/progress").status_code == 200
    assert f"only {last} moves" in anyone.get(f"{client.path}/replay/{last + 1}").json()["error"]
    assert (client.table.waiting_for, client.http.post(f"{client.path}/again").status_code) == (
        "nobody",
        422,
    )
    assert "Uploaded" in client.http.get("/").text


def test_a_bad_record_is_refused_with_its_cause_and_place(server, record):
    for raw, cause in [
        ('{\n"format": 1,,}', "line 2"),
        ("[]", "a JSON object"),
        (json.dumps(record | {"moves": [record["moves"][0], "pass"]}), "Move 2"),
        (json.dumps(record | {"moves": ["<b>"]}), "&lt;b&gt;"),
        (json.dumps(record | {"moves": [7]}), "Move 1"),
        (json.dumps(record | {"pack": record["pack"] | {"civ": []}}), "civ"),
    ]:
        response = uploaded(server, raw)[1]
        assert response.status_code == 422
        assert cause in response.text.partition('role="alert"')[2]
    assert uploaded(server, " " * 8_100_000)[1].status_code == 413


def test_playing_on_keeps_the_position_and_shuffles_the_deck(server, record):
    client, _ = uploaded(server, json.dumps(record))
    before = Game.from_record(record | {"moves": record["moves"][:1]})

    def play_on(**form):
        return client.http.post(f"{client.path}/play-on", data={"level": "easy", **form})

    table = server.load(play_on(at=1, seat=0).headers["location"].rpartition("/")[2])
    assert table.game.view() == before.view()
    assert table.game.record()["deal"]["civs"][6:] != record["deal"]["civs"][6:]
    assert ([seat.bot for seat in table.seats], table.has_hints) == ([None, "easy"], True)
    assert play_on(at=len(record["moves"]), seat=0).status_code == 422
    assert play_on(at=1, seat=2).status_code == 422


@pytest.fixture
def unhurried_server(tmp_path, unhurried_analysis):
    patches = {"ageofciv.analysis.review.judge_turn": unhurried.judge_turn}
    with Server(tmp_path, patches=patches) as server:
        yield server


@pytest.mark.slow
def test_the_page_shows_progress_and_then_what_the_command_gives(
    unhurried_server, record, tmp_path
):
    client, _ = uploaded(unhurried_server, json.dumps(record))
    answers = [client.http.get(f"{client.path}/review/progress").json() for _ in range(6)]
    assert [answer["done"] for answer in answers] == [2, 4, 6, 8, 10, 12]
    (tmp_path / "game.json").write_text(json.dumps(record))
    report = json.loads(run("review", tmp_path / "game.json", "--json").stdout)
    page = html.unescape(answers[-1]["html"])
    starts = re.findall(r"replay\?at=(\d+)&better", page)
    assert [int(at) + 1 for at in starts] == [each["first_move"] for each in report["mistakes"]]
    line = re.search(r'points="(.*?)"', page)[1].split()[1:]
    assert [1 - float(point.split(",")[1]) for point in line] == pytest.approx(
        [turn["chances"][0] for turn in report["turns"]], abs=0.0011
    )
    better = client.http.get(f"{client.path}/replay/{starts[0]}/better").json()["better"]
    assert better["reasons"] == report["mistakes"][0]["better"]["reasons"]


def test_a_replay_tells_the_whole_turn_where_it_pauses_and_shows_a_rest(server):
    game = play(blank_game(), "rise c0, place work, end, rise c1, end, pass, rest, pass, end")
    client, _ = uploaded(server, json.dumps(game.record()))
    stops = [client.http.get(f"{client.path}/replay/{t.pause}").json() for t in turns_of(game)]
    assert [len(each["whole_turn"]) for each in stops] == [2, 1, 1, 1]
    assert [each["whole_turn"] for each in stops[2:]] == [["Rest"], ["End turn"]]
    assert stops[2]["log"]["steps"][-1]["label"] == "Rest"
    assert "whole_turn" not in client.http.get(f"{client.path}/replay/1").json()
