import io
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from zipfile import ZipFile

from programs import Program, refusal, two_friends

from ageofciv.server.durations import DAY


def test_a_program_plays_a_match_and_the_other_is_told_of_game_two(
    any_server, push_service, quick_ticks
):
    ann, ben = two_friends(any_server, is_match=True)
    inbox, first = ben.subscribe(push_service), ann.state
    assert (first["match"]["game"], first["match"]["wins"]) == (1, [0, 0])
    ann.do("resign")
    assert ben.update["table"]["match"]["title"] == "Match: 1–0 to Ben"
    ann.do("rematch")
    any_server.alert_until(lambda: "Game two of your match is ready" in inbox.titles)
    assert "Game two of your match is ready" in ben.get("/games").text
    with ThreadPoolExecutor(3) as pool:
        [ann.id] = [ben.id] = set(pool.map(lambda p: p.do("rematch")["id"], (ann, ben, ben)))
    second = ben.state
    assert ([seat["name"] for seat in second["seats"]], second["view"]) == (
        ["Ben", "Ann"],
        first["view"],
    )
    assert ann.do("resign")["match"] == {
        "game": 2,
        "first_game": first["id"],
        "wins": [2, 0],
        "points": None,
        "decided_by": "games",
        "winner": 0,
    }
    data = json.loads(ZipFile(io.BytesIO(ben.get("/me/data").content)).read("player.json"))
    assert [each["match"]["game"] for each in data["tables"]] == [1, 2]
    assert ben.do("rematch")["match"]["game"] == 1


def test_the_match_is_claimed_from_someone_who_never_comes(server):
    ann, ben = two_friends(server, is_match=True)
    ben.do("resign")
    ann.id = ann.do("rematch")["id"]
    assert "has run out" in refusal(ann.attempt("claim-match"))
    assert not ann.get(f"/games/{ann.id}/next").json()["may_claim"]
    table = ann.table
    earlier = table.match._replace(invited_at=table.match.invited_at - DAY)
    server.tables.save(replace(table, match=earlier), table)
    assert ann.state["status"] == "gathering"  # which makes the server read the table again
    assert ann.get(f"/games/{ann.id}/next").json()["may_claim"]
    assert ann.do("claim-match")["status"] == "over"
    update = ann.update
    assert (update["result"]["title"], update["table"]["match"]["title"]) == (
        "Ann won by forfeit",
        "Ann won the match 2–0",
    )
    assert {seat["name"]: seat["away"] for seat in update["table"]["seats"]} == {
        "Ann": "",
        "Ben": "forfeited",
    }
    assert ben.do("rematch")["result"]["winners"] == [1]
    record = ann.get(f"/games/{ann.id}/record").content
    assert ann.request("POST", "/records", files={"file": ("game.json", record)}).status_code == 303


def test_a_player_who_deletes_their_identity_resigns_game_two(server):
    ann, ben = two_friends(server, is_match=True)
    ann.do("resign")
    ann.id = ann.do("rematch")["id"]
    ben.post("/me/delete", is_sure="true")
    assert (ann.state["match"]["winner"], "Ben" in json.dumps(ann.update)) == (1, False)


def test_the_forms_and_the_api_offer_a_match_only_to_two_people(server):
    ann, form = Program(server), {"name0": "Ann", "seat1": "open", "seat2": "open", "match": "on"}
    assert "two people" in refusal(ann.try_to_set("me", "open", "open", is_match=True))
    assert "two people" in ann.post("/new", **form | {"players": 2, "seat1": "easy"}).text
    ann.id = ann.submit("/new", players=3, **form).split("/")[-1]
    assert ann.state["match"] is None
    ann.submit(f"/games/{ann.id}/terms", players=2, match="on")
    assert ann.update["table"]["terms"][0] == "Match, game 1 of 2"
    ann.submit(f"/games/{ann.id}/terms", players=2)
    assert ann.state["match"] is None
