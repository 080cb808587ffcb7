"""What the table says of cards, wars and the result is true."""

import re

import pytest
from packs import blank_game, frozen_game, idle_until, play, slot, when
from playwright.sync_api import expect
from programs import Program


def test_wars_and_closed_slots_in_a_rivals_turn(open_screen, server):
    mains = [[{"immune": "war"}], [{"shields": 2}], [{"shields": 1}], []]
    cards = {f"c{n}": {"main": main} for n, main in enumerate(mains)}
    game = blank_game(4, **cards, **{name: {"war": True} for name in ("a1", "a2", "a4")})
    play(game, ", ".join(f"rise c{n}, end" for n in range(4)))
    play(game, "pass, place research t11")
    screen = open_screen().open_game(game, *(Program(server) for _ in range(3)))
    page, mover = screen.page, screen.table.mover.name

    expect(page.locator("#actions .war")).to_have_count(3)
    expect(page.locator("#actions .card:has(.war:not(.is-spent)) h3")).to_have_text(["A4"])
    # What colour shows is also said in words.
    expect(page.locator("#prompt")).to_contain_text(f"{mover}’s turn")
    expect(page.locator('[data-card="t11"] .cubes').get_by_role("img", name=mover)).to_be_visible()
    for piece, reason in {
        "slot:a0": "The tile has passed A0, so it is closed.",
        "slot:a6": "The tile comes to A6 in round 5.",
        "slot:work": f"It is {mover}’s turn.",
    }.items():
        screen.piece(piece).hover()
        expect(page.locator("#preview .refusal")).to_have_text(reason)

    expect(page.locator("#forecast b")).to_have_text("War before round 3")
    expect(page.locator("#forecast small")).to_contain_text("but keep workers")
    screen.press("#forecast")
    expect(page.locator(".armies li > span")).to_have_text(
        ["would lose, but keep workers", "would win", "would hold out", "would lose a worker"]
    )


def test_a_face_tells_the_present_truth(open_screen):
    game = blank_game(
        c0={"main": [{"discount": "build", "coins": 1}, slot(per="coin")]},
        c2={"main": [{"shields": 7}], "legacy": [{"shields": 1}]},
        w0={"coins": 10},
    )
    play(idle_until(play(game, "rise c0, end, rise c1, end"), 2, 0), "annex c2")
    screen = open_screen().open_game(game)
    page, coins = screen.page, game.view()["players"][0]["coins"]
    expect(page.locator('[data-card="w0"] .price')).to_have_text("9")
    expect(screen.piece("slot:c0").locator(".now")).to_have_text(f"= +{coins}")

    annexed = page.locator('#empire [data-card="c2"] .hit')
    annexed.hover()
    expect(page.locator("#preview")).to_contain_text("Legacy")
    expect(page.locator("#preview")).not_to_contain_text("7")
    screen.press(annexed)
    expect(page.locator("#dialog .tag")).to_have_text(["Main (does not apply)", "Legacy"])
    screen.press("#close")
    page.locator('#empire [data-card="c0"] h3').click(button="right", force=True)
    expect(page.locator("#dialog .tag")).to_have_text(["Main"])


def test_the_tie_break_is_spelled_out(open_screen):
    screen = open_screen(size="phone")
    for gain, title, tie_break in [
        ({"workers": 1}, "Red player won", "workers decided (Red player 3, Blue player 2)"),
        ({}, "Blue player won", "coins decided (Blue player 4, Red player 3)"),
        ({"coins": 1}, "Red player and Blue player shared the win", "the win is shared"),
    ]:
        page = screen.open_game(
            idle_until(blank_game(c0={"main": [when("game_end", **gain)]}), 7)
        ).page
        expect(page.locator("#sheet h2")).to_have_text(title)
        expect(page.locator("#remarks")).to_contain_text(tie_break)
        expect(page.locator(".is-winner")).to_have_count(title.count("player"))


def test_the_forecast_knows_who_is_immune_to_the_plague(open_screen):
    game = blank_game(c0={"main": [{"immune": "plague"}]}, a3={"plague": True})
    screen = open_screen().open_game(play(game, "rise c0"), "easy")
    expect(screen.page.locator("#forecast")).to_have_text(
        "Plague before round 2You: would keep all workers"
    )


def test_small_print_stays_readable_and_whole(open_screen):
    long_name = {"name": {"ja": "アンコール・ワット"}, "abilities": [when("gained", points=3)]}
    game = play(blank_game(4, w0=long_name), "rise c0, place build w0")
    screen = open_screen("ja", "tablet").open_game(game)
    screen.press("#tab-tech")
    sizes = "all => all.map(text => parseFloat(getComputedStyle(text).fontSize))"
    assert min(screen.page.eval_on_selector_all("#tech .price", sizes)) >= 12

    screen.resize("narrow")
    screen.open_game(idle_until(game, 7)).press(".tally label")
    cell = screen.page.locator(".tally th", has_text="アンコール・ワット")
    expect(cell).to_be_visible()
    assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")


def test_the_log_of_a_war_and_a_plague_fits_the_name_you(open_screen, server):
    game = blank_game(a3={"war": True, "plague": True}, c0={"main": [{"shields": 1}]})
    screen = open_screen().open_game(play(game, "rise c0, end, rise c1, end"), Program(server))
    fates = screen.page.locator("#entries .fate")
    expect(fates).to_have_text([re.compile(f"{end}$") for end in ("won", *["lost a worker"] * 3)])


def test_the_menu_tells_earlier_built_in_cards_from_a_custom_pack(open_screen):
    screen = open_screen()
    for game, words in ((frozen_game(2, 1), "earlier built-in"), (blank_game(), "custom pack")):
        screen.open_game(game).press("#open-menu")
        expect(screen.page.locator(".site-links + .remark")).to_contain_text(words)
        screen.press('.site-links a[href$="/cards"]')
        expect(screen.page.locator(".gallery > .small").first).to_contain_text(words)


@pytest.mark.parametrize("size", ["phone", "narrow"])
def test_no_word_on_the_gallerys_board_is_broken(open_screen, size):
    screen = open_screen("en", size)
    table = screen.server.seat_people_at(frozen_game(2, 1), screen.key)
    names = screen.open(f"packs/game.{table}/cards?kind=tech").page.locator(".tree h3")
    expect(names).to_have_count(15)
    lines = """(name) => {
      const range = document.createRange();
      range.selectNodeContents(name);
      return range.getClientRects().length;
    }"""
    screen.page.evaluate("document.fonts.ready")
    assert {name.evaluate(lines) for name in names.all()} == {1}
