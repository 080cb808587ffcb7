import json
import re
from dataclasses import asdict

import pytest
from learning import LearningServer, needs_compiler, version
from packs import SAMPLE, blank_data, even_pack, pack_from_bytes, picture, slot, when, wild_data
from playwright.sync_api import expect
from screens import serious_faults
from servers import Server

from ageofciv import load_pack
from ageofciv.cards.checks import place_in
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs import KINDS
from ageofciv.cards.verbs.base import Ability
from ageofciv.cards.verbs.inputs import inputs_of, written
from ageofciv.cards.verbs.rewards import GAINS
from ageofciv.cards.writing import to_toml

pytestmark = pytest.mark.slow

HASTY = {
    "ageofciv.web.pages.workshop.balance.QUICK_GAMES": 400,
    "ageofciv.web.pages.workshop.balance.HUNT_STEPS": 0,
    "ageofciv.web.pages.workshop.advice.GAMES": 12,
    "ageofciv.web.pages.workshop.advice.QUICK_BOT": "random",
}
# This presses each button that adds something, from each kind's start, and collects the results.
EVERY_ADDITION = """async (kinds) => {
  const { editor } = await import("/static/js/editor/saving.js");
  const { plain } = await import("/static/js/editor/changes.js");
  const [made, values] = [[], editor.draft.values];
  const show = (ability) => ((values.abilities = [structuredClone(ability)]), editor.onChange());
  const explore = (ability, depth) => {
    made.push(plain({ widget: "ability" }, ability));
    show(ability);
    const offered = [...document.querySelectorAll(".adder button")].map(({ value }) => value);
    for (const path of depth ? offered : []) {
      show(ability);
      document.querySelector(`.adder [value="${path}"]`).click();
      explore(values.abilities[0], depth - 1);
    }
  };
  for (const [ability, depth] of kinds) explore(ability, depth);
  return made;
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
    screen.press("#show-list")
    screen.press("#new-civ")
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
    made = written(pack.find("mu"))["main"][0]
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
    assert "rise mu" in screen.table.game.legal_moves()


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


def opened(open_screen, card="c0", size="desktop", **cards):
    screen = open_screen("en", size)
    url = upload(screen, to_toml(pack_from_data(blank_data(**cards), "test")).encode())
    screen.open(f"{url}/edit?card={card}")
    settle(screen.page)
    return screen, screen.page, url


def main_of(screen, url):
    expect(screen.page.locator("#saved")).to_have_text("Saved")
    return json.loads(stored(screen, url).json)["civ"][0]["main"]


def drop(screen, path):
    screen.press(f'[name="drop"][value="{path}"]')
    settle(screen.page)


def test_an_edit_leaves_the_rest_of_any_card_as_it_was(open_screen):
    """The menus can say all that a file can."""
    data, screen = wild_data(6), open_screen()
    data["civ"][0]["text"] = {"en": "Two\nlines", "ja": "自由"}
    url = upload(screen, to_toml(pack_from_data(data, "random")).encode())
    for section in CARD_TYPES:
        screen.open(f"{url}/edit?card={data[section][0]['id']}")
        screen.fill('[name="name.ja"]', "名")
        expect(screen.page.locator("#saved")).to_have_text("Saved")
        data[section][0]["name"] = asdict(stored(screen, url).find(data[section][0]["id"]).name)
    assert stored(screen, url) == pack_from_data(data, "random")


@pytest.mark.parametrize("card", ["w0", "a0"])
def test_all_that_is_offered_is_valid_and_every_key_is_offered(open_screen, card):
    screen, page, _ = opened(open_screen, card)
    form = json.loads(page.text_content("#editor-start"))["form"]
    section = "wonder" if card == "w0" else "action"
    kinds = [key for key, _ in form["groups"][section]["fields"]["abilities"]["item"]["options"]]
    starts = [(form["kinds"][key]["start"], 2 if key == "slot" else 1) for key in kinds]
    starts += [({"when": "place", "gain": {"tech": 1}, "per": {"of": ["tech"]}}, 1)] * (
        card == "w0"
    )
    screen.expects_network_errors = True
    screen.context.route("**/edit?*", lambda route: None)  # nothing of this is to be stored
    made, place = page.evaluate(EVERY_ADDITION, starts), place_in(blank_data(), section)
    assert [each for each in made if list(validated(Ability, each).faults(place))] == []
    for key, verb in GAINS.items():
        is_offered = any(key in each.get("gain", {}) for each in made)
        assert is_offered == (card == "w0" or not verb.needs_holder) or verb.is_amount
    triggers = {key for each in made if "when" in each for key in each}
    assert triggers == (set(inputs_of(KINDS["when"])) if card == "w0" else set())


def test_options_conditions_and_other_kinds_lose_nothing(open_screen):
    ability = slot("red", coins=3, per="tech") | {"if": {"most": "coin"}}
    screen, page, url = opened(open_screen, c0={"main": [ability]})
    add(screen, "main.0", "one_of")
    page.fill('[name="main.0.one_of.1.gain.coins"]', "３")
    assert main_of(screen, url)[0]["one_of"] == [
        {"gain": {"points": 1}, "per": "tech"},
        {"coins": 3},
    ]
    drop(screen, "main.0.one_of.1")
    assert main_of(screen, url) == [ability]
    choose(page, "main.0.type", "when")
    assert main_of(screen, url)[0]["gain"] == ability["gain"]
    for kind in ("open", "slot"):
        choose(page, "main.0.type", kind)
    assert main_of(screen, url) == [ability]
    choose(page, "main.0.if.0.type", "at_least")
    assert main_of(screen, url)[0]["if"] == {"at_least": 1, "of": "coin"}
    drop(screen, "main.0.if.0")
    assert "if" not in main_of(screen, url)[0]


def test_no_action_discards_an_edit_that_has_a_fault(open_screen):
    screen, page, url = opened(open_screen, size="phone", c0={"main": [{"shields": 1}]})
    field = page.locator('[name="main.0.shields"]')
    field.fill("many")
    choose(page, "workers", "4")
    file = {"name": "mu.png", "mimeType": "image/png", "buffer": picture()}
    page.set_input_files('[type="file"]', file)
    expect(page.locator("#no-picture")).to_be_visible()
    screen.press("#undo")
    screen.press("#confirm-no")
    screen.press("#show-list")
    assert page.locator("#index").bounding_box()["height"] > 600
    screen.press("#card-c1")
    screen.press("#confirm-yes")
    screen.press("#drafts a")
    page.wait_for_url("**card=c0")
    expect(field).to_have_value("many")
    screen.press("#language")
    expect(page.locator("#faults")).to_contain_text("整数")
    assert screen.layout_faults() == serious_faults(page) == []
    field.fill("2")
    expect(page.locator("#faults .error")).to_have_count(0)
    card = stored(screen, url).find("c0")
    assert (card.main[0].shields, card.workers, bool(card.picture)) == (2, 4, True)
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft'))") == []


def test_a_packs_coins_and_regions_and_a_technologys_arrows(open_screen):
    screen, page, url = opened(open_screen, card="")
    page.fill('[name="starting_coins"]', "７")
    screen.press("#add-regions")
    page.fill('[name="regions.0.name.en"]', "Moon")
    screen.press("#index-civ summary")
    screen.press("#card-c0")
    choose(page, "region", "region-1")
    spec = stored(screen, url).spec
    assert (spec.starting_coins, spec.regions[0].name.en) == (7, "Moon")
    assert spec.civ[0].region == "region-1"
    tech = next(each for each in spec.tech if each.row == 2)
    screen.open(f"{url}/edit?card={tech.id}")
    screen.press(page.locator('[name="from"]:checked'))
    expect(page.locator("#faults")).to_contain_text("Arrows come from: must name")


def test_a_card_that_another_tab_removed_keeps_its_edit_through_a_reload(open_screen):
    screen, page, url = opened(open_screen)
    screen.press("#new-civ")
    page.wait_for_url("**card=new-civ-1")
    page.request.post(f"{url}/edit/remove?card=new-civ-1")
    screen.fill('[name="name.en"]', "Mu")
    expect(page.locator("#overwrite")).to_be_visible()
    page.reload()
    screen.press("#overwrite")
    expect(page.locator("#preview .civ h3")).to_have_text("Mu")
    page.fill('[name="id"]', "no id")
    screen.press("#remove")
    screen.press("#confirm-yes")
    page.wait_for_url("**/edit")
    settle(page)
    expect(page.locator("#drafts a")).to_have_count(0)


def test_a_cards_test_can_be_stopped(open_screen):
    screen, page, _ = opened(open_screen, size="phone")
    # Each request waits for `answer`, which then counts the requests that its answer led to.
    page.evaluate("""() => {
      const [waiting, real] = [[], fetch];
      window.fetch = (url, ...more) =>
        `${url}`.includes("play=1") ? new Promise((go) => waiting.push(go)) : real(url, ...more);
      window.answer = async () => {
        waiting.pop()({ json: async () => ({ done: 7 }) });
        await new Promise((go) => setTimeout(go));
        return waiting.length;
      };
    }""")
    screen.press("#test")
    assert page.evaluate("answer()") == 1
    expect(page.locator("#advice")).to_contain_text("7 games")
    expect(page.locator("#advice progress")).not_to_have_css("accent-color", "auto")
    screen.press(page.get_by_role("button", name="Stop the test"))
    expect(page.locator("#test")).to_be_focused()
    expect(page.locator("#advice progress")).to_have_count(0)
    assert page.evaluate("answer()") == 0


def test_the_keys_say_when_there_is_nothing_to_undo_or_redo(open_screen):
    _, page, _ = opened(open_screen)
    for keys, way in (("Control+z", "undo"), ("Control+Shift+z", "redo")):
        page.keyboard.press(keys)
        expect(page.locator("#saved")).to_have_text(f"There is nothing to {way}.")


def test_a_lost_answer_blames_no_other_tab(open_screen):
    def lose_answer(route):
        route.fetch()
        route.abort()

    screen, page, url = opened(open_screen)
    screen.expects_network_errors = True
    page.route("**/edit?*", lose_answer, times=1)
    page.fill('[name="id"]', "mu")
    screen.wait_for(lambda: "mu" in stored(screen, url).numbers)
    choose(page, "workers", "4")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert stored(screen, url).find("mu").workers == 4
    assert page.url.endswith("card=mu")


def test_an_edit_made_offline_is_saved_by_the_next_page(open_screen):
    screen, page, url = opened(open_screen)
    screen.expects_network_errors = True
    screen.context.set_offline(True)
    choose(page, "workers", "4")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.close()
    screen.context.set_offline(False)
    (later := screen.context.new_page()).goto(f"{url}/edit?card=c0")
    expect(later.locator("#saved")).to_have_text("Saved")
    raw = screen.context.request.get(f"{url}/download").body()
    assert pack_from_bytes(raw, "download").find("c0").workers == 4


def test_one_tap_tries_a_card_and_one_more_comes_back(open_screen):
    screen, page, _ = opened(open_screen, size="phone")
    page.fill('[name="id"]', "mu")  # and leave at once
    screen.press("#try")
    assert "rise mu" in screen.table.game.legal_moves()
    screen.wait_until_drawn()
    assert screen.layout_faults() == screen.cut_off() == []
    screen.press("#to-editor")
    expect(page.locator('[name="id"]')).to_have_value("mu")


@pytest.mark.parametrize(("card", "place"), [("e0", "#dialog"), ("i0", "#panel")])
def test_a_trial_opens_with_its_card_in_sight(open_screen, card, place):
    screen, page, _ = opened(open_screen, card, "phone")
    screen.press("#try")
    expect(page.locator(place)).to_contain_text(card.upper())


def test_a_wonder_on_trial_is_one_tap_from_being_built(open_screen):
    screen = open_screen("ja", "phone").open("/packs")
    screen.press('[name="key"][value="first-edition"]')
    screen.page.wait_for_url("**/edit")
    screen.open(f"{screen.page.url}?card=petra").press("#try")
    before = len(screen.moves)
    screen.press(screen.piece("card:petra"))
    assert screen.wait_for(lambda: screen.moves[before:])[0].endswith(" petra")


def test_a_stale_tab_asks_before_it_overwrites(open_screen):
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


def test_it_opens_on_a_card_whose_new_name_and_picture_can_be_undone(open_screen):
    screen = open_screen().open("/packs")
    page, first = screen.page, load_pack().spec.civ[0]
    screen.press('[name="key"][value="built-in"]')
    screen.fill('[name="name.en"]', f"{first.name.en}x")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.keyboard.press("Backspace")
    expect(page.locator('[name="name.ja"]')).to_have_value(first.name.ja)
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
    for box in screen.page.locator('[type="checkbox"][name="expansion"]').all():
        box.uncheck()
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
