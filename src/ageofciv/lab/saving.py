"""Write files safely, and check that a saved run is the one that is being resumed."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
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
