"""A game whose log is too long to send."""

import hostile
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_very_long_log_says_what_it_leaves_out_and_the_replay_shows_that(open_screen):
    screen, game = open_screen(), hostile.longest_game(hostile.long_log_pack(), 2)
    table = screen.server.seat_people_at(game, "ann", "ben")
    screen.open(f"games/{table}/replay?at={game.move_count - 1}").wait_until_drawn()
    log = screen.page.locator("#log")
    expect(log.get_by_text("leaves out some moves")).to_have_count(1)
    screen.open(f"games/{table}/replay?at=100").wait_until_drawn()  # before the limit on points
    expect(log).to_contain_text("more effects (Ann)")
    screen.press("#first")
    screen.press("#on")
    expect(log).to_contain_text("Ann rose as")
    expect(log).not_to_contain_text("leaves out")
