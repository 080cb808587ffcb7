"""These files cost a server as much as a visitor can make them. Scripts and tests share them."""

import io
import json
import random
import struct
import zipfile
import zlib
from collections.abc import Callable
from itertools import product
from typing import Any

from ageofciv import Game
from ageofciv.cards.loading import pack_from_data

Json = dict[str, Any]
LISTS = {"civ": ("main", "legacy"), "innovation": ("bottom", "middle")}
RECALL = {"free_action": {}, "gain": {"recall": "any"}}


def _pack(abilities: Callable[[str], list[Json]], name: str, most: int = 0, note: str = "") -> Json:
    """Make a pack with a full board, whose cards have `abilities` by their section."""
    counts = {"permanent": 3, "action": 8, "civ": 24, "wonder": 7, "event": 3, "innovation": 5}
    fields = {"civ": {"workers": 4}, "innovation": {"top": "t13"}}
    sections: Json = {
        section: [
            {"id": f"{section}-{n}", **fields.get(section, {})}
            for n in range(count if section == "permanent" else max(count, most))
        ]
        for section, count in counts.items()
    }
    sections["tech"] = [
        {"id": f"t{x}{y}", "column": x, "row": y, "from": [f"t{x}{y - 1}"] * (y > 1)}
        for x, y in product(range(1, 9), range(1, 4))
    ]
    for section, cards in sections.items():
        for card in cards:
            card |= {key: abilities(section) for key in LISTS.get(section, ("abilities",))}
            card |= {"name": name} | ({"note": note} if note else {})
    return {"format": 2, "id": "hostile", "name": "Hostile", "starting_coins": 99, **sections}


def _slots(gain: str) -> list[Json]:
    return [{"slot": "white", "gain": {gain: 1}, "any_order": gain == "tech"}] * 8


def long_log_pack(name: str = "Card") -> Json:
    """Make a pack on which each placement sets off hundreds of abilities, and can be repeated."""

    def abilities(section: str) -> list[Json]:
        if section in ("permanent", "action"):
            return [*_slots("tech")[:3], *_slots("wonder")[:2], *_slots("points")[:3]]
        triggers = [{"when": "place", "by": "anyone", "gain": {"points": 1}}] * 7
        return [*triggers, RECALL if section == "civ" else triggers[0]]

    return _pack(abilities, name)


def many_choices_pack(name: str = "Card") -> Json:
    """Make a pack on which a player has thousands of moves to choose from."""

    def abilities(section: str) -> list[Json]:
        if section in ("wonder", "event"):
            return [{"when": "place", "by": "anyone", "gain": {"points": 1}}] * 8
        return [*_slots("tech")[:7], RECALL if section == "civ" else _slots("wonder")[0]]

    return _pack(abilities, name)


def shield_counting_pack() -> Json:
    """Make a pack on which each placement counts everyone's shields, which are counts themselves."""
    shields, techs = ({"of": thing, "whose": "everyone"} for thing in ("shield", "tech"))
    trigger = {"when": "place", "by": "anyone", "gain": {"points": 1}, "per": shields}
    data = long_log_pack()
    for card in data["tech"]:
        card["abilities"] = [trigger, {"shields": 1, "per": techs}] * 4
    return data


def large_pack(cards: int, note_length: int) -> Json:
    """Make a pack with so many cards of each kind, and with hardly two abilities alike."""
    rng = random.Random(1)

    def abilities(section: str) -> list[Json]:
        if section in ("permanent", "action"):
            return [*_slots("tech")[:2], *_slots("wonder")[:2], *_slots("coins")[:4]]
        amounts = [[rng.randint(1, 60) for _ in range(3)] for _ in range(8)]
        return [
            {"exchange": {"coins": price}, "gain": {"coins": coins, "points": points}}
            for price, coins, points in amounts
        ]

    # One emoji makes Python keep the whole text at four bytes a character.
    return _pack(abilities, "Card", cards, "🏺" + "x" * note_length)


def longest_game(data: Json, players: int = 4, until: Callable[[Game], bool] | None = None) -> Game:
    """Play a game in which the first player takes every card, and no turn ends before it must."""
    game = Game(players, 1, pack_from_data(data, "hostile"))
    while not (game.is_over or (until and until(game))):
        game.play(longest_move(game))
    return game


def longest_move(game: Game) -> str:
    moves = game.legal_moves()
    takes = (move for move in moves if move.startswith("place") and move.count(" ") == 2)
    wanted = (m for verb in ("rise", "place", "slot", "use") for m in moves if m.startswith(verb))
    return next(takes, None) or next(wanted, moves[-1])


def record_file(game: Game) -> bytes:
    return json.dumps(game.record()).encode()


def blank_png(width: int, height: int) -> bytes:
    """Write a transparent picture row by row, so that making it takes no memory."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(f">I4s{len(body)}sI", len(body), kind, body, zlib.crc32(kind + body))

    packer, row, at_once = zlib.compressobj(), bytes(1 + 4 * width), max(1, 10**6 // width)
    rows = [packer.compress(row * min(at_once, height - y)) for y in range(0, height, at_once)]
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT", b"".join([*rows, packer.flush()]))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def zip_of(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()


def pictured_zip(pictures: list[bytes]) -> bytes:
    """Make a pack with a new civilization for each of these pictures."""
    cards = "".join(
        f"[[civ]]\nid = 'c{n}'\nname = 'C'\nworkers = 2\npicture = '{n}.png'\n"
        for n in range(len(pictures))
    )
    pack = f'format = 2\nid = "art"\nname = "Art"\nextends = "built-in"\n{cards}'
    return zip_of({"art.toml": pack.encode()} | {f"{n}.png": raw for n, raw in enumerate(pictures)})


def noisy_zip(count: int) -> bytes:
    """Make a pack whose pictures take 200 kB each, and cannot be compressed."""
    from PIL import Image

    rng, pictures = random.Random(1), []
    for _ in range(count):
        noise = Image.frombytes("RGB", (580, 580), rng.randbytes(3 * 580 * 580))
        noise.save(file := io.BytesIO(), "JPEG", quality=74)
        pictures.append(file.getvalue())
    return pictured_zip(pictures)


def styled_workbook(count: int) -> bytes:
    import openpyxl

    openpyxl.Workbook().save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    styles = parts["xl/styles.xml"].replace(b"</cellXfs>", b"<xf/>" * count + b"</cellXfs>")
    return zip_of(parts | {"xl/styles.xml": styles})
