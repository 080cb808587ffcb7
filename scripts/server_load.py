"""Load one server process as browsers would, with games on the built-in cards.

Each table has four people on the page's own socket, two reading English and two Japanese. Games
begin at random depths, and a finished one is followed by a rematch, with new pages and sockets.
Moves arrive at random times whether or not the server keeps up. A move's delay runs from when it
was due until the last of the other three seats has its update. The longest pause is the longest
wait for the answer to a ping, which goes out 50 times a second. It needs Linux, to give each table a
loopback address of its own, so that the server's limits stay at their defaults.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import random
import tempfile
import time
from pathlib import Path

import psutil
import uvloop
from processes import Postgres, ServerProcess
from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

from ageofciv import Game
from ageofciv.server.keys import hashed, new_id, new_secret
from ageofciv.server.storage.connection import Database, open_database
from ageofciv.server.storage.schema import seats, tables
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import Table

PROMPT_MS = 100
rng = random.Random(2026)


def pick(moves: list[str]) -> str:
    """Pick a move at random, but like a person, seldom end a turn with workers left to place."""
    busy = [move for move in moves if move not in ("end", "rest")]
    return rng.choice(busy if busy and rng.random() < 0.9 else moves)


def table_in_play(secrets: list[str], share: float) -> Table:
    """Make a table at which this share of a game has been played."""
    expansions = rng.choice([[], ["world-change", "innovation"]])
    people = [
        Seat(n, f"Player {rng.randrange(10**6)}", holder=hashed(secret))
        for n, secret in enumerate(secrets)
    ]
    game = Game(4, rng.getrandbits(32), expansions=expansions)
    whole, moves = game.copy(), []
    while not whole.is_over:
        moves.append(pick(whole.legal_moves()))
        whole.play(moves[-1])
    for number, move in enumerate(moves):
        if number >= int(share * len(moves)) and game.legal_moves() != ["pass"]:  # never forced
            break
        game.play(move)
    return Table(new_id(), hashed(secrets[0]), game, tuple(people), "steady", 0, turn_seconds=300)


def store_finished_games(database: Database, count: int) -> None:
    """Store copies of 100 games, each under its own id and players."""
    repository = TableRepository(database)
    originals = [table_in_play([new_secret() for _ in range(4)], 1) for _ in range(100)]
    for table in originals:
        repository.add(table)
    found = [[row._mapping for row in repository.rows(table.id)] for table in originals]
    for _ in range(count // 100 - 1):
        games, places = [], []
        for rows in found:
            key, people = new_id(), [hashed(new_secret()) for _ in rows]
            games.append({c.key: rows[0][c.key] for c in tables.c} | {"id": key, "host": people[0]})
            places += [
                {c.key: row[c.key] for c in seats.c} | {"table_id": key, "holder": person}
                for row, person in zip(rows, people, strict=True)
            ]
        with database.begin() as db:
            db.execute(tables.insert(), games)
            db.execute(seats.insert(), places)


class Browser:
    def __init__(self, party: "Party", language: str) -> None:
        self.party, self.secret = party, new_secret()
        self.headers = {"Cookie": f"ageofciv_player={self.secret}", "Accept-Language": language}
        self.update: dict = {"version": -1}
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, line: str) -> str:
        """Return the response's head. A general client would take more time than the server."""
        port, address = self.party.port, (self.party.address, 0)
        if self._http and self._http[0].at_eof():
            self._hang_up()
        if self._http is None:
            self._http = await asyncio.open_connection("127.0.0.1", port, local_addr=address)
        reader, writer = self._http
        headers = self.headers | {
            "Host": f"127.0.0.1:{port}",
            "Origin": f"http://127.0.0.1:{port}",
            "Accept": "text/html",
            "Accept-Encoding": "gzip",
            "Content-Length": 0,
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{line} HTTP/1.1\r\n{lines}\r\n".encode())
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
        except (asyncio.IncompleteReadError, ConnectionResetError):  # it was closed for being idle
            self._hang_up()
            return await self.request(line)
        answer = await reader.readexactly(int(head.split("content-length: ")[1].split()[0]))
        if head.split()[1] not in ("200", "303"):
            raise RuntimeError(f"{line}: {head.splitlines()[0]} {answer[:200]!r}")
        return head

    def _hang_up(self) -> None:
        if self._http:
            self._http[1].close()
        self._http = None

    async def open(self, path: str) -> None:
        await self.request(f"GET {path}")
        self.socket = await connect(
            f"ws://127.0.0.1:{self.party.port}{path}/live",
            additional_headers=self.headers,
            local_addr=(self.party.address, 0),
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )
        self.update = from_json(await self.socket.recv())
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for text in self.socket:
            self.party.received += len(text)
            if "version" in (message := from_json(text)):
                self.update |= message
                self.heard_at = time.monotonic()
                self.party.news.set()
            elif message["type"] != "heartbeat" and not message.get("revision"):
                raise RuntimeError(f"The server refused: {message}")

    async def close(self) -> None:
        await self.socket.close()
        await self.listening
        self._hang_up()  # or a long run uses up its open files


class Party:
    def __init__(self, number: int, repository: TableRepository, share: float) -> None:
        self.address = f"127.1.{number // 250}.{number % 250 + 1}"
        self.browsers = [Browser(self, language) for language in ("en", "ja", "en", "ja")]
        table = table_in_play([each.secret for each in self.browsers], share)
        repository.add(table)
        self.path, self.received, self.rematches = f"/games/{table.id}", 0, 0

    async def arrive(self, port: int) -> None:
        self.port, self.news = port, asyncio.Event()
        for browser in self.browsers:
            await browser.open(self.path)

    async def move(self, due: float) -> float:
        mover = next(each for each in self.browsers if each.update["choices"])
        version, move = mover.update["version"], pick([c["move"] for c in mover.update["choices"]])
        change = {"version": version, "request": new_id(), "move": move}
        await mover.socket.send(json.dumps(change))
        while any(each.update["version"] <= version for each in self.browsers):
            self.news.clear()
            await self.news.wait()
        return max(each.heard_at for each in self.browsers if each is not mover) - due

    async def play_again_if_over(self) -> None:
        if not any(each.update["choices"] for each in self.browsers):
            heads = [await each.request(f"POST {self.path}/again") for each in self.browsers]
            self.path = heads[0].split("location: ")[1].split()[0]
            self.rematches += 1
            await self.leave()
            await self.arrive(self.port)

    async def leave(self) -> None:
        for browser in self.browsers:
            await browser.close()


async def drive(parties: list[Party], rate: float, seconds: float) -> list[float]:
    ready, delays = list(parties), []
    free = asyncio.Semaphore(len(ready))

    async def one_move(due: float) -> None:
        async with free:
            party = ready.pop(rng.randrange(len(ready)))
            delays.append(await party.move(due))
            await party.play_again_if_over()
            ready.append(party)

    began = time.monotonic()
    times = sorted(began + rng.random() * seconds for _ in range(int(rate * seconds)))
    async with asyncio.timeout(seconds * 3 + 300), asyncio.TaskGroup() as moves:
        for due in times:
            if (wait := due - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            moves.create_task(one_move(due))
    return sorted(delays)


async def longest_pause(socket: ClientConnection, until: asyncio.Task) -> float:
    longest = 0.0
    while not until.done():
        longest = max(longest, await (await socket.ping()))
        await asyncio.sleep(0.02)
    return longest


async def measure(server: ServerProcess, parties: list[Party], options: argparse.Namespace) -> None:
    process = psutil.Process(server.process.pid)
    for party in parties:
        await party.arrive(int(server.port))
    *parties, idle = parties
    await drive(parties, options.rates[0], options.warm_up)
    # This script's work for a move is constant, so its own CPU shows how fast the machine is now.
    print(
        "offered/s  done/s   p50 ms   p99 ms   max ms  in 100 ms  server CPU  own CPU  peak MB  kB/move"
        "  kB/seat  pause ms  CPU ms/move"
    )
    for rate in options.rates:
        gc.collect()
        gc.disable()  # this script's own pauses would count against the server
        began, cpu = time.monotonic(), sum(process.cpu_times()[:2])
        received, own = sum(party.received for party in parties), time.process_time()
        driving = asyncio.create_task(drive(parties, rate, options.seconds))
        pause = await longest_pause(idle.browsers[0].socket, driving)
        delays = [delay * 1000 for delay in await driving]
        took, n = time.monotonic() - began, len(delays)
        cpu = sum(process.cpu_times()[:2]) - cpu
        kilobytes = (sum(party.received for party in parties) - received) / n / 1000
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = int(status.split("VmHWM:")[1].split()[0]) * 1024
        peak += sum(child.memory_info().rss for child in process.children())
        print(
            f"{rate:9.0f} {n / took:7.0f} {delays[n // 2]:8.1f} {delays[int(n * 0.99)]:8.1f}"
            f" {delays[-1]:8.1f} {sum(each <= PROMPT_MS for each in delays) / n:10.2%}"
            f" {cpu / took:11.0%} {(time.process_time() - own) / took:8.1%} {peak / 1e6:8.0f}"
            f" {kilobytes:8.1f} {kilobytes / 4:8.2f} {pause * 1000:9.0f} {cpu / n * 1000:12.2f}",
            flush=True,
        )
    print(f"{sum(party.rematches for party in parties)} games ended in a rematch.")
    for party in (*parties, idle):
        await party.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--stored", type=int, default=10_000, help="finished games in the database")
    parser.add_argument("--rates", type=float, nargs="+", default=[375], help="moves a second")
    parser.add_argument("--seconds", type=float, default=60, help="at each rate")
    parser.add_argument("--warm-up", type=float, default=10, help="seconds that are not measured")
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    options = parser.parse_args()
    psutil.Process().rlimit(
        psutil.RLIMIT_NOFILE, (psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1],) * 2
    )
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).new_database() if options.postgresql else ""
        server = ServerProcess(folder, database=url)
        database = open_database(server.database)
        store_finished_games(database, options.stored)
        repository = TableRepository(database)
        parties = [Party(number, repository, rng.random()) for number in range(options.tables)]
        # One more carries the pings. Its game is over, so that no clock hands it to a bot.
        parties.append(Party(options.tables, repository, 1))
        database.dispose()
        size = sum(file.stat().st_size for file in folder.iterdir())
        kind = "PostgreSQL" if url else f"SQLite, {size / 1e6:.0f} MB"
        print(f"{options.tables} tables, {options.stored} stored games, {kind}", flush=True)
        uvloop.run(measure(stack.enter_context(server), parties, options))


if __name__ == "__main__":
    main()
