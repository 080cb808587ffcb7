"""A page says so when alerts have stopped, and renews a subscription that the browser has lost."""

import json

import pytest
from packs import blank_game, play
from playwright.sync_api import expect
from programs import Program
from servers import wait_for

from ageofciv.server.durations import DAY

pytestmark = pytest.mark.slow

# Each subscription takes the next of the stand-in's addresses, while there is one.
PUSH_MANAGER = """
const addresses = %s, used = () => Number(localStorage.used ?? 0);
const own = () => {
  const s = addresses[used() - 1];
  return { ...s, toJSON: () => s, unsubscribe: async () => delete localStorage.subscribed };
};
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? own() : null);
PushManager.prototype.subscribe = async () => {
  if (used() === addresses.length) throw new DOMException("", "NotAllowedError");
  localStorage.used = localStorage.subscribed = used() + 1;
  return own();
};
"""
STOPPED = {"en": "Alerts have stopped", "ja": "通知が届かなくなっています"}


@pytest.fixture
def subscribed(open_screen, whole_browser, push_service):
    def subscribe(language="en", size="phone"):
        ann = open_screen(language, size, using=whole_browser, permissions=["notifications"])
        inboxes = [push_service.new_inbox() for _ in range(2)]
        addresses = json.dumps([each.subscription for each in inboxes])
        ann.context.add_init_script(PUSH_MANAGER % addresses)
        ann.open("me/devices").press("#alerts-on")
        expect(ann.page.locator("#alerts-off")).to_be_visible()
        return ann, inboxes

    return subscribe


def endpoint(server, screen):
    query = "select endpoint from subscriptions where device = :key and stopped = ''"
    return server.sql(query, key=screen.key)


def test_a_page_says_that_the_service_ended_alerts_and_turns_them_on_again(subscribed, server):
    (ann, (first, second)), ben = subscribed("ja"), Program(server)
    ann.open_game(play(blank_game(), "rise c0"), ben, turn_seconds=DAY)
    ann.open("learn")
    first.answers.append((410, {}))
    ben.do("resign")
    server.alert_until(lambda: not endpoint(server, ann))
    ann.open("me/devices")
    expect(ann.page.locator("#alerts-stopped")).to_contain_text(STOPPED["ja"])
    expect(ann.page.locator("#alerts-stopped")).to_be_visible()
    expect(ann.page.locator("#alerts-off")).to_be_hidden()
    assert ann.layout_faults() == []
    ann.press("#alerts-again")
    expect(ann.page.locator("#alerts-stopped")).to_be_hidden()
    assert endpoint(server, ann) == second.endpoint


def test_the_table_says_so_on_coming_back_into_sight(subscribed, server):
    ann, (_, second) = subscribed()
    ann.open_game(play(blank_game(), "rise c0"), Program(server))
    ann.play("rest")
    server.sql("update subscriptions set stopped = 'refused' where device = :key", key=ann.key)
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.page.locator("#alerts-lost")).to_contain_text(STOPPED["en"])
    assert ann.layout_faults() == []
    ann.press("#alerts-on")
    expect(ann.page.locator("#alerts-lost")).to_be_hidden()
    assert endpoint(server, ann) == second.endpoint


def test_a_lost_subscription_is_renewed_or_else_the_player_is_told(subscribed, server):
    ann, (_, second) = subscribed()
    notice = ann.page.locator("#alerts-stopped")
    ann.page.evaluate("delete localStorage.subscribed")
    ann.open("games")
    wait_for(lambda: endpoint(server, ann) == second.endpoint)
    expect(notice).to_be_hidden()

    ann.page.evaluate("delete localStorage.subscribed")
    ann.open("learn").press("#alerts-again")
    expect(ann.page.locator("#alerts-stopped-why")).to_contain_text("could not be turned on")
    ann.press("#alerts-give-up")
    expect(notice).to_be_hidden()
    assert endpoint(server, ann) is None


def test_a_withdrawn_permission_is_told(subscribed):
    ann, _ = subscribed()
    ann.context.clear_permissions()
    expect(ann.open("games").page.locator("#alerts-stopped")).to_be_visible()
