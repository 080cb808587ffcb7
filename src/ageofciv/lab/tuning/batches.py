"""Play the batches of games that tuning asks for. A request always gives the same result."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.strength import observations
from ageofciv.lab.balance.trials import focused_trial, survey_trial
from ageofciv.lab.rates import Mean
from ageofciv.lab.tuning.numbers import Edits, edited

Observations = list[tuple[str, float]]  # These come from one game.


class Request(NamedTuple):
    edits: Edits
    about: str  # This is a subject, or in a survey a kind of trial.
    games: int
    deals: str  # Requests with the same word here play the same deals, so luck favours neither.
    is_survey: bool = False


Tester = Callable[[Request], Mapping[str, Mean]]


def play_batch(
    experiment: Experiment, batch: Request, numbers: range, seconds: float = math.inf
) -> list[Observations]:
    pack, seed = edited(experiment.pack, batch.edits), seed_for(experiment.seed, batch.deals)
    make = survey_trial if batch.is_survey else focused_trial
    trials = ((n, make(pack, experiment.players, seed, batch.about, n)) for n in numbers)
    outcomes = replace(experiment, pack=pack, seed=seed).play_trials(trials, seconds)
    return [list(observations(pack, outcome)) for outcome in outcomes]


def means_of(games: Iterable[Observations]) -> dict[str, Mean]:
    means: dict[str, Mean] = defaultdict(Mean)
    for game in games:
        for subject, points in game:
            means[subject].add(points)
    return dict(means)
