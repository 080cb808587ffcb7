"""Sleep, dropped networks, many tabs, proxies and plain HTTP."""

import json
from types import SimpleNamespace

import pytest
from packs import blank_game, play
from playwright.sync_api import expect
from programs import Program
from proxies import CARELESS, behind_nginx, from_the_manual

pytestmark = pytest.mark.slow


def test_after_a_sleep_the_page_says_so_and_catches_up(open_screen, server):
    ann, ben = open_screen(size="phone"), Program(server)
    ann.expects_network_errors, is_asleep, held = True, False, []

    def silently_dying(socket):
        socket.connect_to_server().on_message(lambda text: is_asleep or socket.send(text))

    ann.context.route_web_socket("**/live*", silently_dying)
    ann.context.route(
        "**/update*", lambda route: held.append(route) if is_asleep else route.fallback()
    )
    ann.context.clock.install()
    ann.open_game(play(blank_game(), "rise c0, end"), ben)
    ben.play("rise c1")
    ann.wait_for_my_turn()
    is_asleep = True
    for move in ("place work", "end", "pass", "end"):
        ben.play(move)
    ann.page.clock.fast_forward("10:00")
    expect(ann.page.locator("#offline")).to_be_visible()
    expect(ann.page.locator("#prompt")).to_contain_text("Ben’s turn")
    is_asleep = False
    ann.page.clock.fast_forward("00:15")
    expect(ann.page.locator("#prompt")).to_contain_text("Your turn")
    expect(ann.page.locator("#offline")).to_be_hidden()
    ann.press("#tab-log")
    expect(ann.page.locator(".is-missed").first).to_contain_text("Ben placed")
    for route in held:
        route.abort()


def test_what_is_done_without_a_network_shows_as_pending_and_arrives_once(open_screen, server):
    screen = open_screen()
    screen.expects_network_errors = True
    screen.context.route_web_socket("**/live*", lambda socket: socket.close())
    page = screen.open_game(play(blank_game(), "rise c0"), Program(server)).page
    screen.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    screen.press(screen.piece("slot:work"))
    expect(screen.pawns_on("work")).to_have_count(1)
    expect(page.locator("#pending")).to_contain_text("not stored yet")
    screen.press(screen.piece("slot:a0"))
    expect(page.locator("#problem")).to_contain_text("has not reached the server")

    screen.use_menu("#mute")
    expect(page.locator("#mute")).to_have_text("Sound off")
    screen.press("#reissue-1")
    expect(page.locator("#dialog #problem")).to_have_text("The server cannot be reached.")
    screen.press("#close")

    screen.press("#open-chat")
    said = ["one", "two", "three"]
    for text in said:
        screen.say(text)
    expect(page.locator(".is-unsent bdi")).to_have_text(said)

    screen.context.route("**/chat?*", lambda route: route.abort())
    screen.context.set_offline(False)
    screen.wait_for_table('[data-version="1"]')
    assert screen.moves == ["rise c0", "place work"]
    screen.reload()
    screen.press("#open-chat")
    expect(page.locator(".is-unsent bdi")).to_have_text(said)
    screen.context.unroute("**/chat?*")
    expect(page.locator(".is-unsent")).to_have_count(0)
    expect(page.locator("#offline")).to_be_hidden()
    assert [line.text for line in screen.table.chat.lines] == said


def test_a_move_is_drawn_before_the_answer_and_taken_back_if_it_is_refused(open_screen):
    screen, polls, moves, is_slow = open_screen(), [], [], True
    screen.expects_network_errors = True
    screen.context.route_web_socket("**/live*", lambda socket: None)
    screen.context.route(
        "**/update?*", lambda route: polls.append(route) if is_slow else route.fallback()
    )
    screen.context.route(
        "**/moves?*", lambda route: moves.append(route) if is_slow else route.fallback()
    )
    with screen.page.expect_request("**/update?*"):
        page = screen.open_game(blank_game()).page
    # Another tab plays a turn, after which the same move is legal for the other player.
    table = screen.table
    screen.server.tables.save(table.after("rise c1").after("end"), table)
    screen.press(screen.piece("card:c0"))
    screen.press("#preview .option")
    expect(page.locator(".is-pending #empire h3")).to_have_text("C0")
    expect(page.locator("#market .face-down")).to_have_count(1)
    expect(page.locator("#table")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#pending")).to_be_visible()
    # The earlier poll is still on its way when the refusal comes.
    is_slow = False
    for route in moves:
        route.continue_()
    expect(page.locator("#log")).to_contain_text("Rise as C1")
    screen.wait_for_my_turn()
    expect(page.locator("#problem")).to_contain_text("Your move was taken back.")
    expect(page.locator("#problem")).to_contain_text("moved on")
    expect(page.locator('#market [data-card="c0"]')).to_be_visible()
    assert screen.moves == ["rise c1", "end"]
    for route in polls:
        route.abort()


def test_a_move_can_follow_one_whose_answer_is_still_on_its_way(open_screen):
    def without_answers(socket):
        server = socket.connect_to_server()
        server.on_message(lambda data: socket.send(json.dumps(json.loads(data) | {"request": ""})))

    screen = open_screen()
    screen.context.route_web_socket("**/live*", without_answers)
    screen.context.route("**/moves?*", lambda route: route.fetch(), times=1)  # never answered
    screen.open_game(play(blank_game(), "rise c0"))
    for move in ("place work", "place a0"):
        screen.play(move)
    assert screen.moves == ["rise c0", "place work", "place a0"]


def test_an_update_keeps_the_preview_and_the_focus(open_screen, server):
    screen, ben = open_screen(size="phone"), Program(server)
    screen.open_game(play(blank_game(), "rise c0, end, rise c1"), ben)
    screen.press("#tab-tech")
    screen.press(screen.piece("card:t12"))
    box = screen.piece("card:t12").bounding_box()
    ben.play("place work")
    screen.wait_for_my_turn()
    expect(screen.page.locator("#preview")).to_contain_text("T12")
    expect(screen.piece("card:t12")).to_be_focused()
    assert screen.piece("card:t12").bounding_box() == box


def test_a_rivals_moves_arrive_by_polling_where_sockets_fail(open_screen, server):
    screen, ben = open_screen(), Program(server)
    screen.context.route_web_socket("**/live*", lambda socket: None)
    screen.open_game(play(blank_game(), "rise c0, end"), ben)
    ben.play("rise c1")
    expect(screen.page.locator("#log")).to_contain_text("Ben rose as C1")


def test_seven_tabs_all_stay_live(open_screen):
    """A browser makes at most six HTTP connections to one host."""
    screen = open_screen(size="narrow")
    screen.context.route("**/update*", lambda route: route.fulfill(json={}))  # only sockets count
    link = screen.invite("Ann")
    tabs = [screen.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(link)
    screen.press("#bot-1")
    screen.press("#level-easy")
    for tab in (screen.page, *tabs):
        expect(tab.locator("#seat-1 .about")).to_contain_text("Easy")


def test_the_page_explains_a_lost_server_and_a_failing_database_and_carries_on(
    open_screen, own_server
):
    screen = open_screen(on=own_server).open_game(play(blank_game(), "rise c0"))
    page, screen.expects_network_errors = screen.page, True
    own_server.kill()
    expect(page.locator("#offline")).to_be_visible()
    screen.press(screen.piece("slot:work"))
    own_server.start()
    screen.wait_for_table('[data-version="1"]')
    expect(page.locator("#offline")).to_be_hidden()

    own_server.sql("create trigger jam before update on tables begin select raise(abort, ''); end")
    screen.press(screen.piece("slot:a0"))
    expect(page.locator("#trouble")).to_contain_text("its disk is full")
    own_server.sql("drop trigger jam")
    screen.wait_for_table('[data-version="2"]')
    expect(page.locator("#trouble")).to_be_hidden()
    assert screen.moves == ["rise c0", "place work", "place a0"]


@pytest.mark.parametrize("is_careful", [True, False])
def test_friends_play_behind_nginx_with_tls_under_a_sub_path(open_screen, tmp_path, is_careful):
    with behind_nginx(tmp_path, from_the_manual() if is_careful else CARELESS) as site:
        host, guest = (open_screen(on=site) for _ in range(2))
        frames = []
        guest.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
        )
        host.expects_network_errors = guest.expects_network_errors = not is_careful
        link = host.invite("Ann")
        assert link.startswith(f"{site.url}/games/")
        guest.join(link, "Ben")
        host.press("#start")
        expect(guest.page.locator("#market")).to_be_visible()
        mover, other = (host, guest) if host.table.mover.colour == 0 else (guest, host)
        mover.play(mover.table.game.legal_moves()[0])
        expect(other.page.locator("#log")).to_contain_text("rose as")
        assert bool(frames) == is_careful
        assert (host.cookie["secure"], host.cookie["path"]) == (True, "/civ")
        menu = ("#open-menu", "#menu-language", "#open-menu", '.site-links [href="learn"]')
        for link in (*menu, "#language", ".brand", "#nav-cards", "#packs") * is_careful:
            host.press(host.page.locator(link).first)
            host.page.wait_for_load_state()
            expect(host.page.locator("main")).not_to_be_empty()
        for screen in (host, guest):
            screen.page.close()


def test_copy_link_works_over_plain_http(open_screen, server):
    site = SimpleNamespace(url=f"http://table.test:{server.port}", load=server.load)
    host, guest = open_screen(on=site), open_screen(on=site)
    assert not host.page.evaluate("isSecureContext")
    link = host.invite("Ann")
    assert link.startswith(site.url)
    host.press('[data-copy="link"]')
    host.press("#message")
    host.page.keyboard.press("ControlOrMeta+V")
    expect(host.page.locator("#message")).to_have_value(link)
    guest.join(link, "Ben")
    host.press("#start")
    expect(guest.page.locator("#market .civ")).to_have_count(5)


def test_no_piece_is_shown_before_it_can_be_pressed(open_screen):
    screen = open_screen()
    screen.context.add_init_script(
        """new MutationObserver((_changes, observer) => {
          const slot = document.querySelector('[data-piece="slot:work"]');
          if (slot) observer.disconnect();
          if (slot) setTimeout(() => slot.click());
        }).observe(document, { childList: true, subtree: true })"""
    )
    screen.open_game(play(blank_game(), "rise c0"))
    screen.wait_for_table('[data-version="1"]')
    assert screen.moves == ["rise c0", "place work"]


def test_presses_that_are_ahead_of_the_network_all_count_in_order(open_screen):
    screen = open_screen().open_game(play(blank_game(c0={"workers": 4}), "rise c0"))
    pieces = [
        '[data-piece="slot:work"]',
        '[data-piece="slot:a0"]',
        "#undo",
        '[data-piece="slot:a1"]',
    ]
    screen.page.evaluate(
        "(all) => all.forEach((each) => document.querySelector(each).click())", pieces
    )
    screen.wait_for_table('[data-version="4"]')
    assert screen.moves == ["rise c0", "place work", "place a1"]


def test_icons_are_drawn_offline(open_screen):
    screen = open_screen(size="phone").open_game(play(blank_game(), "rise c0"))
    screen.expects_network_errors = True
    screen.context.set_offline(True)
    screen.press(screen.piece("slot:work"))
    assert screen.pawns_on("work").locator("use").evaluate("(use) => use.getBBox().width") > 0
