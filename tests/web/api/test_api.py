import json
import re
import subprocess
import sys

import jsonschema
import pytest
from packs import ROOT
from programs import Program, play_out, refusal, two_friends
from servers import LONGEST_WAIT

from ageofciv import Game

EXAMPLE = [sys.executable, ROOT / "examples" / "take_a_seat.py"]


def test_the_example_client_plays_a_bot(server):
    report = subprocess.check_output([*EXAMPLE, server.url], text=True)
    assert re.search(r"[12]\. Example program: \d+ points", report)


def test_the_example_client_takes_a_seat_and_outlasts_a_restart(own_server):
    ann = Program(own_server).create_table("me", "open")
    with subprocess.Popen(
        [*EXAMPLE, ann.state["url"], "--name", "R2"], stdout=subprocess.PIPE, text=True
    ) as client:
        try:
            ann.play_turn()
            own_server.kill()
            own_server.start()
            for _ in range(5):
                ann.play_turn()
            report = client.communicate(timeout=LONGEST_WAIT)[0]
        finally:
            client.kill()
    assert f"R2: {ann.state['view']['players'][1]['points']} points" in report


def test_answers_match_the_openapi_document_and_the_manual_lists_every_route(server):
    ann, ben = two_friends(server, turn_seconds=300)
    ben.do("chat", text="hello")
    document = ann.get("/api/v1/openapi.json").json()
    for path in ("/tables/{table_id}", "/me", "/me/tables", "/lobby"):
        answer = document["paths"][f"/api/v1{path}"]["get"]["responses"]["200"]
        schema = answer["content"]["application/json"]["schema"] | {
            "components": document["components"]
        }
        jsonschema.validate(ann.get("/api/v1" + path.format(table_id=ann.id)).json(), schema)
        assert not jsonschema.Draft202012Validator(schema).is_valid({})
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    for path, methods in document["paths"].items():
        short = (
            path.removeprefix("/api/v1").replace("{table_id}", "ID").replace("{colour}", "COLOUR")
        )
        assert all(f"`{method.upper()} {short}`" in manual for method in methods), short
    assert all(f"`{field}`" in manual for field in ann.state)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"seats": ["me"]}, "seats"),
        ({"seats": ["me", "genius"]}, "genius"),
        ({"first": 3}, "first"),
        ({"turn_seconds": 1}, "turn_seconds"),
        ({"turn_second": 60}, "turn_second"),
        ({"expansions": ["moon"]}, "moon"),
        ({"options": {"bonus_coins": "never"}}, "never"),
        ({"pack": "absent"}, "no pack"),
    ],
)
def test_bad_terms_are_explained(server, terms, words):
    body = {"seats": ["me", "open"], "name": "Ann", **terms}
    answer = refusal(Program(server).request("POST", "/api/v1/tables", json=body))
    assert answer.startswith("4")
    assert words in answer


def test_two_players_request_ids_do_not_collide(server):
    ann, ben = two_friends(server)
    assert ann.try_move(request="1").status_code == 200
    ann.play_turn()
    version = ben.table.position_version
    assert ben.try_move(request="1").json()["version"] == version + 1


def test_the_socket_sends_the_state_then_changes_and_heartbeats(server):
    ann, ben = two_friends(server)
    with ben.socket() as feed:
        assert feed.next() == ben.state
        revision = ann.play()["revision"]
        assert feed.next() == ben.state
        assert feed.next(lambda _: True) == {
            "type": "heartbeat",
            "revision": revision,
            "clock": None,
        }


def test_the_socket_tells_of_a_deleted_table(any_server):
    ann = Program(any_server).create_table("me", "open")
    with ann.socket() as feed:
        feed.next()
        ann.request("DELETE", f"/api/v1/tables/{ann.id}")
        assert feed.next()["code"] == "not_found"


def test_two_decks_look_the_same_everywhere_until_the_game_is_over(server):
    deal = Game(2, 1).record()["deal"]
    other = deal | {"civs": deal["civs"][:5] + deal["civs"][:4:-1]}
    seen = []
    for each in (deal, other):
        ann, ben = Program(server), Program(server, "Ben")
        ann.id = ben.id = server.seat_people_at(Game(2, deal=each), ann.key, ben.key)
        paths = [
            "/api/v1/tables/{}",
            "/api/v1/tables/{}/pack",
            "/games/{}",
            "/games/{}/update",
            "/packs/game.{}/cards",
        ]
        answers = [who.get(path.format(ann.id)) for path in paths for who in (ann, ben)]
        with ann.socket("/games") as feed:
            first = json.dumps(feed.next())
        tried = f"move=rise {deal['civs'][0]}"
        answers += [ann.get(f"/games/{ann.id}/refusals")]
        answers += [ben.get(f"/games/{ann.id}/{path}?{tried}") for path in ("refusals", "try-out")]
        assert {answer.status_code for answer in answers} == {200}
        assert [offer["id"] for offer in answers[-1].json()["market"]].count(None) == 1
        texts = (first, *(answer.text for answer in answers))
        seen.append(
            [
                re.sub(rf'{ann.id}|{ann.key[:8]}|{ben.key[:8]}|"stalled_in":[\d.]+', "", text)
                for text in texts
            ]
        )
        assert "403" in refusal(ann.get(f"/api/v1/tables/{ann.id}/record"))
    assert seen[0] == seen[1]
    assert ann.table.row_version == 0  # a try-out stores nothing
    play_out(ann, ben)
    assert ann.get(f"/api/v1/tables/{ann.id}/record").json()["deal"] == other


def test_a_pages_socket_takes_only_its_own_players_moves_and_each_once(server):
    ann, ben = two_friends(server)
    change = json.dumps({"version": 0, "request": "r", "move": ann.state["legal_moves"][0]})
    played = ann.state["revision"] + 1
    for who, text, revision in (
        (ben, change, None),
        (ann, "{", None),
        *[(ann, change, played)] * 2,
    ):
        with who.socket("/games") as feed:
            feed.next()
            feed.socket.send(text)
            answer = feed.next()
        assert (answer["request"], answer["revision"]) == (None if text == "{" else "r", revision)
    assert ann.table.position_version == 1
