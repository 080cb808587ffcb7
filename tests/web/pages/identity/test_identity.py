"""Recovery codes, devices, and a player's data."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from packs import picture, pictured
from programs import Program, each_play_a_turn, refusal, tables_holding, two_friends
from servers import wait_for
from websockets.exceptions import ConnectionClosed

from ageofciv import Game, load_pack
from ageofciv.exporting.files import zipped

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile/15E148 Safari/604.1"
)


def with_everything(server, push_service, name):
    """A player with something in every table of the database, and a friend."""
    player = Program(server, name).create_table("me", "easy")
    player.solo = player.id
    friend = player.create_table("me", "open").friend("Ben").sit()
    player.do("chat", text=f"I am {name}")
    each_play_a_turn(player, friend)
    friend.do("resign")
    friend.id = player.id = player.do("rematch")["id"]
    friend.sit()
    box = zipped({"art.toml": pictured(), "mu.png": picture(size=(40, 20 + len(name)))})
    assert player.request("POST", "/packs", files={"file": ("a.zip", box)}).status_code == 303
    player.club = player.submit("/clubs/new", club_name="Tuesdays", name=name)
    friend.submit(f"{player.club}/join", name="Ben")
    player.submit(f"{player.club}/rounds", number=1)
    player.code = player.new_code()
    player.post("/me/link")
    player.subscribe(push_service)
    return player, friend


def test_a_code_brings_everything_back_however_it_is_typed(any_server, push_service):
    ann, _ = with_everything(any_server, push_service, "Ann")
    assert ann.new_code() == ann.code  # a reload
    assert tables_holding(any_server, ann.code.replace("-", "")) == set()
    phone = Program(any_server)
    wide = "".join(chr(ord(each) + 0xFEE0) for each in ann.code.lower().replace("0", "o"))
    assert phone.submit(f"/recover?table={ann.id}", code=f" {wide}\n") == f"/games/{ann.id}"
    assert phone.me == ann.me != Program(any_server).me
    for path in ("/api/v1/me/tables", "/packs", "/clubs"):
        ours, theirs, strangers = (
            re.findall(r"(?:games|packs|clubs)/[\w-]+", each.get(path).text)
            for each in (phone, ann, Program(any_server))
        )
        assert ours == theirs != strangers

    replaces = re.search('name="replaces" value="(.*?)"', phone.get("/me/devices").text)[1]
    assert phone.new_code("2", replaces=replaces) != ann.code
    assert "a newer code" in refusal(ann.post("/me/code", nonce="1"))  # an old tab, sent again
    assert "No player has" in Program(any_server).post("/recover", code=ann.code).text


def test_guessing_codes_is_limited_and_a_short_one_costs_no_try(server):
    guesser = Program(server)
    assert "has 20 letters" in guesser.post("/recover", code="ABCD").text
    statuses = [guesser.post("/recover", code="A" * 20).status_code for _ in range(6)]
    assert statuses == [403] * 5 + [429]


def test_a_merged_identity_leaves_nothing_behind_but_its_device(any_server, push_service):
    old, _ = with_everything(any_server, push_service, "Olga")
    old.submit("/recover", code=Program(any_server).new_code())
    assert tables_holding(any_server, old.key) <= {"devices", "subscriptions", "alerts"}
    assert old.me["wins"] == 1
    assert "Club settings" in old.get(old.club).text


def test_signing_out_the_first_device_holds_on_every_server(two_servers, push_service):
    ann, _ = two_friends(two_servers[0])
    ann.subscribe(push_service)
    assert "your only device" in refusal(ann.post("/me/sign-out", device=ann.key))
    phone = ann.friend(on=two_servers[1])
    phone.headers["User-Agent"] = IPHONE
    phone.submit("/recover", code=ann.new_code())
    page = phone.get("/me/devices").text
    assert re.findall('name="device" value="(.*?)"', page) == [phone.key, ann.key]
    assert "Mobile Safari on iOS" in page
    Program(two_servers[1]).submit("/me/sign-out", device=phone.key)  # not theirs to sign out
    with ann.socket() as feed:
        assert feed.next()["is_your_turn"]
        phone.submit("/me/sign-out", device=ann.key)
        wait_for(lambda: ann.get("/api/v1/me").status_code == 401)
        phone.play()
        with pytest.raises(ConnectionClosed):
            feed.next()
    assert "subscriptions" not in tables_holding(two_servers[0], ann.key)


def test_a_private_link_outlasts_a_reload_of_its_page(server):
    ann = Program(server).create_table("me", "easy")
    first, second = (ann.post("/me/link").text.split("link#")[1][:43] for _ in range(2))
    phone = ann.friend()
    phone.submit("/link", secret=first)
    assert phone.state["is_your_turn"]
    assert ann.friend().post("/link", secret=second).status_code == 403


def test_the_download_has_it_all_but_no_deck_of_a_running_game(server, push_service, tmp_path):
    ann, _ = with_everything(server, push_service, "Anna")
    archive = ZipFile(io.BytesIO(ann.get("/me/data").content))
    record, pack, own = map(archive.read, archive.namelist())
    own = json.loads(own)
    assert (own["name"], own["wins"], len(own["tables"])) == ("Anna", 1, 4)
    assert own["tables"][1]["your_messages"] == ["I am Anna"]
    assert own["clubs"][0]["name"] == "Tuesdays"
    assert Game.from_record(json.loads(record)).view()["round"] == 2
    (tmp_path / "pack.zip").write_bytes(pack)
    assert load_pack(tmp_path / "pack.zip").find("mu").picture


def test_deleting_an_identity_leaves_no_trace_and_the_friends_games(any_server, push_service):
    gone, ben = with_everything(any_server, push_service, "Zebedee")
    host = gone.friend("Cy").create_table("me", "open")
    declining = Program(any_server, "Zebedee", host.id)
    declining.headers = gone.headers
    declining.sit().do("resign")
    host.do("rematch")
    gone.submit(f"/games/{host.id}/decline")
    assert len(tables_holding(any_server, gone.key)) >= 12
    assert "not ticked" in refusal(gone.post("/me/delete"))
    assert "is deleted" in gone.post("/me/delete", is_sure="true").text
    assert tables_holding(any_server, gone.key) == {"devices"}
    assert tables_holding(any_server, "Zebedee") == tables_holding(any_server, gone.solo) == set()
    assert gone.get("/api/v1/me").status_code == 401
    assert (ben.me["games"], ben.me["wins"]) == (1, 0)
    assert "Former member" in ben.get(gone.club).text
    assert "Club settings" in ben.get(gone.club).text
    ben.post("/me/delete", is_sure="true")
    assert tables_holding(any_server, ben.id) == set()
