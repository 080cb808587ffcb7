"""Keep what a release stores, as fixtures for the tests.

Run it with that release's Python environment. `tests/releases` then checks that every later
release opens the files whole.
"""

import argparse
import json
import lzma
import pickle
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from pinning.clubs import fill_clubs, fill_seasons
from pinning.files import LANGUAGE, pack_files, pickles
from pinning.identity import fill_identity
from pinning.players import TOKENS, Player, command
from pinning.solo import fill_deals, fill_ladder, fill_puzzles
from pinning.tables import fill_matches, fill_tables
from processes import ServerProcess
from push_service import PushService

import ageofciv


def pin(out: Path) -> None:
    def keep(name: str, text: str) -> None:
        raw = text.encode()
        (out / name).write_bytes(lzma.compress(raw) if name.endswith(".xz") else raw)

    def keep_json(name: str, value: object) -> None:
        keep(name, json.dumps(value, ensure_ascii=False, indent=1) + "\n")

    out.mkdir(parents=True)
    command("pack", "new", "--copy", out / "built-in.toml")
    with tempfile.TemporaryDirectory() as name, PushService() as push_service:
        folder = Path(name)
        keep_json("packs.json.xz", pack_files(out, folder))
        flags = [f"--limit={name}=999999" for name in ("requests", "changes", "analyses")]
        flags.append("--no-learning")  # Each pack's weights would add a megabyte.
        with ServerProcess(folder, *flags, "--push-service", push_service.origin) as server:
            ann, ben, hanako = (Player(server, name) for name in TOKENS)
            answers = fill_clubs(ann, ben, hanako)
            answers |= fill_identity(ann, hanako, push_service, out / "pictured.zip")
            answers |= fill_tables(ann, ben, hanako)
            answers |= {
                "matches": fill_matches(server),
                "seasons": fill_seasons(server),
                "ladder": fill_ladder(server),
                "puzzles": fill_puzzles(server),
                "deals": fill_deals(server),
            }
        with closing(sqlite3.connect(folder / "games.db")) as db:
            keep("database.sql.xz", "\n".join(db.iterdump()))
    games = pickles([ageofciv.load_pack(), ageofciv.load_pack(LANGUAGE)])
    (out / "games.pickle.xz").write_bytes(lzma.compress(pickle.dumps(games)))
    records = [answers.pop("record"), *(game.record() for game, _ in games)]
    keep("database-contents.json.xz", re.sub(r"http://[\d.:]+", "", json.dumps(answers)))
    views = [ageofciv.Game.from_record(record).view() for record in records]
    keep("records.json.xz", json.dumps(list(zip(records, views, strict=True))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new one, such as tests/fixtures/release-N")
    pin(parser.parse_args().folder.absolute())


if __name__ == "__main__":
    main()
