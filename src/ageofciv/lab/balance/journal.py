"""Keep a run's games on disk."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.outcomes import Outcome
from ageofciv.lab.saving import RunFile, run_settings


def settings_of(experiment: Experiment) -> dict[str, Any]:
    return run_settings(
        pack=experiment.pack.digest,
        number_of_players=experiment.players,
        set_of_expansions=experiment.expansions,
        set_of_options=experiment.options,
        bot=experiment.bot,
        file_of_weights=experiment.weights and experiment.weights.digest,
        seed=experiment.seed,
        choice_of_cards=experiment.only,
    )


class Journal:
    def __init__(self, path: Path, experiment: Experiment) -> None:
        """Open the journal, or raise `ValueError` if the file holds another run's games."""
        self.path, self.experiment = path, experiment
        self._file = RunFile(path, settings_of(experiment))

    def outcomes(self, games: int) -> Iterator[Outcome]:
        """Yield the saved outcomes in order, up to `games` of them. A repeated line is skipped."""
        wanted = 0
        for result in self._file.results():
            if wanted == games:
                return
            try:
                outcome = Outcome.from_json(result)
            except (TypeError, KeyError):
                continue
            if outcome.number == wanted:
                wanted += 1
                yield outcome

    def recording(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        with self._file.appending() as write:
            for outcome in outcomes:
                write(asdict(outcome))
                yield outcome
