"""The page keeps nothing from a turn or an outage that has passed."""

import json

import pytest
from packs import blank_game, play
from playwright.sync_api import expect
from programs import Program

pytestmark = pytest.mark.slow


def test_a_player_is_warned_of_the_clock_and_then_told_that_a_bot_plays(open_screen, server):
    ann, ben = open_screen(size="phone"), Program(server)
    told = {}  # only the page hears of less time, so the turn cannot end before it warns

    def retelling(socket):
        socket.connect_to_server().on_message(
            lambda data: socket.send(json.dumps(json.loads(data) | told))
        )

    ann.context.route_web_socket("**/live*", retelling)
    page = ann.open_game(blank_game(), ben, turn_seconds=300).page
    holding_still = "update tables set pace = 'slow', revision = revision + 1 where id = :id"
    server.sql(holding_still, id=ben.id)
    ann.press(ann.piece("card:c0"))
    box = page.locator(".option").bounding_box()
    expect(page.locator(".time-warning")).to_have_count(0)
    told["clock"] = 15
    expect(page.locator(".time-warning")).to_contain_text("a bot plays for you")
    assert page.locator(".option").bounding_box() == box

    ann.press("#open-key")
    server.age_turn(ben.id, 300)
    expect(page.locator("#prompt")).to_contain_text("a bot is playing for you. Take your seat back")
    expect(page.locator("#dialog")).to_be_hidden()
    expect(page.locator(".time-warning")).to_have_count(0)
    ann.press(ann.piece("card:c1"))
    expect(page.locator("#preview .refusal")).to_contain_text("Your time ran out")
    expect(page.locator("#preview")).not_to_contain_text("Ann’s turn")
    ann.press("#return")
    expect(page.locator("#prompt")).to_contain_text("Your turn")


@pytest.mark.parametrize("is_open", [True, False])
def test_a_try_out_ends_with_its_turn_wherever_that_is_played(open_screen, server, is_open):
    ann, ben = open_screen(size="phone"), Program(server)
    page = ann.open_game(play(blank_game(), "rise c0, end"), ben).page
    ann.press("#try")
    ann.press(ann.piece("pass"))
    ann.wait_for_table(" #actions")
    before = table = ann.table
    if not is_open:
        ann.open("games")
    for move in ("rise c1", "end", "pass", "end", "pass", "end", "pass", "end"):
        table = table.after(move)
    assert table.turn == (3, 1)
    server.tables.save(table, before)
    if not is_open:
        ann.open(f"games/{ben.id}")
    expect(page.locator("#try")).to_have_text("Try out my next turn")
    for move in ("pass", "end", "pass", "end"):
        ben.play(move)
    expect(page.locator("#prompt")).to_contain_text("Your turn")


def test_an_error_goes_when_the_network_is_back_or_the_turn_comes(open_screen, server):
    ann, ben = open_screen(), Program(server)
    ann.expects_network_errors = True
    page = ann.open_game(play(blank_game(), "rise c0, end, rise c1, end, pass"), ben).page
    page.route("**/try-out*", lambda route: route.abort(), times=1)
    page.evaluate("""() => new MutationObserver(() => {
      window.told ??= document.getElementById("problem")?.textContent;
    }).observe(document.body, { childList: true, subtree: true })""")
    ann.press("#try")
    page.wait_for_function("() => window.told === 'The server cannot be reached.'")
    expect(page.locator("#prompt")).to_contain_text("Ben’s turn")

    page.keyboard.press("u")
    expect(page.locator("#problem")).to_contain_text("Nothing to undo")
    ben.play("end")
    expect(page.locator("#prompt")).to_contain_text("Your turn")


def test_a_disconnected_player_is_marked_until_they_are_back(open_screen, server):
    ann, ben = open_screen(size="phone"), Program(server)
    page = ann.open_game(play(blank_game(), "rise c0, end"), ben).page
    server.sql("update seats set connected_at = 0 where table_id = :id", id=ben.id)
    expect(page.locator("#player-1 .disconnected")).to_have_text("Disconnected")
    expect(page.locator("#prompt")).to_contain_text("Ben is disconnected.")
    expect(page.locator("#player-0 .disconnected")).to_have_count(0)
    with ben.socket():
        expect(page.locator(".disconnected")).to_have_count(0)
