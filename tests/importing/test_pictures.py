"""Cards' own pictures, and packs as zips."""

import io
import struct
import zlib
from itertools import pairwise

import pytest
from packs import picture, pictured
from PIL import Image, PngImagePlugin
from servers import run

from ageofciv import Game, PackError, load_pack
from ageofciv.exporting.files import pack_files, zipped
from ageofciv.importing import pictures
from ageofciv.importing.packs import import_upload
from ageofciv.importing.source import Source
from ageofciv.text.language import ENGLISH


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


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(n * 65536)) for n in numbers)


def profile(device, space, connection, tags):
    """An ICC profile of version 2."""
    tags = {name: body + bytes(-len(body) % 4) for name, body in tags.items()}
    table, bodies = struct.pack(">I", len(tags)), b""
    for name, body in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(bodies), len(body))
        bodies += body
    head = struct.pack(">I4xI", 128 + len(table + bodies), 0x02100000) + device + space + connection
    head = (head + bytes(12) + b"acsp").ljust(68, b"\0") + fixed(0.9642, 1, 0.8249)
    return head.ljust(128, b"\0") + table + bodies


def curve(gamma):
    return b"curv" + struct.pack(">4xIH", 1, round(gamma * 256))


# Adobe RGB's primaries, and a press that prints a mid grey for all but the fullest ink
PRIMARIES = {
    b"r": (0.6097, 0.3111, 0.0195),
    b"g": (0.2053, 0.6257, 0.0609),
    b"b": (0.1492, 0.0632, 0.7446),
}
WIDE = {c + b"XYZ": b"XYZ " + bytes(4) + fixed(*xyz) for c, xyz in PRIMARIES.items()}
WIDE = profile(b"mntr", b"RGB ", b"XYZ ", WIDE | {c + b"TRC": curve(2.2) for c in PRIMARIES})
LINEAR_GREY = profile(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": curve(1)})
INKS = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
INKS += bytes(range(256)) * 4 + bytes([128] * 45 + [0, 128, 128]) + bytes(range(256)) * 3
PRESS = profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": INKS})
(LINEAR := PngImagePlugin.PngInfo()).add(b"gAMA", struct.pack(">I", 100_000))


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "options", "shown"),
    [
        ("JPEG", "RGB", (90, 149, 68), {"icc_profile": WIDE}, (38, 150, 60)),
        ("WEBP", "RGB", (90, 149, 68), {"icc_profile": WIDE}, (38, 150, 60)),
        ("PNG", "P", (90, 149, 68), {"icc_profile": WIDE}, (38, 150, 60)),
        ("PNG", "RGBA", (90, 149, 68, 0), {"icc_profile": WIDE}, (255, 255, 255)),
        ("PNG", "RGB", (90, 149, 68), {"transparency": (90, 149, 68)}, (255, 255, 255)),
        ("PNG", "RGB", (90, 149, 68), {"icc_profile": b"broken"}, (90, 149, 68)),
        ("PNG", "LA", (55, 255), {"icc_profile": LINEAR_GREY}, (128, 128, 128)),
        ("PNG", "I;16", 55 * 256, {"icc_profile": LINEAR_GREY}, (128, 128, 128)),
        ("PNG", "L", 55, {"pnginfo": LINEAR}, (128, 128, 128)),
        ("JPEG", "CMYK", (0, 255, 255, 0), {"icc_profile": PRESS}, (119, 119, 119)),
        ("JPEG", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0)),
    ],
    ids=range(11),
)
def test_colours_are_converted_to_srgb(kind, mode, colour, options, shown):
    image = kept(picture(kind, (2100, 90), colour, mode, **options))
    assert image.getpixel((500, 40)) == pytest.approx(shown, abs=6)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"mu.png": claiming(6000, 6000)},
            'line 9, civ "mu", picture: it has more than 25 million',
        ),
        ({"mu.png": claiming(10**5, 10**5)}, "more than 25 million pixels"),
        ({"mu.png": claiming(1, 25_000_000)}, "more than 16384 pixels wide or high"),
        ({"mu.png": picture("GIF")}, "not a whole PNG, JPEG or WebP"),
        ({"mu.png": b"<svg/>"}, "not a whole PNG"),
        ({"mu.png": picture("JPEG")[:-99]}, "not a whole PNG"),
        ({"mu.png": bytes(10_000_001)}, "larger than 10 MB"),
        ({"other.png": picture()}, 'no file "mu.png"'),
        ({"bomb": bytes(61_000_000)}, "unpacked, it is larger than 60 MB"),
        ({str(n): b"" for n in range(2000)}, "more than 2000 files"),
        ({"old.csv": b""}, "exactly one TOML, XLSX or CSV file; this has a.toml, old.csv"),
    ],
    ids=range(11),
)
def test_a_zip_past_a_limit_is_refused_with_the_cause(files, message):
    with pytest.raises(PackError, match=message):
        Source.of_bytes(zipped({"a.toml": pictured()} | files), "a.zip").pack()


def test_a_packs_pixels_are_limited_in_all(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PACK_PIXELS", 799)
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


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.toml"])
def test_an_export_can_come_back_without_its_pictures(name):
    pack, _, found, _ = import_upload(zipped({"a.toml": pictured(), "mu.png": picture()}), "a.zip")
    alone = pack_files(pack, found, name, ENGLISH, is_short=True)[name]
    new, account, *_ = import_upload(alone, name)
    assert new.find("mu").picture is None
    assert '"a-pictures/mu.webp" was not uploaded, so the card has no' in str(*account.unread)
    same, account, *_ = import_upload(alone, name, {"mu": pack.find("mu").picture})
    assert (same, account.unread) == (pack, ())
    assert "keeps the picture that it had" in str(*account.warnings)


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
