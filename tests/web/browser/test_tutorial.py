"""The tutorial, played by touch as a newcomer would, with a wrong tap at every step."""

import pytest
from playwright.sync_api import expect

from ageofciv.solo.tutorial import Note, tutorial
from ageofciv.text.language import get_language

pytestmark = pytest.mark.slow

IS_ON_SCREEN = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box?.width > 0 && box.top >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth + 1;
}"""
IS_POINTED_AT = """() => [...document.querySelectorAll("#frame *")].some((each) => {
  const box = each.getBoundingClientRect();
  return getComputedStyle(each).outlineStyle === "dashed" && box.width && box.bottom <= innerHeight;
})"""
WRONG_PIECES = "#panel [data-piece]:not(.is-legal):visible"


def hold(screen, target):
    screen.touch("touchStart", screen.centre_of(target))
    expect(screen.page.locator("#dialog")).to_be_visible()
    screen.touch("touchEnd")


def finish_note(screen, note):
    if note.dialog == "card":
        hold(screen, screen.page.locator("#market .civ").first)
    elif note.dialog:
        screen.press({"key": "#open-key", "points": "#player-0 .projected"}[note.dialog])
    screen.press("#close" if note.dialog else "#next-note")


def follow(screen, passage, language):
    """Check that the passage is whole and points at its subject, before and after a wrong tap."""
    page, text = screen.page, passage.text_in(tutorial().pack, language)
    for is_wrong in (False, True):
        if is_wrong and page.locator(WRONG_PIECES).count():
            screen.press(page.locator(WRONG_PIECES).last)
        expect(page.locator("#lesson")).to_contain_text(text)
        assert screen.layout_faults() == [], text
        assert page.evaluate(IS_ON_SCREEN, "#lesson"), text
        assert page.evaluate(IS_POINTED_AT) == bool(passage.spot), text
    if isinstance(passage, Note):
        expect(page.locator(".is-legal")).to_have_count(0)
        finish_note(screen, passage)
    else:
        assert page.evaluate(IS_ON_SCREEN, ".is-guided"), text
        screen.play(passage.move)


@pytest.mark.parametrize("code", ["en", "ja"])
def test_every_step_shows_its_subject_and_outlasts_a_wrong_tap(open_screen, code):
    screen, language = open_screen(code, "phone"), get_language(code)
    screen.press("#learn")
    screen.press("#open-menu")
    screen.page.select_option("#pace", "instant")
    screen.press("#close")
    while lesson := screen.wait_for_my_turn().lesson:
        for passage in (*lesson.note, lesson):
            follow(screen, passage, language)
    assert len(screen.moves) >= len(tutorial().lesson)


def test_a_player_who_strays_is_led_back(open_screen):
    screen = open_screen("en", "phone")
    page = screen.page
    screen.press("#learn")
    for _ in tutorial().lesson[0].note:
        screen.press("#next-note")
    screen.press(page.locator(WRONG_PIECES).first)
    expect(page.locator("#lesson .refusal")).to_have_text("Not that one.")
    screen.press("#tab-wonders")
    screen.press("#show-step")
    expect(page.locator("#market .is-guided")).to_be_visible()
    screen.play(tutorial().lesson[0].move)
    expect(page.locator("#lesson strong")).to_have_text("The tile")
