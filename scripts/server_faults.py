"""Break a server during play, and check that nothing is lost.

Programs play without pause at tables of people, of people and bots, and with a clock that one
player lets run out. After each fault, every acknowledged move must be in the database, and a retry
must not be refused. In the end every game must finish. On PostgreSQL two servers share the
tables, and each request goes to either. A club of five plays round after round, and other players
wait for an alert before each turn. The exit status is 1 if anything is lost or stuck, or
if anything but an alert is doubled.
"""

import argparse
import contextlib
import errno
import random
import shutil
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import sqlalchemy as sa
from processes import Postgres, ServerProcess
from push_service import Inbox, PushService

from ageofciv.server.clubs.db import ClubRepository
from ageofciv.server.keys import new_secret
from ageofciv.server.storage.connection import connect
from ageofciv.server.storage.schema import tables

ABSENT = "absent"
PARTIES = (
    ["me", "open"],
    ["me", "open", "open", "open"],
    ["me", "normal"],
    ["me", "easy", "open", "normal"],
    ["me", "easy", "easy"],
    ["me", ABSENT],
)
UNLIMITED = [f"--limit={name}=999999" for name in ("requests", "changes", "tables")]
CLUB_MEMBERS, ALERTED_PAIRS = 5, 6
ALERT_SECONDS = 120  # then an alert counts as lost
STUCK_SECONDS = 240
MAX_DISK_BYTES = 512 * 2**20
Json = dict[str, Any]


class Play:
    """Programs play in threads, and keep a book of what the servers have acknowledged."""

    def __init__(self, servers: list[ServerProcess], push: PushService) -> None:
        self.servers, self.push, self.counts = servers, push, Counter[str]()
        self.acknowledged: dict[str, list[str]] = {}
        self.faults: list[str] = []
        self.refusal, self._is_closing = "", False
        self.last_fault_at = 0.0
        self._http = httpx.Client(timeout=15, trust_env=False)
        jobs = [partial(self._game, party) for party in PARTIES]
        jobs += [self._club, *[self._alerted_game] * ALERTED_PAIRS]
        self._threads = [
            threading.Thread(target=self._repeat, args=(j,), daemon=True) for j in jobs
        ]
        for thread in self._threads:
            thread.start()

    def _ask(self, token: str, path: str, body: Json | None = None) -> Any:
        return self._send(token, "GET" if body is None else "POST", f"api/v1/{path}", body).json()

    def _submit(self, token: str, path: str, **form: object) -> str:
        """Post a form, and return where it leads."""
        return self._send(token, "POST", path, data=form).headers["location"][1:]

    def _send(
        self, token: str, method: str, path: str, body: Json | None = None, **more: Any
    ) -> httpx.Response:
        """Send a request again and again, until a server answers."""
        while True:
            url = f"{random.choice(self.servers).url}/{path}"
            headers = {"Authorization": f"Bearer {token}"}
            try:
                response = self._http.request(method, url, json=body, headers=headers, **more)
            except httpx.TransportError as error:
                self.counts["cut off"] += "move" in (body or ()) and not isinstance(
                    error, httpx.ConnectError
                )
            else:
                if response.status_code != 503:
                    return response
                self.refusal = response.json()["error"]
            time.sleep(0.05)

    def _repeat(self, job: Callable[[], None]) -> None:
        try:
            while not self._is_closing:
                job()
        except Exception as error:
            self.faults.append(repr(error))

    def _club(self) -> None:
        """Play a club's rounds. Each must seat each member once, and each game must get its places."""
        tokens, rounds = [new_secret() for _ in range(CLUB_MEMBERS)], 0
        path = self._submit(tokens[0], "clubs/new", club_name="Club", name="P0")
        for n, token in enumerate(tokens[1:], 1):
            self._submit(token, f"{path}/join", name=f"P{n}")
        database = connect(self.servers[0].database)
        while not self._is_closing:
            self._submit(tokens[0], f"{path}/rounds", number=(rounds := rounds + 1))
            while waiting := [
                (token, table["id"])
                for token in tokens
                for table in self._ask(token, "me/tables")[:1]
                if table["status"] != "over"
            ]:
                for token, table_id in waiting * 5:
                    self._move(token, f"tables/{table_id}")
            games = ClubRepository(database).load(path.split("/")[1]).games
            seated = Counter(member for game in games if game.scores for member in game.members)
            if seated != dict.fromkeys(range(CLUB_MEMBERS), rounds):
                raise RuntimeError(f"After {rounds} rounds, the club's results are {seated}")
            self.counts.update(rounds=1, games=sum(game.round == rounds for game in games))
        database.dispose()

    def _alerted_game(self) -> None:
        """Play a game of two people, each of whom moves only when an alert tells them to."""
        tokens, inboxes = [new_secret(), new_secret()], [self.push.new_inbox() for _ in range(2)]
        for token, inbox in zip(tokens, inboxes, strict=True):
            self._send(token, "POST", "me/alerts", inbox.subscription).raise_for_status()
        terms = {"seats": ["me", "open"], "turn_seconds": 86400, "name": "P0"}
        path = f"tables/{self._ask(tokens[0], 'tables', terms)['id']}"
        self._ask(tokens[1], f"{path}/sit", {"name": "P1"})
        turns = set()
        while (table := self._ask(tokens[0], path))["status"] != "over":
            view = table["view"]
            colour = table["seats"][view["seat"]]["colour"]
            if (colour, view["round"]) not in turns:
                turns.add((colour, view["round"]))
                self._await_alert(inboxes[colour], f"Round {view['round']} ")
            self._move(tokens[colour], path)
        self.counts["games"] += 1

    def _await_alert(self, inbox: Inbox, start: str) -> None:
        """Wait for an alert. Dying servers may put it off, so its time runs from the last fault."""
        if self._is_closing:
            return
        began = time.monotonic()
        while not any(each["body"].startswith(start) for each in inbox.messages):
            if time.monotonic() > max(began, self.last_fault_at) + ALERT_SECONDS:
                raise RuntimeError(f"The alert of {start}never came")
            time.sleep(0.1)

    def _game(self, kinds: list[str]) -> None:
        tokens = {n: new_secret() for n, kind in enumerate(kinds) if kind in ("me", "open", ABSENT)}
        terms = {
            "seats": ["open" if kind == ABSENT else kind for kind in kinds],
            "turn_seconds": 10 if ABSENT in kinds else None,
        }
        table = self._ask(tokens[0], "tables", {"name": "P0", "pace": "instant", **terms})
        path = f"tables/{table['id']}"
        for colour in list(tokens)[1:]:
            self._ask(tokens[colour], f"{path}/sit", {"name": f"P{colour}"})
        while (table := self._ask(tokens[0], path))["status"] != "over":
            seat = table["seats"][table["view"]["seat"]]
            if seat["bot"] or kinds[seat["colour"]] == ABSENT:
                time.sleep(0.05)
            elif seat["away"]:
                self._ask(tokens[seat["colour"]], f"{path}/return", {})
            else:
                self._move(tokens[seat["colour"]], path)
        self.counts["clocks"] += sum(line["kind"] == "clock" for line in table["chat"])
        self.counts["games"] += 1

    def _move(self, token: str, path: str) -> None:
        before = self._ask(token, path)
        if not before["is_your_turn"]:
            return
        move = random.choice(before["legal_moves"])
        change = {"move": move, "version": before["version"], "request": uuid.uuid4().hex}
        after = self._ask(token, f"{path}/moves", change)
        if "error" in after:
            if not before["turn_seconds"]:  # a clock may rightly run out first
                raise RuntimeError(f"{path} refused {move}: {after}")
            return
        expected = [*before["moves"], move]
        if after["moves"][: len(expected)] != expected:
            raise RuntimeError(f"{path} acknowledged {move}, and shows other moves")
        self.acknowledged[after["id"]] = after["moves"]
        self.counts["moves"] += 1

    def wait_for(self, what: str, condition: Callable[[], object]) -> float:
        began = time.monotonic()
        while not condition() and not self.faults:
            if time.monotonic() - began > STUCK_SECONDS:
                self.faults.append(f"Stuck, waiting for {what}")
            time.sleep(0.01)
        if self.faults:
            sys.exit("\n".join(self.faults))
        return time.monotonic() - began

    def wait_for_moves(self, count: int) -> float:
        goal = self.counts["moves"] + count
        return self.wait_for("moves", lambda: self.counts["moves"] >= goal)

    def audit(self) -> None:
        promised, database = dict(self.acknowledged), connect(self.servers[0].database)
        with database.connect() as db:
            stored = {
                key: text.splitlines()
                for key, text in db.execute(sa.select(*tables.c["id", "moves"]))
            }
        database.dispose()
        for key, moves in promised.items():
            if stored.get(key, [])[: len(moves)] != moves:
                self.faults.append(f"Table {key} lost an acknowledged move")

    def finish(self) -> None:
        self._is_closing = True
        self.wait_for("games to end", lambda: not any(each.is_alive() for each in self._threads))
        self.audit()
        for inbox in self.push.inboxes.values():
            told = [each["body"].split(" with ")[0] for each in inbox.messages]
            self.counts.update(alerts=len(set(told)), repeats=len(told) - len(set(told)))
            self.faults += [f"An alert broke a rule: {rule}" for rule in inbox.broken_rules]
            if len(inbox.waiting) > 1:
                self.faults.append("The alerts of one table had different topics")
        self.wait_for("nothing", lambda: True)


def kill(play: Play, times: int) -> None:
    for _ in range(times):
        play.wait_for_moves(5)
        time.sleep(random.random() * 3)  # long enough for some alerts to be on their way
        victim = random.choice(play.servers)
        victim.kill()
        victim.start()
        play.last_fault_at = time.monotonic()
        play.audit()
    print(
        f"{times} kills cut off {play.counts['cut off']} moves on their way, which were sent again."
    )


def interrupt(play: Play, outage: contextlib.AbstractContextManager[None]) -> None:
    play.wait_for_moves(10)
    with outage:
        play.wait_for("an error", lambda: play.refusal)
        time.sleep(3)
    print(f"Players were told: {play.refusal}")
    print(f"Play resumed {play.wait_for_moves(1):.1f} s after the repair.")
    play.wait_for_moves(100)


@contextlib.contextmanager
def full_disk(folder: Path) -> Iterator[None]:
    ballast = folder / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(4096))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        yield
    finally:
        ballast.unlink()


@contextlib.contextmanager
def lost_database(folder: Path, postgres: Postgres | None) -> Iterator[None]:
    if postgres:
        postgres.crash()
        yield
        postgres.start()
    else:
        moved = (folder / "games.db").rename(folder / "elsewhere.db")
        yield
        moved.rename(folder / "games.db")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fault", choices=["kill", "full-disk", "lost-database"])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    parser.add_argument("--disk", type=Path, help="for full-disk: a small file system to fill")
    options = parser.parse_args()
    if options.fault == "full-disk" and (
        not options.disk or shutil.disk_usage(options.disk).total > MAX_DISK_BYTES
    ):
        parser.error("--disk must have 512 MB at most: mount -t tmpfs -o size=200m tmpfs FOLDER")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=options.disk)))
        postgres = stack.enter_context(Postgres(options.disk)) if options.postgresql else None
        url = postgres.new_database() if postgres else ""
        push = stack.enter_context(PushService(signers=2 + options.kills))
        flags = [*UNLIMITED, f"--push-service={push.origin}"]
        servers = [ServerProcess(folder, *flags, database=url) for _ in range(2 if url else 1)]
        play = Play([stack.enter_context(server) for server in servers], push)
        if options.fault == "kill":
            kill(play, options.kills)
        elif options.fault == "full-disk":
            interrupt(play, full_disk(folder))
        else:
            interrupt(play, lost_database(folder, postgres))
        play.finish()
    print("{moves} acknowledged moves, none lost.".format_map(play.counts))
    print("{games} games, all finished. {clocks} clocks ran out.".format_map(play.counts))
    print("{rounds} club rounds, each seated once and counted once.".format_map(play.counts))
    print("{alerts} alerts, none lost. {repeats} came twice.".format_map(play.counts))


if __name__ == "__main__":
    main()
