"""Keyboards, screen readers, zoom, and phones' home screens."""

import json
import re

import pytest
from packs import BOTH, SAMPLE, blank_game, idle_until, play, played_out
from playwright.sync_api import expect
from screens import serious_faults
from servers import Client, wait_for
from steady import steady_bot

from ageofciv import Game

pytestmark = pytest.mark.slow

FITS = """document.documentElement.scrollWidth <= innerWidth
  && (document.querySelector("#dock")?.offsetHeight ?? 0) < 140"""
# The controls that a reader cannot bring into sight, since only `auto` and `scroll` give a way to.
OUT_OF_REACH = """() => {
  const shown = document.querySelector("dialog[open]") ?? document;
  const isReachable = (control) => {
    const box = control.getBoundingClientRect();
    for (let outer = control.parentElement; outer !== document.body; outer = outer.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(outer);
      const { left, right, top, bottom } = outer.getBoundingClientRect();
      if (/auto|scroll/.test(overflowX + overflowY)) return true;
      const isOutside = box.right < left || box.left > right || box.bottom < top || box.top > bottom;
      if (overflowY !== "visible" && isOutside) return false;
    }
    return box.top + scrollY < document.documentElement.scrollHeight;
  };
  return [...shown.querySelectorAll("button, a[href], select, input")]
    .filter((control) => control.checkVisibility() && !control.closest(".unseen"))
    .filter((control) => !isReachable(control))
    .map((control) => control.outerHTML.slice(0, 80));
}"""


def at_the_table(screen):
    """Brings up each panel and each dialog in turn, and names the part that is new."""
    page = screen.page
    screen.invite("Ann")
    yield
    screen.open_game(play(idle_until(Game(4, 1, expansions=BOTH), 4), "pass"))
    screen.press(screen.piece("rest"))
    yield
    for opener in ("#open-menu", "#forecast", "#open-key"):
        screen.press(opener)
        yield "#dialog"
        screen.press("#close")
    page.locator(".tile .slot").first.click(button="right")
    yield "#dialog"
    screen.press("#close")
    for tab in ("market", "tech", "wonders", "empire", "log"):
        if page.locator(f"#tab-{tab}").count():
            screen.press(f"#tab-{tab}")
            yield "#panel"
    screen.open_game(played_out(Game(2, 5)))
    yield


def around_the_table(screen):
    page = screen.page
    record = json.dumps(play(idle_until(Game(2, 5), 2), "pass, end").record()).encode()
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": record}
    page.goto(page.request.post("records", multipart={"file": file}).url)
    screen.press("#play-on")
    yield "#dialog"
    page.keyboard.press("Escape")
    screen.press("#tab-review")
    page.locator("#every-turn summary").click()
    yield
    gallery = f"packs/{Client(screen.server).upload(SAMPLE.read_bytes())}/cards"
    paths = f"./ new friends learn rules {gallery} lobby games me link solo records packs"
    paths = f"me/devices clubs/new recover home-screen me/delete {paths}"
    for path in paths.split():
        page.goto(path)
        yield
    screen.press('[action="packs/copy"] [value="built-in"]')
    yield
    for path, start in (("learn", "#learn"), ("./", "#play-now")):
        page.goto(path)
        screen.press(start)
        screen.wait_until_drawn()
        yield
    screen.wait_for_my_turn()
    screen.press("#open-hint")
    screen.press("#confirm-yes")
    expect(page.locator(".plan").first).to_be_visible()
    yield "#dialog"
    page.goto("solo")
    screen.press(page.locator(".scenarios button").first)
    screen.wait_until_drawn()
    yield "#goal"
    screen.expects_network_errors = True
    page.goto("absent")
    yield


EVERY_PAGE = [at_the_table, around_the_table]


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("ja", "dark")])
@pytest.mark.parametrize("pages", EVERY_PAGE)
def test_axe_finds_nothing_serious(open_screen, language, scheme, pages):
    screen, faults = open_screen(language, color_scheme=scheme), []
    for part in pages(screen):
        screen.page.wait_for_load_state()
        # The markup is the same in both schemes, so the second has only its colours checked.
        faults += serious_faults(screen.page, "color-contrast" if scheme == "dark" else None, part)
        assert screen.page.evaluate(FITS)
    assert faults == []


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("pages", EVERY_PAGE)
def test_every_page_works_at_double_zoom(open_screen, language, pages):
    """To a page, 200% zoom is a window of half the size with pixels of twice the size."""
    screen = open_screen(language, "zoomed", device_scale_factor=2)
    for _ in pages(screen):
        screen.page.wait_for_load_state()
        assert screen.page.evaluate("[innerWidth, devicePixelRatio]") == [1366 / 2, 2]
        assert screen.page.evaluate(FITS), screen.page.url
        assert screen.page.evaluate(OUT_OF_REACH) == [], screen.page.url


@pytest.mark.parametrize("first_round", [5, 1])
def test_a_game_by_keyboard_alone_with_every_move_announced(
    steady_server, open_screen, first_round
):
    screen, player = open_screen(on=steady_server), steady_bot(0)
    page, keys = screen.page, screen.page.keyboard

    def reach(selector, key):
        for _ in range(80):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                screen.look()
                return keys.press("Enter")
            keys.press(key)
        pytest.fail(f"{key} never reaches {selector}")

    reach("#play-now", "Tab")
    screen.wait_until_drawn()
    screen.server.sql(
        "update tables set pace = 'instant', revision = revision + 1 where id = :id",
        id=screen.table.id,
    )
    screen.skip_to(first_round)
    while not (table := screen.wait_for_my_turn()).game.is_over:
        move, played = player.choose(table.game), len(screen.moves)
        button = f'.option[data-value="{move}"]'
        for piece in [] if page.locator(button).count() else screen.pieces_of(move):
            reach(f'#table [data-piece="{piece}"]', "n")
        if page.locator(button).count():
            reach(button, "n")
        screen.wait_for_table(f':not([data-version="{table.position_version}"])')
        assert screen.moves[played] == move
    last = page.locator("#entries :is(h3, p)").last.text_content()
    expect(page.locator("#spoken[role=log] p").last).to_have_text(last)
    reach("#again", "Tab")
    expect(page.locator("#market .civ")).to_have_count(5)


def test_a_screen_reader_hears_the_glow_the_outcome_and_the_refusal(open_screen):
    screen = open_screen().open_game(play(blank_game(w0={"coins": 9}), "rise c0"))
    screen.page.keyboard.press("s")
    expect(screen.page.locator("#preview")).to_be_focused()
    for piece, heard in [
        ("slot:work", r"You can choose this.*0→ ?1"),
        ("card:w0", "^(?!You can).*9 coins"),
    ]:
        screen.piece(piece).focus()
        expect(screen.piece(piece)).to_have_accessible_description(re.compile(heard))


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_reduced_motion_is_still(open_screen, motion):
    screen = open_screen(reduced_motion=motion)
    screen.open_game(play(blank_game(), "rise c0"))
    screen.page.evaluate("""() => {
      window.moved = 0;
      new MutationObserver(() => {
        moved += document.getAnimations().length;
        window.hadCutscene ||= Boolean(document.getElementById("cutscene")); // it soon passes
      }).observe(document.body, { childList: true, subtree: true });
    }""")
    screen.play("place build w0")
    screen.page.wait_for_function("() => window.hadCutscene")
    assert (screen.page.evaluate("moved") > 0) == (motion != "reduce")


def test_it_can_be_installed_and_the_table_is_light(whole_browser, open_screen):
    screen = open_screen("ja", "phone", using=whole_browser)
    screen.open_game(idle_until(Game(4, 1, expansions=BOTH), 6))
    tools = screen.page.context.new_cdp_session(screen.page)

    def obstacles():
        errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        return {error["errorId"] for error in errors} - {"in-incognito"}

    assert tools.send("Page.getAppManifest")["errors"] == []
    assert obstacles() == set()
    assert 50_000 < screen.weight() < 300_000
    screen.page.evaluate("document.querySelector('[rel=manifest]').remove()")
    # A browser that installs nothing finds no fault either. It takes a moment to see the change.
    wait_for(lambda: obstacles() == {"no-manifest"})
