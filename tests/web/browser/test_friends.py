"""Several browsers at one table."""

import io
import re
from functools import partial

import pytest
import zxingcpp
from packs import blank_game, idle_until, play
from PIL import Image
from playwright.sync_api import expect
from programs import Program
from screens import NAMES_IN_ANY_LANGUAGE
from servers import wait_for
from steady import steady_bot

from ageofciv.bots.levels import LADDER

ALERTS = """
window.heard = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.push("tone"); start.call(this, at); };
window.Notification = class {
  static permission = "default";
  static async requestPermission() { return (this.permission = "granted"); }
  constructor(title) { heard.push(title); }
  close() {}
};
document.hasFocus = () => false;
delete window.PushManager;
"""
LINE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 Safari Line/14.9.0"


@pytest.fixture
def friends(open_screen):
    """Ann, who is placing workers, and Ben."""
    ann, ben = open_screen(), open_screen(size="phone")
    ann.open_game(play(blank_game(), "rise c0"), ben)
    return ann, ben


@pytest.fixture
def waiting(open_screen, server):
    """Ann on a phone, and Ben, who needs no screen and is placing workers."""
    ann, ben = open_screen(size="phone"), Program(server)
    game = play(idle_until(blank_game(), 2), "pass")
    return ann.open_game(game, ben), ben


def test_a_host_on_a_phone_seats_the_hard_bot(open_screen):
    host = open_screen("ja", "phone")
    host.invite("アン")
    assert host.layout_faults() == []
    expect(host.page.locator("#copy-link")).to_be_in_viewport(ratio=1)
    host.press("#bot-1")
    assert host.layout_faults() == []
    expect(host.page.locator("#level-master")).to_be_in_viewport(ratio=1)
    host.press("#level-hard")
    host.press("#start")
    expect(host.page.locator("#market")).to_be_visible()
    assert [seat.bot for seat in host.table.seats if seat.bot] == ["hard"]


def test_the_choice_of_a_bot_ends_when_a_friend_takes_the_seat(open_screen):
    host, guest = open_screen(size="phone"), open_screen()
    link = host.invite("Ann")
    host.press("#bot-1")
    expect(host.page.locator(".level-list b")).to_have_text([each.title() for each in LADDER])
    guest.join(link, "Ben")
    expect(host.page.locator("#dialog")).to_be_hidden()
    host.press("#fill")
    host.press("#level-novice")
    expect(host.page.locator("#market")).to_be_visible()
    expect(host.page.locator("#dialog")).to_be_hidden()
    assert [seat.bot for seat in host.table.seats if seat.bot] == ["novice", "novice"]


def test_friends_meet_by_qr_code_play_to_the_end_and_start_a_rematch(steady_server, open_screen):
    # Some long outcomes overflow a phone's preview, so no earlier test may affect the deal.
    opened = partial(open_screen, on=steady_server)
    host, guest, watcher = opened("en"), opened("ja", "phone"), opened("ja")
    link = host.invite("アン")
    picture = Image.open(io.BytesIO(host.page.locator(".qr").screenshot()))
    assert zxingcpp.read_barcode(picture).text == link
    guest.join(link, "花子")
    assert host.layout_faults() == guest.layout_faults() == []
    host.press("#start")
    watcher.open(link).wait_until_drawn()
    screens, player = {0: host, 1: guest}, steady_bot(1)
    watcher.skip_to(6)
    while not (table := watcher.wait_for_my_turn()).game.is_over:
        mover = screens[table.mover.colour]
        mover.wait_for_my_turn()
        assert mover.layout_faults() == []
        mover.play(player.choose(table.game))
    for screen in (host, guest, watcher):
        expect(screen.page.locator("#sheet")).to_be_visible()
    assert guest.english_words() <= NAMES_IN_ANY_LANGUAGE
    expect(watcher.page.locator("#again")).to_have_count(0)
    guest.press("#again")
    expect(host.page.locator("#again")).to_have_text("Join the rematch")
    host.press("#again")
    expect(guest.page.locator("#market .civ")).to_have_count(5)
    assert host.page.url == guest.page.url != link
    for path in ("me", "lobby", "link"):
        guest.page.goto(path)
        assert guest.layout_faults() == []
        assert guest.english_words() <= NAMES_IN_ANY_LANGUAGE


def test_a_public_table_appears_in_the_lobby_and_bots_fill_it(open_screen):
    host, guest = open_screen(), open_screen(size="phone")
    guest.open("lobby")
    host.open("new?public=1")
    host.page.fill('[name="name0"]', "Lobbyist")
    host.press("#start")
    guest.press('.games a:has-text("Lobbyist")')
    guest.fill("#name", "Be")
    host.press("#bot-2")
    host.press("#level-easy")
    expect(guest.page.locator("#seat-2 .about")).to_contain_text("Easy")
    guest.page.keyboard.type("n\n")  # the update has kept both the text and the focus
    expect(host.page.locator("#clock")).to_have_text(re.compile(r"[12]:\d\d"))
    assert {seat.name or seat.bot for seat in host.table.seats} == {"Lobbyist", "Ben", "easy"}


def test_the_title_a_sound_and_a_notification_tell_of_the_turn(waiting):
    ann, ben = waiting
    ann.page.add_init_script(ALERTS)
    ann.reload()
    ann.use_menu("#notify")
    ben.play("place research t11")
    ann.wait_for_my_turn()
    expect(ann.page).to_have_title("Ben’s turn · ageofciv")
    assert ann.page.evaluate("heard") == []
    ben.play("end")
    expect(ann.page).to_have_title("▶ Your turn · ageofciv")
    assert ann.page.evaluate("heard") == ["tone", "tone", "Your turn"]


def test_a_returning_player_sees_what_happened_since_and_what_the_bot_did_for_them(waiting):
    ann, ben = waiting
    page, missed = ann.page, ann.page.locator(".is-missed")
    ben.play("place work")
    ann.press("#tab-log")
    expect(page.locator("#log")).to_contain_text("Ben placed")
    expect(missed).to_have_count(0)

    url = page.url
    page.goto("healthz")
    page.request.post(f"api/v1/tables/{ben.id}/leave")
    ben.play("end")
    wait_for(lambda: ben.table.is_turn_of(ben.key))
    page.goto(url)
    expect(page.locator("#ticker")).to_be_visible()
    ann.press("#tab-log")
    expect(missed.filter(has_text="A bot for Ann")).not_to_have_count(0)
    expect(missed.filter(has_text="Ann rose as C0")).to_have_count(0)
    ann.reload()
    ann.press("#tab-log")
    expect(page.locator("#log")).to_be_visible()
    expect(missed).to_have_count(0)


def test_a_turn_is_tried_out_in_private_kept_through_a_reload_and_then_played(waiting):
    ann, ben = waiting
    page, revision = ann.page, ben.table.row_version
    ann.press("#try")
    expect(page.locator("#prompt")).to_contain_text("Trying out")
    ann.press(ann.piece("card:c2"))
    ann.press('.option[data-value="rise c2"]')
    ann.wait_for_table(" #actions")
    ann.press(ann.piece("slot:a1"))
    ann.wait_for_table(' [data-piece="slot:a1"] .pawn')
    ann.press("#tab-market")
    expect(page.locator("#market .face-down")).to_have_count(1)
    assert ben.table.row_version == revision
    assert ann.layout_faults() == []

    ann.reload()
    ann.press("#try")
    expect(ann.pawns_on("a1")).to_have_count(1)
    ben.play("place work")
    ann.wait_for_my_turn()
    expect(ann.pawns_on("a1")).to_have_count(1)
    ben.play("end")
    version = ann.wait_for_my_turn().position_version
    ann.reload()
    ann.press("#plan")
    ann.wait_for_table(f'[data-version="{version + 2}"]')
    assert ann.moves[-2:] == ["rise c2", "place a1"]


def test_a_slow_try_out_keeps_its_move_and_never_takes_over_the_real_turn(waiting):
    ann, ben = waiting
    page, held = ann.page, []
    ann.press("#try")
    ann.press(ann.piece("card:c2"))
    page.route("**/try-out*", lambda route: held.append(route), times=1)
    ann.press('.option[data-value="rise c2"]')
    ann.wait_for(lambda: held)
    ben.play("place work")
    ann.wait_for_table(" #actions")
    held.pop().continue_()
    ann.press("#tab-market")
    expect(page.locator("#market .face-down")).to_have_count(1)

    ann.press("#stop-trying")
    page.route("**/try-out*", lambda route: held.append(route), times=1)
    ann.press("#try")
    early = ann.wait_for(lambda: held)[0].fetch()
    ben.play("end")
    ann.wait_for_my_turn()
    held[0].fulfill(response=early)
    ann.play("pass")
    expect(page.locator("#trying")).to_have_count(0)


def test_what_is_typed_outlasts_a_closed_panel_and_a_change_of_language(waiting, open_screen):
    ann, _ = waiting
    ann.press("#open-chat")
    ann.page.fill("#message", "half a thought")
    ann.press("#tab-market")
    ann.press("#open-chat")
    expect(ann.page.locator("#message")).to_have_value("half a thought")

    guest = open_screen(size="phone").open(ann.invite("Ann"))
    guest.page.fill("#name", "花子")
    guest.use_menu("#menu-language")
    expect(guest.page.locator("html")).to_have_attribute("lang", "ja")
    expect(guest.page.locator("#name")).to_have_value("花子")


def test_chat_stays_text_keeps_what_is_being_typed_and_waits_for_a_conversion(waiting):
    ann, ben = waiting
    page, keys, markup = ann.page, ann.page.keyboard, "<img src=x> </script>"
    ben.do("chat", text=markup)
    expect(page.locator("#heard")).to_have_text(f"Ben {markup}")
    ann.press("#heard")
    ann.press("#message")
    keys.type("よろしく")
    keys.press("ArrowLeft")
    ben.play("place work")
    ben.play("end")
    ann.wait_for_my_turn()
    keys.type("!\n")

    composition = {"text": "かんじ", "selectionStart": 3, "selectionEnd": 3}
    ann.tools.send("Input.imeSetComposition", composition)
    keys.press("Enter")
    ann.tools.send("Input.insertText", {"text": "漢字"})
    keys.press("Enter")
    expect(page.locator("#lines li")).to_have_text([f"Ben {markup}", "Ann よろし!く", "Ann 漢字"])
    assert page.evaluate("scrollY") == 0


def test_a_player_is_muted_and_then_removed(friends):
    ann, ben = friends
    ben.press("#open-chat")
    ben.say("nonsense")
    expect(ann.page.locator("#unread")).to_have_text("1")
    ann.use_menu("#mute-1")
    expect(ann.page.locator("#frame")).not_to_contain_text("nonsense")
    ann.press("#remove-1")
    expect(ann.page.locator("#confirm")).to_contain_text("will then have no winner")
    ann.press("#confirm-yes")
    expect(ben.page.locator("#decided")).to_contain_text("No winner")
    expect(ben.page.locator("#preview")).to_contain_text("The host removed you")
    expect(ben.page.locator("#message")).to_have_count(0)


def test_a_clock_runs_out_the_player_returns_and_later_resigns(open_screen):
    ann, ben = open_screen(size="phone"), open_screen()
    ann.open_game(blank_game(), ben, turn_seconds=300)
    ann.server.age_turn(ann.table.id, 300)
    expect(ann.page.locator("#prompt")).to_contain_text("Your time ran out")
    expect(ben.page.locator("#prompt")).to_contain_text("Your turn")
    expect(ben.page.locator("#player-0.is-away")).to_have_count(1)
    ann.press("#return")
    expect(ben.page.locator("#player-0.is-away")).to_have_count(0)
    ann.use_menu("#resign")
    ann.press("#confirm-yes")
    expect(ben.page.locator("#player-0 h3 small")).to_have_text("Resigned")
    expect(ben.page.locator("#prompt")).to_contain_text("You won")
    assert ann.layout_faults() == []
    ann.press("#again")
    ann.page.wait_for_selector("#waiting-room")
    ben.press("#end-game")
    expect(ben.page.locator("#sheet h2")).to_have_text("Ben won by resignation")
    expect(ben.page.locator("#again")).to_have_text("Join the rematch")


def test_on_a_shared_screen_one_who_timed_out_returns_in_the_others_turn(open_screen, server):
    screen = open_screen(size="phone")
    keys = screen.key, screen.key, Program(server).key
    table_id = server.seat_people_at(blank_game(3), *keys, turn_seconds=300)
    page = screen.open(f"games/{table_id}").page
    server.age_turn(table_id, 300)
    expect(page.locator("#prompt")).to_contain_text("Ben’s turn")
    expect(page.locator("#away")).to_contain_text("A bot is playing for Ann.")
    assert screen.layout_faults() == []
    screen.press("#return")
    expect(page.locator("#away")).to_have_count(0)
    assert (screen.table.seats[0].is_playing, screen.table.mover.name) == (True, "Ben")


def test_a_seat_taken_in_a_chat_app_is_carried_to_the_real_browser(open_screen):
    host, in_app, real = open_screen(), open_screen(size="phone", user_agent=LINE), open_screen()
    link = host.invite("Ann")
    in_app.join(link, "Ben")
    host.press("#start")
    in_app.press("#in-app a")
    in_app.press("#make-link")
    real.open(in_app.page.input_value("#link"))
    real.press("#language")
    real.press("#accept")
    real.press(".games a")
    real.use_menu("#leave")
    real.press("#confirm-yes")
    expect(host.page.locator("#heard")).to_contain_text(re.compile("Ben.? is away"))
    assert real.cookie["httpOnly"]


def test_the_host_reissues_a_lost_seat(waiting, open_screen):
    ann, _ = waiting
    ann.use_menu("#reissue-1")
    expect(ann.page.locator("#seat-link")).to_be_visible()
    found = open_screen()
    found.open(ann.page.input_value("#seat-link"))
    found.press("#accept")
    found.play("place work")
    assert ann.moves[-1] == "place work"
