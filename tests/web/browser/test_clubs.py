"""Clubs and games over days, on phones."""

import json
import re

import pytest
from packs import blank_game, play, played_out
from playwright.sync_api import expect
from programs import Program, two_friends
from screens import NAMES_IN_ANY_LANGUAGE, serious_faults
from servers import wait_for

from ageofciv.server.durations import DAY

pytestmark = pytest.mark.slow

SHARE_SHEET = "navigator.share = async ({ url }) => { window.shared = url; }"
# The browser's own push service is never asked: this subscription is the stand-in's.
SUBSCRIPTION = """
const own = (() => { const s = %s; return { ...s, toJSON: () => s, unsubscribe() {} }; })();
PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => own;
"""
# A page moves on only to a round that begins after it has been told of none.
KNOWS_OF_NO_ROUND = """async () => {
  const { store } = await import(new URL("static/js/table/core/store.js", document.baseURI));
  return store.elsewhere.club_game === null;
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, data }) => [title, data])"""


def test_a_club_from_its_founding_to_its_standings_and_a_lost_cookie(open_screen, server):
    ann, hanako = open_screen(size="phone"), open_screen("ja", "phone")
    ann.context.add_init_script(SHARE_SHEET)
    ann.open("clubs/new").page.fill("#club-name", "火曜会")
    ann.page.fill("#name", "アン")
    ann.press("#save")
    ann.press("#share-link")
    hanako.open(ann.wait_for(lambda: ann.page.evaluate("window.shared"))).page.fill("#name", "花子")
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
    expect(hanako.page.locator("#standings tbody tr").first).to_contain_text("アン 6 1")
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
    [message] = server.alert_until(lambda: inbox.messages)

    registrations = []
    ann.tools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    ann.tools.send("ServiceWorker.enable")
    ann.wait_for(lambda: any(each["registrations"] for each in registrations))
    delivery = {"origin": server.url, "data": json.dumps(message)}
    delivery["registrationId"] = next(
        each["registrationId"] for told in registrations for each in told["registrations"]
    )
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
    ann.press("#level-beginner")
    expect(ann.page.locator("#confirm-question")).to_contain_text("have not answered")
    ann.press("#confirm-yes")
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


def test_a_live_round_takes_members_to_their_tables_and_the_clubs_page_keeps_up(
    open_screen, server
):
    ann, ben, cy = Program(server), open_screen(size="phone"), open_screen("ja", "phone")
    path = ann.submit("/clubs/new", club_name="Tuesdays", name="Ann", clock="300")
    for screen, name in ((ben, "Ben"), (cy, "Cy")):
        screen.open(path).page.fill("#name", name)
        screen.press("#join")
        expect(screen.page.locator("#members")).to_contain_text(name)
    cy.press("#member-2 button >> nth=0")  # Cy sits out, and watches the club's page
    expect(cy.page.locator("#round .caution")).to_be_visible()
    for number in (1, 2):
        ann.id = ann.submit(f"{path}/rounds", number=number).split("/")[-1]
        ben.page.wait_for_url(f"**/games/{ann.id}")
        ben.wait_until_drawn()
        ann.do("resign")
        expect(ben.page.locator("#end-game")).to_be_visible()
        ben.wait_for(lambda: ben.page.evaluate(KNOWS_OF_NO_ROUND))
    Program(server).submit(f"{path}/join", name="Di")
    expect(cy.page.locator("#members")).to_contain_text("Di")
    expect(cy.page.locator("#standings tbody tr").first).to_contain_text("Ben 12 2")
    cy.press("#against-1 summary")
    Program(server).submit(f"{path}/join", name="Ed")
    expect(cy.page.locator("#members")).to_contain_text("Ed")
    expect(cy.page.locator("#against-1 tbody")).to_have_text("Ann 2 0 0", use_inner_text=False)
    expect(cy.page.locator("#against-1 tbody")).to_be_visible()
    assert cy.layout_faults() == []


def test_a_missed_deadline_is_shown_on_the_players_return(open_screen, server):
    ann, ben = open_screen(size="phone"), Program(server)
    ann.open_game(blank_game(), ben, turn_seconds=DAY).open("learn")
    server.age_turn(ben.id, DAY)
    for _ in range(2):
        ben.play_turn()
    warning = re.compile("You have missed 1 deadline.*So far it has played 1")
    expect(ann.open("games").page.locator(f"#game-{ben.id}")).to_contain_text(warning)
    expect(ann.open(f"games/{ben.id}").page.locator("#at-risk")).to_contain_text(warning)
    assert ann.layout_faults() == []
    ann.press("#at-risk button")
    expect(ann.page.locator("#at-risk")).to_be_hidden()


def test_a_winner_by_resignation_is_offered_the_rematch(open_screen, server):
    ann, ben = open_screen(size="phone"), Program(server)
    ann.open_game(blank_game(), ben)
    ben.do("resign")
    again = ben.do("rematch")["id"]
    expect(ann.page.locator("#decline")).to_be_visible()
    assert ann.layout_faults() == []
    ann.press("#again")
    ann.page.wait_for_url(f"**/games/{again}")


def test_a_table_of_bots_leads_to_the_next_game(open_screen, server):
    ann = open_screen()
    other = server.seat_people_at(blank_game(), ann.key, Program(server).key)
    ann.open_game(played_out(blank_game()), "easy")
    expect(ann.page.locator("#next-game")).to_have_attribute("href", f"games/{other}")


def test_a_guest_is_told_that_the_table_was_deleted_and_stops_asking(open_screen, server):
    ann, ben, asked = Program(server).create_table("me", "open", "open"), open_screen(), []
    ben.expects_network_errors = True
    ben.join(f"games/{ann.id}", "Ben")
    ann.request("DELETE", f"/api/v1/tables/{ann.id}")
    expect(ben.page.locator("#gone")).to_contain_text("This table has been deleted.")
    ben.page.on("request", asked.append)
    ben.page.on("websocket", asked.append)
    ben.page.wait_for_timeout(2500)
    assert [each.url for each in asked if not re.search("/(pictures|static)/", each.url)] == []


def test_only_the_acting_host_is_labelled_host(server):
    ann, ben = two_friends(server)
    ann.do("leave")
    assert [seat["is_host"] for seat in ben.update["table"]["seats"]] == [False, True]


def test_signing_out_names_the_device_and_a_refused_download_says_why(open_screen, server):
    ann = open_screen(size="phone")
    ann.expects_network_errors = True
    ann.open("me/devices").press("#make-code")
    expect(ann.page.locator("#recovery-code")).to_be_visible()
    ann.open("me/devices").press("#devices button")
    expect(ann.page.locator("#confirm-question")).to_contain_text(
        re.compile(r" on .* \(This device\)")
    )
    ann.page.keyboard.press("Escape")
    while ann.context.request.get("me/data").ok:
        pass
    ann.press("#download-data")
    expect(ann.page.locator("main")).to_contain_text("Too many downloads")
