"""Measure what one visitor's work costs the others.

A visitor does one costly thing after another to the same server, which has started all its workers.
Meanwhile a bystander at the same address makes moves, and saves edits to an ordinary pack. The
script prints the bystander's longest waits, and the peak of the resident memory of the server and
all its processes added together.
"""

import argparse
import contextlib
import math
import re
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import hostile
import httpx
import psutil
from processes import ServerProcess

from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.server.keys import hashed, new_secret
from ageofciv.server.storage.connection import connect
from ageofciv.server.workshop.db.packs import PackRepository
from ageofciv.server.workshop.model.pack_summary import Origin

LIMITED = ("requests", "changes", "tables", "uploads", "pictures", "analyses", "exports")
UNLIMITED = [f"--limit={name}=999999" for name in LIMITED]


class Sizes(NamedTuple):
    """These say how much work the visitor makes."""

    share: float = 1  # of the full size of each file, pack and game
    bot: str = "hard"
    restarts_workers: bool = True

    def of(self, full: int) -> int:
        return math.ceil(self.share * full)


TRIAL = Sizes(0.01, "easy", restarts_workers=False)


class Player:
    def __init__(self, url: str) -> None:
        self.secret, self.statuses = new_secret(), Counter[int]()
        self.http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {self.secret}"},
            trust_env=False,
            timeout=600,
            event_hooks={"response": [lambda answer: self.statuses.update([answer.status_code])]},
        )

    def submit(self, path: str, **form: Any) -> str:
        """Return the id in the address that the form leads to, or nothing if it is refused."""
        return "".join(self.http.post(path, **form).headers.get("location", "").split("/")[2:3])

    def upload(self, path: str, raw: bytes, name: str = "upload") -> str:
        return self.submit(path, files={"file": (name, raw)})

    def rename(self, key: str, name: str) -> httpx.Response:
        """Open a pack's settings in the editor, and save them with another name."""
        url = f"/packs/{key}/edit?card="
        stamp = "".join(re.findall('"stamp":"(.*?)"', self.http.get(url).text)[:1])
        values = {"id": "own", "name": name}
        return self.http.post(url, json={"section": "pack", "values": values, "stamp": stamp})

    def set_table(self, *seats: str, **terms: object) -> str:
        body = {"seats": seats, "name": "P", "first": 0, "pace": "instant", **terms}
        return str(self.http.post("/api/v1/tables", json=body).json().get("id", ""))

    def open_table(self, path: str) -> None:
        """Open a table as a browser with an empty cache does."""
        for faces in re.findall('data-faces="(.*?)"', self.http.get(path).text):
            self.http.get(faces)

    def wait_for_turn(self, table: str) -> None:
        while table and not self.http.get(f"/api/v1/tables/{table}").json().get("is_your_turn"):
            time.sleep(0.2)


class Bystander(Player):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._pack = self.submit("/packs/copy", data={"key": "built-in"})
        self._state: dict[str, Any] = {}

    def move(self) -> float:
        if not self._state.get("legal_moves"):
            self._state = self.http.get(f"/api/v1/tables/{self.set_table('me', 'me')}").json()
        body = {"version": self._state["version"], "move": self._state["legal_moves"][0]}
        answer = self.http.post(f"/api/v1/tables/{self._state['id']}/moves", json=body)
        self._state = answer.raise_for_status().json()
        return answer.elapsed.total_seconds()

    def edit(self) -> float:
        return self.rename(self._pack, str(time.time())).raise_for_status().elapsed.total_seconds()


def at_once(*jobs: Callable[[], Any]) -> list[Any]:
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: job(), jobs))


class Strain:
    def __init__(self, server: ServerProcess, sizes: Sizes) -> None:
        self.server, self._sizes = server, sizes
        self.visitor, self._bystander = Player(server.url), Bystander(server.url)
        self._bystander.edit()
        print(f"{'The visitor':64} seconds  move ms  edit ms  peak MB  (server)  answers")

    def _weigh(self) -> tuple[int, int]:
        server, sizes = psutil.Process(self.server.process.pid), []
        for process in (server, *server.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                # Until a new worker has loaded its own program, it shows the server's memory.
                if process is server or process.cmdline() != server.cmdline():
                    sizes.append(process.memory_info().rss)
        return sum(sizes), sizes[0]

    @contextlib.contextmanager
    def measuring(self, title: str) -> Iterator[None]:
        def greatest(measure: Callable[[], Any], pause: float) -> Any:
            found = measure()
            while not done.wait(pause):
                found = max(found, measure())
            return found

        done, began = threading.Event(), time.monotonic()
        watched = ((self._bystander.move, 0.05), (self._bystander.edit, 2), (self._weigh, 0.02))
        self.visitor.statuses.clear()
        with ThreadPoolExecutor() as pool:
            watchers = [pool.submit(greatest, *each) for each in watched]
            try:
                yield
            finally:
                done.set()
        move, edit, (peak, own) = (watcher.result() for watcher in watchers)
        figures = f"{time.monotonic() - began:7.1f} {move * 1e3:8.0f} {edit * 1e3:8.0f}"
        answers = dict(self.visitor.statuses)
        print(f"{title:64} {figures} {peak / 1e6:8.0f} {own / 1e6:9.0f}  {answers}", flush=True)

    def start_workers(self) -> None:
        visitor, balance = self.visitor, "/packs/built-in/balance/progress"
        tables = [visitor.set_table(self._sizes.bot, "me") for _ in range(4)]
        at_once(
            partial(visitor.http.get, balance), *(partial(visitor.wait_for_turn, t) for t in tables)
        )

    def restart_workers(self, times: int = 1) -> None:
        for _ in range(times * self._sizes.restarts_workers):
            self.start_workers()

    def upload_files(self, files: dict[str, tuple[str, str, bytes]]) -> None:
        """Upload each file, which has a title, the path that it goes to, a name and contents."""
        for title, (path, name, raw) in files.items():
            self.restart_workers()
            with self.measuring(f"uploads {title}"):
                self.visitor.upload(path, raw, name)

    def use_packs(self, what: str, keys: Sequence[str]) -> None:
        visitor, get = self.visitor, self.visitor.http.get

        def edit(key: str) -> None:
            for n in range(self._sizes.of(3)):
                visitor.rename(key, str(n))

        def play(key: str) -> None:
            table = visitor.set_table(self._sizes.bot, "me", pack=key)
            visitor.open_table(f"/games/{table}")
            visitor.wait_for_turn(table)
            get(f"/games/{table}/hint")

        with self.measuring(f"edits {what}"):
            at_once(*(partial(edit, key) for key in keys))
        with self.measuring(f"opens the galleries and print sheets of {what}"):
            at_once(*(partial(get, f"/packs/{k}/{p}") for k in keys for p in ("cards", "print")))
        with self.measuring(f"plays on {what} against {self._sizes.bot}, and downloads one"):
            download = partial(get, f"/packs/{keys[0]}/download?as=xlsx")
            at_once(download, *(partial(play, key) for key in keys))

    def use_games(self) -> None:
        visitor, get, name = self.visitor, self.visitor.http.get, "長" * 200
        size = self._sizes.of
        game = hostile.longest_game(
            hostile.long_log_pack(name), until=lambda each: each.move_count >= size(2000)
        )
        raw, last = hostile.record_file(game), len(game.record()["moves"])
        with self.measuring(f"uploads a game of {last} moves, and opens it 8 times"):
            path = f"/games/{visitor.upload('/records', raw)}"
            at_once(*[partial(visitor.open_table, f"{path}/replay?at={last}")] * 8)
        with self.measuring("has six of its turns reviewed"):
            for _ in range(size(3)):
                get(f"{path}/review/progress")
        wide = hostile.many_choices_pack(name)
        game = hostile.longest_game(wide, until=lambda each: len(each.legal_moves()) > size(1800))
        form = {"at": len(game.record()["moves"]), "seat": game.view()["seat"], "level": "easy"}
        uploaded = visitor.upload("/records", hostile.record_file(game))
        path = f"/games/{visitor.submit(f'/games/{uploaded}/play-on', data=form)}"
        with self.measuring(f"opens a turn with {len(game.legal_moves())} moves 8 times"):
            asked = [partial(get, f"{path}/{more}") for more in ("update", "refusals")]
            at_once(*asked * 8, partial(get, f"{path}/hint"))


def hostile_files(size: Callable[[int], int]) -> dict[str, tuple[str, str, bytes]]:
    def pictured(width: int, height: int) -> tuple[str, str, bytes]:
        png = hostile.blank_png(width, size(height))
        return "/packs", "a.zip", hostile.pictured_zip([png])

    return {
        "a workbook with 3 million styles": (
            "/packs",
            "a.xlsx",
            hostile.styled_workbook(size(3 * 10**6)),
        ),
        "a PNG of 1 × 25,000,000": pictured(1, 25_000_000),
        "a PNG of 5,000 × 5,000": pictured(5000, 5000),
        "a PNG of 4,096 × 4,096": pictured(4096, 4096),
        "a zip of 38 MB with 190 pictures": ("/packs", "a.zip", hostile.noisy_zip(size(190))),
        "a CSV of 3.9 million empty rows": (
            "/packs",
            "a.csv",
            b"id,name\n" + b"\n" * size(3_900_000),
        ),
        "a TOML file of 490,000 cards": ("/packs", "a.toml", b"[[civ]]\n" * size(490_000)),
        "a record of 2.6 million lists": ("/records", "a", b"[%b[]]" % (b"[]," * size(2_600_000))),
    }


def strain(server: ServerProcess, sizes: Sizes, others: Sequence[Path]) -> None:
    run, packs = Strain(server, sizes), sizes.of(3)
    visitor = run.visitor
    with run.measuring("does nothing"):
        time.sleep(2 * sizes.share)
    with run.measuring("starts all the workers"):
        run.start_workers()
    files = hostile_files(sizes.of)
    run.upload_files(files | {p.name: ("/packs", p.name, p.read_bytes()) for p in others})
    run.use_games()

    largest = to_toml(pack_from_data(hostile.large_pack(sizes.of(82), 1500), "largest"))
    variants = [largest.replace('id = "', f'id = "p{n}', 1).encode() for n in range(packs)]
    with run.measuring(f"uploads {packs} of the largest packs at once"):
        keys = at_once(*(partial(visitor.upload, "/packs", raw) for raw in variants))
    run.use_packs(f"{packs} of them", keys)
    with run.measuring("uploads the files again, while all the workers are busy"):
        uploads = (partial(visitor.upload, path, raw, name) for path, name, raw in files.values())
        at_once(*uploads, partial(run.restart_workers, 5))
    with run.measuring("downloads all their data"):
        visitor.http.get("/me/data")

    stored = pack_from_data(hostile.large_pack(sizes.of(255), 1100), "stored")
    key = PackRepository(connect(server.database)).add(stored, hashed(visitor.secret), Origin())
    run.use_packs("the largest stored pack", [key])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trial", action="store_true", help="at a hundredth of the sizes it names")
    parser.add_argument("files", type=Path, nargs="*", help="more files to upload as packs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder), *UNLIMITED) as server:
        strain(server, TRIAL if options.trial else Sizes(), options.files)


if __name__ == "__main__":
    main()
