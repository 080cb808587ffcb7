"""Files and games that would cost a server much. `scripts/server_limits.py` measures what they do cost."""

import html
import json
import re
import subprocess
import sys
import zipfile
from io import BytesIO

import hostile
import pytest
from packs import SAMPLE, pack_from_bytes, picture, random_data, wild_data
from servers import Client, Server

from ageofciv import Game, load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.server.keys import hashed, new_secret
from ageofciv.server.workshop.db.packs import PackRepository
from ageofciv.server.workshop.model.pack_limits import MAX_COUNTING, check_pack, counting_work
from ageofciv.server.workshop.model.pack_summary import Origin

LIMITS = "ageofciv.server.jobs.worker_pool"


def refusal(client, path, name, raw):
    page = client.http.post(path, files={"file": (name, raw)})
    assert page.status_code == 422 or ("/edit/" in path and page.json()["code"] == "unavailable")
    return html.unescape(page.text)


def toml_of(data):
    return to_toml(pack_from_data(data, "test")).encode()


def player(server):
    client = Client(server, Cookie=f"ageofciv_player={(secret := new_secret())}")
    client.key = hashed(secret)
    return client


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_a_file_that_needs_too_much_memory_is_refused_by_that_limit_and_the_next_is_read(tmp_path):
    with Server(tmp_path, patches={f"{LIMITS}.JOB_BYTES": 100_000_000}) as server:
        client, png = Client(server, **{"Accept-Language": "ja"}), hostile.blank_png(4900, 4900)
        key = client.upload(SAMPLE.read_bytes())
        for upload in (
            ("/packs", "a.zip", hostile.pictured_zip([png])),
            (f"/packs/{key}/edit/picture?card=rome", "a.png", png),
            ("/records", "a.json", b"[%b[]]" % (b"[]," * 2_000_000)),
        ):
            assert "上限の100MB" in refusal(client, *upload)
        client.upload(hostile.pictured_zip([picture()]))


def test_a_file_that_takes_too_long_is_refused_by_that_limit(tmp_path):
    with Server(tmp_path, patches={"ageofciv.server.services.FILE_SECONDS": 0}) as server:
        for path in ("/packs", "/records"):
            assert "more than 0 seconds" in refusal(Client(server), path, "a", SAMPLE.read_bytes())


def test_what_workers_run_imports_no_part_of_the_server():
    jobs = "import sys, ageofciv.web.file_jobs, ageofciv.web.play.turn_jobs; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", jobs], text=True).split()
    assert not {"fastapi", "sqlalchemy", "jinja2", "loky"} & set(imported)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: hostile.large_pack(100, 0), "abilities, and a server takes up to 5000"),
        (lambda: hostile.large_pack(80, 1900), "a server takes up to 1000 kB"),
        (hostile.shield_counting_pack, "their work of counting"),
    ],
)
def test_a_new_pack_past_a_servers_limits_is_refused_also_inside_a_record(server, data, words):
    pack = pack_from_data(data(), "test")
    assert words in refusal(Client(server), "/packs", "a.toml", to_toml(pack).encode())
    assert words in refusal(Client(server), "/records", "a", hostile.record_file(Game(2, 1, pack)))


def test_the_built_in_cards_and_random_ones_are_within_the_limits():
    assert 0 < counting_work(load_pack()) < MAX_COUNTING / 5
    for seed in (1, 2, 4, 5):
        for data in (random_data, wild_data):
            check_pack(pack_from_data(data(seed), "random"))


def test_edits_cannot_take_a_pack_past_the_limits(tmp_path):
    limit = {
        "ageofciv.server.workshop.model.pack_limits.MAX_KILOBYTES": len(load_pack().json) // 1000
        + 6
    }
    with Server(tmp_path, patches=limit) as server:
        client = Client(server)
        editor = client.http.post("/packs/copy", data={"key": "built-in"}).headers["location"]
        key = editor.split("/")[2]
        assert client.edit_card(key, "rome", name={"en": "R"})["faults"] == []
        [fault] = client.edit_card(key, "rome", note={"en": "字" * 2000, "ja": "字" * 2000})[
            "faults"
        ]
        assert "takes up to" in fault["text"]


def test_a_stored_pack_past_the_limits_is_still_shown_edited_downloaded_and_played(server):
    client, pack = player(server), pack_from_data(hostile.large_pack(90, 0), "stored")
    key = PackRepository(server.engine).add(pack, client.key, Origin())
    for path in ("cards", "print", "edit"):
        assert "</html>" in client.http.get(f"/packs/{key}/{path}").raise_for_status().text
    assert pack_from_bytes(client.http.get(f"/packs/{key}/download").content, "a.toml") == pack
    client.edit_card(key, id="edited")
    assert client.start(pack=key).table.pack.id == "edited"
    client.play_first("rise")


def test_many_pictures_are_stored_and_come_back_or_none_is_stored(tmp_path):
    pictures = [picture(size=(20 + n, 20)) for n in range(30)]
    with Server(
        tmp_path, patches={"ageofciv.server.workshop.db.pictures.MAX_BYTES": 2000}
    ) as server:
        client = Client(server)
        assert "pictures would take" in refusal(
            client, "/packs", "a.zip", hostile.pictured_zip(pictures)
        )
        assert server.sql("SELECT count(*) FROM pictures") == 0
        key = client.upload(hostile.pictured_zip(pictures[:12]))
        download = zipfile.ZipFile(BytesIO(client.http.get(f"/packs/{key}/download").content))
        assert len(download.namelist()) == 13


def update_in(page):
    return json.loads(
        re.search(r'<script[^>]*type="application/json"[^>]*>(.*?)</script>', page)[1]
    )


def test_a_game_with_a_very_long_log_opens_small_with_its_whole_score_sheet(server):
    client, game = player(server), hostile.longest_game(hostile.long_log_pack(), 2)
    table, last = server.seat_people_at(game, client.key), game.move_count
    for path in ("", f"/replay?at={last}"):
        page = client.http.get(f"/games/{table}{path}").raise_for_status().text
        assert len(page) < 400_000
        update = update_in(page)
        assert len(update["log"]["steps"]) == last
        rounds = (row["points"] for row in update["result"]["by_round"])
        points = [each["points"] for each in game.view()["players"]]
        assert [sum(each) for each in zip(*rounds, strict=True)] == points
    assert update["log"]["steps"][9]["is_left_out"]
    assert client.http.get(f"/games/{table}/replay/10").json()["log"]["steps"][9]["lines"]


def test_a_turn_with_thousands_of_moves_offers_them_all(server):
    client = player(server)
    game = hostile.longest_game(
        hostile.many_choices_pack(), 2, lambda g: len(g.legal_moves()) > 900
    )
    path = f"/games/{server.seat_people_at(game, client.key)}"
    choices = client.http.get(f"{path}/update").json()["choices"]
    assert [each["move"] for each in choices] == game.legal_moves()
    assert client.http.get(f"{path}/refusals").json()["refusals"]


def test_only_a_file_can_make_a_request_large(server):
    client, long = Client(server), {"replace": "x" * 20_000}
    key, files = client.upload(SAMPLE.read_bytes()), {"file": ("a.toml", SAMPLE.read_bytes())}
    for path in ("/packs", "/records", f"/packs/{key}/edit/add"):
        assert client.http.post(path, data=long).status_code == 413
    assert client.http.post("/packs", data=long, files=files).status_code == 400
    assert client.http.post(f"/packs/{key}/edit", content=b"a=&" * 30_000).status_code == 422
    assert client.http.post(f"/packs/{key}/edit", content=b"a" * 1_100_000).status_code == 413
    assert "the file is empty" in client.http.post("/packs").text


def test_a_pack_that_is_too_costly_to_export_is_in_the_players_data_as_json(tmp_path):
    with Server(tmp_path, patches={"ageofciv.server.services.FILE_SECONDS": 0}) as server:
        client = player(server)
        key = PackRepository(server.engine).add(load_pack(), client.key, Origin())
        archive = zipfile.ZipFile(BytesIO(client.http.get("/me/data").content))
    assert archive.read(f"packs/{key}.json").decode() == load_pack().json


def test_a_copy_cannot_take_a_pack_past_a_limit(tmp_path):
    data = json.loads(load_pack().json) | {"name": {"en": "A"}}
    cards = iter(data["civ"])
    while room := -len((pack := pack_from_data(data, "test")).json.encode()) % 1000:
        name = next(cards)["name"]
        name["en"] += "x" * min(room, 40)
    limit = len(pack.json.encode()) // 1000
    patches = {"ageofciv.server.workshop.model.pack_limits.MAX_KILOBYTES": limit}
    with Server(tmp_path, patches=patches) as server:
        client = player(server)
        key = PackRepository(server.engine).add(pack, client.key, Origin())
        assert f"{limit + 1} kB" in client.http.post("/packs/copy", data={"key": key}).text
