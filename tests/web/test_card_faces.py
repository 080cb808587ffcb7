import re

import pytest
from packs import ROOT, blank_data, when, wild_data

from ageofciv.cards.loading import pack_from_data
from ageofciv.text.language import ENGLISH
from ageofciv.web.card_faces import CardFaces, icon_key

EXCHANGE = {"exchange": {"coins": 2}, "gain": {"points": 1}}


def icons(html):
    return re.findall(r'aria-label="[^"]+"><use href="[^#]+#([\w-]+)"', html)


@pytest.mark.parametrize(
    ("ability", "shown"),
    [
        (when("turn_end", points=1), ["each-turn", "point"]),
        (when("gained", points=1), ["once", "point"]),
        (when("game_end", points=1), ["at-end", "point"]),
        (EXCHANGE, ["each-turn", "coin", "point"]),
        (EXCHANGE | {"once": True}, ["once-a-game", "coin", "point"]),
        (when("turn_end", points=1) | {"once": True}, ["once-a-game", "point"]),
    ],
)
def test_a_labelled_icon_says_when_an_ability_applies(ability, shown):
    pack = pack_from_data(blank_data(c0={"main": [ability]}), "test")
    assert icons(CardFaces(pack, ENGLISH).short(pack.find("c0").main[0])) == shown


def test_the_key_explains_every_icon_of_a_face_and_each_is_drawn():
    pack = pack_from_data(wild_data(0), "test")
    html = "".join(map(CardFaces(pack, ENGLISH).short, pack.layout.ability_specs))
    art = (ROOT / "src/ageofciv/web/static/art/icons.svg").read_text("utf-8")
    key = dict(icon_key(ENGLISH)).keys()
    assert key == {*icons(html), "war", "plague", "start"}
    assert key <= set(re.findall(r'<symbol id="([\w-]+)"', art))
    assert not re.search("[\ue000-\uf8ff]", html)
