"""No press acts on a control that the player has not seen, and a quick player loses none."""

import time

import pytest
from packs import blank_game, idle_until, play
from playwright.sync_api import expect
from programs import Program

pytestmark = pytest.mark.slow

GAP_SECONDS = 0.18
LOOK_SECONDS = 0.6
COUNT_CLICKS = """() => {
  if (!("clicks" in window)) addEventListener("click", ({ isTrusted }) => (clicks += isTrusted), true);
  window.clicks = 0;
}"""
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
    screen.look()
    spot, at = screen.centre_of(screen.piece(piece)), time.time()
    screen.page.evaluate(COUNT_CLICKS)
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
    screen.look()
    for delay in (0, GAP_SECONDS):
        for kind in ("keyDown", "keyUp"):
            key = {"key": "Enter", "code": "Enter", "text": "\r", "timestamp": at + delay}
            screen.tools.send("Input.dispatchKeyEvent", {"type": kind, **key})
        screen.wait_for_table(':not([data-version="0"])')
        screen.page.locator("#button-choose\\:none").focus()
    assert screen.moves[-1] == "end"


def tap_twice(screen, spot, between=lambda: None):
    screen.page.evaluate(COUNT_CLICKS)
    screen.look()
    at = time.time()
    press_at(screen, spot, at)
    screen.page.wait_for_function("() => clicks === 1")
    between()
    press_at(screen, spot, at + GAP_SECONDS)
    screen.page.wait_for_function("() => clicks === 2")


def tap_decided_at(screen, spot, at):
    """With no look first, so that only the table's own rule lets it through."""
    screen.page.evaluate(COUNT_CLICKS)
    press_at(screen, spot, at)
    screen.page.wait_for_function("() => clicks === 1")
    screen.wait_for_table("")


def test_a_double_tap_neither_closes_the_dialog_that_it_opens_nor_plays_behind_one(open_screen):
    game = play(blank_game(), "rise c0, place work, place a2")
    screen = open_screen(size="phone").open_game(game, "easy")
    dialog, moves = screen.page.locator("#dialog"), screen.moves
    tap_twice(screen, screen.centre_of(screen.page.locator("#open-hint")))
    expect(dialog).to_be_visible()
    screen.press("#close")
    screen.press(".next-peril")
    tap_twice(screen, screen.centre_of(screen.piece("end")), expect(dialog).to_be_hidden)
    screen.wait_for_table("")
    assert screen.moves == moves


def test_a_tap_on_its_way_plays_nothing_that_another_tab_has_put_there(open_screen):
    game = play(blank_game(c0={"main": [TRADE]}), "rise c0, place work, place a2")
    screen = open_screen(size="phone").open_game(game)
    spot, table, at = screen.centre_of(screen.piece("end")), screen.table, time.time()
    screen.server.tables.save(table.after("end"), table)
    screen.wait_for_table(' [data-piece="choose:none"]')
    tap_decided_at(screen, spot, at)
    assert screen.moves[-1] == "end"
    tap_decided_at(screen, spot, time.time() + LOOK_SECONDS)
    screen.wait_for_table('[data-version="2"]')
    assert screen.moves[-1] == "choose none"


def test_a_tap_in_a_try_out_plays_nothing_in_the_turn_that_arrives(open_screen, server):
    screen, ben = open_screen(size="phone"), Program(server)
    screen.expects_network_errors = True  # a try-out can be refused as its turn arrives
    game = idle_until(blank_game(), 3, 1)
    screen.open_game(game, ben)
    screen.press("#try")
    screen.wait_for_table(' [data-piece="pass"]')
    spot, at = screen.centre_of(screen.piece("pass")), time.time() + LOOK_SECONDS
    time.sleep(LOOK_SECONDS)
    while not ben.table.is_turn_of(screen.key):
        ben.play("end" if "end" in ben.table.game.legal_moves() else "pass")
    screen.wait_for_my_turn()
    moves = screen.moves
    tap_decided_at(screen, spot, at)
    assert screen.moves == moves


def test_a_tap_meant_for_a_cutscene_plays_no_slot_beneath_it(open_screen):
    screen = open_screen(size="phone").open_game(play(blank_game(), "rise c0"))
    show = """async (cutscene) =>
      (await import(new URL("static/js/table/core/store.js", document.baseURI))).change({ cutscene })"""
    screen.page.evaluate(show, {"kind": "round", "title": "Round 2", "text": ""})
    screen.page.locator("#cutscene").evaluate(
        "(it) => { it.style.cssText = 'inset: 0; height: 100vh; transform: none'; }"
    )
    spot, at = screen.centre_of(screen.piece("slot:a1")), time.time() + LOOK_SECONDS
    time.sleep(LOOK_SECONDS)
    screen.page.evaluate(show, None)
    tap_decided_at(screen, spot, at)
    assert screen.moves == ["rise c0"]


def test_a_quick_player_loses_no_tap(open_screen):
    screen = open_screen(size="phone").open_game(play(blank_game(c0={"workers": 4}), "rise c0"))
    at = time.time() + LOOK_SECONDS
    for n, piece in enumerate(("slot:work", "slot:a0", "slot:research", "card:t21", "slot:a2")):
        tap_decided_at(screen, screen.centre_of(screen.piece(piece)), at + n * 0.12)
    assert screen.moves[1:] == ["place work", "place a0", "place research t21", "place a2"]


def test_a_held_key_plays_one_move(open_screen):
    game = play(blank_game(c0={"main": [TRADE]}), "rise c0, place work, place a2")
    screen, at = open_screen().open_game(game), time.time()
    screen.piece("end").focus()
    screen.look()
    for second in range(3):
        key = {"key": "Enter", "code": "Enter", "text": "\r", "autoRepeat": second > 0}
        screen.tools.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "timestamp": at + 2 * second, **key}
        )
        screen.wait_for_table(':not([data-version="0"])')
        screen.piece("choose:none").focus()
    assert screen.moves[-1] == "end"
