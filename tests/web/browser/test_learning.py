import json
from itertools import islice

from packs import positions
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE

from ageofciv import Game
from ageofciv.game.history import turns_of


def test_the_tutorial_with_a_wrong_click_and_then_hints_to_the_end(open_screen):
    screen = open_screen("ja", "phone")
    page = screen.page
    screen.press("#learn")
    expect(page.locator(".is-legal")).to_have_count(1)
    page.select_option("#pace", "instant")
    screen.press(page.locator("#market .hit:not(.is-legal)").first)
    expect(page.locator("#tooltip .refusal")).to_be_visible()
    screen.press("#tooltip .close")
    while lesson := screen.wait_for_my_turn().lesson:
        assert screen.layout_faults() == []
        expect(page.locator("#leave-tutorial")).to_be_in_viewport()
        expect(page.locator('.is-legal:not([data-piece="undo"])').first).to_be_in_viewport()
        screen.play(lesson.move)
    screen.skip_to(6)
    while not screen.wait_for_my_turn().game.is_over:
        screen.press("#open-hint")
        plan = page.locator("[data-plan]").first
        moves = plan.get_attribute("data-plan").split(",")
        assert screen.english_words() <= NAMES_IN_ANY_LANGUAGE
        expected = screen.moves + (moves[: moves.index("end")] if "end" in moves[1:] else moves)
        screen.press(plan)
        while screen.moves[: len(expected)] != expected:
            page.wait_for_timeout(30)
    expect(page.locator("#sheet")).to_be_visible()
    screen.press("#again")
    expect(page.locator("#market .civ")).to_have_count(5)


def test_upload_step_review_and_play_on(open_screen):
    screen, game = open_screen("ja", "phone"), Game(2, 5)
    for _ in islice(positions(game, 0), 16):
        pass
    page, raw = screen.page, json.dumps(game.record()).encode()
    screen.open("records")
    page.set_input_files("[type=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": raw})
    screen.press("#upload button")
    page.wait_for_url("**/replay")
    second_end, last = turns_of(game)[1].pause, len(game.record()["moves"])
    table = page.locator("#table")
    for button, at in [("#on", 1), ("#last", last), ("#back", last - 1), ("#first", 0)]:
        screen.press(button)
        expect(table).to_have_attribute("data-at", str(at))
        assert screen.layout_faults() == []
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#link")).to_have_value(f"{page.url.partition('?')[0]}?at={second_end}")
    screen.press("#review")
    expect(page.locator(".graph polyline")).to_have_count(2, timeout=60_000)
    assert screen.layout_faults() == []
    assert screen.english_words() <= NAMES_IN_ANY_LANGUAGE
    screen.press(page.locator(".is-better a").first)
    page.wait_for_url("**better=1")
    at = int(table.get_attribute("data-at"))
    assert screen.layout_faults() == []
    screen.press("#play-on")
    screen.press("#begin")
    expect(page.locator("#open-hint")).to_be_visible()
    assert screen.moves[:at] == game.record()["moves"][:at]
