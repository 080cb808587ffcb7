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
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil
import uvloop
from processes import Postgres, ServerProcess
from pydantic_core import from_json
from stored_tables import pick
from websockets.asyncio.client import ClientConnection, connect

from ageofciv.server.keys import new_id

PROMPT_MS = 100
rng = random.Random(2026)


class Figures(NamedTuple):
    """These are the figures of one rate. Loads are shares of a core."""

    offered: float  # moves a second
    done: float
    median_ms: float
    p99_ms: float
    longest_ms: float
    prompt: float  # the share of the moves that were shown within `PROMPT_MS`
    server_load: float
    own_load: float  # This script's work for a move is constant, so it shows the machine's speed.
    peak_mb: float
    kb_a_seat: float
    rematches: int
    pause_ms: float
    cpu_ms: float  # the server's, for a move


HEADINGS = (
    "offered/s  done/s   p50 ms   p99 ms   max ms  in 100 ms  server CPU  own CPU  peak MB  kB/seat"
    "  rematches  pause ms  CPU ms/move"
)
ROW = (
    "{:9.0f} {:7.0f} {:8.1f} {:8.1f} {:8.1f} {:10.2%} {:11.0%} {:8.1%} {:8.0f} {:8.2f}"
    " {:10} {:9.0f} {:12.2f}"
)


class Browser:
    def __init__(self, party: "Party", secret: str, language: str) -> None:
        self.party = party
        self.headers = {"Cookie": f"ageofciv_player={secret}", "Accept-Language": language}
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
    def __init__(self, number: int, table_id: str, secrets: list[str]) -> None:
        self.address = f"127.1.{number // 250}.{number % 250 + 1}"
        languages = ("en", "ja", "en", "ja")
        self.browsers = [Browser(self, *each) for each in zip(secrets, languages, strict=True)]
        self.path, self.received, self.rematches = f"/games/{table_id}", 0, 0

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


async def at_rate(
    process: psutil.Process, parties: list[Party], pinged: Browser, rate: float, seconds: float
) -> Figures:
    for party in parties:
        party.received = party.rematches = 0
    gc.collect()
    gc.disable()  # this script's own pauses would count against the server
    try:
        began, cpu, own = time.monotonic(), sum(process.cpu_times()[:2]), time.process_time()
        driving = asyncio.create_task(drive(parties, rate, seconds))
        pause = await longest_pause(pinged.socket, driving)
        delays = [delay * 1000 for delay in await driving]
        took, n = time.monotonic() - began, len(delays)
        cpu, own = sum(process.cpu_times()[:2]) - cpu, time.process_time() - own
    finally:
        gc.enable()
    status = Path(f"/proc/{process.pid}/status").read_text()
    peak = int(status.split("VmHWM:")[1].split()[0]) * 1024
    peak += sum(child.memory_info().rss for child in process.children())
    return Figures(
        offered=rate,
        done=n / took,
        median_ms=delays[n // 2],
        p99_ms=delays[int(n * 0.99)],
        longest_ms=delays[-1],
        prompt=sum(each <= PROMPT_MS for each in delays) / n,
        server_load=cpu / took,
        own_load=own / took,
        peak_mb=peak / 1e6,
        kb_a_seat=sum(party.received for party in parties) / n / 4000,
        rematches=sum(party.rematches for party in parties),
        pause_ms=pause * 1000,
        cpu_ms=cpu / n * 1000,
    )


async def load(
    server: ServerProcess,
    parties: list[Party],
    rates: Sequence[float],
    seconds: float,
    warm_up: float,
) -> list[Figures]:
    for party in parties:
        await party.arrive(int(server.port))
    # The last table carries the pings. Its game is over, so that no clock hands it to a bot.
    playing, pinged = parties[:-1], parties[-1].browsers[0]
    await drive(playing, rates[0], warm_up)
    process = psutil.Process(server.process.pid)
    figures = [await at_rate(process, playing, pinged, rate, seconds) for rate in rates]
    for party in parties:
        await party.leave()
    return figures


def measure(
    tables: int = 500,
    stored: int = 10_000,
    rates: Sequence[float] = (375,),
    seconds: float = 60,
    warm_up: float = 10,
    *,
    postgresql: bool = False,
    checkout: Path | None = None,
) -> list[Figures]:
    """Load this checkout's server at each rate in turn, or that of another with its own `.venv`."""
    python = str(checkout.absolute() / ".venv/bin/python") if checkout else sys.executable
    own = psutil.Process()
    own.rlimit(psutil.RLIMIT_NOFILE, (own.rlimit(psutil.RLIMIT_NOFILE)[1],) * 2)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).new_database() if postgresql else ""
        server = ServerProcess(folder, database=url, command=[python, "-m", "ageofciv"])
        filling = f"from stored_tables import fill; fill({server.database!r}, {tables}, {stored})"
        lines = subprocess.check_output([python, "-c", filling], cwd=Path(__file__).parent)
        parties = [Party(n, **json.loads(line)) for n, line in enumerate(lines.splitlines())]
        return uvloop.run(load(stack.enter_context(server), parties, rates, seconds, warm_up))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--stored", type=int, default=10_000, help="finished games in the database")
    parser.add_argument("--rates", type=float, nargs="+", default=[375], help="moves a second")
    parser.add_argument("--seconds", type=float, default=60, help="at each rate")
    parser.add_argument("--warm-up", type=float, default=10, help="seconds that are not measured")
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    parser.add_argument("--beside", type=Path, help="a checkout with a .venv, to measure first")
    options = vars(parser.parse_args())
    beside, kind = options.pop("beside"), "PostgreSQL" if options["postgresql"] else "SQLite"
    for checkout in (beside, None) if beside else (None,):
        title = f"{options['tables']} tables, {options['stored']} stored games, {kind}"
        print(f"{checkout or 'This checkout'}: {title}\n{HEADINGS}", flush=True)
        for figures in measure(**options, checkout=checkout):
            print(ROW.format(*figures), flush=True)


if __name__ == "__main__":
    main()
