"""Every page, the API and the record show one result."""

import json
import re

from programs import each_play_a_turn, two_friends
from servers import wait_for


def whole_review(player):
    path = f"/games/{player.id}/review"
    return wait_for(lambda: player.get(f"{path}/progress").json().get("html"))


def test_of_two_who_resign_the_second_has_won_everywhere(server):
    ann, ben = two_friends(server, turn_seconds=300)
    each_play_a_turn(ann, ben)
    assert ben.do("resign")["result"]["winners"] == [0]
    assert ann.state["clock"] is None
    assert ann.update["result"]["title"] == "Ann won by resignation"
    state = ann.do("resign")
    assert (state["status"], state["places"], state["view"]["winners"]) == ("over", [1, 2], [0])
    assert (ann.me["wins"], ben.me["wins"]) == (1, 0)
    for page in (ben.get(f"/games/{ann.id}").text, ben.get("/me").text, whole_review(ben)):
        assert set(re.findall(r"(Ann|Ben) won(?! the war)", page)) == {"Ann"}

    record = ann.get(f"/api/v1/tables/{ann.id}/record").json()
    assert record["result"] == state["result"]
    uploaded = ben.request("POST", "/records", files={"file": ("game.json", json.dumps(record))})
    ben.id = uploaded.headers["location"].split("/")[2]
    assert ben.state["places"] == [1, 2]
    assert "Ann won by resignation" in whole_review(ben)


def test_a_removal_is_announced_as_leaving_no_winner(server):
    ann, ben = two_friends(server)
    assert ann.update["table"]["seats"][1]["removal_voids"]
    ann.do("seats/1/remove")
    assert ann.do("resign")["result"]["winners"] == []
    for page in (ann.get(f"/games/{ann.id}").text, ann.get("/me").text, ben.get("/me").text):
        assert "No winner" in page
    assert ann.me["games"] == 0
