"""Ask for the games and the trainings that tuning needs. A batch always gives the same result."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.experiment import BATCH, Experiment
from ageofciv.lab.balance.networks import weights_of
from ageofciv.lab.balance.strength import observations
from ageofciv.lab.balance.trials import focused_trial, survey_trial
from ageofciv.lab.plans import Games, Plan
from ageofciv.lab.rates import Mean
from ageofciv.lab.training.trainer import Training
from ageofciv.lab.tuning.numbers import Edits, edited

Observations = list[tuple[str, float]]  # These come from one game.


class Batch(NamedTuple):
    edits: Edits
    about: str  # This is a subject, or in a survey a kind of trial.
    games: int
    deals: str  # Batches with the same word here play the same deals, so luck favours neither.
    is_survey: bool = False


def play_batch(experiment: Experiment, batch: Batch, numbers: range) -> Iterator[Observations]:
    pack, seed = edited(experiment.pack, batch.edits), seed_for(experiment.seed, batch.deals)
    make = survey_trial if batch.is_survey else focused_trial
    experiment = replace(experiment, pack=pack, seed=seed)
    for number in numbers:
        trial = make(pack, experiment.players, seed, batch.about, number)
        yield list(observations(pack, experiment.play_trial(number, trial)))


class Tester:
    def __init__(self, experiment: Experiment, later_generations: int = 0) -> None:
        """The bots train as the experiment says at first, and for `later_generations` after edits."""
        self.experiment, self._later_generations = experiment, later_generations
        self.label = ""  # This says what the next games are for.
        self._weights = weights_of(experiment)
        self._learned = {} if experiment.generations else {Edits(): self._weights}
        self._known: dict[str, dict[str, Mean]] = {}

    def __call__(self, batch: Batch) -> Plan[Mapping[str, Mean]]:
        name = f"{seed_for(batch, self._weights.digest):x}"
        if name not in self._known:
            means = self._known[name] = defaultdict(Mean)

            def take(game: Observations) -> None:
                for subject, points in game:
                    means[subject].add(points)

            weights = self._weights if self.experiment.has_network else None
            play = partial(play_batch, replace(self.experiment, weights=weights), batch)
            yield Games(name, play, range(batch.games), Observations, self.label, 0, BATCH, take)
        return dict(self._known[name])

    def adapt_to(self, edits: Edits) -> Plan[None]:
        """Play the next batches with bots that have learned the pack with these edits."""
        if edits not in self._learned:
            run = self.experiment
            if generations := self._later_generations if edits else run.generations:
                pack = edited(run.pack, edits)
                self._weights = yield Training(pack, run.seed, generations, self._weights)
            self._learned[edits] = self._weights
        self._weights = self._learned[edits]

    @property
    def retrainings(self) -> int:
        return sum(map(bool, self._learned)) if self._later_generations else 0
