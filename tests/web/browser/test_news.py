"""A phone shows who is really ahead, and what the rivals have done since your last turn."""

import pytest
from packs import blank_game, idle_until, play, slot, when
from playwright.sync_api import expect
from programs import Program

pytestmark = pytest.mark.slow


def test_a_box_shows_the_points_at_an_ending_now_and_a_tap_shows_their_sources(open_screen):
    wonder = {"coins": 0, "abilities": [when("gained", points=2), when("game_end", points=9)]}
    game = blank_game(c0={"main": [slot(gain={"points": 5})]}, w0=wonder)
    play(game, "rise c0, place c0, end, rise c1, place build w0, end")
    screen = open_screen(size="phone").open_game(game)
    page = screen.page
    expect(page.locator(".player .score")).to_have_text(["5", "2"])
    expect(page.locator(".projected")).to_have_text(["5", "11"])
    expect(page.locator(".projected.is-best")).to_have_text("11")

    screen.press("#player-1 .projected")
    expect(page.locator("#to-come :is(th, td)")).to_have_text(
        ["Still to be scored", "+9", "W0", "+9"]
    )
    expect(page.locator("#banked :is(th, td)")).to_have_text(["Banked", "2", "W0", "+2"])
    screen.press('.standing [data-value="0"]')
    expect(page.locator("#banked :is(th, td)")).to_have_text(["Banked", "5", "C0", "+5"])


def test_a_rivals_two_turns_and_their_theft_are_told_with_no_tap(open_screen, server):
    thief = [when("turn_end", steal={"who": "each", "points": 1})]
    repeated = {"free_action": {"coins": 1}, "gain": {"points": 1}}
    cards = {"c0": {"main": [slot(gain={"points": 5})]}, "c1": {"main": [*thief, repeated]}}
    game = blank_game(w0={"coins": 0, "abilities": [when("game_end", points=9)]}, **cards)
    play(game, "rise c0, place c0, end")
    play(game, "rise c1, place research t11, use c1, use c1, use c1, end")
    play(game, "annex c2, place build w0, end")
    screen = open_screen(size="phone").open_game(game, Program(server))
    news = screen.page.locator("#ticker .news")
    expect(news.locator(".taken")).to_have_text(["C1", "T11", "C2", "W0"])
    expect(news.locator(".scored")).to_have_text(f"+{game.points[1]}")
    expect(news.locator(".swing")).to_have_text(f"+{game.points[1] + 9}")
    expect(news.locator(".to-you.is-loss")).to_have_text("You −2")
    assert news.evaluate("(line) => line.scrollHeight <= line.clientHeight + 1")

    screen.press("#ticker")
    turn = screen.page.locator("#entries details", has_text="Rise as C1")
    expect(turn.locator(".moves")).to_have_text("Rise as C1 · Research T11 · Use C1 ×3")
    expect(turn.locator("summary .aside")).to_contain_text("−1 point, from C1")
    expect(turn.locator("p").first).to_be_hidden()
    screen.press(turn.locator("summary"))
    expect(turn.locator("p", has_text="used C1")).to_contain_text("×3")

    # What was told before your last turn is not told again.
    screen.open_game(idle_until(game, 3, 0), Program(server))
    expect(news).to_contain_text("No turn since yours")
