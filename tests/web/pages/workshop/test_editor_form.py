"""The editor's data, sent as its page would send it."""

import json
import re
from typing import Annotated

import pytest
from packs import blank_data, pack_from_bytes, slot, wild_data
from servers import Client

from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.verbs import KINDS
from ageofciv.cards.verbs.base import spec_dataclass
from ageofciv.cards.verbs.conditions import Counted
from ageofciv.cards.verbs.inputs import Number, Tick
from ageofciv.cards.verbs.ties import only_with
from ageofciv.cards.writing import to_toml
from ageofciv.text.language import ENGLISH, get_language
from ageofciv.web.pages.workshop import editor_form

MOON = {"id": "moon", "name": {"en": "Moon"}, "note": {"ja": "遠い"}}


class Author(Client):
    def __init__(self, server, data):
        super().__init__(server)
        self.key = self.upload(to_toml(pack_from_data(data, "test")).encode())

    def send(self, card="", **values):
        """Returns each fault's field and text."""
        return [tuple(each.values()) for each in self.edit_card(self.key, card, **values)["faults"]]

    def post(self, card, edit):
        return self.http.post(f"/packs/{self.key}/edit?card={card}", json=edit)

    def edit_of(self, card, **values):
        edit = self.opened(self.key, card)["stored"]
        return edit | {"values": edit["values"] | values}

    @property
    def pack(self):
        return pack_from_bytes(self.http.get(f"/packs/{self.key}/download").content, "download")


def test_cards_survive_the_editor_unchanged(server):
    editor, pack = Author(server, wild_data(1)), pack_from_data(wild_data(1), "test")
    for card in ("", *(card.id for card in pack.spec.cards[::3])):
        assert editor.send(card) == []
    assert editor.pack.spec == pack.spec


def test_a_new_verb_is_described_with_no_code_in_the_editor(monkeypatch):
    @spec_dataclass
    class Dance(Counted):
        key, order, example = "dance", 99, "{ dance = 2 }"
        ties = (only_with("wild", "per"),)

        dance: Annotated[int, Number("Dances", 1, 5)]
        wild: Annotated[bool, Tick("Wildly")] = False
        compile = text = traits = lambda *_: None

    monkeypatch.setitem(KINDS, "dance", Dance)
    form = editor_form.form_for(pack_from_data(blank_data(), "test"), ENGLISH)
    assert ("dance", "Dances") in form["groups"]["civ"]["fields"]["main"]["item"]["options"]
    assert form["kinds"]["dance"]["start"] == {"dance": 2}
    group = form["groups"][form["kinds"]["dance"]["group"]]
    assert [group["fields"][key]["widget"] for key in ("dance", "wild")] == ["number", "chip"]
    assert only_with("wild", "per") in group["ties"]


@pytest.mark.parametrize(
    ("values", "path", "text"),
    [
        ({"id": "c1"}, "", 'C1 › Id, in lower-case letters: "c1" is the id of another card too'),
        ({"name": {}}, "name", "Name: must not be empty"),
        ({"name": {"ja": "長" * 201}}, "name", "Name: has 201 characters; the most is 200"),
        (
            {"main": [slot(), slot(gain={"coins": "many"})]},
            "main.1.gain.coins",
            'Main 2 › Gain › Coins: must be a whole number, not "many"',
        ),
        (
            {"main": [slot(every=2)]},
            "main.0.every",
            "Main › Divided by: “Divided by” needs “Times the number of”",
        ),
        (
            {"main": [slot(free=True)]},
            "main.0.free",
            "Main › Without paying its price: “Without paying its price” needs “Technology” / “Wonder”",
        ),
    ],
)
def test_a_fault_names_its_field_by_its_labels_and_nothing_is_stored(server, values, path, text):
    editor = Author(server, blank_data())
    assert editor.send("c0", **values) == [(path, text)]
    assert editor.pack == pack_from_data(blank_data(), "test")


@pytest.mark.parametrize("wrong", [None, 7, "x", [7], [{"id": []}], {"a": {}}, [[{}]]])
def test_a_value_of_any_type_is_stored_or_explained(server, wrong):
    editor = Author(server, blank_data())
    for card in ("", "c0", "t12"):
        for key in (edit := editor.edit_of(card))["values"]:
            answer = editor.post(card, edit | {"values": edit["values"] | {key: wrong}})
            assert answer.status_code == 200
    assert editor.post("c0", {"section": "dance"}).status_code == 422


@pytest.mark.parametrize("values", [{"workers": 4}, {"id": "mu"}])
def test_an_edit_whose_answer_was_lost_can_be_sent_again(server, values):
    editor = Author(server, blank_data())
    edit = editor.edit_of("c0", **values)
    first, second = (editor.post("c0", edit).json() for _ in range(2))
    assert (second["is_stale"], second["faults"], second["stored"]) == (False, [], first["stored"])
    editor.http.post(f"/packs/{editor.key}/edit/undo", data={"way": "undo"})
    assert editor.pack == pack_from_data(blank_data(), "test")


def test_an_edit_of_an_older_version_is_stored_only_with_the_newer_stamp(server):
    editor = Author(server, blank_data())
    edit = editor.edit_of("c0", workers=4)
    editor.send("c0", workers=1)
    answer = editor.post("c0", edit).json()
    assert (answer["is_stale"], editor.pack.find("c0").workers) == (True, 1)
    assert not editor.post("c0", edit | {"stamp": answer["stored"]["stamp"]}).json()["is_stale"]
    assert editor.pack.find("c0").workers == 4


def test_an_edit_of_a_removed_card_can_put_it_back(server):
    editor = Author(server, blank_data())
    editor.http.post(f"/packs/{editor.key}/edit/add", data={"table": "wonder"})
    edit = editor.edit_of("new-wonder-1", coins=9)
    editor.http.post(f"/packs/{editor.key}/edit/remove?card=new-wonder-1")
    answer = editor.post("new-wonder-1", edit).json()
    assert (answer["is_stale"], answer["stored"]["stamp"]) == (True, "")
    editor.post("new-wonder-1", edit | {"stamp": ""})
    assert editor.pack.find("new-wonder-1").coins == 9


def test_the_largest_card_can_be_saved(server):
    count = {"of": ["coin", "tech", "civ", "wonder"], "whose": "rivals"}
    tests = {"if": [{"at_least": 1, "of": count}] * 3}
    option = {"gain": {"coins": 1}, "per": count, **tests}
    abilities = [{"slot": "red", "one_of": [option] * 4, **tests}] * 8
    editor = Author(server, blank_data())
    assert editor.send("c0", main=abilities, legacy=abilities) == []
    assert json.loads(editor.pack.json)["civ"][0]["main"] == abilities


def test_a_region_goes_unless_an_ability_counts_it(server):
    ability = {"shields": 1, "per": {"of": "civ", "region": "moon"}}
    data = blank_data(c0={"main": [ability], "region": "moon"}) | {"regions": [MOON]}
    editor = Author(server, data)
    assert editor.send(regions=[MOON | {"name": {}}])[0][1] == "Region › Name: must not be empty"
    assert "C0 › Main" in editor.send(regions=[])[0][1]
    assert editor.send("c0", main=[]) == editor.send(regions=[]) == []
    assert editor.pack.find("c0").region is None


def test_text_and_own_regions_are_shown_found_and_printed(server):
    editor = Author(server, blank_data(c1={"region": "moon"}) | {"regions": [MOON]})
    cards = ["work", "a0", "c0", "w0", "t11", "e0", "i0"]
    for card in cards:
        editor.send(card, text={"en": f"<Peek> at {card}."})

    def page(path):
        return editor.http.get(f"/packs/{editor.key}/{path}").text

    assert sorted(re.findall('id="shown-(.*?)"', page("cards?q=peek"))) == sorted(cards)
    for card in cards:
        assert f"Not enforced</span> &lt;Peek&gt; at {card}." in page("cards?q=peek")
        assert f"&#34;text&#34;:&#34;&lt;Peek&gt; at {card}.&#34;" in page("cards?q=peek")
        assert f'"text": "\\u003cPeek\\u003e at {card}."' in page("print")
    moon = page("cards?region=moon")
    assert re.findall('id="shown-(.*?)"', moon) == ["c1"]
    assert '<option value="moon" selected>Moon' in moon
    assert "&#34;region&#34;:&#34;own-0-0&#34;" in moon


def test_no_label_of_the_japanese_form_is_left_in_english():
    form = editor_form.form_for(pack_from_data(blank_data(), "test"), get_language("ja"))
    labels = re.findall('"(?:label|adder)": "(.+?)"', json.dumps(form, ensure_ascii=False))
    assert "支払い" in labels
    assert [each for each in labels if re.fullmatch("[A-Za-z][ -~…]*", each)] == []
