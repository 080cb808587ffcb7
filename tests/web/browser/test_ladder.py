import pytest
from ladders import near_the_end
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE, serious_faults


@pytest.mark.slow
def test_a_hint_asks_first_and_a_win_shows_on_the_sheet_and_the_record(open_screen):
    screen = open_screen("ja", "phone")
    page = screen.page
    screen.open(f"games/{near_the_end(screen, wins=True)}").wait_until_drawn()
    screen.press("#open-hint")
    expect(page.locator("#confirm")).to_contain_text("レート対象外になります")
    screen.press("#confirm-no")
    screen.play("end")
    expect(page.locator("#solo-rating")).to_contain_text("1000 → ")
    rating = page.text_content("#solo-rating b")
    assert screen.layout_faults() == []
    screen.press("#solo-rating a")
    expect(page.locator("#ladder #solo-rating")).to_have_text(rating)
    expect(page.locator("#rating-chart polyline")).to_be_visible()
    assert screen.english_words() <= NAMES_IN_ANY_LANGUAGE | {"Ann", "UTC"}
    assert screen.layout_faults() + serious_faults(page) == []
