"""The editor's forms, sent as a browser would send them."""

import html
import json
import re
from html.parser import HTMLParser

import pytest
from packs import blank_data, pack_from_bytes, slot, when, wild_data
from servers import Client

from ageofciv import load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.verbs import KINDS
from ageofciv.cards.verbs.rewards import GAINS
from ageofciv.cards.writing import to_toml

MOON = {"id": "moon", "name": {"en": "Moon"}, "note": {"ja": "遠い"}}


class Form(HTMLParser):
    """The fields that a page would send, and the values of its buttons."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.buttons, self.faulty = {}, {"add": [], "drop": []}, []
        self._name = self._text = None
        self.feed(page.split('<form id="card"')[1].split("</form>")[0])
        faults = page.split('id="faults"')[1].split("</div>")[0]
        self.faults = [html.unescape(each) for each in re.findall("<li>(.*?)</li>", faults)]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._name = name = attrs.get("name", self._name)
        self._text = name if tag == "textarea" else None
        self.faulty += [name] * ("aria-invalid" in attrs)
        is_off = attrs.get("type") in ("radio", "checkbox") and "checked" not in attrs
        if tag == "button" and "name" in attrs:
            self.buttons[name].append(attrs["value"])
        elif (tag == "input" and not is_off) or "selected" in attrs:
            self.fields.setdefault(name, []).append(attrs.get("value", ""))

    def handle_data(self, data):
        if self._text:
            self.fields[self._text] = [data]

    def handle_endtag(self, tag):
        self._text = None


class Author(Client):
    def __init__(self, server, data):
        super().__init__(server)
        self.key = self.upload(to_toml(pack_from_data(data, "test")).encode())

    def open(self, card=""):
        self.url = f"/packs/{self.key}/edit?card={card}"
        self.form = Form(self.http.get(self.url).text)
        return self

    def send(self, fields=(), **pressed):
        assert all(value in self.form.buttons[name] for name, value in pressed.items())
        page = self.http.post(self.url, data=self.form.fields | dict(fields) | pressed)
        assert page.status_code == 200
        self.form = Form(page.text)
        return self

    @property
    def pack(self):
        return pack_from_bytes(self.http.get(f"/packs/{self.key}/download").content, "download")

    @property
    def main(self):
        assert self.form.faults == []
        return json.loads(self.pack.json)["civ"][0]["main"]


def author(server, *abilities):
    return Author(server, blank_data(c0={"main": list(abilities)})).open("c0")


@pytest.mark.parametrize("seed", [pytest.param(None, marks=pytest.mark.slow), 1])
def test_cards_survive_their_form_unchanged(server, seed):
    data = wild_data(seed) if seed else json.loads(load_pack().json)
    for tech in data["tech"]:  # ticks have no order
        tech["from"] = sorted({*tech.get("from", ())}, key=[t["id"] for t in data["tech"]].index)
    editor, pack = Author(server, data), pack_from_data(data, "test")
    for card in ("", *(card.id for card in pack.spec.cards[:: 1 if seed else 4])):
        assert editor.open(card).send().form.faults == []
    assert editor.pack.spec == pack.spec


def test_a_simple_ability_is_a_short_form(server):
    form = author(server, {"shields": 1}).form
    shown = [name for name in form.fields if name.startswith("main")]
    assert shown == ["main.0.type", "main.0.shields", "main.0.was"]
    assert form.buttons["add"] == ["main.0.per", "main.0.if", "main", "legacy"]


def test_every_kind_and_gain_can_be_chosen_and_is_valid_at_once(server):
    editor = author(server).send(add="main")
    for key in GAINS:
        if f"main.0.gain.{key}" not in editor.form.fields:
            assert key in editor.send(add=f"main.0.gain.{key}").main[0]["gain"]
            assert key not in editor.send(drop=f"main.0.gain.{key}").main[0]["gain"]
    for kind in KINDS:
        editor.send(drop="main.0").send(add="main")
        assert kind in editor.send({"main.0.type": kind}).main[0]


def test_only_what_fits_is_offered(server):
    editor = author(server, when("turn_end", coins=1))
    rare = {"main.0.action", "main.0.by", "main.0.every", "main.0.free"}
    assert not rare & {*editor.form.buttons["add"]}
    assert not rare & {*editor.send({"main.0.gain.coins": "x"}).form.buttons["add"]}
    editor.send({"main.0.when": "place"}, add="main.0.per").send(add="main.0.gain.tech")
    assert rare <= {*editor.form.buttons["add"]}


def test_options_take_in_the_gain_and_give_it_back(server):
    ability = slot(per="tech") | {"if": {"round": 2}}
    editor = author(server, ability).send(add="main.0.one_of")
    editor.send({"main.0.one_of.1.gain.coins": "３"}, add="main.0.one_of")
    first = {"gain": {"points": 1}, "per": "tech"}
    assert editor.main == [
        {"slot": "white", "one_of": [first, {"coins": 3}, {}], "if": {"round": 2}}
    ]
    assert editor.send(drop="main.0.one_of.1").send(drop="main.0.one_of.1").main == [ability]


def test_conditions_are_added_changed_and_removed(server):
    editor = author(server, {"shields": 1, "if": {"most": "coin"}})
    editor.send({"main.0.if.0.type": "at_least"}, add="main.0.if")
    assert editor.main[0]["if"] == [{"at_least": 1, "of": "coin"}, {"most": "shield"}]
    assert editor.send(drop="main.0.if.0").main[0]["if"] == {"most": "shield"}
    assert editor.send(drop="main.0.if.0").main == [{"shields": 1}]


def test_trying_other_kinds_loses_nothing(server):
    ability = slot("red", coins=3, gain={"steal": {"coins": 2}}, per="tech")
    editor = author(server, ability).send({"main.0.type": "when"})
    assert editor.main[0]["gain"] == ability["gain"]
    editor.send(drop="main.0.per").send({"main.0.type": "open"}).send({"main.0.type": "slot"})
    del ability["per"]
    assert editor.main == [ability]


def test_a_fault_names_and_marks_its_field_and_keeps_the_value(server):
    editor = author(server, slot(), slot(per="tech", every=2))
    form = editor.send({"main.1.gain.coins": "many"}, add="main.1.if").form
    assert form.faults == ['Main 2 › Gain › Coins: must be a whole number, not "many"']
    assert (form.faulty, form.fields["main.1.gain.coins"]) == (["main.1.gain.coins"], ["many"])
    assert editor.send({"main.1.gain.coins": ""}).main[1]["if"] == {"most": "shield"}
    assert editor.send(drop="main.1.per").form.faults == [
        "Main 2 › Divided by: “Divided by” needs “Times the number of”"
    ]


@pytest.mark.parametrize("path", ["main.0.x", "main.0.if.9", "main.0.slot", "main.0.gain.coins.1"])
def test_a_stale_button_changes_nothing(server, path):
    editor = author(server, slot())
    assert editor.send({"add": path}).send({"drop": path}).main == [slot()]


def test_the_largest_card_can_be_saved(server):
    count = {"of": ["coin", "tech", "civ", "wonder"], "whose": "rivals"}
    tests = {"if": [{"at_least": 1, "of": count}] * 3}
    option = {"gain": {"coins": 1}, "per": count, **tests}
    abilities = [{"slot": "red", "one_of": [option] * 4, **tests}] * 8
    editor = Author(server, blank_data(c0={"main": abilities, "legacy": abilities})).open("c0")
    assert editor.send().main == abilities


def test_a_packs_coins_and_regions(server):
    editor = Author(server, blank_data() | {"regions": [MOON]}).open()
    editor.send({"starting_coins": "７"}, add="regions").send({"regions.1.name.en": "Barbarians"})
    editor.open("c0").send({"region": "region-1"})
    spec = editor.pack.spec
    assert (spec.starting_coins, spec.civ[0].region) == (7, "region-1")
    assert [region.name.en for region in spec.regions] == ["Moon", "Barbarians"]
    form = editor.open().send({"regions.0.name.en": ""}).form
    assert form.faults == ["Region 1: must not be empty"]
    editor.open().send({"starting_coins": ""}, drop="regions.1")
    assert editor.pack == pack_from_data(blank_data() | {"regions": [MOON]}, "test")


def test_a_region_that_an_ability_counts_stays(server):
    ability = {"shields": 1, "per": {"of": "civ", "region": "moon"}}
    editor = Author(server, blank_data(c0={"main": [ability]}) | {"regions": [MOON]}).open()
    form = editor.send(drop="regions.0").form
    assert "C0 › Main" in form.faults[0]
    assert form.fields["regions.0.id"] == ["moon"]


def test_text_and_own_regions_are_shown_found_and_printed(server):
    editor = Author(server, blank_data(c1={"region": "moon"}) | {"regions": [MOON]})
    cards = ["work", "a0", "c0", "w0", "t11", "e0", "i0"]
    for card in cards:
        editor.open(card).send({"text.en": f"<Peek> at {card}."})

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
