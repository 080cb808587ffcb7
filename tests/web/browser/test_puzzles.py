"""A puzzle at the table."""

import riddles
from packs import blank_game, idle_until, play, slot
from playwright.sync_api import expect
from servers import Server

from ageofciv.server.tables.model.modes import ContinuedMode


def test_a_wrong_answer_stands_beside_the_best_on_a_phone(tmp_path, open_screen):
    with Server(tmp_path, patches=riddles.PATCHES) as server:
        screen = open_screen(size="phone", on=server)
        for _ in range(2):
            game = riddles.last_turn()
            mode = ContinuedMode(str(game.move_count))
            play(game, ", ".join(("pass", *riddles.GREEDY)))
            server.seat_people_at(game, screen.key, "easy", mode=mode)
        page = screen.open("solo").page
        screen.press("#puzzle")
        expect(page.locator("#task")).to_contain_text("From one of your games")
        for move in riddles.GREEDY:
            screen.play(move)
        expect(page.locator("#why")).to_contain_text("It wins the game.")
        own, best = (page.locator(f"#{name}-plan").bounding_box() for name in ("own", "best"))
        assert own["y"] == best["y"]
        assert own["x"] + own["width"] < best["x"]
        assert screen.layout_faults() == screen.cut_off() == []
        screen.press("#show-best")
        expect(screen.pawns_on("t11")).to_have_count(1)
        expect(page.locator(".ticker")).to_have_count(0)  # which tells of the player's own plan
        screen.press("#next-puzzle")
        screen.press("#give-up")
        screen.press("#confirm-yes")
        expect(page.locator("#verdict")).to_have_text("The answer")
        page.goto("about:blank")


def test_an_events_slot_can_be_used_on_a_wide_screen(open_screen):
    game = blank_game(expansions=["world-change"], e0={"abilities": [slot(gain={"points": 9})]})
    screen = open_screen().open_game(play(idle_until(game, 4), "pass"))
    screen.play("place e0")
    assert max(screen.table.game.points) == 9
