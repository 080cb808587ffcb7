"""Several browsers at one table."""

import io
import re

import pytest
import zxingcpp
from packs import blank_game, idle_until, play, slot
from PIL import Image
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE

from ageofciv import bot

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
"""
LINE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 Safari Line/14.9.0"


@pytest.fixture
def friends(open_screen):
    """Ann, who is placing workers, and Ben."""
    ann, ben = open_screen(), open_screen(size="phone")
    ann.open_game(play(blank_game(), "rise c0"), ben)
    return ann, ben


def test_a_host_on_a_phone_seats_the_hard_bot_which_plays(open_screen):
    host = open_screen("ja", "phone")
    host.invite("アン")
    assert host.layout_faults() == []
    host.press("#bot-1-hard")
    host.press("#start")
    host.page.select_option("#pace", "instant")
    while (table := host.wait_for_my_turn()).game.view()["round"] == 1:
        host.play(bot("easy", 0).choose(table.game))
    assert [seat.bot for seat in table.seats if seat.bot] == ["hard"]


def test_friends_meet_by_qr_code_play_to_the_end_and_start_a_rematch(open_screen):
    host, guest, watcher = open_screen("en"), open_screen("ja", "phone"), open_screen("ja")
    link = host.invite("アン")
    picture = Image.open(io.BytesIO(host.page.locator(".qr-frame").screenshot()))
    assert zxingcpp.read_barcode(picture).text == link
    guest.join(link, "花子")
    assert host.layout_faults() == guest.layout_faults() == []
    host.press("#start")
    watcher.open(link)
    screens, player = {0: host, 1: guest}, bot("easy", 1)
    while not (table := watcher.wait_for_my_turn()).game.is_over:
        if table.turn == (1, 1):
            table = watcher.skip_to(6)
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
    guest.press("#friends")
    guest.press("#lobby")
    host.open("new?public=1")
    host.page.fill('[name="name0"]', "Lobbyist")
    host.press("#start")
    guest.press('.games a:has-text("Lobbyist")')
    guest.page.fill("#name", "Be")
    host.press("#bot-2-easy")
    expect(guest.page.locator("#seat-2")).to_contain_text("Easy")
    guest.page.keyboard.type("n\n")  # the update has kept both the text and the focus
    expect(host.page.locator("#clock")).to_have_text(re.compile(r"[12]:\d\d"))
    assert {seat.name or seat.bot for seat in host.table.seats} == {"Lobbyist", "Ben", "easy"}


def test_the_title_a_sound_and_a_notification_tell_of_the_turn(friends):
    ann, ben = friends
    ben.page.add_init_script(ALERTS)
    ben.page.reload()
    ben.use_menu("#notify")
    ann.play("place work")
    expect(ben.page).to_have_title("Ann’s turn · ageofciv")
    assert ben.page.evaluate("heard") == []
    ann.play("end")
    expect(ben.page).to_have_title("▶ Your turn · ageofciv")
    assert ben.page.evaluate("heard") == ["tone", "tone", "Your turn · ageofciv"]


def test_a_returning_player_sees_what_happened_since(friends):
    ann, ben = friends
    ben.press("#since .close")
    ann.play("end")
    expect(ben.page.locator("#prompt")).to_contain_text("Your turn")
    expect(ben.page.locator("#since")).to_be_hidden()
    ann.page.goto("rules")
    for move in ("rise c1", "place work", "end"):
        ben.play(move)
    ann.page.go_back()
    expect(ann.page.locator("#since")).to_contain_text("Ben rose as C1")
    expect(ann.page.locator("#since")).not_to_contain_text("Ann rose")
    ann.page.reload()
    ann.wait_for_my_turn()
    expect(ann.page.locator("#since")).to_be_hidden()


def test_a_returning_player_sees_what_the_bot_did_for_them(friends):
    ann, ben = friends
    ann.play("end")
    ben.page.goto("rules")
    ben.page.request.post(f"api/v1/tables/{ann.table.id}/leave")
    ann.wait_for_my_turn()
    ben.page.go_back()
    expect(ben.page.locator("#since")).to_contain_text("Ben rose as")


def test_a_turn_is_tried_out_in_private_and_then_played(friends):
    ann, ben = friends
    revision = ann.table.row_version
    ben.press("#try")
    expect(ben.page.locator("#prompt")).to_contain_text("Trying out")
    ben.press(ben.piece("card:c2"))
    ben.press('#tooltip [data-move="rise c2"]')
    expect(ben.page.locator("#market .face-down")).to_have_count(1)
    for _ in range(2):
        ben.press(ben.piece("slot:a1"))
    expect(ben.piece("slot:a1").locator(".pawn")).to_have_count(1)
    assert ann.table.row_version == revision
    assert ben.layout_faults() == []
    ann.play("place work")
    expect(ben.page.locator("#log")).to_contain_text("Ann placed")
    expect(ben.piece("slot:a1").locator(".pawn")).to_have_count(1)
    ann.play("end")
    ben.press("#plan")
    expect(ann.piece("slot:a1").locator(".pawn")).to_have_count(1)
    assert ann.moves[-2:] == ["rise c2", "place a1"]


def test_chat_stays_text_and_an_update_keeps_what_is_being_typed(friends):
    ann, ben = friends
    for screen in friends:
        screen.press("#open-chat")
    ben.page.keyboard.type("よろしく")
    ben.page.keyboard.press("ArrowLeft")
    top = ben.page.evaluate("scrollY")
    ann.say("<img src=x> <!--part log-->")
    ann.play("place work")
    expect(ben.page.locator("#lines")).to_have_text("\u2068Ann\u2069: <img src=x> <!--part log-->")
    ben.wait_for_my_turn()
    ben.page.keyboard.type("!\n")
    expect(ann.page.locator("#lines")).to_contain_text("よろし!く")
    assert ben.page.evaluate("scrollY") == top == 0


def test_the_enter_that_ends_a_conversion_sends_nothing(open_screen):
    ann, ben = open_screen("ja"), open_screen()
    ann.open_game(blank_game(), ben)
    ann.press("#open-chat")
    devtools = ann.page.context.new_cdp_session(ann.page)
    devtools.send(
        "Input.imeSetComposition", {"text": "かんじ", "selectionStart": 3, "selectionEnd": 3}
    )
    ann.page.keyboard.press("Enter")
    devtools.send("Input.insertText", {"text": "漢字"})
    ann.page.keyboard.press("Enter")
    expect(ben.page.locator("#heard")).to_contain_text("漢字")
    assert [line.text for line in ann.table.chat.lines] == ["漢字"]


def test_a_player_is_muted_and_then_removed(friends):
    ann, ben = friends
    ben.press("#open-chat")
    ben.say("nonsense")
    expect(ann.page.locator("#unread")).to_have_text("1")
    ann.use_menu("#mute-1")
    expect(ann.page.locator("#lines")).not_to_contain_text("nonsense")
    ann.press("#remove-player-1")
    expect(ben.page.locator("#prompt")).to_contain_text("The host removed you")
    expect(ben.page.locator("#message")).to_have_count(0)


def test_a_clock_runs_out_the_player_returns_and_later_resigns(open_screen):
    ann, ben = open_screen(size="phone"), open_screen()
    ann.open_game(blank_game(), ben, turn_seconds=300)
    ann.server.age_turn(ann.table.id, 300)
    expect(ann.page.locator("#prompt")).to_contain_text("Your time ran out")
    expect(ben.page.locator("#prompt")).to_contain_text("Your turn")
    ann.press("#return")
    expect(ben.page.locator("#player-0 .away")).to_have_count(0)
    ann.use_menu("#resign")
    expect(ben.page.locator("#player-0 .away")).to_have_text("Resigned")
    expect(ben.page.locator("#prompt")).to_contain_text("You won")
    assert ann.layout_faults() == []
    ann.press("#again")
    expect(ben.page.locator("#again")).to_have_text("Join the rematch")
    ben.press("#end-game")
    expect(ben.page.locator("#sheet h2")).to_have_text("Ben won by resignation")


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
    expect(host.page.locator("#lines")).to_contain_text("Ben is away")
    assert real.cookie["httpOnly"]


def test_the_host_reissues_a_lost_seat(friends, open_screen):
    ann, _ = friends
    ann.play("end")
    ann.use_menu("#reissue-1")
    expect(ann.page.locator("#seat-link")).to_be_visible()
    found = open_screen()
    found.open(ann.page.input_value("#seat-link"))
    found.press("#accept")
    found.play("rise c1")
    assert ann.moves[-1] == "rise c1"


def test_undo_gives_back_a_once_a_game_ability(open_screen):
    screen = open_screen().open_game(play(blank_game(c0={"main": [slot(once=True)]}), "rise c0"))
    screen.play("place c0")
    expect(screen.page.locator(".is-spent")).to_have_count(1)
    screen.play("undo")
    expect(screen.page.locator(".is-spent")).to_have_count(0)
    screen.play("place c0")
    assert screen.moves == ["rise c0", "place c0"]


def test_what_colour_shows_is_also_said_in_words(open_screen):
    ann, ben = open_screen(size="phone"), open_screen()
    game = play(idle_until(blank_game(a4={"war": True}), 2), "pass, place research t11")
    ann.open_game(game, ben)
    ann.piece("slot:work.2").tap()
    expect(ann.page.locator("#tooltip")).to_contain_text(re.compile("red slot", re.IGNORECASE))
    expect(ann.page.locator("#prompt")).to_contain_text("Ben’s turn")
    expect(
        ann.page.locator('[data-card="t11"] .rivals').get_by_role("img", name="Ben")
    ).to_be_visible()
    expect(ann.page.locator(".forecast li").first).to_contain_text(
        re.compile("Ann.*would lose", re.DOTALL)
    )


def test_a_sideways_phone_shows_the_board_at_a_readable_size(open_screen):
    screen = open_screen("ja", "sideways").open_game(blank_game(), open_screen())
    sizes = "all => all.map(text => parseFloat(getComputedStyle(text).fontSize))"
    assert min(screen.page.eval_on_selector_all("#market h3, #tile h3", sizes)) >= 12
    assert screen.page.locator("#dock").bounding_box()["height"] < 390 / 4
    assert screen.layout_faults() == []
