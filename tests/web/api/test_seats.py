"""Who may sit, move, leave and come back."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from programs import Program, play_out, refusal, two_friends
from servers import Client, wait_for

from ageofciv.server.storage.schema import metadata


def names(state):
    return [seat["name"] or seat["bot"] for seat in state["seats"]]


def test_the_game_starts_when_the_last_seat_is_taken(any_server):
    ann = Program(any_server).create_table("me", "open", "open")
    ann.friend().sit()
    assert (ann.state["status"], ann.state["view"]) == ("gathering", None)
    assert "not started" in refusal(ann.try_move())
    ann.friend("　花子 ").sit()
    assert (ann.state["status"], names(ann.state)) == ("playing", ["Ann", "Ben", "花子"])
    assert "can still watch" in refusal(ann.friend("Late").attempt("sit", name="Late"))


@pytest.mark.parametrize(
    ("bot", "seated"), [("easy", ["Ann", "Ben", "easy", "easy"]), (None, ["Ann", "Ben"])]
)
def test_the_host_fills_open_seats_with_bots_or_drops_them(server, bot, seated):
    ann = Program(server).create_table("me", "open", "open", "open")
    assert "needs two players" in refusal(ann.attempt("start"))
    ben = ann.friend().sit()
    assert "403 not_allowed: Only the host" in refusal(ben.attempt("start"))
    state = ann.do("start", bot=bot)
    assert (names(state), len(state["view"]["players"])) == (seated, len(seated))


def test_of_many_who_reach_for_the_last_seat_one_gets_it(any_server):
    ann = Program(any_server).create_table("me", "open")
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda n: ann.friend().attempt("sit", name=f"P{n}"), range(6))
    assert sorted(answer.status_code for answer in answers) == [200] + [422] * 5


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("", "Enter a name"),
        ("\u200b\u202e", "Enter a name"),
        ("x" * 21, "up to 20"),
        ("ANN", "already"),
    ],
)
def test_a_bad_name_is_explained(server, name, words):
    ann = Program(server).create_table("me", "open")
    assert words in refusal(ann.friend().attempt("sit", name=name))


def test_the_lobby_lists_public_tables_only(any_server):
    public = Client(any_server).start(name0="Ann", seat1="open", listed="on")
    private = Program(any_server).create_table("me", "open")
    for path in ("/api/v1/lobby", "/lobby"):
        listing = Program(any_server).get(path).text
        assert public.id in listing
        assert private.id not in listing
    any_server.sql("update tables set seen_at = 0 where id = :id", id=public.id)
    wait_for(lambda: public.id not in private.get("/lobby").text)  # its host has long gone


def test_the_link_moves_for_nobody(server):
    ann, ben = two_friends(server)
    watcher = ann.friend("Eve")
    assert ann.state["url"] == f"{server.url}/games/{ann.id}"
    assert watcher.state["legal_moves"] == []
    for other in (watcher, ben):
        assert "403" in refusal(other.try_move())
    for action in ("leave", "resign", "return", "seats/1/remove", "seats/0/reissue"):
        assert "403" in refusal(watcher.attempt(action))
    assert "403" in refusal(watcher.attempt("chat", text="hello"))
    watcher.headers = {}
    assert "401 no_token" in refusal(watcher.try_move())
    assert ann.table.position_version == 0


def test_undo_never_reaches_into_anothers_turn(server):
    ann, ben = two_friends(server)
    ann.play_turn()
    version = ann.table.position_version
    assert "not your turn" in refusal(ann.attempt("undo", version=version))
    assert "Nothing to undo" in refusal(ben.attempt("undo", version=version))


def test_no_secret_is_stored_or_shown_and_its_hash_opens_nothing(server):
    ann, ben = two_friends(server)
    claim = ann.do("seats/1/reissue")["url"].partition("#")[2]
    link = ann.request("POST", "/me/link").text.split("link#")[1][:43]
    with server.engine.connect() as db:
        stored = str([db.execute(sa.select(each)).all() for each in metadata.tables.values()])
    assert ann.key in stored
    assert not [secret for secret in (ann.token, ben.token, claim, link) if secret in stored]
    for path in ("/api/v1/tables/{}", "/games/{}", "/games/{}/update"):
        shown = ben.get(path.format(ann.id)).text
        assert not [secret for secret in (ann.token, ann.key, claim) if secret in shown]
    ben.headers = {"Authorization": f"Bearer {ann.key}"}
    assert "401" in refusal(ben.try_move())
    assert "HttpOnly" in Client(server).http.get("/").headers["set-cookie"]


def test_a_bot_plays_for_one_who_left_until_they_return(any_server):
    ann, ben = two_friends(any_server)
    ann.do("leave")
    wait_for(lambda: ben.state["is_your_turn"])
    assert "Take your seat back" in refusal(ann.try_move())
    ann.do("return")
    ben.play_turn()
    ben.play_turn()
    assert ann.state["is_your_turn"]
    assert ann.notices() == ["left", "returned"]


def test_a_game_that_everyone_left_waits_for_them(server):
    ann, ben = two_friends(server)
    ben.do("leave")
    assert ann.do("leave")["status"] == "paused"
    assert ann.do("return")["is_your_turn"]
    assert ann.table.position_version == 0


def test_one_who_resigns_is_placed_last_and_cannot_return(server):
    ann, ben = two_friends(server, "random")
    ann.do("resign")
    assert "You resigned" in refusal(ann.attempt("return"))
    play_out(ben)
    assert ben.state["places"][0] == 3  # though a stronger bot than `random` played for her


def test_a_removed_player_can_neither_move_nor_talk_nor_sit_again(server):
    ann, ben = two_friends(server)
    assert "Only the host" in refusal(ben.attempt("seats/0/remove"))
    ann.do("seats/1/remove")
    for action, body in (("chat", {"text": "hey"}), ("return", {}), ("sit", {"name": "B"})):
        assert "removed you" in refusal(ben.attempt(action, **body))
    assert play_out(ann).game.is_over
    assert ann.me["games"] == 0


def test_a_stand_in_hosts_but_cannot_touch_the_real_hosts_seat(server):
    ann, ben = two_friends(server)
    ann.do("leave")
    assert [seat["is_host"] for seat in ben.state["seats"]] == [False, True]
    for action in ("remove", "reissue"):
        assert "only stand in for the host" in refusal(ben.attempt(f"seats/0/{action}"))


def test_a_stalled_turn_can_be_given_to_a_bot(server):
    ann, ben = two_friends(server)
    assert "after 5 minutes" in refusal(ben.attempt("seats/0/hand-over"))
    server.age_turn(ann.id, 300)
    assert "403" in refusal(ann.friend("Eve").attempt("seats/0/hand-over"))
    ben.do("seats/0/hand-over")
    wait_for(lambda: ben.state["is_your_turn"])


def test_a_reissued_seat_moves_once_to_whoever_has_its_link(any_server):
    ann, ben = two_friends(any_server)
    path, _, secret = ann.do("seats/1/reissue")["url"].removeprefix(any_server.url).partition("#")
    found, late = ann.friend(), ann.friend()
    assert "403" in refusal(found.request("POST", path, data={"secret": ""}))
    assert found.request("POST", path, data={"secret": secret}).status_code == 303
    assert "has been used" in refusal(late.request("POST", path, data={"secret": secret}))
    ann.play_turn()
    assert [each.state["is_your_turn"] for each in (ben, found, late)] == [False, True, False]
    assert ann.notices() == ["reissued"]


def test_a_private_link_joins_two_devices_with_all_that_each_had(any_server):
    ann, _ = two_friends(any_server)
    phone = Client(any_server).start()
    secret = ann.request("POST", "/me/link").text.split("link#")[1][:43]
    assert phone.http.post("/link", data={"secret": secret}).status_code == 303
    assert Client(any_server).http.post("/link", data={"secret": secret}).status_code == 403
    assert {each["id"] for each in ann.get("/api/v1/me/tables").json()} == {ann.id, phone.id}
    phone.play_first("rise")
    phone.id, phone.path = ann.id, f"/games/{ann.id}"
    phone.play_first("rise")
    assert ann.state["is_your_turn"]


def test_a_private_link_expires(server):
    ann = Program(server)
    secret = ann.request("POST", "/me/link").text.split("link#")[1][:43]
    server.sql("update links set expires_at = expires_at - 86401 where player = :id", id=ann.key)
    assert "expired" in refusal(Client(server).http.post("/link", data={"secret": secret}))


def test_a_shared_game_cannot_be_deleted_by_its_host(server):
    ann, _ = two_friends(server)
    assert "other players" in refusal(ann.request("DELETE", f"/api/v1/tables/{ann.id}"))
    ann.create_table("me", "open")
    assert ann.request("DELETE", f"/api/v1/tables/{ann.id}").status_code == 204
    assert ann.state["code"] == "not_found"


def test_games_that_wait_for_a_player_are_listed_first(any_server):
    ann, _ = two_friends(any_server)
    waiting = ann.id
    ann.create_table("me", "open", first=1).friend().sit()
    home = ann.request("GET", "/", headers={"Accept": "text/html"}).text
    assert home.index(waiting) < home.index(ann.id)
    assert "<title>(1) Your turn" in home


def test_a_muted_player_is_unheard_by_that_listener_alone(any_server):
    ann, ben = two_friends(any_server)
    watcher = ann.friend("Eve")
    for _ in range(2):
        ben.do("chat", text="<b>rude</b>\x00", request="same")
    for listener, other in ((watcher, ann), (ann, ben)):
        assert listener.do("seats/1/mute")["chat"] == []
        assert "rude" not in listener.get(f"/games/{ann.id}").text
        assert [line["text"] for line in other.state["chat"]] == ["<b>rude</b>"]
    ann.do("seats/1/mute", is_muted=False)
    assert r"\u003cb>rude" in ann.get(f"/games/{ann.id}").text
    assert ann.try_move(version=0).status_code == 200  # chat makes no move stale
