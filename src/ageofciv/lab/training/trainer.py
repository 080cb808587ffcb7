"""Training in generations: workers play one while this process learns from those before it.

A generation's games follow from the seed, its number and its weights, never from timing. So the
result is the same for any number of workers, and after any interruption.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from ageofciv.bots.traits import traits_of
from ageofciv.bots.weights import ANY_PACK, Weights
from ageofciv.cards.pack import Pack
from ageofciv.lab.arena import seed_for
from ageofciv.lab.parallel import Workers
from ageofciv.lab.training.dataset import Dataset
from ageofciv.lab.training.model import Model
from ageofciv.lab.training.self_play import play_games
from ageofciv.lab.training.variants import variant


class Share(NamedTuple):
    """What a generation spends on one kind of pack."""

    batches: int
    positions: int  # in each batch of games
    steps: int
    step_size: int  # in positions


OWN_PACK, RANDOM_PACKS = Share(4, 30_000, 160, 2048), Share(4, 5_000, 60, 768)
# Few games on each of many packs, so that there is no pack to remember
ONLY_RANDOM_PACKS = Share(128, 900, 320, 480)
WINDOW = 6  # the generations that it learns from
SAMPLE_PACKS = 40  # random ones, in which it looks for the traits to learn
FIRST_RATE, LATER_RATE = 0.0015, 0.0005  # from scratch, and for weights that were trained before
RANDOM_RATE, RANDOM_ITERATIONS = 0.0008, 4  # with only random packs
FIRST_ITERATIONS, LAST_ITERATIONS = 3, 8  # a weak network is not worth a long search


@dataclass(frozen=True)
class Training:
    pack: Pack | None  # None is for any pack
    seed: int
    generations: int
    start: Weights | None = None  # None is from scratch

    @property
    def pack_id(self) -> str:
        return self.pack.id if self.pack else ANY_PACK


@dataclass
class Progress:
    model: Model
    done: int  # generations
    players: dict[int, Weights]  # by generation: those that it will still learn from
    error: float = math.nan  # in points, on its own pack if it has one


def begin(training: Training) -> Progress:
    start = training.start
    samples = [] if start else [variant(seed_for(training.seed, n)) for n in range(SAMPLE_PACKS)]
    packs = [training.pack, *samples] if training.pack else samples
    names = {name for pack in packs for each in traits_of(pack) for name in each}
    known = start.traits if start else []
    rng = np.random.default_rng(seed_for(training.seed, "model"))
    model = Model([*known, *sorted(names.difference(known))], rng)
    if start:
        model.take_over(start)
    return Progress(model, 0, {0: model.weights(training.pack_id)})


def train(training: Training, progress: Progress, workers: Workers) -> Iterator[Progress]:
    """`progress` is brought up to date, and yielded, after each generation."""
    players = progress.players
    *earlier, coming = [_order(training, n, players[n], workers) for n in sorted(players)]
    window = deque(([job.result() for job in jobs] for jobs in earlier), maxlen=WINDOW)
    for number in range(progress.done, training.generations):
        players[number + 1] = progress.model.weights(training.pack_id)
        players.pop(number + 1 - WINDOW, None)
        played = coming
        if number + 1 < training.generations:
            coming = _order(training, number + 1, players[number + 1], workers)
        window.append([job.result() for job in played])
        with threadpool_limits(1):  # the workers need the other cores, and sums keep their order
            progress.error = _learn(training, number, progress.model, list(window))
        progress.done = number + 1
        yield progress


def _shares(training: Training) -> tuple[Share, Share]:
    return (OWN_PACK, RANDOM_PACKS) if training.pack else (ONLY_RANDOM_PACKS, Share(0, 0, 0, 0))


def _order(training: Training, number: int, weights: Weights, workers: Workers) -> list[Any]:
    skill = 1 if training.start else number / training.generations
    iterations = round(FIRST_ITERATIONS + (LAST_ITERATIONS - FIRST_ITERATIONS) * skill)
    iterations = iterations if training.pack else RANDOM_ITERATIONS
    first, second = _shares(training)
    batches = [(training.pack, first)] * first.batches + [(None, second)] * second.batches
    return [
        workers.submit(
            play_games,
            weights,
            pack,
            seed_for(training.seed, number, nth),
            share.positions,
            iterations,
        )
        for nth, (pack, share) in enumerate(batches)
    ]


def _learn(training: Training, number: int, model: Model, window: list[list[Dataset]]) -> float:
    rng = np.random.default_rng(seed_for(training.seed, "steps", number))
    rate = RANDOM_RATE if not training.pack else LATER_RATE if training.start else FIRST_RATE
    rate *= 0.51 + 0.49 * math.cos(math.pi * number / training.generations)
    if not training.start:  # the first games are soon out of date
        window = window[-1 - number // 3 :]
    first, second = _shares(training)
    main = [data for batches in window for data in batches[: first.batches]]
    others = [data for batches in window for data in batches[first.batches :]]
    errors = []
    for is_main in rng.permutation([True] * first.steps + [False] * second.steps):
        share, datasets = (first, main) if is_main else (second, others)
        error = model.learn(datasets[rng.integers(len(datasets))], share.step_size, rate, rng)
        errors += [error] * int(is_main)
    return float(np.mean(errors))
