import pytest
from packs import blank_data, blank_game, when
from playwright.sync_api import expect
from servers import Client

from ageofciv import Game, load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.text.abilities import CardText
from ageofciv.text.language import get_language

pytestmark = pytest.mark.slow


def dealt(civs):
    deal = Game(4, 1).record()["deal"]
    rest = [civ.id for civ in load_pack().spec.civ if civ.id not in civs]
    return Game(4, deal=deal | {"civs": [*civs, *rest]})


def test_a_main_and_a_legacy_that_are_listed_together_are_named(open_screen):
    game = blank_game(c0={"main": [when("rest", points=8)], "legacy": [when("rest", points=2)]})
    game.play("rise c0")
    page = open_screen(size="phone").open_game(game).page
    expect(page.locator('.active [data-card="c0"] .tag')).to_have_text(["Main", "Legacy"])


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_longest_faces_fit_the_market_together(open_screen, language):
    pack = load_pack()
    words = CardText(pack, get_language(language), "civ", compact=True)
    length = {
        civ.id: sum(len(words.ability(each)) for each in (*civ.main, *civ.legacy))
        for civ in pack.spec.civ
    }
    screen = open_screen(language, "phone").open_game(dealt(sorted(length, key=length.get)[-5:]))
    assert screen.layout_faults() == []
    screen.resize("desktop")
    assert screen.layout_faults() == []


def test_the_gallery_draws_what_a_search_finds_as_text_in_the_readers_language(open_screen, server):
    data = blank_data(c1={"name": "<b>Mu</b>", "region": "europe", "text": "<Peek> at 'it'."})
    key = Client(server).upload(to_toml(pack_from_data(data, "test")).encode())
    page = open_screen("ja").open(f"packs/{key}/cards").page
    expect(page.locator("#found .card")).to_have_count(12)
    for words, count in (("peek", 1), ("mu", 1), ("", 12)):  # the card stays through each search
        page.fill('[name="q"]', words)
        page.wait_for_function("(q) => location.search === q", arg=words and f"?q={words}")
        expect(page.locator("#found .card")).to_have_count(count)
        card = page.locator('.card[data-card="c1"]')
        expect(card.locator("h3")).to_have_text("<b>Mu</b>")
        expect(card.locator(".free-text")).to_have_text("自動処理なし <Peek> at 'it'.")
        expect(card.locator(".origin")).to_have_text("ヨーロッパ")
    assert card.locator("use").first.evaluate("(icon) => icon.getBBox().width") > 0
    page.select_option('[name="kind"]', "tech")
    expect(page.locator(".tree .card")).to_have_count(6)
    expect(page.locator(".tree line")).to_have_count(4)
