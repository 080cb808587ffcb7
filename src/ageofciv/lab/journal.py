"""Keep the results of a plan on disk, so that an interruption loses nothing."""

import glob
import json
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from ageofciv.lab.saving import check_same_run

T = TypeVar("T")


def stored_settings(path: Path) -> dict[str, Any] | None:
    """Return the settings in a journal, or None if no run has begun there."""
    if not (path.exists() and path.stat().st_size):
        return None
    with path.open("rb") as file:
        try:
            return dict(json.loads(file.readline(1_000_000)))
        except (ValueError, TypeError, RecursionError):
            raise ValueError(f"{path} holds no run. Name another --out.") from None


@cache
def _line_of(shape: Any) -> TypeAdapter[tuple[str, int, Any]]:
    return TypeAdapter(tuple[str, int, shape])


class Journal:
    """An append-only file with a run's settings, and then a line of JSON for each result."""

    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        """Open the journal, or raise `ValueError` if it belongs to another run."""
        self.path, self._settings = path, settings
        self._places: dict[str, dict[int, int]] = defaultdict(dict)  # by name and number
        if (stored := stored_settings(path)) is None:
            return
        check_same_run(path, stored, settings)
        with path.open("rb") as file:
            place = len(file.readline())
            for line in file:
                with suppress(ValidationError):  # An interruption can cut a line short.
                    name, number, _ = _line_of(Any).validate_json(line)
                    self._places[name][number] = place
                place += len(line)

    def count(self, name: str) -> int:
        return len(self._places[name])

    def results(self, name: str, numbers: range, shape: type[T]) -> Iterator[T]:
        """Yield the results with these numbers, until one is missing or damaged."""
        places, line = self._places[name], _line_of(cast(Hashable, shape))
        with suppress(FileNotFoundError, ValidationError), self.path.open("rb") as file:
            for number in takewhile(places.__contains__, numbers):
                file.seek(places[number])
                yield line.validate_json(file.readline())[2]

    def add(self, name: str, number: int, result: object) -> None:
        with self.path.open("ab") as file:
            if not file.tell():
                file.write(to_json(self._settings))
            self._places[name][number] = file.tell() + 1
            # The line break comes first, so that it also ends a torn line.
            file.write(b"\n" + to_json((name, number, result)))

    def checkpoint(self, name: str) -> Path:
        """Name the file of an unfinished training, which the journal's settings then vouch for."""
        if stored_settings(self.path) is None:
            self.path.write_bytes(to_json(self._settings))
        return self.path.with_name(f"{self.path.name}.{name}.training")

    def delete(self) -> None:
        for training in self.path.parent.glob(f"{glob.escape(self.path.name)}.*.training"):
            training.unlink()
        self.path.unlink(missing_ok=True)
        self._places.clear()
