"""Links for "Beat my score", on a real server."""

import re

import pytest
from packs import SAMPLE
from programs import refusal, two_friends
from servers import wait_for
from shared_deals import Dealt

from ageofciv.game.history import must_pass
from ageofciv.solo.scenarios import scenarios


def own_pack(player, name):
    raw = re.sub(rb'(?m)^id = ".*"', f'id = "{name}"'.encode(), SAMPLE.read_bytes(), count=1)
    made = player.request("POST", "/packs", files={"file": ("box.toml", raw)})
    return made.headers["location"].split("/")[2]


def instant(player):
    player.request("POST", f"/games/{player.id}/pace", json={"pace": "instant"})
    return player


def test_a_follower_gets_the_same_cards_seat_and_replies_once_and_then_a_comparison(site):
    ann = Dealt(site)
    pack = own_pack(ann, "followed")
    ann.create_table("easy", "me", "novice", pack=pack, first=0)
    ann.play_turn()
    opening = wait_for(lambda: (table := ann.table).is_turn_of(ann.key) and table.game.moves)
    link = ann.finish(seed=1).make_link()
    assert ann.make_link() == link
    assert ann.submit(link) == f"/games/{ann.id}"
    ann.submit(f"/packs/{pack}/delete")

    ben, score = Dealt(site), ann.table.game.points[1]
    assert f"A player {score} Seat 2 of 3 · Easy · Novice" in ben.text(link)
    assert "Play this deal first?" in ben.text(f"/games/{ann.id}")
    instant(ben.begin(link)).play_turn()
    assert wait_for(lambda: (t := ben.table).is_turn_of(ben.key) and t.game.moves) == opening
    assert ben.table.game.setup == ann.table.game.setup
    assert ben.get(f"/games/{ben.id}/hint").status_code == 403
    assert ben.submit(link) == f"/games/{ben.id}"
    assert "Turn by turn" not in ben.text(link)

    own = ben.finish(seed=2).table.game.points[1]
    assert ben.standing["page"] == link.lstrip("/")
    assert ben.facts["Score to beat"].startswith(f"{score} (you ")
    compared = ben.text(link)
    assert re.search(rf"Round 1 Your replay Both of you .* {own} \S+ {score} ", compared)
    assert re.search(rf"Final scoring {own} \S+ {score} \S+ By source", compared)
    back = re.search(r'href="(solo/beat/[\w-]+)">Compare', ann.page(link).text)[1]
    assert f"You {score} A player {own}" in ann.text(f"/{back}")
    assert re.search(rf"Final scoring {score} \S+ {own} \S+ By source", ann.text(link))
    assert f"Other players: 1, with a best of {own}" in ann.text("/solo")


def test_a_link_outlives_its_game_and_a_deal_outlives_its_first_player_but_not_its_last(site):
    ann, ben = Dealt(site), Dealt(site)
    ann.create_table("me", "easy", pack=own_pack(ann, "outlived"))
    link, digest = ann.finish().make_link(), ann.table.pack.digest
    ann.submit(f"/games/{ann.id}/delete")
    assert "only the scores can be compared" in ben.begin(link).finish().text(link)
    ann.post("/me/delete", is_sure=True)
    assert "There is no deal at this address" in refusal(Dealt(site).post(link))
    assert ben.page(f"/{ben.standing['page']}").status_code == 200
    ben.submit(f"/games/{ben.id}/delete")
    stored = "select count(*) from packs where digest = :digest"
    assert site.sql(stored, digest=digest) == 1
    ben.post("/me/delete", is_sure=True)
    assert site.sql(stored, digest=digest) == 0


def test_a_link_from_the_daily_deal_is_that_deal_and_its_one_attempt(site):
    link = Dealt(site).begin().finish(30).make_link()
    ben = Dealt(site).begin(link)
    assert ben.submit("/solo/daily") == f"/games/{ben.id}"
    assert ben.finish(31).facts["Score to beat"] == "30 (you +1)"
    assert "You beat it by 1 point." in ben.text(link)


def test_a_game_played_on_from_a_replay_is_followed_from_the_same_position(site):
    ann = Dealt(site).create_table("me", "easy").finish()
    positions = map(ann.table.game.rewound, range(4, 99))
    turn = next(each for each in positions if each.seat == 0 and not must_pass(each)).move_count
    path = ann.submit(f"/games/{ann.id}/play-on", at=turn, seat=0, level="easy")
    ann.id = path.rsplit("/", 1)[1]
    ben = Dealt(site).begin(ann.finish().make_link())
    assert ben.table.game.record() == ann.table.game.rewound(turn).record()
    assert not ben.table.mode.is_counted


def test_a_scenarios_rivals_keep_their_script_but_its_link_gives_no_medal(site):
    name, scenario = next((n, s) for n, s in scenarios().items() if s.replies and not s.opening)
    ben = Dealt(site).begin(Dealt(site).begin(f"/solo/scenarios/{name}").finish().make_link())
    table, moves = ben.table, iter(scenario.solution)
    while not table.game.is_over:
        table = table.after(table.scripted_move if table.mover.bot else next(moves))
    assert (scenario.medal(table.game), table.medal) == (3, 0)


def test_only_ones_own_finished_game_against_bots_gives_a_link(site):
    def refused(player):
        assert not player.update["table"]["can_challenge"]
        return refusal(player.post(f"/games/{player.id}/beat"))

    ann = Dealt(site).create_table("me", "easy")
    assert "until the game is over" in refused(ann)
    assert ann.finish().update["table"]["can_challenge"]
    assert "no seat" in refused(ann.friend())
    assert "alone against bots" in refused(two_friends(site, "easy")[0])
    assert "alone against bots" in refused(Dealt(site).begin("/solo/tutorial").finish())
    assert ann.get("/solo/beat/nothing").status_code == 404


@pytest.mark.parametrize("stored", ["", '["older", {"easy": [1, 5]}, "0"]'])
def test_a_score_from_before_an_upgrade_is_said_not_to_be_comparable(site, stored):
    ann = Dealt(site).create_table("me", "easy").finish()
    sql = "update tables set bots = :bots, revision = revision + 1 where id = :id"
    site.sql(sql, bots=stored, id=ann.id)
    link = ann.make_link()
    assert "not comparable" in Dealt(site).text(link)
    ben = Dealt(site).begin(link).finish()
    assert (ben.facts["This deal"], "you" in ben.facts["Score to beat"]) == ("No. 1 of 1", False)
    assert 'id="verdict"' not in ben.page(link).text


def test_a_score_that_had_a_hint_says_so_and_takes_no_place(site):
    ann = Dealt(site)
    ann.create_table("me", "easy", pack=own_pack(ann, "hinted"))
    assert ann.get(f"/games/{ann.id}/hint").json()["plans"]
    link = ann.finish().make_link()
    assert "with hints" in Dealt(site).text(link)
    assert "because you took a hint" in ann.standing["remarks"]
    assert Dealt(site).begin(link).finish().facts["This deal"] == "No. 1 of 1"
