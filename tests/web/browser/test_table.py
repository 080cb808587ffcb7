"""How the table answers a player's pointer, finger and keys."""

import re

from packs import BOTH, EXAMPLES, blank_game, idle_until, play, slot
from playwright.sync_api import expect

from ageofciv import Game, load_pack

CUT = "too tall|text overflows"
SPILLED_CARDS = """() => [...document.querySelectorAll(".card")].filter((card) =>
  [...card.querySelectorAll(".effect")].some((text) => {
    let { bottom } = text.getBoundingClientRect();
    for (let box = text; card.contains(box); box = box.parentElement)
      if (getComputedStyle(box).overflowY !== "visible")
        bottom = Math.min(bottom, box.getBoundingClientRect().bottom);
    return bottom > card.getBoundingClientRect().bottom + 1;
  })
).map((card) => card.dataset.card)"""


def test_pointing_previews_the_exact_outcome_and_undo_gives_everything_back(open_screen):
    red = slot("red", coins=2, gain={"points": 4}, once=True)
    screen = open_screen().open_game(play(blank_game(c0={"workers": 3, "main": [red]}), "rise c0"))
    page = screen.page
    screen.piece("slot:c0").hover()
    expect(page.locator("#preview .changes li")).to_have_text(["0→4", "3→1", "1 will not return"])
    screen.play("place c0")
    expect(screen.pawns_on("c0")).to_have_count(1)
    expect(page.locator(".hand .pawn")).to_have_count(2)
    screen.press("#undo")
    expect(page.locator(".hand .pawn")).to_have_count(3)
    screen.wait_for_my_turn()
    assert screen.moves == ["rise c0"]
    expect(page.locator("#empire .is-spent")).to_have_count(0)
    for move in ("place c0", "end"):
        screen.play(move)
    screen.press("#player-0 .hit")
    expect(page.locator("#empire .is-spent")).to_have_count(1)


def test_an_illegal_choice_says_why_to_the_mouse_the_keyboard_and_a_finger(open_screen):
    game = play(blank_game(w1={"coins": 9}), "rise c0")
    reasons = {
        "card:w1": "Build (W1) needs 9 coins; you have 3",
        "card:t12": "T12 needs your cube on T11 first",
        "slot:a4": "The tile comes to A4 in round 3.",
    }
    desktop, phone = (open_screen(size=size).open_game(game) for size in ("desktop", "phone"))
    for how in ("hover", "focus"):
        for piece, reason in reasons.items():
            desktop.page.keyboard.press("Escape")
            getattr(desktop.piece(piece), how)()
            expect(desktop.page.locator("#preview .refusal")).to_have_text(reason)
    for tab, piece in (("wonders", "card:w1"), ("tech", "card:t12")):
        phone.press(f"#tab-{tab}")
        phone.press(phone.piece(piece))
        expect(phone.page.locator("#preview .refusal")).to_have_text(reasons[piece])
    assert desktop.moves == phone.moves == ["rise c0"]


def test_exactly_the_legal_choices_glow_and_the_language_switches_at_any_time(open_screen):
    game = Game(2, 3)
    civ = load_pack().find(game.view()["market"][0]["id"])
    screen = open_screen("en").open_game(play(game, f"rise {civ.id}"))
    glowing = screen.page.eval_on_selector_all(".is-legal", "all => all.map(e => e.dataset.piece)")
    named = {word for move in game.legal_moves() for word in move.split()} - {"place"}
    assert {piece.split(":")[-1] for piece in glowing} == named

    expect(screen.page.locator("#log")).to_contain_text(f"rose as {civ.name.en}")
    screen.use_menu("#menu-language")
    expect(screen.page.locator("#log")).to_contain_text(f"{civ.name.ja}を興しました")
    screen.play("rest")
    expect(screen.page.locator("#log")).to_contain_text("休憩しました")
    screen.page.goto("games")
    expect(screen.page.locator(".games")).to_contain_text("あなたの手番")


def test_a_finger_previews_a_card_plays_a_slot_at_once_and_reads_by_holding(open_screen):
    screen = open_screen(size="phone").open_game(blank_game(c0={"workers": 4}))
    page = screen.page
    screen.press(screen.piece("card:c0"))
    assert screen.moves == []
    screen.press("#preview .option")
    screen.wait_for_table('[data-version="1"]')

    screen.touch("touchStart", screen.centre_of(screen.piece("slot:work")))
    expect(page.locator("#dialog .reading")).to_contain_text("Work")
    expect(page.locator("#dialog .reading")).to_contain_text(re.compile("red slot", re.IGNORECASE))
    screen.touch("touchEnd")
    screen.press("#close")
    assert screen.moves == ["rise c0"]

    screen.press(screen.piece("slot:work"))
    expect(page.locator("#played .changes")).to_have_text("0→1")
    screen.wait_for_table('[data-version="2"]')
    screen.press(screen.piece("slot:research"))
    expect(page.locator("#tech")).to_be_visible()
    screen.press(screen.piece("card:t21"))
    expect(screen.pawns_on("research")).to_have_count(1)  # the slots are back

    screen.play("end")
    screen.press("#player-0 .hit")
    expect(page.locator("#empire .known h3")).to_have_text("T21")
    screen.press('#empire [data-card="c0"] .hit')
    expect(page.locator("#dialog .reading")).to_contain_text("C0")
    screen.press("#close")
    screen.press("#back")
    expect(page.locator("#market")).to_be_visible()


def test_a_target_and_its_slot_can_be_chosen_in_either_order(open_screen):
    screen = open_screen().open_game(play(blank_game(), "rise c0"))
    screen.press(screen.piece("card:w2"))
    expect(screen.page.locator("#preview .option")).to_have_count(3)
    screen.press('.option[data-value="place build.2 w2"]')
    expect(screen.page.locator(".built .wonder")).to_have_count(1)
    screen.play("place build.3 w1")
    assert screen.moves[1:] == ["place build.2 w2", "place build.3 w1"]


def test_a_turn_by_keyboard_and_its_shortcuts_on_a_russian_one(open_screen):
    screen = open_screen().open_game(blank_game())
    page, keys = screen.page, screen.page.keyboard

    def russian(key, code):
        screen.tools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})

    def enter():
        screen.look()
        keys.press("Enter")

    russian("т", "KeyN")
    expect(screen.piece("card:c0")).to_be_focused()
    enter()
    enter()
    screen.wait_for_table('[data-version="1"]')
    screen.piece("slot:research.2").focus()
    russian("з", "KeyP")
    expect(screen.piece("slot:research")).to_be_focused()
    enter()
    enter()
    screen.wait_for_table('[data-version="2"]')
    assert screen.moves[0] == "rise c0"
    assert re.fullmatch("place research t.1", screen.moves[1])
    russian("г", "KeyU")
    screen.wait_for_table('[data-version="3"]')
    assert screen.moves == ["rise c0"]
    russian("ы", "KeyS")
    expect(page.locator("#preview")).to_be_focused()
    screen.piece("card:w0").focus()
    russian("к", "KeyR")
    expect(page.locator("#dialog .reading")).to_contain_text("W0")


def test_card_names_stay_text(open_screen):
    name = "<img src=x>{0}&amp;</script>"
    game = blank_game(c0={"name": name, "main": [slot(coins=9)]}, work={"name": name})
    screen = open_screen().open_game(play(game, "rise c0, place work"))
    screen.piece("slot:work").hover()
    for place in ("#log", "#empire", "#preview .refusal"):
        expect(screen.page.locator(place)).to_contain_text(name)
    screen.piece("slot:c0").click(button="right")
    expect(screen.page.locator("#dialog")).to_contain_text(name)
    expect(screen.page.locator('img[src="x"]')).to_have_count(0)


def test_a_pack_of_long_random_cards_is_playable(open_screen):
    """The table keeps its size, so a face that is too long is cut, and is read by opening it."""
    pack = load_pack(EXAMPLES / "tangled-pack.toml")
    game = Game(2, 1, pack, BOTH)
    screen = open_screen().open_game(game)
    cut = next(fault.split()[-1] for fault in screen.layout_faults() if "overflows" in fault)
    screen.page.locator(f'[data-card="{cut}"]').click(button="right")
    whole = [spec for each in pack.find(cut).ability_lists for spec in each]
    expect(screen.page.locator("#dialog .sentences p")).to_have_count(len(whole))
    screen.press("#close")
    for _ in range(8):
        assert screen.page.evaluate(SPILLED_CARDS) == []
        assert [each for each in screen.layout_faults() if not re.search(CUT, each)] == []
        move = game.legal_moves()[len(game.legal_moves()) // 2]
        screen.play(move)
        game.play(move)
    assert screen.table.game.view() == game.view()


def test_an_exchange_is_offered_at_the_end_of_the_turn_and_the_end_can_be_undone(open_screen):
    trade = {"exchange": {"coins": 2}, "gain": {"points": 5}, "once": True}
    screen = open_screen().open_game(play(blank_game(c0={"main": [trade]}), "rise c0, place work"))
    screen.play("end")
    screen.press("#undo")
    expect(screen.pawns_on("work")).to_have_count(1)
    screen.play("end")
    expect(screen.page.locator("#preview .changes li")).to_have_text(["1→6", "3→1"])
    screen.play("choose c0")
    screen.press("#player-0 .hit")
    expect(screen.page.locator("#empire .is-spent")).to_have_count(1)


def test_events_and_special_technologies_are_in_plain_sight(open_screen):
    faces = {"top": "t23", "bottom": [{"shields": 7}], "middle": [{"shields": 8}]}
    game = idle_until(blank_game(expansions=BOTH, i1=faces), 4)
    screen = open_screen().open_game(play(game, "pass, place research t11"))
    page = screen.page
    expect(page.locator(".event-line h3")).to_have_text(
        ["E0 In effect", "E1 Round 5", "E2 Round 6"]
    )
    screen.piece("card:i0").hover()
    expect(page.locator("#preview .refusal")).to_contain_text("already have a cube in the column")
    screen.play("buy i1")
    expect(page.locator('.tech.is-covered[data-hue="2"] h3')).to_have_text(["I1", "I1"])
    for space, own, other in (("t21", "7", "8"), ("t22", "8", "7")):
        abilities = page.locator(f'[data-space="{space}"] .abilities')
        expect(abilities).to_have_text(re.compile(f"^[^{other}]*{own}[^{other}]*$"))
    screen.play("place research.2 t21")
    expect(page.locator("#log")).to_contain_text("researched I1")
    screen.piece("card:i2").hover()
    expect(page.locator("#preview .refusal")).to_contain_text("only one")


def test_action_cards_outside_the_tile_can_be_played_on_a_phone(open_screen):
    screen = open_screen(size="phone")
    for round_number in (3, 6):
        game = blank_game(expansions=BOTH, c0={"main": [{"open": "all"}]})
        screen.open_game(play(idle_until(game, round_number, 0), "pass"))
        assert screen.layout_faults() == []
        screen.play("place a0")
        screen.play("place a7")
        expect(screen.page.locator("#actions .pawn:visible")).to_have_count(2)
