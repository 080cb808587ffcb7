"""Time new processes from start to end, with their bytecode cached, and the checkouts in rotation."""

import subprocess
import time

from benchmarks.run import BUILT_IN, Checkout, Run

FIRST_GAME, VERSION = "import ageofciv and a first game", "ageofciv --version"
A_GAME = """
import ageofciv
game = ageofciv.Game(2, 0)
while not game.is_over:
    game.play(game.legal_moves()[0])
"""
STARTS = {
    "Python alone": ["python", "-c", "pass"],
    FIRST_GAME: ["python", "-c", A_GAME],
    VERSION: ["ageofciv", "--version"],
    "ageofciv --help": ["ageofciv", "--help"],
}


def seconds_of(checkout: Checkout, program: str, *arguments: str) -> float:
    began = time.perf_counter()
    command = [checkout.python.with_name(program), *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def measure(run: Run) -> None:
    for name in filter(run.wants, STARTS):
        _caching, *turns = (
            [seconds_of(checkout, *STARTS[name]) for checkout in run.checkouts]
            for _ in range(1 + run.given.turns)
        )
        for checkout, times in zip(run.checkouts, zip(*turns, strict=True), strict=True):
            run.add(name, BUILT_IN, times, checkout=checkout.name)
