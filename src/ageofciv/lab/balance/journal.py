"""A run's games on disk: its settings, then a line of JSON for each. It is only appended to."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.outcomes import Outcome
from ageofciv.lab.parallel import build_name


class Journal:
    def __init__(self, path: Path, experiment: Experiment) -> None:
        """A file with another run's games is a `ValueError`."""
        self.path, self.experiment = path, experiment
        self._settings = {
            "pack": experiment.pack.digest,
            "number of players": experiment.players,
            "set of expansions": list(experiment.expansions),
            "bot": experiment.bot,
            "file of weights": experiment.weights and experiment.weights.digest,
            "seed": experiment.seed,
            "build of ageofciv": build_name(),
        }
        if path.exists() and path.stat().st_size:
            self._check()

    def _check(self) -> None:
        with self.path.open("rb") as file:
            try:
                stored = dict(json.loads(file.readline(10_000)))
            except (ValueError, TypeError, RecursionError):
                raise ValueError(f"{self.path} is no balance run. Name another folder.") from None
        for name, value in self._settings.items():
            if stored.get(name) != value:
                raise ValueError(
                    f"{self.path} holds a run with another {name}. "
                    "Name another folder, or delete this one to start again."
                )

    def outcomes(self, games: int) -> Iterator[Outcome]:
        """The first so many, as far as they go. A torn or repeated line is passed over."""
        if not self.path.exists():
            return
        wanted = 0
        with self.path.open("rb") as file:
            for line in file:
                if wanted == games:
                    return
                try:
                    outcome = Outcome.from_json(json.loads(line))
                except (ValueError, TypeError, KeyError):
                    continue
                if outcome.number == wanted:
                    wanted += 1
                    yield outcome

    def recording(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        with self.path.open("ab") as file:
            # The line break comes first, so that it also ends a torn line.
            if not file.tell():
                file.write(json.dumps(self._settings).encode())
                file.flush()
            for outcome in outcomes:
                file.write(b"\n" + json.dumps(asdict(outcome), separators=(",", ":")).encode())
                file.flush()
                yield outcome
