"""Cards' own pictures, and packs as zips."""

import io
import struct
import zlib
from itertools import pairwise

import pytest
from packs import picture, pictured
from PIL import Image
from servers import run

from ageofciv import Game, PackError, load_pack
from ageofciv.cards import pictures
from ageofciv.exporting.files import zipped
from ageofciv.importing.source import Source


def kept(raw):
    found = pictures.PackPictures()
    return Image.open(io.BytesIO(found[found.add(raw)]))


def claiming(width, height):
    """A PNG whose header gives this size."""
    header = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_what_is_kept_is_small_upright_and_has_nothing_but_pixels(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "at home"})  # turned, and a description
    image = kept(picture(kind, (3000, 1500), exif=exif) + b"<script>")
    assert (image.format, image.size, dict(image.getexif())) == ("WEBP", (500, 1000), {})
    assert image.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=6)


@pytest.mark.parametrize(
    ("mode", "colour", "shown"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("L", 50, 50), ("1", 0, 0)],
)
def test_any_kind_of_png_keeps_its_look(mode, colour, shown):
    assert kept(picture(mode=mode, colour=colour)).getpixel((0, 0))[0] == pytest.approx(
        shown, abs=3
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"mu.png": claiming(6000, 6000)},
            'line 9, civ "mu", picture: it has more than 25 million',
        ),
        ({"mu.png": claiming(10**5, 10**5)}, "more than 25 million pixels"),
        ({"mu.png": picture("GIF")}, "not a whole PNG, JPEG or WebP"),
        ({"mu.png": b"<svg/>"}, "not a whole PNG"),
        ({"mu.png": picture("JPEG")[:-99]}, "not a whole PNG"),
        ({"mu.png": bytes(10_000_001)}, "larger than 10 MB"),
        ({"other.png": picture()}, 'no file "mu.png"'),
        ({"bomb": bytes(61_000_000)}, "unpacked, it is larger than 60 MB"),
        ({str(n): b"" for n in range(2000)}, "more than 2000 files"),
        ({"old.csv": b""}, "exactly one TOML, XLSX or CSV file; this has a.toml, old.csv"),
    ],
    ids=range(10),
)
def test_a_zip_past_a_limit_is_refused_with_the_cause(files, message):
    with pytest.raises(PackError, match=message):
        Source.of_bytes(zipped({"a.toml": pictured()} | files), "a.zip").pack()


def test_a_packs_pixels_are_limited_in_all(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PACK_PIXELS", 799)
    with pytest.raises(PackError, match="in all"):
        Source.of_bytes(zipped({"a.toml": pictured(), "mu.png": picture()}), "a.zip").pack()


def test_a_zip_of_a_folder_reads_as_windows_or_a_mac_makes_it():
    files = {"My pack/a.toml": pictured("Art\\é.PNG"), "My pack/art/e\u0301.png": picture()}
    source = Source.of_bytes(zipped(files | {"__MACOSX/My pack/._a.toml": b"\0"}), "a.zip")
    assert source.pack().find("mu").picture in source.pictures
    unmarked = zipped({"a.toml": pictured("唐.png"), "XX.png": picture()})
    assert Source.of_bytes(unmarked.replace(b"XX.png", "唐.png".encode("cp932")), "a.zip").pack()


def test_a_file_names_pictures_in_its_own_folder_only(tmp_path):
    (folder := tmp_path / "pack").mkdir()
    (tmp_path / "mu.png").write_bytes(picture())
    for name in ("../mu.png", tmp_path / "mu.png"):
        (folder / "a.toml").write_bytes(pictured(name))
        with pytest.raises(PackError, match="no file"):
            load_pack(folder / "a.toml")
    with pytest.raises(PackError, match="as one zip"):
        Source.of_bytes(pictured(), "upload.toml").pack()


def test_a_pack_keeps_its_pictures_through_every_format_and_overwrites_nothing(tmp_path):
    (tmp_path / "mu.png").write_bytes(picture())
    (tmp_path / "a.toml").write_bytes(pictured())
    names, pack = ["a.toml", "b.xlsx", "c.zip", "d.csv", "e.toml"], load_pack(tmp_path / "a.toml")
    for old, new in pairwise(names):
        assert run("pack", "export", old, new, "--changes", cwd=tmp_path).returncode == 0
        assert load_pack(tmp_path / new) == pack
    assert Game.from_record(Game(2, 1, pack).record()).view() == Game(2, 1, pack).view()
    for out, why in (
        ("a.toml", "exists already"),
        ("f.pdf", "must end in"),
        ("g/h.csv", "no folder"),
    ):
        assert why in run("pack", "export", "built-in", out, cwd=tmp_path).stderr
    assert load_pack(tmp_path / "a.toml") == pack
