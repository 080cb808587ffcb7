import re

import pytest
from learning import LearningServer, needs_compiler, version
from packs import SAMPLE, even_pack, pack_from_bytes, picture, when, wild_data
from playwright.sync_api import expect
from screens import serious_faults
from servers import Server

from ageofciv import load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml

pytestmark = pytest.mark.slow

HASTY = {
    "ageofciv.web.pages.workshop.balance.QUICK_GAMES": 400,
    "ageofciv.web.pages.workshop.advice.GAMES": 12,
    "ageofciv.web.pages.workshop.advice.QUICK_BOT": "random",
}
# The browser reads and sends the form as ever, but does not draw its page.
SAVE_UNTOUCHED = """async (url) => {
  const read = async (answer) => new DOMParser().parseFromString(await answer.text(), "text/html");
  const body = new FormData((await read(await fetch(url))).getElementById("card"));
  const saved = await read(await fetch(url, { method: "POST", body }));
  return saved.getElementById("saved").textContent.trim();
}"""


def upload(screen, raw):
    screen.open("/packs")
    screen.page.set_input_files(
        '[type="file"]', {"name": "box.toml", "mimeType": "text/plain", "buffer": raw}
    )
    screen.press("#upload button")
    screen.page.wait_for_url("**/edit")
    return screen.page.url.removesuffix("/edit")


def settle(page):
    expect(page.locator("#card")).not_to_have_attribute("aria-busy", "true")


def choose(page, field, value):
    page.select_option(f'[name="{field}"]', value)
    settle(page)


def add(screen, table, key):
    screen.press(f'[id="add-{table}"]')
    screen.press(f'[name="add"][value="{table}.{key}"]')
    settle(screen.page)


def stored(screen, url):
    return pack_from_bytes(screen.page.request.get(f"{url}/download").body(), "download")


def test_make_a_card_from_menus_download_it_and_play(open_screen):
    screen = open_screen("ja", "phone")
    page = screen.page
    screen.press("#nav-cards")
    screen.press("#packs")
    screen.press('[name="key"][value="built-in"]')
    screen.press('[name="table"][value="civ"]')
    page.wait_for_url("**card=new-civ-1")
    page.fill('[name="id"]', "mu")
    page.fill('[name="name.ja"]', "ムー<b>")
    screen.press("#add-main")
    choose(page, "main.0.type", "when")
    choose(page, "main.0.when", "turn_end")
    page.fill('[name="main.0.gain.coins"]', "")
    page.fill('[name="main.0.gain.points"]', "３")
    add(screen, "main.0", "per")
    expect(page.locator('[name="main.0.per.of.0"]')).to_be_focused()
    choose(page, "main.0.per.of.0", "wonder")
    add(screen, "main.0", "if")
    expect(page.locator(".adder[open]")).to_have_count(0)
    expect(page.locator("#preview .civ h3")).to_have_text("ムー<b>")
    expect(page.locator("#preview .details")).to_contain_text(
        "ワンダー1つにつき得点+3（盾が最も多い"
    )
    assert screen.layout_faults() == []

    page.fill('[name="main.0.gain.coins"]', "-1")  # and leave at once
    screen.press("#download")
    with page.expect_download() as download:
        screen.press('.downloads [href$="toml&changes=0"]')
    pack = load_pack(download.value.path())
    made = pack.find("mu").model_dump(by_alias=True, exclude_defaults=True)["main"][0]
    assert made == {
        "when": "turn_end",
        "gain": {"points": 3, "coins": -1},
        "per": "wonder",
        "if": {"most": "shield"},
    }
    screen.press("#play")
    screen.press("#start")
    page.wait_for_url("**/games/*")
    assert screen.table.game.pack == pack


def test_a_bad_value_stays_in_its_field_with_a_message(open_screen):
    screen = open_screen()
    url = upload(screen, SAMPLE.read_bytes())
    screen.page.goto(f"{url}/edit?card=assyria")
    field = screen.page.locator('[name="main.0.shields"]')
    field.fill("100")
    expect(screen.page.locator("#faults")).to_contain_text("must be at most 99")
    expect(field).to_have_value("100")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_be_focused()
    assert stored(screen, url) == load_pack(SAMPLE)
    screen.press("#play")
    screen.press("#confirm-no")
    screen.page.reload()  # as when a phone closes the page, with no warning
    expect(field).to_have_value("100")
    field.fill("")
    expect(screen.page.locator(".caution")).to_contain_text("gives nothing")
    expect(field).to_be_focused()
    field.fill("10")
    expect(screen.page.locator("#saved")).to_have_text("Saved")


def test_saving_a_card_untouched_changes_nothing(open_screen):
    """The menus can say all that a file can."""
    data = wild_data(6)
    data["civ"][0]["text"] = {"en": "Two\nlines", "ja": "自由"}
    for card in (card for table in data.values() if isinstance(table, list) for card in table):
        if "from" in card:
            card["from"] = card["from"][:1]
    pack, screen = pack_from_data(data, "random"), open_screen()
    url = upload(screen, to_toml(pack).encode())
    for card in pack.spec.cards[::5] + pack.spec.civ[:1]:
        assert screen.page.evaluate(SAVE_UNTOUCHED, f"{url}/edit?card={card.id}") == "Saved"
    assert stored(screen, url) == pack


def test_a_stale_tab_asks_before_it_overwrites_and_offline_is_not_called_saved(open_screen):
    screen = open_screen()
    url, other = upload(screen, SAMPLE.read_bytes()), screen.context.new_page()
    for page in (screen.page, other):
        page.goto(f"{url}/edit?card=assyria")
    other.fill('[name="main.0.shields"]', "5")
    expect(other.locator("#saved")).to_have_text("Saved")
    choose(screen.page, "workers", "1")
    expect(screen.page.locator("#saved")).to_have_text("Not saved")
    assert stored(screen, url).find("assyria").main[0].shields == 5
    screen.press("#overwrite")
    expect(screen.page.locator("#saved")).to_have_text("Saved")
    choose(other, "workers", "4")
    other.click("#discard")
    expect(other.locator('[name="workers"]')).to_have_value("1")

    screen.expects_network_errors = True
    screen.context.set_offline(True)
    choose(screen.page, "workers", "3")
    expect(screen.page.locator("#saved")).to_have_text("Not saved")


def test_it_opens_on_a_card_whose_new_name_and_picture_can_be_undone(open_screen):
    screen = open_screen().open("/packs")
    page, first = screen.page, load_pack().spec.civ[0]
    screen.press('[name="key"][value="built-in"]')
    screen.fill('[name="name.en"]', "Mu")
    expect(page.locator('[name="name.ja"]')).to_have_value("")
    file = {"name": "mu.png", "mimeType": "image/png", "buffer": picture()}
    page.set_input_files('[type="file"]', file)
    expect(page.locator("#preview .art img")).to_have_js_property("naturalWidth", 40)
    screen.press("#undo")
    expect(page.locator("#no-picture")).to_have_count(0)
    screen.look()
    page.keyboard.press("Control+z")
    expect(page.locator('[name="name.ja"]')).to_have_value(first.name.ja)
    expect(page.locator("#undo")).to_be_disabled()
    screen.press("#redo")
    expect(page.locator('[name="name.en"]')).to_have_value("Mu")


@pytest.fixture
def hasty_server(tmp_path):
    with Server(tmp_path, patches=HASTY) as server:
        yield server


def test_a_quick_run_flags_a_planted_card_and_the_editor_mends_it(hasty_server, open_screen):
    screen = open_screen("ja", "phone", on=hasty_server)
    planted = even_pack(c3={"name": "<i>Atlantis", "main": [when("gained", points=25)]})
    url = upload(screen, to_toml(planted).encode())
    screen.page.route("**/progress?players=4*", lambda _: None)  # this run stays in progress
    screen.press("#balance")
    expect(screen.page.locator("#progress")).to_be_visible()
    screen.page.select_option('[name="players"]', "2")
    screen.press("#run")
    flags = screen.page.locator("#flags")
    expect(flags).to_contain_text(
        re.compile(r"強すぎる\s+<i>Atlantis\s+約2\d点分強すぎ"), timeout=200_000
    )
    expect(screen.page.locator("#seats tbody tr")).to_have_count(3)
    assert screen.layout_faults() == []
    assert serious_faults(screen.page) == []
    screen.press("#flags a")
    screen.press("#test")
    expect(screen.page.locator("#advice del")).to_contain_text("+25", timeout=200_000)
    screen.page.reload()
    expect(screen.page.locator("#apply")).to_be_visible()
    assert screen.layout_faults() == []
    screen.press("#apply")
    expect(screen.page.locator("#test")).to_be_visible()
    assert stored(screen, url).find("c3").main[0].gain.points < 6


@needs_compiler
def test_the_note_follows_the_bots_learning_and_never_moves_the_form(open_screen, tmp_path):
    with LearningServer(tmp_path) as server:
        screen = open_screen("en", "phone", on=server)
        page, url = screen.page, upload(screen, to_toml(version(5)).encode())
        note = page.locator("#learning")
        expect(note).to_have_text("The bots have learned these cards.")
        screen.open(f"{url}/edit?card=w0")
        height = note.bounding_box()["height"]
        with page.expect_response(lambda answer: answer.request.method == "POST") as saved:
            page.fill('[name="coins"]', "4")
        assert "You can play now." in saved.value.text()
        settle(page)
        assert note.bounding_box()["height"] == height
        expect(note).to_have_text("The bots have learned these cards.")
        assert server.sql("SELECT count(*) FROM weights") == 2
        screen.open("about:blank")
