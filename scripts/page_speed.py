"""Time the table in Chromium.

One person plays every seat of a four-player game with both expansions. Each time runs from the
browser's own stamp on the press that plays a move:

- painted: until the page has laid out and painted the first frame that shows the move;
- presented: until that frame is on the screen, by Event Timing, which rounds to 8 ms;
- confirmed: until the page has painted the server's answer.
"""

import argparse
import asyncio
import contextlib
import copy
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from shutil import which
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from ageofciv import Game, bot

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from screens import Screen
from servers import Server

UNWEIGHED = ("Font", "Image")
STOPWATCH = """() => {
  const table = document.getElementById("table"), presented = new Map(), moves = [];
  let press, move, version = table.dataset.version;
  addEventListener("click", (event) => { if (event.isTrusted) press = event.timeStamp; }, true);
  new PerformanceObserver((list) => {
    for (const { name, startTime, duration } of list.getEntries())
      if (name === "click") presented.set(startTime, duration);
  }).observe({ type: "event", durationThreshold: 16 });
  const stop = (move, name) =>
    requestAnimationFrame(() => setTimeout(() => { move[name] = performance.now() - move.press; }));
  new MutationObserver(() => {
    const isConfirmed = table.dataset.version !== version;
    if (!move && (isConfirmed || table.ariaBusy === "true")) {
      moves.push(move = { press, waited: isConfirmed });
      stop(move, "painted");
    }
    if (!isConfirmed) return;
    stop(move, "confirmed");
    [move, version] = [null, table.dataset.version];
  }).observe(table, { attributeFilter: ["aria-busy", "data-version"] });
  // Event Timing omits what is quicker than 16 ms, and knows only of the frame after the press.
  window.times = () => moves.map(({ press, waited, painted, confirmed }) =>
    ({ painted, presented: (!waited && presented.get(press)) || Math.max(painted, 16), confirmed }));
}"""


def far_away(server: Server, round_trip: float) -> Server:
    """Put the server behind a relay that holds back every byte, a WebSocket's too."""
    loop = asyncio.new_event_loop()

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(2**16):
                loop.call_later(round_trip / 2, writer.write, data)
        loop.call_later(round_trip / 2, writer.close)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry(reader, requests), carry(answers, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    relay = asyncio.run_coroutine_threadsafe(starting, loop).result()
    distant = copy.copy(server)
    distant.url = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
    return distant


def first_load(screen: Screen, game: Game) -> int:
    """Open the game in a new browser, and return the bytes received, without fonts and pictures."""
    kinds, sizes, tools = {}, {}, screen.tools
    tools.on("Network.responseReceived", lambda e: kinds.update({e["requestId"]: e["type"]}))
    tools.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    tools.send("Network.enable")
    screen.open_game(game).page.wait_for_load_state("networkidle")
    tools.send("Network.disable")
    return sum(size for request, size in sizes.items() if kinds.get(request) not in UNWEIGHED)


def time_moves(screen: Screen, seed: int, most: int) -> list[dict[str, float]]:
    screen.page.evaluate(STOPWATCH)
    player, played = bot("normal", seed), 0
    while played < most and not (game := screen.wait_for_my_turn().game).is_over:
        screen.play(player.choose(game))
        screen.page.wait_for_timeout(150)
        played += 1
    screen.page.wait_for_function("() => times().every((each) => each.confirmed)")
    screen.page.wait_for_timeout(500)  # Event Timing reports later, and only on slow frames
    times = screen.page.evaluate("times()")
    if len(times) != played:
        raise RuntimeError(f"{played} moves were played, and {len(times)} timed")
    return times


def time_review(screen: Screen) -> float:
    screen.look()
    began = time.monotonic()
    screen.press("#review")
    screen.page.wait_for_selector(".graph")
    return time.monotonic() - began


class Figures(NamedTuple):
    size: str
    language: str
    delay: int  # of a round trip, in ms
    weight: int  # of the first load, in bytes
    times: dict[str, list[float]]  # of each move, in ms: painted, presented and confirmed
    review: float | None  # in seconds, if the game was played to its end

    def within(self, name: str) -> float:
        """Return the time within which 95% of the moves fall."""
        return statistics.quantiles(self.times[name], n=20, method="inclusive")[-1]

    def __str__(self) -> str:
        review = f", review {self.review:.1f} s" if self.review else ""
        title = (
            f"{self.size}, {self.language}, {self.delay} ms of delay: "
            f"{len(self.times['painted'])} moves, first load {self.weight / 1000:.0f} kB{review}"
        )
        return title + "".join(
            f"\n  {name:9}  median {statistics.median(times):3.0f} ms,"
            f" 95% within {self.within(name):3.0f} ms, worst {max(times):3.0f} ms"
            for name, times in self.times.items()
        )


def measure(
    delays: Sequence[int] = (0, 150),
    moves: int = sys.maxsize,
    screens: Sequence[tuple[str, str]] = (("desktop", "en"), ("phone", "ja")),
) -> Iterator[Figures]:
    """Play a game, or its first moves, on each screen behind each delay."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        near = stack.enter_context(Server(folder, log=sys.stderr))  # a real one, with no patches
        driver = stack.enter_context(sync_playwright())
        browser = driver.chromium.launch(executable_path=which("chromium"))
        for delay in delays:
            server = far_away(near, delay / 1000) if delay else near
            for seed, (size, language) in enumerate(screens):
                screen = Screen(browser, server, language, size, reduced_motion="no-preference")
                game = Game(4, seed, expansions=["world-change", "innovation"])
                weight, played = first_load(screen, game), time_moves(screen, seed, moves)
                times = {name: [each[name] for each in played] for name in played[0]}
                review = time_review(screen) if screen.table.is_over else None
                screen.context.close()
                yield Figures(size, language, delay, weight, times, review)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--delays", type=int, nargs="+", default=[0, 150], help="round trips in ms")
    parser.add_argument("--moves", type=int, default=sys.maxsize, help="in place of a whole game")
    for figures in measure(**vars(parser.parse_args())):
        print(figures, flush=True)


if __name__ == "__main__":
    main()
