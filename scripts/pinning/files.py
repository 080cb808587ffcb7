"""Write a release's packs, weights and games as files."""

import lzma
from itertools import product
from pathlib import Path

from PIL import Image

import ageofciv
from pinning.players import BOTH, Json, command

LANGUAGE = Path(__file__).parents[2] / "examples" / "language.toml"
PICTURED = """format = 2
id = "pictured"
name = "Pictured"
extends = "built-in"
civ = [{ id = "mu", name = "Mu", workers = 2, picture = "mu.png" }]
"""


def pickles(packs: list[ageofciv.Pack]) -> list[tuple[ageofciv.Game, Json]]:
    """Play games on each pack, some to their end and some halfway, and give each with its view."""
    games = []
    for pack, players, rounds in product(packs, (2, 4), (3, 6)):
        game = ageofciv.Game(players, rounds, pack, BOTH, options={"starting_coins": "by_seat"})
        player = ageofciv.bot("easy", players)
        while not game.is_over and game.view()["round"] <= rounds:
            game.play(player.choose(game))
        games.append((game, game.view()))
    return games


def pack_files(out: Path, folder: Path) -> Json:
    """Write a pack with a picture in each form, and train on it. Give each file's pack."""
    Image.new("RGB", (60, 40), "teal").save(folder / "mu.png")
    (folder / "pictured.toml").write_text(PICTURED, "utf-8")
    command("pack", "export", folder / "pictured.toml", out / "pictured.zip")
    for name in ("language.xlsx", "language.csv", "language.toml"):
        command("pack", "export", LANGUAGE, out / name)
    command("train", "--pack", LANGUAGE, "--generations=1", "--out", folder / "trained.weights")
    (out / "trained.weights.xz").write_bytes(
        lzma.compress((folder / "trained.weights").read_bytes())
    )
    files = [*out.glob("language.*"), out / "pictured.zip"]
    return {
        file.name: ageofciv.Game(2, pack=ageofciv.load_pack(file)).record()["pack"]
        for file in files
    }
