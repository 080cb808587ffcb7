"""How the table answers a player's pointer, finger and keys."""

import json

import pytest
from packs import BOTH, EXAMPLES, blank_game, idle_until, play, slot, when
from playwright.sync_api import expect

from ageofciv import Game, load_pack


def test_pointing_previews_the_exact_outcome(open_screen):
    game = blank_game(c0={"workers": 3, "main": [slot("red", coins=2, gain={"points": 4})]})
    screen = open_screen().open_game(play(game, "rise c0"))
    screen.piece("slot:c0").hover()
    outcome = ["Points 0 → 4", "Coins 3 → 1", "In hand 3 → 2 1 will not return"]
    expect(screen.page.locator("#tooltip .outcome li")).to_have_text(outcome)
    screen.piece("slot:c0").click()
    expect(screen.piece("slot:c0").locator(".pawn")).to_have_count(1)
    expect(screen.page.locator(".hand .pawn")).to_have_count(2)
    screen.piece("undo").click()
    expect(screen.page.locator(".hand .pawn")).to_have_count(3)
    assert screen.moves == ["rise c0"]


@pytest.mark.parametrize(
    ("size", "how"), [("desktop", "hover"), ("desktop", "focus"), ("phone", "tap")]
)
def test_an_illegal_choice_says_why(open_screen, size, how):
    screen = open_screen(size=size).open_game(play(blank_game(w1={"coins": 9}), "rise c0"))
    reasons = {
        "card:w1": "Build (W1) needs 9 coins; you have 3",
        "card:t12": "T12 needs your cube on T11 first",
        "slot:a4": "A4 is not under the tile this round",
    }
    for piece, reason in reasons.items():
        screen.page.keyboard.press("Escape")
        getattr(screen.piece(piece), how)()
        expect(screen.page.locator("#tooltip .refusal")).to_have_text(reason)
    assert screen.moves == ["rise c0"]


def test_exactly_the_legal_choices_glow(open_screen):
    game = play(Game(2, 3), Game(2, 3).legal_moves()[0])
    screen = open_screen().open_game(game)
    glowing = screen.page.eval_on_selector_all(".is-legal", "all => all.map(e => e.dataset.piece)")
    named = {word for move in game.legal_moves() for word in move.split()} - {"place"}
    assert {piece.split(":")[-1] for piece in glowing} == named


def test_by_touch_the_first_tap_previews_and_the_second_plays(open_screen):
    screen = open_screen(size="phone").open_game(play(blank_game(), "rise c0"))
    screen.piece("slot:work").tap()
    expect(screen.page.locator("#tooltip")).to_contain_text("0 → 1")
    screen.press("#tooltip .close")
    expect(screen.page.locator("#tooltip")).to_be_hidden()
    screen.piece("slot:work").tap()
    assert screen.moves == ["rise c0"]
    screen.piece("slot:work").tap()
    expect(screen.piece("slot:work").locator(".pawn")).to_have_count(1)


def test_a_target_and_its_slot_can_be_chosen_in_either_order(open_screen):
    screen = open_screen().open_game(play(blank_game(), "rise c0"))
    screen.piece("card:w2").click()
    expect(screen.page.locator(".is-partner")).to_have_count(3)
    screen.piece("slot:build.2").click()
    expect(screen.page.locator(".built .chip")).to_have_count(1)
    assert screen.moves[-1] == "place build.2 w2"


def test_ending_an_empty_turn_asks_first_and_a_double_click_does_not_answer(open_screen):
    screen = open_screen().open_game(play(blank_game(), "rise c0"))
    screen.piece("end").dblclick()
    expect(screen.page.locator("#tooltip")).to_contain_text("Are you sure?")
    assert screen.moves == ["rise c0"]


def test_a_turn_by_keyboard(open_screen):
    screen = open_screen().open_game(blank_game())
    keys = screen.page.keyboard
    keys.press("Tab")
    screen.piece("card:c0").focus()
    keys.press("Enter")
    keys.press("Enter")
    expect(screen.piece("slot:research")).to_be_focused()
    keys.press("Enter")
    keys.press("Enter")
    expect(screen.page.locator(".cube")).to_have_count(1)
    assert screen.moves == ["rise c0", "place research t11"]


def test_the_language_switches_at_any_time_log_included(open_screen):
    game = Game(2, 1)
    civ = load_pack().find(game.view()["market"][0]["id"])
    screen = open_screen("en").open_game(play(game, f"rise {civ.id}"))
    expect(screen.page.locator("#log")).to_contain_text(f"rose as {civ.name.en}")
    screen.press("#language")
    expect(screen.page.locator("#log")).to_contain_text(f"{civ.name.ja}を興しました")
    screen.play("rest")
    expect(screen.page.locator("#log")).to_contain_text("休憩しました")
    screen.page.goto("/")
    expect(screen.page.locator(".games")).to_contain_text("あなたの手番")


def test_an_update_keeps_the_tooltip_the_focus_and_the_scroll(open_screen):
    screen = open_screen(size="phone").open_game(play(blank_game(), "rise c0"))
    other_tab = screen.page.context.new_page()
    other_tab.goto(screen.page.url)
    screen.piece("card:t12").tap()
    top = screen.piece("card:t12").bounding_box()["y"]
    other_tab.locator('[data-piece="slot:work"]').click()
    expect(screen.piece("slot:work").locator(".pawn")).to_have_count(1)
    expect(screen.page.locator("#tooltip")).to_contain_text("T12")
    expect(screen.piece("card:t12")).to_be_focused()
    assert screen.piece("card:t12").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_the_page_says_when_the_server_is_gone_and_carries_on_when_it_is_back(
    open_screen, own_server
):
    screen = open_screen(on=own_server).open_game(play(blank_game(), "rise c0"))
    screen.expects_network_errors = True
    own_server.kill()
    expect(screen.page.locator("#offline")).to_be_visible()
    screen.piece("slot:work").click()
    own_server.start()
    expect(screen.piece("slot:work").locator(".pawn")).to_have_count(1)
    expect(screen.page.locator("#offline")).to_be_hidden()
    screen.page.reload()
    expect(screen.piece("slot:work").locator(".pawn")).to_have_count(1)
    assert screen.moves == ["rise c0", "place work"]


def test_bots_moves_arrive_by_polling_where_sockets_fail(open_screen):
    screen = open_screen()
    screen.page.route_web_socket("**/live*", lambda socket: None)
    screen.page.goto("/new")
    screen.page.check('[name="start"][value="2"]')
    screen.page.select_option('[name="pace"]', "fast")
    screen.press("#start")
    expect(screen.page.locator("#prompt")).to_contain_text("Your turn")


def test_the_next_war_is_forecast(open_screen):
    game = blank_game(
        3, a4={"war": True}, c0={"main": [{"shields": 2}]}, c1={"main": [{"shields": 1}]}
    )
    forecast = open_screen().open_game(idle_until(game, 2)).page.locator(".forecast")
    expect(forecast.locator("h2")).to_have_text("War after this round")
    expect(forecast.locator("small")).to_have_text(["would win", "safe", "would lose"])


@pytest.mark.parametrize(
    ("gain", "title", "tie_break"),
    [
        ({"workers": 1}, "Red player won", "workers decided (Red player 3, Blue player 2)"),
        ({}, "Blue player won", "coins decided (Blue player 4, Red player 3)"),
        ({"coins": 1}, "Red player and Blue player shared the win", "the win is shared"),
    ],
)
def test_the_tie_break_is_spelled_out(open_screen, gain, title, tie_break):
    game = idle_until(blank_game(c0={"main": [when("game_end", **gain)]}), 7)
    page = open_screen().open_game(game).page
    expect(page.locator("#sheet h2")).to_have_text(title)
    expect(page.locator("#remarks")).to_contain_text(tie_break)
    expect(page.locator(".is-winner")).to_have_count(title.count("player"))


def test_another_players_board_opens_and_closes(open_screen):
    screen = open_screen(size="phone").open_game(
        play(blank_game(), "rise c0, place research t21, end")
    )
    screen.press("#player-0 .hit")
    expect(screen.page.locator("#visit .is-owned")).to_have_text("T21")
    screen.press("#visit .close")
    expect(screen.page.locator("#visit")).to_be_hidden()


def test_card_names_stay_text(open_screen):
    name = "<img src=x>{0}&amp;</script>"
    game = blank_game(c0={"name": name}, work={"name": name})
    screen = open_screen().open_game(play(game, "rise c0, place work"))
    screen.piece("slot:work").hover()
    for place in ("#log", ".own", "#tooltip .refusal"):
        expect(screen.page.locator(place)).to_contain_text(name)
    expect(screen.page.locator("img")).to_have_count(0)


def test_a_pack_of_long_random_cards_is_playable(open_screen):
    game = Game(2, 1, load_pack(EXAMPLES / "tangled-pack.toml"), BOTH)
    screen = open_screen().open_game(game)
    for _ in range(12):
        assert [fault for fault in screen.layout_faults() if "tall" not in fault] == []
        move = game.legal_moves()[len(game.legal_moves()) // 2]
        screen.play(move)
        game.play(move)
    assert screen.table.game.view() == game.view()


def test_an_exchange_is_offered_at_the_end_of_the_turn_and_the_end_can_be_undone(open_screen):
    trade = {"exchange": {"coins": 2}, "gain": {"points": 5}, "once": True}
    screen = open_screen().open_game(play(blank_game(c0={"main": [trade]}), "rise c0, place work"))
    screen.play("end")
    screen.piece("undo").click()
    expect(screen.piece("slot:work").locator(".pawn")).to_have_count(1)
    screen.play("end")
    screen.piece("choose:c0").hover()
    expect(screen.page.locator("#tooltip .outcome li")).to_have_text(
        ["Points 1 → 6", "Coins 3 → 1"]
    )
    screen.play("choose c0")
    screen.press("#player-0 .hit")
    expect(screen.page.locator("#visit .is-spent")).to_have_count(1)


def test_events_and_special_technologies_are_in_plain_sight(open_screen):
    game = idle_until(blank_game(expansions=BOTH, i1={"top": "t23"}), 4)
    screen = open_screen().open_game(play(game, "pass, place research t11"))
    expect(screen.page.locator(".upcoming.in-effect h3")).to_have_text("E0")
    expect(screen.page.locator(".upcoming:not(.in-effect) h3")).to_have_text(["E1", "E2"])
    screen.piece("card:i0").hover()
    expect(screen.page.locator("#tooltip .refusal")).to_contain_text(
        "already have a cube in the column"
    )
    screen.play("buy i1")
    expect(screen.page.locator('.tech.is-covered[data-column="2"] h3')).to_have_text(["I1", "I1"])
    screen.play("place research.2 t21")
    expect(screen.page.locator("#log")).to_contain_text("researched I1")
    screen.piece("card:i2").hover()
    expect(screen.page.locator("#tooltip .refusal")).to_contain_text("only one")


@pytest.mark.parametrize("round_number", [3, 6])
def test_action_cards_outside_the_tile_can_be_played_on_a_phone(open_screen, round_number):
    game = idle_until(blank_game(expansions=BOTH, c0={"main": [{"open": "all"}]}), round_number, 0)
    screen = open_screen(size="phone").open_game(play(game, "pass"))
    assert screen.layout_faults() == []
    screen.play("place a0")
    screen.play("place a7")
    expect(screen.page.locator("#track .pawn:visible")).to_have_count(2)


def test_a_move_can_follow_one_whose_answer_is_still_on_its_way(open_screen):
    def without_answers(socket):
        server = socket.connect_to_server()
        server.on_message(lambda data: socket.send(json.dumps(json.loads(data) | {"request": ""})))

    screen = open_screen()
    screen.page.route_web_socket("**/live*", without_answers)
    screen.page.route("**/moves*", lambda route: route.fetch(), times=1)  # played, never answered
    screen.open_game(play(blank_game(), "rise c0"))
    for name in ("slot:work", "slot:a0"):
        screen.piece(name).click()
        expect(screen.piece(name).locator(".pawn")).to_have_count(1)
    assert screen.moves == ["rise c0", "place work", "place a0"]
