import json

import pytest
from packs import BOTH, FROZEN
from playwright.sync_api import expect
from screens import NAMES_IN_ANY_LANGUAGE, SIZES
from servers import wait_for
from steady import steady_bot

from ageofciv import Game, load_pack
from ageofciv.game.choices import choices_in
from ageofciv.text.language import ENGLISH

TABS = ("market", "actions", "tech", "wonders", "empire", "log")
STANDARDS = {"UTC", "TOML", "CSV", "Excel", "zip"}


def play_to_the_end(screen):
    """Returns the game, with the layout's faults on the way."""
    player, faults = steady_bot(1), set()
    while not (table := screen.wait_for_my_turn()).game.is_over:
        faults |= set(screen.layout_faults())
        move, played = player.choose(table.game), len(table.game.record()["moves"])
        screen.play(move)
        assert screen.moves[played] == move
    points = sorted((each["points"] for each in table.game.view()["players"]), reverse=True)
    for tally in ("#by-source", "#by-round"):
        expect(screen.page.locator(f"{tally} tfoot td")).to_have_text(list(map(str, points)))
    return table.game, faults | set(screen.layout_faults())


def taps_for(game, move):
    """A card, a target and a warning each take a second tap, and a special technology its tab."""
    if game.legal_moves() == ["pass"]:  # the table plays this itself
        return 0
    verb, *names = move.split()
    [choice] = (each for each in choices_in(game.pack, game.state, ENGLISH) if each["move"] == move)
    takes_two = verb in ("rise", "annex", "buy") or len(names) == 2 or "warning" in choice
    return 1 + takes_two + (verb == "buy")


def taps_in(game):
    """The taps of seat 0, on a phone."""
    played = ((game.rewound(n), move) for n, move in enumerate(game.moves))
    return sum(taps_for(before, move) for before, move in played if before.seat == 0)


def taps_a_turn(pack):
    taps, games = 0, 60
    for seed in range(games):
        game, player = Game(4, seed, pack, BOTH), steady_bot(seed)
        while not game.is_over:
            game.play(player.choose(game))
        taps += taps_in(game)
    return taps / games / 6  # six turns, of up to four placements


def test_a_turn_takes_about_seven_taps():
    released = taps_a_turn(load_pack(FROZEN))
    assert released <= 7
    assert taps_a_turn(load_pack()) <= released + 0.5  # each choice on a card costs a tap


@pytest.mark.parametrize(
    ("language", "seed"), [pytest.param("en", 1, marks=pytest.mark.slow), ("ja", 2)]
)
def test_on_a_phone_nothing_scrolls_and_no_move_takes_an_extra_tap(
    steady_server, open_screen, language, seed
):
    screen = open_screen(language, "phone", on=steady_server)
    screen.open_game(Game(4, seed, expansions=BOTH), "easy", "easy", "easy")
    cards = screen.page.locator("#market .civ")
    expect(cards).to_have_count(5)
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=0.99)
    game, faults = play_to_the_end(screen)
    assert screen.presses == taps_in(game)
    assert language == "en" or screen.english_words() <= {*NAMES_IN_ANY_LANGUAGE, "Ann"}
    assert faults == set()


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.slow), "ja"])
def test_every_panel_fits_at_every_size(open_screen, language):
    screen, faults = open_screen(language, "phone"), set()
    page, game, player = screen.page, Game(4, 3, expansions=BOTH), steady_bot(3)
    while (game.view()["round"], game.view()["phase"]) != (5, "actions"):
        game.play(player.choose(game))
    screen.open_game(game)
    for size in SIZES:
        screen.resize(size)
        for tab in [tab for tab in TABS if page.locator(f"#tab-{tab}").count()] or [""]:
            page.evaluate("(id) => document.getElementById(id)?.click()", f"tab-{tab}")
            faults |= {f"{size} {tab}: {fault}" for fault in screen.layout_faults()}
            if size == "sideways" and tab in ("market", "actions"):
                sizes = "all => all.map(text => parseFloat(getComputedStyle(text).fontSize))"
                assert min(page.eval_on_selector_all("#panel .card h3", sizes)) >= 11
    assert sorted(faults) == []


def test_one_click_starts_a_game_that_ends_in_a_record_and_another(steady_server, open_screen):
    screen = open_screen(on=steady_server, reduced_motion="no-preference")
    screen.press("#play-now")
    screen.press("#open-menu")
    screen.page.select_option("#pace", "instant")
    screen.press("#close")
    wait_for(lambda: screen.table.pace == "instant")
    screen.skip_to(6)
    game, faults = play_to_the_end(screen)
    with screen.page.expect_download() as download:
        screen.press('a[href$="/record"]')
    record = json.loads(download.value.path().read_text("utf-8"))
    assert Game.from_record(record).view() == game.view()
    screen.press("#again")
    expect(screen.page.locator("#market .civ")).to_have_count(5)
    assert faults == set()


@pytest.mark.slow
def test_a_shared_screen_with_both_expansions_on_a_sideways_phone(open_screen):
    screen = open_screen("ja", "sideways").open("new")
    page = screen.page
    assert page.get_attribute("html", "lang") == "ja"
    page.check('[name="players"][value="4"]')
    page.select_option('[name="seat2"]', "person")
    page.fill('[name="name2"]', "花子")
    page.check('[name="start"][value="3"]')
    page.check('[value="world-change"]')
    page.check('[value="innovation"]')
    page.select_option('[name="pace"]', "instant")
    screen.press("#start")
    assert [seat.bot for seat in screen.table.seats] == ["normal", None, "easy", None]
    screen.skip_to(6)
    # The deal is random, and all eight action cards with several own slots can need scrolling.
    assert {
        fault for fault in play_to_the_end(screen)[1] if not fault.startswith("actions is")
    } == set()


@pytest.mark.parametrize(
    ("language", "size"),
    [("en", "phone"), ("ja", "phone"), pytest.param("ja", "desktop", marks=pytest.mark.slow)],
)
def test_the_other_pages_fit_and_say_that_they_are_unofficial(open_screen, language, size):
    screen = open_screen(language, size)
    for path in ("/", "/new", "/rules", "/cards", "/packs", "/solo", "/records"):
        screen.open(path)
        assert screen.layout_faults() == [], path
        expect(screen.page.locator("footer")).to_contain_text(
            "非公式" if language == "ja" else "unofficial"
        )
        assert language == "en" or screen.english_words() <= {*NAMES_IN_ANY_LANGUAGE, *STANDARDS}
