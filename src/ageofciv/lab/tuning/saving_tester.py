"""Play tuning's batches and train its bots, saving each result so that a restarted run skips it."""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import astuple, replace
from functools import partial
from typing import Any

from ageofciv.bots.weights import Weights, weights_from_bytes
from ageofciv.lab.balance.experiment import Experiment, NetworkKind
from ageofciv.lab.balance.networks import weights_of
from ageofciv.lab.parallel import Workers, in_order
from ageofciv.lab.rates import Mean
from ageofciv.lab.saving import RunFile
from ageofciv.lab.training.trainer import Training
from ageofciv.lab.tuning.batches import Request, means_of, play_batch
from ageofciv.lab.tuning.numbers import Edits, edited

SMALLEST_JOB = 20  # A job plays at least this many games, since each job builds its pack.
Learn = Callable[[Training, str], Weights]  # The text is a short name for that very training.


class SavingTester:
    def __init__(
        self,
        experiment: Experiment,
        workers: Workers,
        file: RunFile,
        save: Callable[[object], None],
        learn: Learn,
        later_generations: int,
    ) -> None:
        """The bots train as the experiment says at first, and for `later_generations` after edits."""
        self._experiment, self._workers, self._save = experiment, workers, save
        self._learn, self._later_generations = learn, later_generations
        self._known: dict[str, Any] = dict(file.results())
        self._weights = weights_of(experiment)
        self._learned: dict[Edits, Weights] = {}
        self.games = 0  # This counts only the games played in this process.

    def __call__(self, batch: Request) -> dict[str, Mean]:
        key = f"{batch!r} {self._weights.digest}"
        if key not in self._known:
            weights = None if self._experiment.network == NetworkKind.NONE else self._weights
            work = partial(play_batch, replace(self._experiment, weights=weights), batch)
            means = means_of(in_order(self._workers, work, range(batch.games), SMALLEST_JOB))
            self._keep(key, {subject: astuple(mean) for subject, mean in means.items()})
            self.games += batch.games
        return {subject: Mean(*sums) for subject, sums in self._known[key].items()}

    def adapt_to(self, edits: Edits) -> None:
        """Play the next batches with bots that have learned the pack with these edits."""
        if edits not in self._learned:
            generations = self._later_generations if edits else self._experiment.generations
            self._learned[edits] = (
                self._trained(edits, generations) if generations else self._weights
            )
        self._weights = self._learned[edits]

    @property
    def retrainings(self) -> int:
        return sum(map(bool, self._learned)) if self._later_generations else 0

    def _trained(self, edits: Edits, generations: int) -> Weights:
        pack, start = edited(self._experiment.pack, edits), self._weights
        facts = f"{pack.digest} {generations} {start.digest}"
        if (key := hashlib.sha256(facts.encode()).hexdigest()[:12]) not in self._known:
            weights = self._learn(Training(pack, self._experiment.seed, generations, start), key)
            self._keep(key, b64encode(weights.to_bytes()).decode())
        return weights_from_bytes(b64decode(self._known[key]))

    def _keep(self, key: str, result: object) -> None:
        self._save([key, result])
        self._known[key] = result
