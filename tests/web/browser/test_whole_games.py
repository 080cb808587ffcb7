import json

import pytest
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE

from ageofciv import Game, bot


def skip_to_the_last_round(screen):
    for round_number in (1, 3, 5, 6):
        screen.skip_to(round_number)
        assert screen.layout_faults() == []


def play_to_the_end(screen, language):
    player = bot("easy", 1)
    while not (table := screen.wait_for_my_turn()).game.is_over:
        assert screen.layout_faults() == []
        move, played = player.choose(table.game), len(table.game.record()["moves"])
        screen.play(move)
        assert screen.table.game.record()["moves"][played] == move
    if language == "ja":
        assert screen.english_words() <= NAMES_IN_ANY_LANGUAGE
    points = sorted((each["points"] for each in table.game.view()["players"]), reverse=True)
    for tally in ("#by-source", "#by-round"):
        expect(screen.page.locator(f"{tally} tfoot td")).to_have_text(list(map(str, points)))
    assert screen.layout_faults() == []
    return table.game


@pytest.mark.parametrize(("language", "size"), [("en", "desktop"), ("ja", "phone")])
def test_one_click_starts_a_whole_game(open_screen, language, size):
    screen = open_screen(
        language, size, reduced_motion="no-preference" if size == "desktop" else "reduce"
    )
    assert screen.page.get_attribute("html", "lang") == language
    screen.press("#play-now")
    screen.page.select_option("#pace", "instant")
    if size == "desktop":  # the phone plays every move
        skip_to_the_last_round(screen)
    game = play_to_the_end(screen, language)
    with screen.page.expect_download() as download:
        screen.press("a[download]")
    assert (
        Game.from_record(json.loads(download.value.path().read_text("utf-8"))).view() == game.view()
    )
    screen.press("#again")
    expect(screen.page.locator("#market .civ")).to_have_count(5)


@pytest.mark.parametrize(("language", "size"), [("ja", "desktop"), ("en", "sideways")])
def test_a_shared_screen_with_both_expansions(open_screen, language, size):
    screen = open_screen(language, size)
    screen.press("#set-up")
    page = screen.page
    page.check('[name="players"][value="4"]')
    page.select_option('[name="seat2"]', "person")
    page.fill('[name="name2"]', "花子")
    page.check('[name="start"][value="3"]')
    page.check('[value="world-change"]')
    page.check('[value="innovation"]')
    page.select_option('[name="pace"]', "instant")
    screen.press("#start")
    page.wait_for_url("**/games/*")
    assert [seat.bot for seat in screen.table.seats] == ["normal", None, "easy", None]
    skip_to_the_last_round(screen)
    play_to_the_end(screen, language)


@pytest.mark.parametrize(
    ("language", "size"), [("en", "phone"), ("ja", "phone"), ("ja", "desktop")]
)
def test_the_other_pages_fit_and_say_that_they_are_unofficial(open_screen, language, size):
    screen = open_screen(language, size)
    for path in ("/", "/new", "/rules", "/cards", "/packs", "/solo", "/records"):
        screen.open(path)
        assert screen.layout_faults() == [], path
        expect(screen.page.locator("footer")).to_contain_text(
            "非公式" if language == "ja" else "unofficial"
        )
        assert language == "en" or screen.english_words() <= {*NAMES_IN_ANY_LANGUAGE, "UTC"}
