import re
from xml.etree import ElementTree

from packs import ROOT
from servers import Client, Server

from ageofciv import load_pack
from ageofciv.cards.emblems import EMBLEMS
from ageofciv.cards.regions import REGIONS
from ageofciv.cards.schema import CARD_TYPES, CivSpec, TechSpec
from ageofciv.cards.verbs.inputs import inputs_of
from ageofciv.engine import constants
from ageofciv.web.pictures import picture_url
from ageofciv.web.pictures.art import art
from ageofciv.web.pictures.drawing import draw


def drawn(card):
    return draw(*picture_url(card).removesuffix(".svg").split("/")[2:])


def test_every_picture_is_small_and_whole():
    scenes = [(own.get("home", "civ"), name) for name, own in art().emblems.items()]
    for scene in scenes + [(setting, "seal-1") for setting in art().settings]:
        svg = draw(*scene).decode()
        ids = [each.get("id") for each in ElementTree.fromstring(svg).iterfind(".//*[@id]")]
        assert len(svg) < 8000, scene
        assert len(ids) == len(set(ids)), scene
        assert set(re.findall(r'(?:url\(|href=")#([\w-]+)', svg)) <= set(ids), scene
        assert not re.search("style|filter|<text|<script", svg), scene


def test_each_built_in_card_has_its_own_picture_and_each_emblem_has_one():
    cards = load_pack().spec.cards
    assert len({drawn(card) for card in cards}) == len(cards)
    sprite = (ROOT / "src/ageofciv/web/static/art/emblems.svg").read_text("utf-8")
    assert set(EMBLEMS) == set(art().emblems) == set(re.findall(r'<symbol id="(.*?)"', sprite))


def test_the_silhouettes_are_those_that_are_used_and_credited():
    credits = (ROOT / "src/ageofciv/web/static/vendor/game-icons-licence.txt").read_text("utf-8")
    credited = re.findall(r"[\w-]+", " ".join(re.findall("^  .*", credits, re.MULTILINE)))
    used = {own.get("subject", name) for name, own in art().emblems.items()} - set(art().subjects)
    used |= set(re.findall(r' d="\$(\w+)', "".join(art().subjects.values())))
    assert set(credited) == set(art().silhouettes) == used


def test_a_custom_card_of_any_kind_has_a_picture():
    def card(kind, **given):
        required = {each.name: 1 for each in inputs_of(kind).values() if each.is_required}
        return kind(**required | given)

    cards = [
        *(card(CivSpec, id="x", region=region) for region in REGIONS),
        *(card(TechSpec, id="x", column=n + 1) for n in range(constants.MAX_COLUMNS)),
        *(
            card(kind, id="x", emblem="unheard-of")
            for kind in CARD_TYPES.values()
            if kind is not TechSpec
        ),
    ]
    assert len({drawn(card) for card in cards}) == len(cards)


def test_an_emblem_in_another_region_takes_that_regions_scenery():
    haze = art().skies[art().settings["africa"]["sky"]].split()[2].encode()
    assert haze in draw("africa", "longship")
    assert haze not in draw("europe", "longship")


def test_pictures_are_cached_for_good_and_count_against_no_limit(tmp_path):
    card = load_pack().spec.civ[0]
    url = picture_url(card)
    with Server(tmp_path, "--limit=requests=2", "--limit=address-factor=1") as server:
        get = Client(server).http.get
        for _ in range(5):
            answer = get(url)
            assert answer.content == drawn(card)
        assert answer.headers["content-type"] == "image/svg+xml"
        assert "immutable" in answer.headers["cache-control"]
        older = get(url.replace(art().version, "0" * 8))
        assert (older.content, older.headers["cache-control"]) == (answer.content, "no-cache")
        for part in (art().version, card.region, card.emblem):
            assert get(url.replace(part, "nonsense")).status_code == 404
