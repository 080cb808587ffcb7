"""A season and a match, on phones."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from club_life import stored
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE, serious_faults

pytestmark = pytest.mark.slow


def test_a_schedule_is_entered_and_shown_in_each_members_own_time(open_screen, server):
    ann = open_screen(size="phone", timezone_id="America/Phoenix")
    hanako = open_screen("ja", "phone", timezone_id="Asia/Tokyo")
    ann.open("clubs/new").page.fill("#club-name", "火曜会")
    ann.page.fill("#name", "アン")
    ann.press("#save")
    hanako.open(link := ann.page.input_value("#link")).page.fill("#name", "花子")
    hanako.press("#join")
    expect(hanako.page.locator("#round")).to_be_visible()
    ann.page.reload()  # or its refresh could move the link from under her finger
    ann.press("#start-season")
    ann.press("#scheduled")
    day = datetime.now(ZoneInfo("America/Phoenix")) + timedelta(days=3)
    ann.fill("#starts", typed := f"{day:%Y-%m-%d}T19:30")
    assert ann.layout_faults() == serious_faults(ann.page) == []
    ann.press("#save")
    expect(ann.page.locator("#upcoming time")).to_contain_text("7:30")
    assert stored(server, link).season.schedule.zone == "America/Phoenix"
    # Her page was open, so this comes by its refresh.
    expect(hanako.page.locator("#upcoming time")).to_contain_text("11:30")
    assert hanako.english_words() <= NAMES_IN_ANY_LANGUAGE | {"ageofciv", "serve", "host", "HTTPS"}
    ann.press("#change-season")
    expect(ann.page.locator("#starts")).to_have_value(typed)


def test_a_match_from_its_link_to_its_winner(open_screen):
    ann, hanako = open_screen(size="phone"), open_screen("ja", "phone")
    ann.open("friends").page.fill("#name", "アン")
    for control in ('[name="players"][value="2"]', "#match", "#live", "#with-friends"):
        ann.press(control)
    hanako.join(ann.page.input_value("#link"), "花子")
    hanako.use_menu("#resign")
    hanako.press("#confirm-yes")
    expect(ann.page.locator("#sheet .match")).to_contain_text("Match: 1–0 to アン")
    assert ann.layout_faults() == []
    ann.press("#game-two")
    expect(ann.page.locator("#give-up")).to_be_visible()
    expect(hanako.page.locator("#game-two.is-guided")).to_be_visible()
    hanako.press("#game-two")
    hanako.page.wait_for_url(ann.page.url)
    hanako.wait_until_drawn()
    hanako.use_menu("#resign")
    hanako.press("#confirm-yes")
    expect(hanako.page.locator("#sheet .match")).to_contain_text("マッチは2–0でアンの勝利")
    assert hanako.english_words() <= NAMES_IN_ANY_LANGUAGE
