"""Time the table in Chromium, on loopback: `uv run --group dev python scripts/page_speed.py`.

A click's time runs from the browser's own stamp on it until the frame after the page has changed.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from shutil import which

from playwright.sync_api import sync_playwright

from ageofciv import Game, bot

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from screens import Screen
from servers import Server

STOPWATCH = """() => {
  window.delays = [];
  let clicked = 0;
  addEventListener("click", (event) => { clicked = event.timeStamp; }, true);
  const stop = () => requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - clicked)));
  new MutationObserver(stop).observe(document.getElementById("table"), { attributeFilter: ["data-version"] });
}"""


def time_a_game(screen: Screen, seed: int) -> tuple[list[float], int, float]:
    """Each move's delay, the finished table's bytes, and the seconds of its review."""
    screen.open_game(Game(4, seed, expansions=["world-change", "innovation"]))
    screen.page.evaluate(STOPWATCH)
    player = bot("normal", seed)
    while not (game := screen.wait_for_my_turn().game).is_over:
        screen.play(player.choose(game))
        screen.page.wait_for_timeout(150)
    delays, weight = screen.page.evaluate("delays"), screen.weight()
    began = time.monotonic()
    screen.press("#review")
    screen.page.wait_for_selector(".graph")
    return delays, weight, time.monotonic() - began


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=which("chromium"))
        for seed, (language, size) in enumerate([("en", "desktop"), ("ja", "phone")]):
            screen = Screen(browser, server, language, size, reduced_motion="no-preference")
            delays, weight, review = time_a_game(screen, seed)
            print(
                f"{size}, {language}: {len(delays)} moves, median {statistics.median(delays):.0f} ms,"
                f" 95% within {statistics.quantiles(delays, n=20)[-1]:.0f} ms, worst {max(delays):.0f} ms;"
                f" {weight / 1000:.0f} kB; review {review:.1f} s"
            )


if __name__ == "__main__":
    main()
