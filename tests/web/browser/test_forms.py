"""The pages around the table, where they need a browser."""

from playwright.sync_api import expect

from ageofciv.bots import LEVELS
from ageofciv.text.language import get_language
from ageofciv.text.levels import level_texts


def test_the_form_says_what_the_chosen_level_is_like(open_screen):
    screen, texts = open_screen("ja", "narrow").open("new"), level_texts(get_language("ja"))
    shown = screen.page.locator('.seat[data-colour="1"] .level-about:visible')
    assert tuple(texts) == LEVELS
    for level, text in texts.items():
        screen.page.select_option('[name="seat1"]', level)
        expect(shown).to_have_text([text["about"]])
    assert screen.layout_faults() == []
    screen.page.select_option('[name="seat1"]', "open")
    expect(shown).to_have_count(0)


def test_a_press_before_the_scripts_have_come_still_asks_before_deleting(open_screen):
    screen, held = open_screen(), []
    page = screen.page
    page.request.post("new")
    page.route("**/site.js", lambda route: held.append(route))
    page.goto("games", wait_until="commit")
    page.click(".games button")
    screen.wait_for(lambda: held)[0].continue_()
    expect(page.locator("#confirm")).to_contain_text("Delete this game for good?")
    page.unroute("**/site.js")
    screen.press("#confirm-no")
    page.reload()
    screen.press(".games button")
    screen.press("#confirm-yes")
    expect(page.locator(".games li")).to_have_count(0)


def test_a_double_click_makes_one_game(open_screen):
    screen = open_screen()
    sent = screen.page.evaluate("""() => {
      const sent = [];
      addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
      for (const _ of [1, 2]) document.getElementById("play-now").click();
      return sent;
    }""")
    assert sent == [True, False]


def test_a_search_and_a_typed_form_survive_a_change_of_language(open_screen):
    screen = open_screen(size="phone").open("cards")
    page = screen.page
    page.set_viewport_size({"width": 320, "height": 568})
    page.fill('[name="q"]', "rome")
    page.wait_for_url("**/cards?q=rome")
    assert screen.layout_faults() == []
    screen.press("#language")
    expect(page.locator("#found h3").first).to_have_text("ローマ")
    assert screen.layout_faults() == []

    page.goto("new")
    page.fill('[name="name0"]', "花子")
    page.check('[name="players"][value="4"]')
    page.select_option('[name="seat3"]', "hard")
    typed = "[...new FormData(document.forms[0])]"
    before = page.evaluate(typed)
    screen.press("#language")
    page.wait_for_url("**/new?lang=en")
    assert page.evaluate(typed) == before
