"""Train in generations: workers play one while this process learns from the one before.

A generation's games follow from the seed, its number and its weights, never from timing. So the
result is the same for any number of workers, and after any interruption.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ageofciv import engine
from ageofciv.bots.features import ROLES
from ageofciv.bots.traits import describe, traits_of
from ageofciv.bots.weights import ANY_PACK, Weights, rules_digest, shipped_weights
from ageofciv.cards.loading import BUILT_IN
from ageofciv.cards.pack import Pack
from ageofciv.lab.arena import seed_for
from ageofciv.lab.parallel import Workers
from ageofciv.lab.training.builds import Learner
from ageofciv.lab.training.games import Batch, play_batch
from ageofciv.lab.training.model import Model
from ageofciv.lab.training.variants import variant

DEFAULT_GENERATIONS = 70


class Recipe(NamedTuple):
    """A recipe says what a generation plays, and how the network learns from that."""

    batches: int
    games: int  # in each batch
    trace_percent: int  # the λ of TD(λ)
    passes: int  # over each position
    step_size: int  # in positions
    rates: dict[str, float]


_FOR_TRAITS = {"traits": 2e-3, "roles": 3e-4}
ONE_PACK = Recipe(4, 125, 90, 2, 512, {"rows": 3e-3, "upper": 3e-4, **_FOR_TRAITS})
# A network that knows its pack errs less than the luck of a game does, so it trusts itself more.
POLISH = Recipe(4, 250, 70, 1, 1024, {"rows": 1.5e-3, "upper": 1.5e-4, **_FOR_TRAITS})
POLISH_AFTER = 100  # generations
# Few games on each of many packs leave no pack to remember.
RANDOM_PACKS = Recipe(
    24, 64, 80, 1, 768, {"rows": 8e-4, "upper": 4e-4, "traits": 1.6e-3, "roles": 2.4e-4}
)
SAMPLE_PACKS = 40  # random ones, in which it looks for the traits to learn
OUTLIER = 0.04  # of a player's usual final points. An odd pack can have a runaway game.


@dataclass(frozen=True)
class Training:
    pack: Pack | None  # None is for any pack.
    seed: int
    generations: int
    start: Weights | None = None  # None is from scratch.
    iterations: int = 1  # for each choice in self-play

    @property
    def name(self) -> str:
        """This is a short hash of all that the resulting weights depend on."""
        digests = [each and each.digest for each in (self.pack, self.start)]
        return f"{seed_for(digests, self.seed, self.generations, self.iterations):x}"

    def recipe(self, generation: int) -> Recipe:
        if not self.pack:
            return RANDOM_PACKS
        is_known = generation >= POLISH_AFTER or (self.start and self.start.knows(self.pack))
        return POLISH if is_known else ONE_PACK

    @property
    def learns_traits(self) -> bool:
        """A pack is learned in its own rows, unless what traits mean is still unknown."""
        return not (self.pack and self.start)


@dataclass
class Progress:
    model: Model
    player: Weights  # These play the next generation. They are one generation behind the model.
    done: int = 0  # generations

    def weights(self) -> Weights:
        return self.model.weights(self.player.pack_id, self.player.rules)


def start_for(pack: Pack) -> Weights:
    """Return the built-in cards' weights for a pack that is an edit of them, or else the general."""
    built_in = shipped_weights(BUILT_IN)
    known, things = {key // ROLES for key in built_in.own}, describe(pack, built_in.traits).keys
    is_edit = 2 * len(known.intersection(things)) > len(things)
    return built_in if is_edit else shipped_weights(ANY_PACK)


def begin(training: Training) -> Progress:
    pack, start, seed = training.pack, training.start, training.seed
    packs = [pack] if pack else [variant(seed_for(seed, n)) for n in range(SAMPLE_PACKS)]
    learned = packs if training.learns_traits else []
    names = {name for each in learned for traits in traits_of(each) for name in traits}
    if start:
        things = set(describe(pack, start.traits).keys if pack else ())
        model = Model.taking_over(start, sorted(names.difference(start.traits)), things)
    else:
        model = Model.random(sorted(names), random.Random(seed_for(seed, "model")))
    trained_on = (pack.id, rules_digest(pack)) if pack else (ANY_PACK, "")
    return Progress(model, model.weights(*trained_on))


def train(training: Training, progress: Progress, workers: Workers) -> Iterator[Progress]:
    """Bring `progress` up to date after each generation, and yield it."""
    coming = _order(training, progress.done, progress.player, workers)
    for number in range(progress.done, training.generations):
        played, player = coming, progress.weights()
        coming = _order(training, number + 1, player, workers)
        _learn(training, number, progress.model, [job.result() for job in played])
        progress.player, progress.done = player, number + 1
        yield progress


def _order(training: Training, number: int, player: Weights, workers: Workers) -> list[Any]:
    recipe = training.recipe(number)
    batches = range(recipe.batches if number < training.generations else 0)
    seeds = [seed_for(training.seed, number, nth) for nth in batches]
    how = recipe.games, training.iterations, recipe.trace_percent
    return [workers.submit(play_batch, player, training.pack, seed, *how) for seed in seeds]


def _learn(training: Training, number: int, model: Model, batches: list[Batch]) -> None:
    recipe, seed = training.recipe(number), seed_for(training.seed, "steps", number)
    if training.pack:
        model.adopt_rows(batches)
    lessons, generator = model.lessons(batches), engine.RandomGenerator(seed)
    columns = max(len(batch.positions[0]) for batch in batches)
    outlier = OUTLIER * sum(batch.usual_points for batch in batches) / len(batches)
    layers = {name: tuple(each) for name, each in model.layers.items()}
    learner = Learner(layers, columns, training.learns_traits, outlier)
    steps = [
        (lesson, nth * lesson.count // parts, (nth + 1) * lesson.count // parts)
        for lesson in lessons
        for parts in [math.ceil(lesson.count / recipe.step_size)]
        for nth in range(parts)
    ]
    for nth_pass in range(recipe.passes):
        for lesson in lessons:
            lesson.shuffle(generator)
        if not training.pack:
            random.Random(seed + nth_pass).shuffle(steps)
        for nth, (lesson, first, end) in enumerate(steps):
            learner.study(lesson, first, end)
            model.steps += 1
            share = (number + (nth_pass + nth / len(steps)) / recipe.passes) / training.generations
            pace = _pace(share, model.steps)
            learner.step(lesson, {name: rate * pace for name, rate in recipe.rates.items()})


def _pace(share_done: float, steps: int) -> float:
    """Return the share of the full rates for a step. It falls over a run, and has Adam's correction."""
    falling = min(1, 0.03 + 2 * (1 - share_done)) * (1 - share_done / 2)
    return falling * math.sqrt(1 - 0.999**steps) / (1 - 0.9**steps)
