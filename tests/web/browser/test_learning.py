import json
import re
from dataclasses import replace
from itertools import islice, takewhile

import pytest
from packs import blank_game, frozen_game, idle_until, play, positions, when
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE

from ageofciv.game.history import turns_of

pytestmark = pytest.mark.slow


def test_hints_lead_from_the_tutorial_to_the_end_and_on_to_a_real_game(open_screen):
    screen = open_screen("ja", "phone")
    page = screen.page
    screen.press("#learn")
    table = screen.wait_for_my_turn()
    while table.lesson:
        table = table.after(table.lesson.move)
    screen.server.tables.save(replace(table, pace="instant"))
    screen.skip_to(6)
    expect(page.locator("#lesson")).to_be_visible()
    while not (table := screen.wait_for_my_turn()).game.is_over:
        with page.expect_response("**/hint?*") as answer:
            screen.press("#open-hint")
        moves = answer.value.json()["plans"][0]["moves"]
        expect(page.locator(".plan").first).to_be_visible()
        assert screen.english_words() <= NAMES_IN_ANY_LANGUAGE
        screen.press(page.locator(".plan button").first)
        at_once = len(list(takewhile(lambda move: move not in ("end", "rest"), moves)))
        screen.wait_for_table(f'[data-version="{table.position_version + at_once}"]')
        for move in moves[at_once:]:
            screen.play(move)
    expect(page.locator("#sheet")).to_be_visible()
    screen.press("#again")
    expect(page.locator("#market .civ")).to_have_count(5)


def test_a_hint_keeps_its_exchange_never_rests_unasked_and_says_when_it_is_stale(open_screen):
    screen = open_screen()
    page = screen.page

    def ask_for_a_hint(**cards):
        game = idle_until(blank_game(**cards), 6, 0)
        screen.open_game(play(game, "pass"), "easy")
        screen.press("#open-hint")
        page.wait_for_selector(".plan")
        return screen.moves

    trade = {"exchange": {"coins": 1}, "gain": {"points": 9}, "if": {"round": 6}}
    rival = {"main": [when("game_end", points=9)]}  # so that every point counts
    ask_for_a_hint(c0={"main": [trade]}, c1=rival)
    screen.press(page.locator(".plan button").first)
    expect(page.locator("#preview")).to_contain_text("Next in your plan: End turn. It ends with an")
    screen.play("end")
    expect(page.locator(".option.is-guided")).to_have_attribute("data-value", "choose c0")

    moves = ask_for_a_hint(c0={"main": [when("rest", points=9)]}, c1=rival)
    screen.press(page.locator(".plan button").first)
    expect(page.locator("#preview")).to_contain_text("Next in your plan: Rest.")
    screen.wait_for_my_turn()
    assert screen.moves == moves

    screen.press("#open-hint")
    page.wait_for_selector(".plan")
    body = {"move": "place work", "version": 0, "request": "another-tab"}
    assert page.request.post(f"{page.url}/moves", data=body).ok
    screen.wait_for_my_turn()
    screen.press(page.locator(".plan button").first)
    expect(page.locator("#problem")).to_contain_text("moved on since that hint")
    assert screen.moves == [*moves, "place work"]


def test_upload_step_review_and_play_on(open_screen):
    screen, game = open_screen("ja", "phone"), frozen_game(2, 5)
    for _ in islice(positions(game, 0), 16):
        pass
    page, raw = screen.page, json.dumps(game.record()).encode()
    screen.open("records")
    page.set_input_files("[type=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": raw})
    screen.press("#upload button")
    screen.wait_until_drawn()
    second_end, last = turns_of(game)[1].pause, len(game.record()["moves"])
    for button, at in [("#on", 1), ("#last", last), ("#back", last - 1), ("#first", 0)]:
        screen.press(button)
        expect(page).to_have_url(re.compile(f"replay.at={at}$"))
        assert screen.layout_faults() == []
    expect(page.locator("#market")).to_be_visible()
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(f"replay.at={second_end}$"))
    expect(page.locator("#actions")).to_be_visible()  # the panel follows the play
    screen.press("#open-share")
    expect(page.locator("#link")).to_have_value(page.url)
    screen.press("#close")

    screen.press("#tab-review")
    expect(page.locator(".graph polyline")).to_have_count(2)
    assert screen.layout_faults() == []
    assert screen.english_words() <= NAMES_IN_ANY_LANGUAGE
    screen.press(page.locator(".is-better a").first)
    expect(page).to_have_url(re.compile("better=1"))
    at = int(re.search(r"at=(\d+)", page.url)[1])
    assert screen.layout_faults() == []
    screen.use_menu("#menu-language")
    expect(page.locator("#prompt")).to_contain_text("Better: ")
    screen.press("#play-on")
    screen.press("#level-tough")
    expect(page.locator("#open-hint")).to_be_visible()
    assert {seat.bot for seat in screen.table.seats} == {None, "tough"}
    assert screen.moves[:at] == game.record()["moves"][:at]
