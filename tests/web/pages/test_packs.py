"""Uploading, editing and serving packs."""

import html
import re

import pytest
from packs import SAMPLE, pack_from_bytes
from servers import Client, Server

from ageofciv import load_pack
from ageofciv.game.game import setup_of

ROME = {"id": "rome", "name.en": "Rome", "workers": "1"}


class Editor(Client):
    def __init__(self, server, **headers):
        super().__init__(server, **headers)
        self.key = self.upload(SAMPLE.read_text("utf-8").encode("cp932"))

    @property
    def pack(self):
        return pack_from_bytes(self.http.get(f"/packs/{self.key}/download").content, "download")

    def edit(self, path, **form):
        """Returns the faults that the page lists."""
        page = self.http.post(f"/packs/{self.key}/edit{path}", data=form, follow_redirects=True)
        assert page.status_code == 200
        faults = page.text.split('id="faults"')[1].split("</div>")[0]
        return [html.unescape(each) for each in re.findall("<li>(.*?)</li>", faults)]


def test_an_upload_downloads_unchanged(server):
    assert Editor(server).pack == load_pack(SAMPLE)


def test_a_broken_upload_lists_its_faults_and_stores_nothing(server):
    client = Client(server, **{"Accept-Language": "ja"})
    raw = SAMPLE.read_bytes().replace(b"{ shields = 3 }", b'{ sheilds = 3, "<i>" = 1 }')
    page = client.http.post("/packs", files={"file": ("<b>.toml", raw)})
    assert page.status_code == 422
    assert re.search(
        r"\d+行目、civ &#34;assyria&#34;、main\[1\].sheilds：.*shields の誤り", page.text
    )
    assert "<i>" not in page.text
    assert "<b>" not in page.text
    assert "/edit" not in client.http.get("/packs").text
    assert (
        client.http.post("/packs", files={"file": ("big.toml", b"#" * 4_100_000)}).status_code
        == 413
    )


def test_a_stored_game_keeps_its_cards(server):
    editor = Editor(server)
    editor.start(pack=editor.key)
    assert editor.edit("?card=rome", **ROME) == []
    assert editor.pack.find("rome").workers == 1
    assert editor.http.post(f"/packs/{editor.key}/delete").status_code == 303
    assert setup_of(editor.table.game).pack == load_pack(SAMPLE)
    assert "Sample pack" in editor.http.get(f"/packs/game.{editor.id}/cards").text
    editor.finish()


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [
        ("?card=rome", ROME | {"id": "han"}, "id of another card"),
        ("?card=rome", ROME | {"name.en": ""}, "must not be empty"),
        (
            "?card=rome",
            ROME | {"main.0.type": "shields", "main.0.was": "shields", "main.0.shields": "many"},
            "whole number",
        ),
        ("?card=rome", ROME | {"main.0.type": "dance"}, "exactly one of"),
        ("/remove?card=iron", {}, 'tech "tactics"'),
        ("/remove?card=paper", {}, "at least 5"),
        ("/add", {"table": "permanent"}, "exactly 3"),
    ],
)
def test_an_edit_that_breaks_the_pack_is_explained_and_not_stored(server, path, form, words):
    editor = Editor(server)
    assert words in editor.edit(path, **form)[0]
    assert editor.pack == load_pack(SAMPLE)


def test_renaming_a_technology_keeps_its_arrows(server):
    editor = Editor(server)
    assert (
        editor.edit("?card=bronze", **{"id": "copper", "name.ja": "銅", "column": "1", "row": "1"})
        == []
    )
    assert editor.pack.find("currency").arrows == ["pottery", "copper"]


@pytest.mark.parametrize("table", ["action", "civ", "wonder", "tech", "event", "innovation"])
def test_a_card_is_added_and_removed(server, table):
    editor = Editor(server)
    assert editor.edit("/add", table=table) == []
    assert editor.pack.find(f"new-{table}-1").name.ja == "新しいカード"
    assert editor.edit(f"/remove?card=new-{table}-1") == []
    assert editor.pack == load_pack(SAMPLE)


def test_others_may_read_and_play_a_pack_but_not_change_it(server):
    key, stranger = Editor(server).key, Client(server)
    assert key not in stranger.http.get("/packs").text
    assert f'value="{key}" selected' in stranger.http.get(f"/new?pack={key}").text
    for path in (f"{key}/edit?card=rome", f"{key}/delete", "built-in/edit?card=rome"):
        assert stranger.http.post(f"/packs/{path}", data=ROME).status_code == 403
    assert stranger.http.get("/packs/nothing/print").status_code == 404


def test_a_served_pack_is_the_default(tmp_path):
    with Server(tmp_path, "--pack", SAMPLE) as server:
        client = Client(server).start()
        assert setup_of(client.table.game).pack == load_pack(SAMPLE)
        assert setup_of(client.start(pack="built-in").table.game).pack == load_pack()
