"""Strain one server within its limits: `uv run --group dev python scripts/limits.py --help`.

While one visitor does each costly thing, a bystander plays against `easy`. The script prints the
bystander's longest wait for the bot, and the peak memory of the server with its workers. It needs
Linux, which reports the share of memory that each process has in common with others.
"""

import argparse
import contextlib
import json
import random
import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
import psutil
from processes import ServerProcess
from websockets.sync.client import connect

from ageofciv import Game, load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.tables.model.keys import new_secret

UNLIMITED = [
    f"--limit={n}=999999" for n in ("requests", "changes", "tables", "uploads", "analyses")
]
Json = dict[str, Any]


def largest_pack() -> Json:
    """255 cards of each kind, with every list of abilities full of choices for a search."""
    rng, data = random.Random(1), json.loads(load_pack().json)

    def slots() -> list[Json]:
        gains = rng.choices(["tech", "wonder", "coins", "points", "workers"], k=8)
        return [{"slot": rng.choice(["white", "red"]), "gain": {gain: 1}} for gain in gains]

    def trades() -> list[Json]:
        return [
            {"exchange": {"coins": 1}, "gain": {"coins": 1, "points": rng.randint(1, 3)}}
            for _ in range(8)
        ]

    top = next(tech["id"] for tech in data["tech"] if tech["row"] == 3)
    faces: dict[str, Callable[[], Json]] = {
        "action": lambda: {"abilities": slots()},
        "civ": lambda: {"workers": 4, "main": trades(), "legacy": trades()},
        "wonder": lambda: {"abilities": trades()},
        "event": lambda: {"abilities": trades()},
        "innovation": lambda: {"top": top, "bottom": trades(), "middle": trades()},
    }
    for section, face in faces.items():
        data[section] = [{"id": f"{section}-{n}", "name": "N", **face()} for n in range(255)]
    for card in data["permanent"]:
        card["abilities"] = slots()
    for card in data["tech"]:
        card["abilities"] = trades()
    return data


def random_record(game: Game) -> Json:
    rng = random.Random(1)
    while not game.is_over:
        moves = game.legal_moves()
        game.play(rng.choice([move for move in moves if move.startswith("place")] or moves))
    return game.record()


class Player:
    def __init__(self, url: str) -> None:
        self.headers = headers = {"Authorization": f"Bearer {new_secret()}"}
        self.http = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=300)

    def submit(self, path: str, **form: Any) -> str:
        """Returns the id in the address that the form leads to."""
        return self.http.post(path, **form).headers["location"].split("/")[2]

    def upload(self, path: str, text: str) -> str:
        return self.submit(path, files={"file": ("upload", text.encode())})

    def open_table(self, path: str) -> None:
        """As a browser with an empty cache does: the page, its faces, and the reasons for refusals."""
        page = self.http.get(path).raise_for_status().text
        self.http.get(re.findall('data-faces="(.*?)"', page)[0]).raise_for_status()
        self.http.get(f"{path}/refusals")

    def wait_for_bot(self, level: str, **terms: object) -> float:
        """How long a bot's first turn takes at a new table."""
        body = {"seats": [level, "me"], "name": "P", "first": 0, "pace": "instant", **terms}
        state, began = self.http.post("/api/v1/tables", json=body).json(), time.monotonic()
        path = f"/api/v1/tables/{state['id']}"
        url = str(self.http.base_url.copy_with(scheme="ws", path=f"{path}/live"))
        with connect(url, additional_headers=self.headers, proxy=None, open_timeout=300) as socket:
            while not json.loads(socket.recv()).get("is_your_turn"):
                pass
        waited = time.monotonic() - began
        self.http.delete(path)
        return waited


@contextlib.contextmanager
def measured(title: str, server: ServerProcess) -> Iterator[None]:
    process, waits, peaks, done = psutil.Process(server.process.pid), [], [], threading.Event()

    def play() -> None:
        bystander = Player(server.url)
        while not done.wait(0.3):
            waits.append(bystander.wait_for_bot("easy"))

    def weigh() -> None:
        while not done.wait(0.1):
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children()]
                peaks.append(sum(each.memory_full_info().pss for each in family))

    began = time.monotonic()
    with ThreadPoolExecutor() as pool:
        watchers = [pool.submit(play), pool.submit(weigh)]
        try:
            yield
            time.sleep(0.5)
        finally:
            done.set()
    for watcher in watchers:
        watcher.result()
    took = time.monotonic() - began
    print(f"{title:52} {took:7.1f} {max(waits):12.1f} {max(peaks) / 1e6:8.0f}", flush=True)


def at_once(count: int, job: Callable[[int], Any]) -> list[Any]:
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(job, range(count)))


def strain(server: ServerProcess, pack: str, record: Json, at: int, packs: int) -> None:
    visitor = Player(server.url)
    visitor.wait_for_bot("easy")
    print(f"{'':52} seconds  bot's turn s  peak MB")
    crowd = [Player(server.url) for _ in range(60)]
    with measured("60 games against hard at once", server):
        longest = max(at_once(60, lambda n: crowd[n].wait_for_bot("hard")))
    print(f"  hard's longest turn took {longest:.1f} s")

    usual = [json.dumps(random_record(Game(2, seed))) for seed in range(20)]
    games = [visitor.upload("/records", text) for text in usual]
    with measured("20 reviews at once", server):
        at_once(20, lambda n: visitor.http.get(f"/games/{games[n]}/review/progress"))

    slow = visitor.upload("/records", json.dumps(record))
    form = {"at": at, "seat": 0, "level": "normal"}
    table = visitor.submit(f"/games/{slow}/play-on", data=form)
    while not visitor.http.get(f"/api/v1/tables/{table}").json()["is_your_turn"]:
        time.sleep(0.2)
    with measured("2 hints on the largest pack", server):
        at_once(2, lambda _: visitor.http.get(f"/games/{table}/hint").raise_for_status())
    with measured("490,000 cards refused", server):
        visitor.http.post("/packs", files={"file": ("upload", b"[[civ]]\n" * 490_000)})

    with measured(f"{packs} of the largest packs uploaded", server):
        keys = [
            visitor.upload("/packs", pack.replace('id = "', f'id = "p{n}', 1)) for n in range(packs)
        ]
    with measured("The page for a new game", server):
        visitor.http.get("/new").raise_for_status()
    with measured(f"{packs} edits of one", server):
        for n in range(packs):
            form = {"id": "edited", "name.en": f"Edit {n}"}
            visitor.http.post(f"/packs/{keys[0]}/edit", data=form).raise_for_status()
    with measured("8 games on 8 of them, with hard and hints", server):

        def play(n: int) -> None:
            form = {"pack": keys[n % packs], "seat1": "hard", "start": 1, "pace": "instant"}
            if path := visitor.http.post("/new", data=form).headers.get("location"):
                for _ in range(2):
                    visitor.open_table(path)
                    time.sleep(2)
                    visitor.http.get(f"{path}/hint")
                    time.sleep(2)

        at_once(8, play)
    with measured("The gallery and the print sheets of 4", server):
        at_once(
            4, lambda n: [visitor.http.get(f"/packs/{keys[n]}/{p}") for p in ("cards", "print")]
        )

    ThreadPoolExecutor().submit(visitor.http.get, f"/games/{slow}/review/progress")
    time.sleep(2)
    began = time.monotonic()
    server.process.terminate()
    server.process.wait()
    print(f"SIGTERM during a review stopped the server in {time.monotonic() - began:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packs", type=int, default=50)
    parser.add_argument("--record", type=Path, help="a game on another pack to use")
    parser.add_argument("--at", type=int, default=100, help="the move at which to ask for hints")
    options = parser.parse_args()
    if options.record:
        record = json.loads(options.record.read_text("utf-8"))
    else:
        record = random_record(Game(2, 1, pack_from_data(largest_pack(), "largest")))
    pack = pack_from_data(record["pack"], "largest")
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder), *UNLIMITED) as server:
        strain(server, to_toml(pack), record, options.at, options.packs)


if __name__ == "__main__":
    main()
