import pytest
from playwright.sync_api import expect

from ageofciv import Game, load_pack
from ageofciv.text.abilities import CardText
from ageofciv.text.language import get_language

pytestmark = pytest.mark.slow


def dealt(civs, players=4):
    deal = Game(players, 1).record()["deal"]
    rest = [civ.id for civ in load_pack().spec.civ if civ.id not in civs]
    return Game(players, deal=deal | {"civs": [*civs, *rest]})


def test_a_main_and_a_legacy_that_are_listed_together_are_named(open_screen):
    game = dealt(["maurya"], players=2)
    game.play("rise maurya")
    page = open_screen(size="phone").open_game(game).page
    expect(page.locator('.active [data-card="maurya"] .tag')).to_have_text(["Main", "Legacy"])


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
