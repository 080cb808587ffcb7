"""What a finger can reach and read on a phone."""

import pytest
from packs import blank_game, frozen_game, play
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_an_action_cards_picture_plays_the_slot_below_it_and_bears_no_name(open_screen):
    screen = open_screen(size="phone").open_game(play(blank_game(c0={"workers": 4}), "rise c0"))
    for version, (card, slot) in enumerate((("a0", "a0"), ("work", "work.2")), 1):
        picture = screen.page.locator(f'.action[data-card="{card}"] img').bounding_box()
        name = screen.page.locator(f'.action[data-card="{card}"] h3').bounding_box()
        assert picture["y"] + picture["height"] <= name["y"] + 0.5
        screen.look()
        screen.page.touchscreen.tap(
            screen.centre_of(screen.piece(f"slot:{slot}"))["x"], picture["y"] + 5
        )
        screen.wait_for_table(f'[data-version="{version}"]')
    assert screen.moves[1:] == ["place a0", "place work.2"]


def test_research_shows_what_it_would_take_from_the_purse(open_screen):
    screen = open_screen(size="phone")
    for civ, price in (("sumer", "2–4"), ("mongols", "5–7")):
        deal = frozen_game(2, 1).record()["deal"]
        deal["civs"] = [civ, *(each for each in deal["civs"] if each != civ)][:17]
        screen.open_game(play(frozen_game(2, 1, deal=deal), f"rise {civ}"))
        expect(screen.page.locator(".tile .action").first.locator(".price")).to_have_text(price)


def test_every_exchange_is_in_sight_under_a_title_of_its_own(open_screen):
    trades = [{"exchange": {"coins": 1}, "gain": {"points": n}} for n in (1, 2, 3)]
    screen = open_screen(size="phone")
    for main, marks in ((trades[:1], ["Main", "Legacy"]), (trades[:2], ["1", "2", "3"])):
        game = blank_game(c0={"main": main, "legacy": trades[2:]})
        options = screen.open_game(play(game, "rise c0, end")).page.locator(".option")
        expect(options.locator("strong")).to_have_text([f"Exchange with C0 ({x})" for x in marks])
        for option in options.all():
            expect(option).to_be_in_viewport(ratio=0.99)
        assert screen.cut_off() == []


def test_a_box_that_scrolls_says_which_way(open_screen):
    screen = open_screen(size="sideways").open_game(blank_game())
    cues = screen.page.locator("#dialog .scroll-cue")
    screen.press("#open-key")
    expect(cues).to_have_class(["scroll-cue is-bottom"])
    screen.page.locator("#dialog").evaluate("(box) => box.scrollTo(0, box.scrollHeight)")
    expect(cues).to_have_class(["scroll-cue is-top"])


def test_an_extensions_style_sheet_does_not_stop_the_cues(open_screen):
    screen = open_screen(size="sideways")
    screen.context.add_init_script("""{
      const { get } = Object.getOwnPropertyDescriptor(Document.prototype, "styleSheets");
      const foreign = {
        href: "chrome-extension://translator/style.css",
        get cssRules() { throw new DOMException("Cannot access rules", "SecurityError"); },
      };
      Object.defineProperty(document, "styleSheets", { get: () => [...get.call(document), foreign] });
    }""")
    screen.open_game(blank_game()).press("#open-key")
    assert screen.problems == []
    expect(screen.page.locator("#dialog .scroll-cue")).to_have_class(["scroll-cue is-bottom"])


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_game_is_set_up_from_the_first_screen_with_the_rare_options_folded(open_screen, language):
    screen = open_screen(language, "phone").open("new")
    start, option = screen.page.locator("#start"), screen.page.locator('[name="bonus_coins"]').last
    expect(start).to_be_in_viewport(ratio=1)
    expansion = screen.page.locator('[name="expansion"]').last.bounding_box()
    assert expansion["y"] + expansion["height"] < start.bounding_box()["y"]
    expect(option).to_be_hidden()
    screen.press("#more-options summary")
    screen.press(option)
    screen.press(start)
    assert screen.table.game.record()["options"]["bonus_coins"] == "every_round"


def test_a_preview_that_grows_moves_nothing_on_a_wide_screen(open_screen):
    trades = [{"exchange": {"coins": 1}, "gain": {"points": n}} for n in (1, 2, 3)]
    screen = open_screen().open_game(
        play(blank_game(c0={"main": trades, "legacy": trades}), "rise c0")
    )
    board, preview = (screen.page.locator(part) for part in ("#board", "#preview"))
    before, height = board.bounding_box(), preview.bounding_box()["height"]
    screen.play("end")
    assert preview.bounding_box()["height"] > height
    assert board.bounding_box() == before
