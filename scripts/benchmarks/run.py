"""A run holds the benchmark's settings, and collects its figures."""

import argparse
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

BUILT_IN, LARGE = "built-in", "large"
SECONDS = "s"


class Figure(NamedTuple):
    part: str
    name: str
    case: str  # the pack, and the database if there is one
    checkout: str  # empty for this one
    unit: str
    value: float


class Checkout(NamedTuple):
    name: str
    python: Path

    @classmethod
    def at(cls, folder: Path) -> Self:
        """Name a checkout by its commit."""
        asked = ["git", "-C", str(folder), "rev-parse", "--short=7", "HEAD"]
        commit = subprocess.run(asked, capture_output=True, text=True).stdout.strip()
        return cls(commit or folder.name, folder.absolute() / ".venv" / "bin" / "python")


OURS = Checkout("", Path(sys.executable))


class Run(ExitStack):
    def __init__(self, folder: Path, given: argparse.Namespace) -> None:
        super().__init__()
        self.folder, self.given, self.part = folder, given, ""
        self.checkouts = [OURS, *map(Checkout.at, given.against)]
        self.figures: list[Figure] = []

    @cached_property
    def packs(self) -> dict[str, str | None]:
        """Map each pack's name to the argument of `load_pack`."""
        from benchmarks.large_pack import write_large_pack  # Other checkouts cannot import it.

        found: dict[str, str | None] = {}
        for name in self.given.packs:
            if name == LARGE:
                found[name] = str(write_large_pack(self.folder / "large.toml", self.given.seed))
            elif Path(name).exists():
                found[Path(name).name] = str(Path(name).absolute())
            else:
                found[name] = None if name == BUILT_IN else name
        return found

    def wants(self, name: str) -> bool:
        return bool(re.search(self.given.only, name))

    def add(
        self,
        name: str,
        case: str,
        values: Iterable[float],
        unit: str = SECONDS,
        checkout: str = "",
        part: str = "",
    ) -> None:
        if self.wants(name):
            value = statistics.median(values)
            self.figures.append(Figure(part or self.part, name, case, checkout, unit, value))

    def time(self, name: str, case: str, job: Callable[[], object]) -> None:
        """Time a job for one turn, and at least twice. The first time fills caches, and is left out."""
        times: list[float] = []
        until = time.monotonic() + self.given.seconds
        while self.wants(name) and (len(times) < 2 or time.monotonic() < until):
            began = time.perf_counter()
            job()
            times.append(time.perf_counter() - began)
        self.add(name, case, times[1:])
