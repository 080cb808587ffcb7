"""The engine's speed beside another checkout's: `python scripts/engine_speed.py CHECKOUT`.

The other checkout needs its own `.venv`. Both play that checkout's built-in pack, in rotation.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import ageofciv
from ageofciv.lab.bench import measure

BOTH = ("world-change", "innovation")
SECONDS, TURNS = 1.0, 9


def moves_a_second(pack: ageofciv.Pack) -> list[float]:
    """From Python, and inside the engine."""
    uniform, played, start = random.Random(0).random, 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        game = ageofciv.Game(4, played, pack, BOTH)
        while not game.is_over:
            moves = game.legal_moves()
            game.play(moves[int(uniform() * len(moves))])
            played += 1
    return [played / elapsed, measure(pack, 4, BOTH, SECONDS).moves_per_second]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--one-turn", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    checkout = arguments.checkout.absolute()
    if arguments.one_turn:
        [pack] = checkout.glob("src/ageofciv/**/standard.toml")
        print(json.dumps(moves_a_second(ageofciv.load_pack(pack))))
        return

    def turn(python: Path | str, **variables: str) -> list[float]:
        command = [python, __file__, checkout, "--one-turn"]
        return list(json.loads(subprocess.check_output(command, env=os.environ | variables)))

    turns = [
        (turn(sys.executable), turn(checkout / ".venv/bin/python", PYTHONPATH=""))
        for _ in range(TURNS)
    ]
    for nth, name in enumerate(("from Python", "inside")):
        ours, theirs = (statistics.median(pair[side][nth] for pair in turns) for side in (0, 1))
        print(f"{name:12}{ours:12,.0f} moves a second, {ours / theirs:.0%} of {theirs:,.0f}")


if __name__ == "__main__":
    main()
