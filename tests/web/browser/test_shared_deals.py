"""A link for "Beat my score", from one phone's score sheet to another's comparison."""

from datetime import timedelta

import pytest
from packs import frozen_game, played_out
from playwright.sync_api import expect
from screens import serious_faults
from servers import wait_for
from shared_deals import Dealt

from ageofciv.solo import daily

pytestmark = pytest.mark.slow


def test_a_link_leads_past_the_warning_to_one_attempt_and_a_comparison(open_screen):
    ann, ben = open_screen("en", "phone"), open_screen("ja", "phone")
    ann.open_game(played_out(frozen_game(2, 1)), "easy")
    game = ann.page.url
    ann.press("#beat")
    expect(ann.page.locator("#link")).to_be_visible()
    link = ann.page.input_value("#link")
    ann.open(game).press("#open-picture")
    story = f"{ann.table.game.points[0]} points. Can you beat that?"
    expect(ann.page.locator("#picture")).to_have_attribute("aria-label", story)

    ben.expects_network_errors = True  # The warning has the status 403.
    ben.open(f"{game}/replay").press("#play-first")
    ben.page.wait_for_url(link)
    ben.press("#play-deal")
    ben.wait_until_drawn()
    ben.skip_to(7)
    expect(ben.page.locator("#standing")).to_contain_text("相手のスコア")
    ben.press("#standing")
    expect(ben.page.locator(".compared .totals")).to_have_count(7)
    expect(ben.page.locator(".replies").first).to_be_hidden()
    ben.press("#with-bots")
    expect(ben.page.locator(".replies").first).to_be_visible()
    assert (ben.layout_faults(), serious_faults(ben.page)) == ([], [])


def test_a_page_asks_for_par_only_until_it_has_come(server, open_screen):
    day = str(daily.today() - timedelta(9))
    Dealt(server).begin(f"/solo/daily/{day}")
    wait_for(lambda: server.sql("select par_moves from deals where id = :day", day=day))
    set_par = "update deals set par = :par, par_due_at = :due where id = :day"
    server.sql(set_par, par=None, due=1e12, day=day)
    page = open_screen().open(f"solo/daily/{day}").page
    expect(page.locator("#day[data-refresh]")).to_contain_text("on its way")
    server.sql(set_par, par=777, due=None, day=day)
    expect(page.locator("#day:not([data-refresh])")).to_contain_text("777")
