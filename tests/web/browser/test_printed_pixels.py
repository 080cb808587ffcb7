"""The pages and the images that Chromium, Firefox and WebKit really make. Places are in millimetres."""

import base64
import io
import subprocess
import zipfile
from contextlib import contextmanager

import pytest
from packs import blank_data, picture, when
from PIL import Image, ImageChops
from processes import program
from servers import Client, wait_for
from webdrivers import firefox, print_in_webkit, webkit

from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.exporting.files import zipped

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"]),
]

PAPERS = {"iso_a4": (210, 297), "na_letter": (215.9, 279.4)}
LIME, WHITE, COIN, EUROPE = (0, 255, 0), (255, 255, 255), (233, 185, 63), (107, 58, 120)
TILE = (207, 230, 225)
CHOOSE_AND_CATCH_THE_ZIP = """(ids) => {
  for (const each of document.querySelectorAll("[name=piece]")) each.checked = ids.includes(each.value);
  document.querySelector("#options").dispatchEvent(new Event("change"));
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => {
    const reader = new FileReader();
    reader.onload = () => { window.zip = reader.result.split(",")[1]; };
    reader.readAsDataURL(blob);
  };
}"""
IS_FITTED = "() => !!document.body.dataset.fitted"
PICTURES_HAVE_COME = "() => [...document.images].every((each) => each.complete)"


@pytest.fixture
def url(server):
    """The seventh civilization ends the second page. The board has an arrow across two columns."""
    data = blank_data(
        c0={"name": "The Lost Continent of Mu and Lemuria"},
        c6={"region": "europe", "legacy": [when("turn_end", coins=1)]},
        t12={"from": ["t11", "t31"]},
    )
    data["tech"].append({"id": "t31", "name": "T31", "column": 3, "row": 1})
    text = to_toml(pack_from_data(data, "test"))
    for card, colour in {"c0": "white", "c6": "lime"}.items():
        text = text.replace(f'id = "{card}"\n', f'id = "{card}"\npicture = "{colour}.png"\n')
    pictures = {f"{colour}.png": picture(colour=colour) for colour in ("white", "lime")}
    key = Client(server).upload(zipped({"a.toml": text.encode(), **pictures}))
    return f"{server.url}/packs/{key}/print"


@pytest.fixture
def visit(engine, url, request, tmp_path):
    """Opens the print page, and gives Playwright's page or a WebDriver's window."""

    @contextmanager
    def opened():
        if engine == "chromium":
            yield request.getfixturevalue("open_screen")().open(url).page
            return
        with {"firefox": firefox, "webkit": webkit}[engine](tmp_path) as window:
            window.send("/url", url=url)
            yield window

    return opened


class Sheet:
    def __init__(self, image, dots_a_mm):
        self.image, self.dots = image.convert("RGB"), dots_a_mm
        self.size = tuple(side / dots_a_mm for side in image.size)

    def part(self, left, top, width, height):
        box = (left, top, left + width, top + height)
        return Sheet(self.image.crop([round(mm * self.dots) for mm in box]), self.dots)

    def within_marks(self):
        box = ImageChops.invert(self.image).point(lambda ink: ink > 40).getbbox()
        left, top, right, bottom = (dots / self.dots for dots in box)
        return self.part(left + 2, top + 2, right - left - 4, bottom - top - 4)

    def area_of(self, colour, within=12):
        colours = self.image.getcolors(self.image.width * self.image.height)
        near = (n for n, each in colours if each == pytest.approx(colour, abs=within))
        return sum(near) / self.dots**2

    def share_of(self, colour, within=12):
        return round(self.area_of(colour, within) / self.size[0] / self.size[1], 6)

    def dark_area(self):
        return sum(self.image.convert("L").histogram()[:128]) / self.dots**2


def check_card(card):
    """Its picture, an icon and the name of its region are in place, and its frame is whole."""
    assert card.part(20, 4, 35, 4).share_of(LIME) == 1
    assert card.part(2, 53, 30, 10).area_of(COIN) > 3
    assert card.part(50, 50, 10.5, 4).dark_area() > 2
    assert card.part(61.9, 10, 0.5, 70).share_of(EUROPE) == 1
    assert card.part(5, 85.6, 30, 1.6).share_of(EUROPE) == 1


def check_board(board):
    """The gap between the two lower rows shows each arrow, and its head is at its upper end."""
    gap = board.part(1.6, 79.4, 185.8, 6)
    head, tail = (gap.part(90, top, 6, 2.2).dark_area() for top in (0.5, 3.4))
    assert head > 1.8 * tail > 0
    for left in range(62, 125, 6):  # the long arrow passes between the middle column's cards
        assert gap.part(left, 0.3, 2, 5.4).dark_area() > 0.5, left


def pages_of(pdf, folder):
    (folder / "pages.pdf").write_bytes(pdf)
    command = [program("pdftoppm", "/usr", "bin"), "-r", "152.4", "pages.pdf", "page"]
    subprocess.run(command, cwd=folder, check=True)
    return [Sheet(Image.open(file), 6) for file in sorted(folder.glob("page-*.ppm"))]


@pytest.mark.parametrize("paper", PAPERS)
def test_each_leaf_is_one_page_with_every_row_at_its_size(engine, paper, url, visit, tmp_path):
    width, height = PAPERS[paper]
    if engine == "webkit":
        pdf = print_in_webkit(tmp_path, url, paper, margin=5)
    else:
        with visit() as page:
            wait_for(lambda: page.evaluate(IS_FITTED) and page.evaluate(PICTURES_HAVE_COME))
            if engine == "chromium":
                pdf = page.pdf(width=f"{width}mm", height=f"{height}mm")
            else:
                size = {"width": width / 10, "height": height / 10}
                pdf = base64.b64decode(page.send("/print", page=size))
    pages = pages_of(pdf, tmp_path)
    assert len(pages) == 9
    assert pages[0].size == pytest.approx((width, height), abs=0.6)
    cards, boards, tiles = (pages[n].within_marks() for n in (1, 5, 8))
    assert cards.size == pytest.approx((3 * 63, 3 * 88), abs=0.7)
    check_card(cards.part(cards.size[0] - 63, cards.size[1] - 88, 63, 88))
    check_board(boards.part(0, 0, 189, 126))
    assert tiles.size == pytest.approx((185.8, 3 * 80.8), abs=0.7)
    for top in (0, 80.8):  # a tile's upper card begins below the arrow that leaves it
        assert tiles.part(5, top + 0.8, 20, 1.5).share_of(TILE) == 1
        assert tiles.part(5, top + 4, 20, 1.5).share_of(TILE) < 0.1


def test_an_image_fills_its_size_and_says_its_resolution(visit):
    with visit() as page:
        wait_for(lambda: page.evaluate(IS_FITTED))
        page.evaluate(CHOOSE_AND_CATCH_THE_ZIP, ["c0", "c6", ".board"])
        wait_for(lambda: page.evaluate(IS_FITTED))
        page.click("#images")
        files = zipfile.ZipFile(
            io.BytesIO(base64.b64decode(wait_for(lambda: page.evaluate("() => window.zip"))))
        )
    images = {name: Image.open(files.open(name)) for name in files.namelist()}
    assert len(images) == 5
    for image in images.values():
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert image.convert("RGBA").getchannel("A").getextrema()[0] > 128
    pale, card, board = (
        Sheet(images[f"{name}.png"], 300 / 25.4) for name in ("civ/c0", "civ/c6", "tech/board")
    )
    assert (*card.size, *board.size) == pytest.approx((63, 88, 189, 126), abs=0.05)
    check_card(card)
    check_board(board)
    # Beside both lines of a name, a white picture is shaded enough to read white letters on.
    assert pale.part(30, 3, 25, 4).share_of(WHITE) == 1
    assert pale.part(1.9, 16.5, 0.8, 10).share_of((87, 87, 87), within=25) == 1
