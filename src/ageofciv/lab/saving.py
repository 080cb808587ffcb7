"""Keep a long run on disk, so that an interruption loses nothing."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from ageofciv.lab.parallel import build_name


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` only once it is completely written."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def run_settings(**settings: object) -> dict[str, Any]:
    """Return all that a run's results depend on, in the form in which JSON reads it back."""
    named = {name.replace("_", " "): value for name, value in settings.items()}
    return dict(json.loads(json.dumps(named | {"build of ageofciv": build_name()})))


def check_same_run(path: Path, stored: Mapping[str, Any], settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if stored.get(name) != value:
            raise ValueError(
                f"{path} holds a run with another {name}. "
                "Name another --out, or delete that file to start again."
            )


def stored_settings(path: Path) -> dict[str, Any] | None:
    """Return the settings in a `RunFile`, or None if no run has begun there."""
    if not (path.exists() and path.stat().st_size):
        return None
    with path.open("rb") as file:
        try:
            return dict(json.loads(file.readline(1_000_000)))
        except (ValueError, TypeError, RecursionError):
            raise ValueError(f"{path} holds no run. Name another --out.") from None


class RunFile:
    """An append-only file with a run's settings, and then a line of JSON for each result."""

    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        """Open the file, or raise `ValueError` if it belongs to another run."""
        self.path, self._settings = path, settings
        if (stored := stored_settings(path)) is not None:
            check_same_run(path, stored, settings)

    def results(self) -> Iterator[Any]:
        """Yield the saved results, and skip any line that an interruption cut short."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.readline()
            for line in file:
                try:
                    result = json.loads(line)
                except ValueError:
                    continue
                yield result

    @contextmanager
    def appending(self) -> Iterator[Callable[[object], None]]:
        def write(value: object) -> None:
            # The line break comes first, so that it also ends a torn line.
            file.write(
                b"\n" * bool(file.tell()) + json.dumps(value, separators=(",", ":")).encode()
            )
            file.flush()

        with self.path.open("ab") as file:
            if not file.tell():
                write(self._settings)
            yield write
