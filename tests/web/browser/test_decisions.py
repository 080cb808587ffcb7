"""The cards of format 2 at the table."""

from packs import BOTH, ROOT, blank_game, play, player
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE
from steady import steady_bot

from ageofciv import Game, load_pack


def test_a_choice_is_previewed_made_and_undone_on_a_phone(open_screen):
    theft = {"steal": {"who": "chosen", "coins": 2}}
    card = {"main": [{"slot": "white", "one_of": [{"points": 2}, theft]}], "text": "Sing a song."}
    screen = open_screen(size="phone")
    page = screen.open_game(play(blank_game(3, c0=card), "rise c0"), "easy", "easy").page
    screen.play("place c0")
    expect(page.locator("#question")).to_have_text("C0: Make your choice.")
    expect(page.locator(".answer").first).to_contain_text("0→2")
    screen.play("option 1")
    screen.press("#undo")
    screen.play("option 2")
    expect(page.locator(".answer strong")).to_have_text(["Blue bot", "Green bot"])
    expect(page.locator(".answer").last).to_contain_text("For your rivals: −2 coins.")
    assert screen.layout_faults() == []
    screen.play("rival 2")
    assert [player(screen.table.game, seat)["coins"] for seat in range(3)] == [5, 3, 1]
    screen.press("#tab-empire")
    expect(page.locator("#empire .free-text")).to_have_text("Not enforced Sing a song.")


def test_a_free_action_can_be_pressed_again_at_once_and_its_tokens_show(open_screen):
    ability = {"free_action": {"coins": 1}, "gain": {"tokens": 1}}
    screen = open_screen().open_game(play(blank_game(c0={"main": [ability]}), "rise c0"))
    screen.look()
    screen.piece("use:c0").dblclick()
    expect(screen.page.locator('#empire [data-card="c0"] .tokens')).to_have_text("2")


def test_two_rounds_of_the_example_cards_in_japanese(steady_server, open_screen):
    pack, chooser = load_pack(ROOT / "examples" / "language.toml"), steady_bot(1)
    deal = Game(2, 1, pack, BOTH).record()["deal"]
    deal["civs"] = ["abbasids", *(civ.id for civ in pack.spec.civ[-15:])]
    game = play(Game(2, 1, pack, BOTH, deal), "rise abbasids")
    screen = open_screen("ja", "phone", on=steady_server).open_game(game, "easy")
    while (table := screen.wait_for_my_turn()).turn[0] < 3:
        assert screen.layout_faults() == []
        assert screen.english_words() <= {*NAMES_IN_ANY_LANGUAGE, "Ann"}
        screen.play(chooser.choose(table.game))
    assert screen.moves[1].startswith("pick")
