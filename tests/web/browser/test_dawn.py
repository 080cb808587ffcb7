"""A player tries whole turns at their Dawn, compares them, and plays one."""

import pytest
from packs import blank_game, idle_until, play, slot
from playwright.sync_api import expect
from programs import Program

pytestmark = pytest.mark.slow


def dawn_of_round_2():
    cards = {
        "c2": {"main": [{"shields": 2}], "workers": 1},
        "c3": {"legacy": [{"exchange": {"coins": 1}, "gain": {"points": 5}}]},
        "c4": {"main": [slot()]},
    }
    return idle_until(play(blank_game(a4={"war": True}, **cards), "rise c0, end, rise c1"), 2, 0)


def try_moves(screen, *moves):
    screen.wait_for_table("")
    for move in moves:
        button = screen.page.locator(f'.option[data-value="{move}"]')
        for piece in [] if button.count() else screen.pieces_of(move):
            screen.press(screen.piece(piece))
        if button.count():
            screen.press(button)
        screen.wait_for_table("")


def test_two_dawns_are_tried_and_compared_and_one_is_played_with_a_tap(open_screen, server):
    game = dawn_of_round_2()
    screen = open_screen(size="phone").open_game(game, Program(server))
    page, plans = screen.page, screen.page.locator("#tried > li")

    screen.press(screen.piece("card:c3"))
    screen.press("#try-first")
    expect(page.locator("#trying")).to_be_visible()
    try_moves(screen, "annex c3")
    screen.press("#tab-market")
    expect(page.locator("#market .face-down")).to_have_count(1)
    screen.press("#tab-actions")
    try_moves(screen, "place work", "end", "choose c3")
    expect(plans).to_have_count(1)

    screen.press("#try-another")
    try_moves(screen, "rise c2", "rest")
    expect(plans.locator(".steps")).to_have_text(
        ["Rise as C2Rest", "Annex C3Work (white)Exchange with C3"]
    )
    expect(plans.locator(".fate b")).to_have_text(["would win", "would lose a worker"])
    expect(plans.last.locator(".is-best[data-count=points]")).to_be_visible()
    assert screen.layout_faults() == []
    promised = {
        key: int(plans.last.locator(f"[data-count={key}] b").inner_text())
        for key in ("points", "coins", "workers", "projected")
    }
    assert screen.moves == game.moves

    screen.reload()
    expect(page.locator("#trying")).to_be_visible()
    screen.press("#compare")
    screen.press(plans.last.get_by_role("button", name="Play this turn"))
    screen.wait_for(lambda: screen.table.game.round == 3)
    assert screen.moves[game.move_count :] == ["annex c3", "place work", "end", "choose c3"]
    promised["workers"] -= 1  # as it said of the war
    assert promised.items() <= screen.table.game.view()["players"][0].items()
    # The next turn is this player's too, and nothing is left over for it.
    expect(page.locator("#try-first")).to_be_visible()
    expect(page.locator("#compare, #trying, #plan")).to_have_count(0)


def test_an_unfinished_try_is_kept_and_nothing_in_it_plays_for_real(open_screen):
    game = dawn_of_round_2()
    screen = open_screen(size="phone").open_game(game, "easy")
    page = screen.page
    expect(page.locator("#open-hint")).to_be_visible()
    screen.press("#try-first")
    page.wait_for_selector("#trying")
    try_moves(screen, "rise c4", "place c4")
    screen.reload()
    expect(screen.pawns_on("c4")).to_have_count(1)
    expect(page.locator("#trying")).to_be_visible()
    expect(page.locator("#open-hint")).to_have_count(0)

    screen.press("#stop-trying")
    screen.reload()
    expect(page.locator("#try")).to_be_visible()
    expect(page.locator("#trying, #plan")).to_have_count(0)
    screen.press("#try")
    expect(screen.pawns_on("c4")).to_have_count(1)
    assert screen.moves == game.moves


def test_no_real_move_can_be_pressed_while_a_try_out_is_on_its_way(open_screen):
    screen, held = open_screen(size="phone").open_game(dawn_of_round_2(), "easy"), []
    page = screen.page
    page.route("**/try-out*", lambda route: held.append(route), times=1)
    screen.press(screen.piece("card:c2"))
    expect(page.locator(".option")).to_have_count(2)
    screen.press("#try-first")
    screen.wait_for(lambda: held)
    expect(page.locator(".option, #button-pass")).to_have_count(0)
    held[0].continue_()
    expect(page.locator("#trying")).to_be_visible()
    expect(page.locator(".option")).to_have_count(2)


def test_a_try_out_of_the_dawn_ends_when_another_tab_plays(open_screen, server):
    screen = open_screen(size="phone").open_game(dawn_of_round_2(), Program(server))
    screen.press("#try-first")
    screen.page.wait_for_selector("#trying")
    try_moves(screen, "rise c2", "rest")
    expect(screen.page.locator("#tried > li")).to_have_count(1)
    server.tables.save(screen.table.after("rise c4"))
    expect(screen.page.locator("#tried, #trying, #compare")).to_have_count(0)
    expect(screen.piece("slot:c4")).to_be_visible()


def test_a_plan_made_while_waiting_says_why_it_no_longer_works(open_screen, server):
    game, rival = play(blank_game(), "rise c0, end, rise c1, end"), Program(server)
    screen = open_screen(size="phone").open_game(game, rival)
    screen.press("#try")
    screen.page.wait_for_selector("#trying")
    try_moves(screen, "rise c2", "rest")
    plan = screen.page.locator("#tried > li")
    expect(plan.locator(".totals")).to_be_visible()
    expect(plan.locator("[data-do=play-tried]")).to_have_count(0)
    server.tables.save(screen.table.after("rise c2"))
    expect(plan.locator(".refusal")).to_contain_text("C2")
    screen.press(plan.locator("[data-do=drop-tried]"))
    expect(screen.page.locator("#dialog")).to_be_hidden()
