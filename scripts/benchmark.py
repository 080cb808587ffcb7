"""Time each feature through each interface, and print the slowest things first.

It needs Linux. The targets come last, each beside its peer or another checkout in the same run.
"""

import argparse
import importlib
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import report
from benchmarks.run import BUILT_IN, LARGE, Checkout, Run

PARTS = ("engine", "environments", "start_up", "library", "history", "commands", "site", "painting")
ON_REQUEST = ("load",)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"by default {', '.join(PARTS)}; or {', '.join(ON_REQUEST)}",
    )
    add("--only", default="", metavar="PATTERN", help="time only what has this in its name")
    add("--against", type=Path, action="append", default=[], metavar="CHECKOUT", help="with .venv")
    add("--packs", nargs="*", default=[BUILT_IN, LARGE], help="these, first-edition, or files")
    add("--seed", type=int, default=0, help="of the large pack")
    add("--turns", type=int, default=5, help="of which the median counts")
    add("--seconds", type=float, default=0.3, help="for each turn")
    add("--games", type=int, default=100_000, help="in the database with a history")
    add(
        "--postgresql", action="store_true", help="in place of SQLite, for the history and the site"
    )
    add("--brief", action="store_true", help="take only the first step of long work")
    add("--json", type=Path, metavar="FILE", help="also write every figure here")
    given = parser.parse_args()
    if unknown := set(given.parts) - {*PARTS, *ON_REQUEST}:
        parser.error(
            f"there is no part {min(unknown)}; the parts are {', '.join(PARTS + ON_REQUEST)}"
        )
    for folder in given.against:
        if not Checkout.at(folder).python.exists():
            parser.error(f"{folder} has no .venv; run `uv sync --group dev` there")
    return given


def main() -> None:
    given = arguments()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Users have their bytecode cached.
    with tempfile.TemporaryDirectory() as folder, Run(Path(folder), given) as run:
        for part in given.parts or PARTS:
            began, run.part = time.monotonic(), part
            importlib.import_module(f"benchmarks.{part}").measure(run)
            print(f"{part} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(report.text_of(run.figures))
    if given.json:
        given.json.write_text(json.dumps([each._asdict() for each in run.figures], indent=1))


if __name__ == "__main__":
    main()
