"""A second tap or click never acts on whatever has replaced the button."""

import time

import pytest
from packs import blank_game, idle_until, play
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

GAP_SECONDS = 0.18
TRADE = {"exchange": {"coins": 2}, "gain": {"points": 5}}


def press_at(screen, spot, at):
    """A real event that carries its time, so that a busy machine cannot stretch the gap."""
    time.sleep(max(at - time.time(), 0))
    if screen.is_touch:
        screen.touch("touchStart", spot, timestamp=at)
        screen.touch("touchEnd", timestamp=at + 0.01)
        return
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, **spot, "button": "left", "clickCount": 1, "timestamp": at}
        screen.tools.send("Input.dispatchMouseEvent", event)


def press_twice(screen, piece, replacement):
    """The second press comes once `replacement` is there. Returns the spot."""
    spot, at = screen.centre_of(screen.piece(piece)), time.time()
    screen.page.evaluate("window.clicks = 0; addEventListener('click', () => clicks++, true)")
    press_at(screen, spot, at)
    screen.wait_for_table(f" {replacement}")
    press_at(screen, spot, at + GAP_SECONDS)
    screen.page.wait_for_function("() => clicks >= 2")
    screen.wait_for_table("")
    return spot


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_second_press_on_end_turn_plays_nothing_and_keeps_the_score_sheet(open_screen, size):
    screen = open_screen(size=size)
    page, placing = screen.page, "place work, place a2"
    exchange = play(blank_game(c0={"main": [TRADE]}), f"rise c0, {placing}")
    next_dawn = play(idle_until(blank_game(), 2), f"pass, {placing}")
    for game, unseen in ((exchange, "choose none"), (next_dawn, "pass")):
        moves = screen.open_game(game).moves
        spot = press_twice(screen, "end", f'[data-piece="{unseen.replace(" ", ":")}"]')
        assert screen.moves == [*moves, "end"]
        version = screen.table.position_version
        screen.look()  # and now the same press is meant
        press_at(screen, spot, time.time())
        screen.wait_for_table(f':not([data-version="{version}"])')
        assert screen.moves == [*moves, "end", unseen]

    last_turn = play(idle_until(blank_game(), 6), "pass, end, pass, place work, place a6")
    url = screen.open_game(last_turn).page.url
    page.evaluate(
        "addEventListener('submit', (event) => { window.left = true; event.preventDefault(); })"
    )
    spot = press_twice(screen, "end", "#again")
    expect(page.locator("#sheet")).to_be_visible()
    assert (page.url, page.evaluate("window.left")) == (url, None)
    screen.look()
    press_at(screen, spot, time.time())
    page.wait_for_function("() => window.left")


def test_a_second_tap_answers_no_question_and_takes_no_card_that_slid_under_it(open_screen):
    game = play(blank_game(), "rise c0")
    screen = open_screen(size="phone").open_game(game)
    press_twice(screen, "end", ".option")
    expect(screen.page.locator("#preview")).to_contain_text("Are you sure?")
    screen.look()
    spot = press_twice(screen, "slot:build.2", "#wonders")
    assert screen.moves == ["rise c0"]
    assert screen.page.evaluate(
        "({x, y}) => document.elementFromPoint(x, y).matches('.is-legal')", spot
    )


def test_a_second_enter_plays_nothing(open_screen):
    game = play(blank_game(c0={"main": [TRADE]}), "rise c0, place work, place a2")
    screen, at = open_screen().open_game(game), time.time()
    screen.piece("end").focus()
    for delay in (0, GAP_SECONDS):
        for kind in ("keyDown", "keyUp"):
            key = {"key": "Enter", "code": "Enter", "text": "\r", "timestamp": at + delay}
            screen.tools.send("Input.dispatchKeyEvent", {"type": kind, **key})
        screen.wait_for_table(':not([data-version="0"])')
        screen.page.locator("#button-choose\\:none").focus()
    assert screen.moves[-1] == "end"
