"""Clubs and games over days, on phones."""

import json
import re

from packs import blank_game, play
from playwright.sync_api import expect
from programs import Program
from screens import NAMES_IN_ANY_LANGUAGE, serious_faults
from servers import wait_for

from ageofciv.tables.model.table import DAY

SHARE_SHEET = "navigator.share = async ({ url }) => { window.shared = url; }"
# The browser's own push service is never asked: this subscription is the stand-in's.
SUBSCRIPTION = """
const own = (() => { const s = %s; return { ...s, toJSON: () => s, unsubscribe() {} }; })();
PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => own;
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, data }) => [title, data])"""


def test_a_club_from_its_founding_to_its_standings_and_a_lost_cookie(open_screen, server):
    ann, hanako = open_screen(size="phone"), open_screen("ja", "phone")
    ann.context.add_init_script(SHARE_SHEET)
    ann.open("clubs/new").page.fill("#club-name", "火曜会")
    ann.page.fill("#name", "アン")
    ann.press("#save")
    ann.press("#share-link")
    hanako.open(ann.page.evaluate("shared")).page.fill("#name", "花子")
    hanako.press("#join")
    hanako.press('a[href$="#code"]')
    hanako.press("#make-code")
    code = hanako.page.input_value("#recovery-code")
    ann.page.reload()
    ann.press("#start-round")
    ann.press("#round .games a")
    ann.wait_until_drawn()

    hanako.context.clear_cookies()
    hanako.open(ann.page.url).press("#lost-seat a")
    hanako.page.fill("#code", code)
    hanako.press("#use-code")
    hanako.use_menu("#resign")
    hanako.press("#confirm-yes")
    hanako.press("#to-club")
    expect(hanako.page.locator("#standings tbody tr").first).to_contain_text("アン6")
    assert hanako.english_words() <= NAMES_IN_ANY_LANGUAGE | {"ageofciv", "serve", "host", "HTTPS"}
    ann.open(hanako.page.url).press("#member-1 summary")
    assert ann.layout_faults() == hanako.layout_faults() == serious_faults(ann.page) == []


def test_an_alert_comes_only_with_the_page_closed_and_the_worker_shows_it(
    open_screen, whole_browser, server, push_service
):
    ann = open_screen(size="phone", using=whole_browser, permissions=["notifications"])
    ben, inbox = Program(server), push_service.new_inbox()
    ann.context.add_init_script(SUBSCRIPTION % json.dumps(inbox.subscription))
    other = server.seat_people_at(blank_game(), ann.key, "easy")
    ann.open_game(play(blank_game(), "rise c0"), ben, turn_seconds=DAY)
    ann.play("rest")
    expect(ann.page.locator("#next-game")).to_have_attribute("href", f"games/{other}")
    ann.press("#alerts-on")
    expect(ann.page.locator("#offer-alerts")).to_be_hidden()
    assert ann.layout_faults() == []

    for _ in range(2):
        ben.play_turn()
    seen = f"select 1 from alerts where table_id = '{ben.id}' and due_at is null"
    wait_for(lambda: server.sql(seen))
    assert inbox.attempts == []
    ann.open("learn?lang=ja")
    wait_for(
        lambda: server.sql(
            f"select 1 from subscriptions where device = '{ann.key}' and language = 'ja'"
        )
    )
    ben.do("resign")
    [message] = wait_for(lambda: inbox.messages)

    registrations = []
    ann.tools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    ann.tools.send("ServiceWorker.enable")
    wait_for(lambda: ann.page.evaluate("1") and registrations)
    delivery = {"origin": server.url, "data": json.dumps(message)}
    delivery["registrationId"] = registrations[0]["registrations"][0]["registrationId"]
    ann.tools.send("ServiceWorker.deliverPushMessage", delivery)
    shown = wait_for(lambda: ann.page.evaluate(SHOWN))
    assert shown == [["ゲーム終了", f"{server.url}/games/{ben.id}"]]


def test_a_declined_rematch_is_announced_and_no_longer_offered(open_screen, server):
    ann, ben, cy = open_screen(), open_screen(size="narrow"), Program(server)
    ann.open_game(blank_game(3), ben, cy)
    cy.do("resign")
    ben.use_menu("#resign")
    ben.press("#confirm-yes")
    ann.press("#end-game")
    ann.press("#again")
    expect(ben.page.locator("#decline")).to_be_visible()
    assert ben.layout_faults() == []
    ben.press("#decline")
    expect(ann.page.locator("#prompt")).to_contain_text(re.compile("Ben.? declined the rematch"))
    ann.press("#change-terms")
    ann.page.select_option('[name="pack"]', "first-edition")
    ann.press("#save")
    ann.press("#fill")
    ann.wait_for_table("")
    assert ann.table.pack.format == 1
    expect(ben.page.locator("#to-rematch")).to_have_text("Watch the rematch")


def test_an_open_table_follows_its_browser_being_linked(open_screen, server):
    ann, watcher = Program(server), open_screen()
    ann.create_table("me", "open").friend().sit()
    watcher.open(f"games/{ann.id}")
    expect(watcher.page.locator("#lost-seat")).to_be_visible()
    watcher.context.request.post("recover", form={"code": ann.new_code()})
    expect(watcher.page).to_have_title("▶ Your turn · ageofciv")
