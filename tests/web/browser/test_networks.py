"""Sleep, dropped networks, many tabs, proxies and plain HTTP."""

import time
from types import SimpleNamespace

import pytest
from packs import blank_game, play, slot
from playwright.sync_api import expect
from proxies import CARELESS, behind_nginx, from_the_manual


def test_after_a_sleep_the_page_says_so_and_catches_up(open_screen):
    ann, ben = open_screen(), open_screen(size="phone")
    ben.expects_network_errors, is_asleep, held = True, False, []

    def silently_dying(socket):
        socket.connect_to_server().on_message(lambda text: is_asleep or socket.send(text))

    ben.page.route_web_socket("**/live*", silently_dying)
    ben.page.route(
        "**/update*", lambda route: held.append(route) if is_asleep else route.fallback()
    )
    ben.page.clock.install()
    ann.open_game(blank_game(), ben)
    ann.play("rise c0")
    ben.wait_for_my_turn()
    is_asleep = True
    ann.play("place work")
    ann.play("end")
    ben.page.clock.fast_forward("10:00")
    expect(ben.page.locator("#offline")).to_be_visible()
    expect(ben.page.locator("#prompt")).to_contain_text("Ann’s turn")
    is_asleep = False
    expect(ben.page.locator("#prompt")).to_contain_text("Your turn")
    expect(ben.page.locator("#offline")).to_be_hidden()
    expect(ben.page.locator("#since")).to_contain_text("Ann placed")
    for route in held:
        route.abort()


def test_a_move_made_without_a_network_is_played_once_when_it_returns(open_screen):
    screen = open_screen()
    screen.expects_network_errors = True
    screen.page.route_web_socket("**/live*", lambda socket: socket.close())
    screen.open_game(play(blank_game(), "rise c0"))
    screen.page.context.set_offline(True)
    expect(screen.page.locator("#offline")).to_be_visible()
    for piece in ("slot:work", "slot:a0"):
        screen.piece(piece).click()
    screen.page.context.set_offline(False)
    expect(screen.piece("slot:work").locator(".pawn")).to_have_count(1)
    expect(screen.page.locator("#offline")).to_be_hidden()
    assert screen.moves == ["rise c0", "place work"]


def test_a_stale_tab_plays_nothing_and_is_told(open_screen):
    screen = open_screen().open_game(play(blank_game(), "rise c0"))
    screen.expects_network_errors, held = True, []
    stale = screen.page.context.new_page()
    stale.route_web_socket("**/live*", lambda socket: None)
    stale.route("**/update*", lambda route: held.append(route))
    stale.goto(screen.page.url)
    for move in ("end", "rise c1"):
        screen.play(move)
    stale.click('[data-piece="slot:work"]')  # legal now too, but for the other player
    expect(stale.locator("#problem")).to_contain_text("was not played")
    assert screen.moves == ["rise c0", "end", "rise c1"]
    for route in held:
        route.abort()


def test_a_double_click_plays_once(open_screen):
    screen = open_screen().open_game(play(blank_game(), "rise c0, place work, place a0"))
    screen.piece("end").dblclick(delay=100)
    screen.wait_for_my_turn()
    assert screen.moves == ["rise c0", "place work", "place a0", "end"]


def test_nine_tabs_all_stay_live(open_screen):
    screen = open_screen()
    link = screen.invite("Ann")
    tabs = [screen.context.new_page() for _ in range(8)]
    for tab in tabs:
        tab.route("**/update*", lambda route: route.fulfill(json={}))  # only sockets count
        tab.goto(link)
    screen.press("#bot-1-easy")
    for tab in tabs:
        expect(tab.locator("#seat-1")).to_contain_text("Easy")


def test_a_failing_database_is_explained_and_the_move_is_played_when_it_is_back(
    open_screen, own_server
):
    screen = open_screen(on=own_server).open_game(play(blank_game(), "rise c0"))
    screen.expects_network_errors = True
    own_server.sql("create trigger jam before update on tables begin select raise(abort, ''); end")
    screen.piece("slot:work").click()
    expect(screen.page.locator("#trouble")).to_contain_text("its disk is full")
    own_server.sql("drop trigger jam")
    expect(screen.piece("slot:work").locator(".pawn")).to_have_count(1)
    expect(screen.page.locator("#trouble")).to_be_hidden()


@pytest.mark.parametrize("is_careful", [True, False])
def test_friends_play_behind_nginx_with_tls_under_a_sub_path(open_screen, tmp_path, is_careful):
    with behind_nginx(tmp_path, from_the_manual() if is_careful else CARELESS) as site:
        host, guest = (open_screen(on=site, ignore_https_errors=True) for _ in range(2))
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
        for link in ("#language", "#nav-learn", ".brand", "#nav-cards", "#packs") * is_careful:
            host.page.locator(link).first.click()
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
    host.press("#open-chat")
    host.page.keyboard.press("ControlOrMeta+V")
    expect(host.page.locator("#message")).to_have_value(link)
    guest.join(link, "Ben")
    host.press("#start")
    expect(guest.page.locator("#market .civ")).to_have_count(5)


def test_a_click_in_the_first_frame_counts_though_the_scripts_come_slowly(open_screen):
    screen = open_screen()
    screen.page.add_init_script(
        """requestAnimationFrame(function click() {
          const slot = document.querySelector('[data-piece="slot:c0"]');
          slot ? slot.click() : requestAnimationFrame(click);
        })"""
    )
    screen.page.route("**/selection.js", lambda route: (time.sleep(1), route.continue_()))
    screen.open_game(play(blank_game(c0={"main": [slot(once=True)]}), "rise c0"))
    expect(screen.page.locator(".is-spent")).to_have_count(1)
    assert screen.moves == ["rise c0", "place c0"]
