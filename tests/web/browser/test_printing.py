"""Paper, card images and Tabletop Simulator."""

import io
import json
import re
import zipfile

import pytest
from packs import blank_data, picture, pictured, random_data, slot
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from screens import serious_faults

from ageofciv import load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.exporting.files import zipped

pytestmark = pytest.mark.slow

MM = 96 / 25.4
CLIPPED = """(cards) => cards.filter((card) => {
  const box = card.getBoundingClientRect();
  return [...card.querySelectorAll("h3, p, .effect, .ring, .price")].some((part) => {
    const inner = part.getBoundingClientRect();
    const beyond = Math.max(inner.right - box.right, inner.bottom - box.bottom, box.top - inner.top);
    return inner.width && beyond > 1;
  });
}).map((card) => card.querySelector("h3").textContent)"""


def opened(screen, raw=None, name="box"):
    url = "/packs/built-in"
    if raw:
        screen.page.request.get("/packs")
        file = {"name": name, "mimeType": "text/plain", "buffer": raw}
        answer = screen.page.request.post("/packs", multipart={"file": file}, max_redirects=0)
        url = answer.headers["location"].removesuffix("/edit")
    screen.open(f"{url}/print").page.wait_for_selector("[data-fitted]")
    return screen.page


def choose(page, **values):
    for name, value in values.items():
        is_tick = isinstance(value, bool)
        (page.set_checked if is_tick else page.select_option)(f"#{name}", value)
    page.wait_for_selector("[data-fitted]")


def shown(page):
    return page.eval_on_selector_all("#leaves [data-piece]", "all => all.map(e => e.dataset.piece)")


def confirm_print(page):
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.click("#printed-yes")


def changed_after_renaming(page, card):
    """Rename a card in another tab, and list the pieces that then need printing again."""
    (editor := page.context.new_page()).goto(page.url.replace("/print", f"/edit?card={card}"))
    editor.fill('[name="name.en"]', "Renamed")
    editor.wait_for_selector('#saved:text-is("Saved")')
    page.reload()
    page.click('[data-choose="changed"]')
    return shown(page)


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return zipfile.ZipFile(download.value.path())


@pytest.mark.parametrize(("language", "size"), [("ja", (45, 70)), ("en", (63, 88))])
def test_the_built_in_cards_print_at_their_size_with_even_legacies(open_screen, language, size):
    page = opened(open_screen(language))
    choose(page, size="{}x{}".format(*size))
    cards = {card.id for card in load_pack().spec.cards if card.section != "tech"}
    assert set(shown(page)) == cards | {".board", ".key"}
    assert page.locator("#options [role=alert] > :visible").count() == 0
    assert page.eval_on_selector_all("#leaves .card", CLIPPED) == []
    box = page.locator("#leaves .piece").first.bounding_box()
    assert (box["width"], box["height"]) == pytest.approx([mm * MM for mm in size], abs=0.1)
    heights = page.eval_on_selector_all("#leaves .legacy", "all => all.map(e => e.offsetHeight)")
    assert max(heights) - min(heights) <= 1
    assert serious_faults(page, part="#options") == []


@pytest.mark.parametrize("columns", [5, 8])
def test_a_slot_for_up_to_four_workers_keeps_its_reward_on_the_board(open_screen, columns):
    data = blank_data()
    data["tech"] += [
        {"id": f"x{n}", "name": "X", "column": n, "row": 1} for n in range(3, columns + 1)
    ]
    for n, tech in enumerate(data["tech"]):
        tech["abilities"] = [slot(workers=n % 4 + 1, coins=2, gain={"points": 12, "coins": 3})]
    page = opened(open_screen(), to_toml(pack_from_data(data, "test")).encode())
    assert page.eval_on_selector_all("#leaves .card", CLIPPED) == []
    assert page.locator("#options [role=alert] > :visible").count() == 0
    tile, space = (page.locator(f'[data-shape="{s}"] .tech').first for s in ("tile", "board"))
    for side in ("width", "height"):
        assert tile.bounding_box()[side] == pytest.approx(space.bounding_box()[side], abs=1)
    expect(page.locator('#leaves [data-shape="tile"]').first).to_contain_text("To buy: 1")


def test_no_text_is_tiny_or_cut_off_without_a_warning(open_screen):
    data = blank_data()
    data["civ"][1:9] = [each | {"region": "europe"} for each in random_data(3)["civ"][1:9]]
    data["civ"][0] |= {"name": "Wordy", "text": "Long words. " * 33, "note": "Endless. " * 220}
    page = opened(open_screen(), to_toml(pack_from_data(data, "test")).encode())
    choose(page, size="41x63", notes=True)
    expect(page.locator("#small")).to_contain_text("Wordy")
    expect(page.locator("#cut")).to_contain_text("Wordy")
    clipped = page.eval_on_selector_all("#leaves .card", CLIPPED)
    assert set(clipped) <= set(page.inner_text("#cut b").split(", "))


def test_backs_lie_behind_their_fronts_and_only_changed_cards_need_printing_again(open_screen):
    page = opened(open_screen(), zipped({"a.toml": pictured(), "mu.png": picture()}))
    confirm_print(page)
    page.click('[data-choose="own"]')
    choose(page, backs=True, bleed="3")
    assert shown(page) == ["mu"]
    paper = page.locator(".leaf").first.bounding_box()
    front, back = (page.locator("#leaves .piece").nth(n).bounding_box() for n in (0, 1))
    assert front["width"] == pytest.approx(69 * MM, abs=0.1)
    middle = (front["x"] + back["x"] + back["width"]) / 2
    assert middle == pytest.approx(paper["x"] + paper["width"] / 2, abs=0.5)
    assert page.locator(".mark").first.bounding_box()["x"] == pytest.approx(
        front["x"] + 3 * MM, abs=0.5
    )
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == 2

    assert changed_after_renaming(page, "rome") == ["rome"]


def test_a_print_counts_only_once_the_player_says_that_it_came_out(open_screen):
    page = opened(open_screen(), to_toml(pack_from_data(blank_data(), "test")).encode())
    everything, changed = set(shown(page)), page.locator('[data-choose="changed"]')
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.click("#printed-no")
    expect(page.locator("#was-printed")).to_be_hidden()
    expect(changed).to_be_hidden()

    page.click('[data-choose="none"]')
    page.check('[value="c0"]')
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.check('[value="c1"]')  # it was chosen too late to be printed
    page.click("#printed-yes")
    page.reload()
    changed.click()
    assert set(shown(page)) == everything - {"c0"}


def test_after_printing_only_ones_own_cards_no_built_in_card_counts_as_changed(open_screen):
    page = opened(open_screen(), b"kind,name,workers\nciv,Mu,2\nciv,Ys,3\n", "a.csv")
    page.click('[data-choose="own"]')
    confirm_print(page)
    assert changed_after_renaming(page, "mu") == ["mu"]


def test_a_simulators_sheet_has_another_name_just_when_it_has_other_cards(open_screen):
    page = opened(open_screen(), to_toml(pack_from_data(blank_data(), "test")).encode())
    page.click("#simulator summary")
    page.fill("#folder", "/cards")

    def names(card, sentences=True):
        page.click('[data-choose="none"]')
        page.check(f'[value="{card}"]')
        choose(page, sentences=sentences)
        return set(downloaded(page, "#decks").namelist())

    first = names("a0")
    assert names("a0") == first
    for other in (names("a1"), names("a0", sentences=False)):
        assert (len(other), len(other - first)) == (3, 1)


def test_an_image_is_the_drawing_on_the_page(open_screen):
    screen = open_screen("ja", device_scale_factor=300 / 96)
    page = opened(screen, zipped({"a.toml": pictured(), "mu.png": picture()}))
    page.click('[data-choose="none"]')
    for card in ("mu", "rome"):
        page.check(f'[value="{card}"]')
    choose(page, bleed="2")
    files = downloaded(page, "#images")
    assert sorted(files.namelist()) == ["backs/civ.png", "civ/mu.png", "civ/rome.png"]
    for card in ("mu", "rome"):
        image = Image.open(files.open(f"civ/{card}.png")).convert("RGB")
        assert image.size == (791, 1087)
        shot = Image.open(io.BytesIO(page.locator(f'#leaves [data-piece="{card}"]').screenshot()))
        small = (each.convert("RGB").resize((60, 80)) for each in (image, shot))
        assert max(ImageStat.Stat(ImageChops.difference(*small)).mean) < 7  # they lie a pixel apart


def test_the_saved_object_has_tabletop_simulators_format(open_screen):
    page = opened(open_screen(), zipped({"a.toml": pictured(), "mu.png": picture(colour="lime")}))
    page.click('[data-choose="none"]')
    civs, wonder = (
        [*(civ.id for civ in load_pack().spec.civ[:16]), "mu"],
        load_pack().spec.wonder[0],
    )
    tick = "(all, ids) => all.forEach(each => { each.checked = ids.includes(each.value) })"
    page.eval_on_selector_all('[name="piece"]', tick, [*civs, wonder.id])
    page.check('[value=".board"]')
    page.click("#simulator summary")
    page.fill("#folder", "C:\\Cards\\")
    files = downloaded(page, "#decks")
    deck, single, boards = json.loads(files.read(files.namelist()[0]))["ObjectStates"]
    assert (deck["Name"], single["Name"], len(boards["DeckIDs"])) == ("DeckCustom", "Card", 4)
    assert deck["DeckIDs"] == [*range(100, 115), 200, 201]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    for card in (*deck["ContainedObjects"], single, *boards["ContainedObjects"]):
        assert set(card["Transform"]) == {a + b for a in ("pos", "rot", "scale") for b in "XYZ"}
        number, place = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(number)]
        assert set(sheet) == {
            "FaceURL",
            "BackURL",
            "NumWidth",
            "NumHeight",
            "BackIsHidden",
            "UniqueBack",
        }
        across, down = sheet["NumWidth"], sheet["NumHeight"]
        assert (2 <= across <= 10, 2 <= down <= 7, place < across * down) == (True,) * 3
        faces, _ = (
            Image.open(files.open(sheet[key].removeprefix("file:///C:/Cards/")))
            for key in ("FaceURL", "BackURL")
        )
        assert max(faces.size) <= 4096
        if card["Nickname"] == "Mu":
            spot = (place + 0.5) * faces.width / across, 0.15 * faces.height / down
            assert faces.getpixel(spot) == pytest.approx((0, 255, 0), abs=9)
    assert deck["ContainedObjects"][-1]["Nickname"] == "Mu"
