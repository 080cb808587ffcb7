"""Uploading, editing and serving packs."""

import html
import re

import pytest
from packs import SAMPLE, pack_from_bytes, picture, pictured
from servers import Client, Server

from ageofciv import load_pack
from ageofciv.cards.loading import PACKS
from ageofciv.cards.schema import Translated
from ageofciv.exporting.files import zipped
from ageofciv.importing.source import Source
from ageofciv.server.workshop.db.pictures import PictureRepository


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
        faults = page.text.partition('id="refused"')[2].split("</div>")[0]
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
    assert "4MB" in client.http.post("/packs", files={"file": ("a.toml", b"#" * 4_100_000)}).text


def test_a_stored_game_keeps_its_cards(server):
    editor = Editor(server)
    editor.start(pack=editor.key)
    assert editor.edit_card(editor.key, "rome", workers=1)["faults"] == []
    assert editor.pack.find("rome").workers == 1
    assert editor.http.post(f"/packs/{editor.key}/delete").status_code == 303
    assert editor.table.game.pack == load_pack(SAMPLE)
    assert "Sample pack" in editor.http.get(f"/packs/game.{editor.id}/cards").text
    editor.finish()


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [
        ("/remove?card=iron", {}, "Tactics › Arrows come from: "),
        ("/add", {"table": "permanent"}, "Permanent actions: needs exactly 3"),
    ],
)
def test_an_edit_that_breaks_the_pack_is_explained_and_not_stored(server, path, form, words):
    editor = Editor(server)
    assert words in editor.edit(path, **form)[0]
    assert editor.pack == load_pack(SAMPLE)


def test_renaming_a_technology_keeps_its_arrows(server):
    editor = Editor(server)
    assert editor.edit_card(editor.key, "bronze", id="copper")["faults"] == []
    assert editor.pack.find("currency").arrows == ["pottery", "copper"]


@pytest.mark.parametrize("table", ["action", "civ", "wonder", "tech", "event", "innovation"])
def test_a_card_is_added_and_removed(server, table):
    editor = Editor(server)
    assert editor.edit("/add", table=table) == []
    assert editor.pack.find(f"new-{table}-1").name == Translated(en="New card")
    assert editor.edit(f"/remove?card=new-{table}-1") == []
    assert editor.pack == load_pack(SAMPLE)


def test_others_may_read_and_play_a_pack_but_not_change_it(server):
    key, stranger = Editor(server).key, Client(server)
    assert key not in stranger.http.get("/packs").text
    assert f'value="{key}" selected' in stranger.http.get(f"/new?pack={key}").text
    for path in (
        f"{key}/edit?card=rome",
        f"{key}/delete",
        f"{key}/try?card=rome",
        "built-in/edit?card=rome",
    ):
        assert stranger.http.post(f"/packs/{path}").status_code == 403
    assert f'name="key" value="{key}"' in stranger.http.get(f"/packs/{key}/edit").text
    for path in ("undo", "picture?card=rome"):
        assert (
            stranger.http.post(f"/packs/{key}/edit/{path}", data={"way": "undo"}).status_code == 403
        )
    assert stranger.http.get("/packs/nothing/print").status_code == 404


def test_a_served_pack_is_the_default(tmp_path):
    with Server(tmp_path, "--pack", SAMPLE) as server:
        client = Client(server).start()
        assert client.table.game.pack == load_pack(SAMPLE)
        assert client.start(pack="built-in").table.game.pack == load_pack()


def test_an_expansions_last_cards_go_together_and_a_second_click_adds_no_card(server):
    editor = Editor(server)
    while editor.pack.spec.event:
        assert editor.edit(f"/remove?card={editor.pack.spec.event[0].id}") == []
    for _ in range(2):
        editor.edit("/add", table="civ", had=len(load_pack(SAMPLE).spec.civ))
    assert len(editor.pack.spec.civ) == len(load_pack(SAMPLE).spec.civ) + 1


def test_an_upload_replaces_a_pack_which_can_be_undone_and_downloads_as_short_as_it_came(server):
    editor, short = Editor(server), (PACKS / "starter.toml").read_bytes()
    editor.http.post("/packs", files={"file": ("second.toml", short)}, data={"replace": editor.key})
    assert editor.pack == load_pack(PACKS / "starter.toml")
    assert editor.http.get(f"/packs/{editor.key}/download").text.count("\n") < 40
    listed = editor.http.get("/packs").text
    assert (listed.count('/edit"'), "second.toml" in listed) == (1, True)
    editor.edit("/undo", way="undo")
    assert editor.pack == load_pack(SAMPLE)


def test_copies_can_be_told_apart(server):
    client = Client(server)
    for _ in range(2):
        client.http.post("/packs/copy", data={"key": "built-in"})
    assert "Copy of Built-in cards 2<" in client.http.get("/packs").text


def test_playing_again_after_an_edit_asks_which_cards(server):
    editor = Editor(server)
    editor.start(pack=editor.key).finish()
    editor.edit_card(editor.key, "rome", workers=1)
    assert "“Sample pack” has been edited" in editor.http.post(f"{editor.path}/again").text
    again = editor.http.post(f"{editor.path}/again", data={"cards": "edited"})
    assert server.load(again.headers["location"].split("/")[-1]).pack == editor.pack


def test_refused_uploads_do_not_use_up_the_hours_limit(tmp_path):
    with Server(tmp_path, "--limit", "uploads=2") as server:
        client = Client(server)
        for path in ("/packs", "/records"):
            assert client.http.post(path, files={"file": ("a.toml", b"?")}).status_code == 422
        client.upload(SAMPLE.read_bytes())
        assert "packs and records" in client.http.post("/records", files={"file": ("a", b"?")}).text


def picture_of(client, key):
    page = client.http.get(f"/packs/{key}/cards?q=Mu").text
    return client.http.get("/" + re.search(r"own-pictures[\w/-]+", page)[0])


def test_a_picture_stays_while_a_game_or_an_undo_needs_it(any_server):
    def clean_up():
        any_server.sql("UPDATE pictures SET needed_at = 0")
        PictureRepository(any_server.engine).delete_unused()

    client, raw = (
        Client(any_server),
        zipped({"a.toml": pictured(), "mu.png": picture(colour="teal")}),
    )
    key = client.upload(raw)
    first = picture_of(client, key)
    assert first.headers["content-type"] == "image/webp"
    download = Source.of_bytes(client.http.get(f"/packs/{key}/download?as=xlsx").content, "a.zip")
    assert download.pictures[download.pack().find("mu").picture] == first.content
    url = f"/packs/{key}/edit/picture?card=mu"
    assert "not a whole PNG" in client.http.post(url, files={"file": ("a.png", b"?")}).text
    client.http.post(url, files={"file": ("a.jpg", picture("JPEG", colour="navy"))})
    second = picture_of(client, key)
    client.start(pack=key)
    clean_up()
    assert client.http.get(first.url).content == first.content != second.content
    client.http.post(f"/packs/{key}/delete")
    clean_up()
    assert picture_of(client, f"game.{client.id}").content == second.content
    assert client.http.get(first.url, follow_redirects=True).text.startswith("<svg")


def test_a_served_packs_pictures_outlast_it_and_a_players_room_is_limited(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"a.toml": pictured(), "mu.png": picture()}))
    with Server(tmp_path, "--pack", tmp_path / "a.zip") as server:
        table = Client(server).start().id
    with Server(tmp_path, patches={"ageofciv.server.workshop.db.pictures.MAX_BYTES": 9}) as server:
        assert picture_of(client := Client(server), f"game.{table}").status_code == 200
        raw = zipped({"a.toml": pictured(), "mu.png": picture(colour="blue")})
        assert (
            "pictures would take" in client.http.post("/packs", files={"file": ("a.zip", raw)}).text
        )


def test_a_file_that_replaces_a_pack_without_its_pictures_keeps_them(server):
    client = Client(server)
    key = client.upload(zipped({"a.toml": pictured(), "mu.png": picture(colour="olive")}))
    before, edited = picture_of(client, key), pictured().replace(b"workers = 2", b"workers = 3")
    page = client.http.post("/packs", files={"file": ("a.toml", edited)}, data={"replace": key})
    assert "has replaced" in page.text
    assert picture_of(client, key).url == before.url


def test_every_upload_says_what_was_read_and_what_was_not(server):
    sheet = "kind,id,name,workers,artist\nciv,mu,Mu,{},Ann\n"
    for workers, status in ((2, 200), (9, 422)):
        files = {"file": ("a.csv", sheet.format(workers).encode())}
        page = Client(server).http.post("/packs", files=files)
        assert (page.status_code, "artist" in page.text) == (status, True)


def test_a_clean_upload_leads_to_the_editor_which_says_what_was_read_until_an_edit(server):
    client = Client(server)
    answer = client.http.post("/packs", files={"file": ("box.toml", SAMPLE.read_bytes())})
    editor, civs = answer.headers["location"], len(load_pack(SAMPLE).spec.civ)
    assert answer.status_code == 303
    assert re.search(f"All of box.toml was read: .*{civs} civ", client.http.get(editor).text)
    assert "was read" not in client.edit_card(editor.split("/")[2], "rome", workers=1)["html"]


def upload_as_the_form_does(client, name, raw):
    default = re.search(r'name="replace">\s*<option value="(.*?)"', client.http.get("/packs").text)
    page = client.http.post("/packs", files={"file": (name, raw)}, data={"replace": default[1]})
    return page.headers["location"].split("/")[2]


def test_a_packs_own_file_is_a_new_version_of_it_by_default(server):
    client, raw = Client(server), zipped({"a.toml": pictured(), "mu.png": picture(colour="tan")})
    key = client.upload(raw)
    before, edited = picture_of(client, key), pictured().replace(b"workers = 2", b"workers = 3")
    assert upload_as_the_form_does(client, "renamed.toml", edited) == key
    assert client.opened(key, "mu")["stored"]["values"]["workers"] == 3
    assert picture_of(client, key).url == before.url
    client.edit_card(key, id="other", name={"en": "Other"})
    assert upload_as_the_form_does(client, "renamed.toml", edited) == key
    assert upload_as_the_form_does(client, "box.toml", SAMPLE.read_bytes()) != key
    assert client.upload(raw) != key


def test_two_packs_that_keep_the_starters_id_stay_two(server):
    client, starter = Client(server), (PACKS / "starter.toml").read_bytes()
    key = client.upload(starter)
    assert upload_as_the_form_does(client, "second.toml", starter) != key
    assert upload_as_the_form_does(client, "box (1).toml", starter) == key


@pytest.mark.parametrize(
    ("file", "pack_id", "name"),
    [("Sea peoples (2).csv", "sea-peoples", "Sea peoples"), ("海.csv", "my-cards", "海")],
)
def test_an_edited_export_of_the_built_in_cards_gets_a_name_of_its_own(server, file, pack_id, name):
    def named(file, raw):
        page = client.http.post("/packs", files={"file": (file, raw)})
        values = client.opened(page.headers["location"].split("/")[2])["stored"]["values"]
        return values["id"], values["name"]["en"]

    client, built_in = Client(server), load_pack()
    raw = client.http.get("/packs/built-in/download?as=csv").content
    assert named(file, raw) == (built_in.id, built_in.spec.name.en)
    assert named(file, raw + b"civ,mu,Mu,,2\n") == (pack_id, name)
    assert named(f"{built_in.id}.csv", raw + b"civ,mu,Mu,,2\n") == ("my-cards", "My cards")


def test_every_line_that_the_site_shows_can_be_typed_in_a_cell(server):
    client = Client(server)
    lines = re.findall('<code lang="en">(.*?)</code>', client.http.get("/packs").text)
    assert "slot white, gain 3 coins or 2 points" in lines
    rows = "".join(f'wonder,W{n},"{line}"\n' for n, line in enumerate(lines))
    page = client.http.post("/packs", files={"file": ("a.csv", f"kind,name,ability\n{rows}")})
    assert "location" in page.headers


def test_the_form_asks_before_an_upload_replaces_work_in_the_editor(server):
    def upload(workers):
        raw = f"kind,name,workers\nciv,Mu,{workers}\n"
        fields = re.findall(r'"hidden" name="(.*?)" value="(.*?)"', editor.http.get("/packs").text)
        data = dict(fields) | {"replace": editor.key}
        return editor.http.post("/packs", files={"file": ("a.csv", raw)}, data=data).text

    def mu():
        return (card := editor.pack.find("mu")).name.en, card.workers

    editor = Editor(server)
    assert "has replaced" in upload(1)
    editor.edit_card(editor.key, "mu", name={"en": "Lemuria"})
    for workers in (2, 3):  # It asks again after a question that got no answer.
        assert 'value="redo">Replace it' in upload(workers)
        assert mu() == ("Lemuria", 1)
    editor.edit("/undo", way="redo")
    assert mu() == ("Mu", 3)
    assert "has replaced" in upload(4)
    for _ in range(2):
        editor.edit("/undo", way="undo")
    assert mu() == ("Lemuria", 1)


def test_undoing_an_upload_brings_back_a_name_that_was_just_typed(server):
    editor = Editor(server)
    editor.edit_card(editor.key, "rome", name={"en": "Roma"})
    file = ("box.toml", SAMPLE.read_bytes())
    editor.http.post("/packs", files={"file": file}, data={"replace": editor.key})
    assert editor.pack == load_pack(SAMPLE)
    editor.edit("/undo", way="undo")
    assert editor.pack.find("rome").name.en == "Roma"


def test_the_columns_that_the_site_names_are_enough_for_each_kind(server):
    client = Client(server)
    kinds = re.findall("data-kind>(.*?)</code>(.*?)</dd>", client.http.get("/packs").text)
    cells = {"workers": "2", "price": "5", "war": "yes", "extends": "built-in"}
    cells |= {"ability 1": '"slot white, gain 1 coin"', "legacy 1": "shields 1"}
    rows = [",".join(["kind", "name", *cells])]
    for kind, text in kinds:
        rows += [
            ",".join([kind, f"My {kind}", *(v * (f"“{k}”" in text) for k, v in cells.items())])
        ]
    page = client.http.post("/packs", files={"file": ("a.csv", "\n".join(rows))})
    assert (len(kinds), page.status_code) == (5, 303)


def test_the_editor_lists_the_authors_own_cards_first(server):
    client, raw = Client(server), "kind,name,workers,price\nwonder,Arch,,4\nciv,Mu,2,\n"
    editor = client.http.post("/packs", files={"file": ("a.csv", raw)}).headers["location"]
    links = re.findall('<a id="((?:own|card)-.*?)"', client.http.get(editor).text)
    assert sorted(links[:2]) == ["own-arch", "own-mu"]
    assert all(each.startswith("card-") for each in links[2:])


def upload_over(editor, workers):
    """Upload a new version, and return the fields of the button that the answer offers."""
    file = ("a.csv", f"kind,name,workers\nciv,Mu,{workers}\n")
    page = editor.http.post("/packs", files={"file": file}, data={"replace": editor.key, "ask": 1})
    form = page.text.partition("/edit/undo")[2].partition("</form>")[0]
    return dict(re.findall('name="(.*?)" value="(.*?)"', form))


@pytest.mark.parametrize("other_tab", ["edits", "undoes", "uploads"])
def test_replace_it_says_so_if_another_tab_came_first(server, other_tab):
    upload_over(editor := Editor(server), 1)
    editor.edit_card(editor.key, "mu", workers=2)
    replace = upload_over(editor, 3)
    {
        "edits": lambda: editor.edit_card(editor.key, "mu", workers=4),
        "undoes": lambda: editor.edit("/undo", way="undo"),
        "uploads": lambda: upload_over(editor, 4),
    }[other_tab]()
    before = editor.pack
    assert "Upload the file again" in "".join(editor.edit("/undo", **replace))
    assert editor.pack == before
    replace = upload_over(editor, 3)
    assert editor.edit("/undo", **replace) == []
    assert editor.edit("/undo", **replace) == ["That has already been done."]
    assert editor.pack.find("mu").workers == 3


def test_undo_the_upload_undoes_nothing_else(server):
    undo = upload_over(editor := Editor(server), 1)
    editor.edit_card(editor.key, "mu", workers=2)
    assert "since that upload" in "".join(editor.edit("/undo", **undo))
    assert editor.pack.find("mu").workers == 2
    editor.edit("/undo", way="undo")
    assert (editor.edit("/undo", **undo), editor.pack) == ([], load_pack(SAMPLE))


@pytest.mark.parametrize("way", ["undo", "redo"])
def test_an_undo_or_redo_with_nothing_to_do_says_so(server, way):
    assert Editor(server).edit("/undo", way=way) == [f"There is nothing to {way}."]
