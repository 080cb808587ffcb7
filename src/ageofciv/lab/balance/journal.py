"""Keep a run's games on disk, beside the weights that were trained for them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.outcomes import Outcome
from ageofciv.lab.saving import RunFile, run_settings, stored_settings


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
        number_of_generations=experiment.generations,
    )


def generations_in(path: Path) -> int:
    """Return how long the bots trained for the games in a journal, which is 0 if there is none."""
    found = (stored_settings(path) or {}).get("number of generations")
    return found if isinstance(found, int) else 0


class Journal:
    def __init__(self, path: Path, experiment: Experiment) -> None:
        """Open the journal, or raise `ValueError` if the file holds another run's games."""
        self.path, self.experiment = path, experiment
        self._file = RunFile(path, settings_of(experiment))
        self.weights_path = path.with_suffix(".weights")
        self.checkpoint_path = path.with_suffix(".checkpoint")

    def begin(self) -> None:
        """Write the settings, which then vouch for the weights and their checkpoint too."""
        with self._file.appending():
            pass

    def clear(self) -> None:
        """Forget the run. An empty journal stays, to mark the files beside it as a run's own."""
        self.checkpoint_path.unlink(missing_ok=True)
        self.weights_path.unlink(missing_ok=True)
        self.path.write_bytes(b"")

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
