"""Train the `hard` bot's weights by self-play: `uv run --group dev python scripts/train.py`.

Worker processes play batches while this one learns from the latest of them. A batch's weights
are fixed by its number, not by timing, so one seed gives one result on one machine.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers need the other cores

import argparse
import math
import time
from collections import deque
from pathlib import Path

import numpy as np
from training.model import Dataset, Model
from training.self_play import play_batch
from training.variants import variant

from ageofciv import load_pack
from ageofciv.bots.traits import traits_of
from ageofciv.bots.weights import SHIPPED, Weights
from ageofciv.workers import cores, process_pool

GAMES_A_BATCH = 100
BATCHES_AHEAD = 8
BATCHES_KEPT = 240
STEPS_A_BATCH = 40
BATCH = 1040
RATE = 0.0015
LATER_RATE = 0.0004  # for weights that have been trained before
MOST_ITERATIONS = 15


def trait_names(packs: int) -> list[str]:
    samples = [load_pack(), *map(variant, range(packs))]
    return sorted({name for pack in samples for traits in traits_of(pack) for name in traits})


def train(batches: int, seed: int, jobs: int, out: Path, start: Path | None = None) -> None:
    rng = np.random.default_rng(seed)
    earlier = Weights.from_bytes(start.read_bytes()) if start else None
    model = Model(earlier.traits if earlier else trait_names(min(batches, 40)), rng)
    if earlier:
        model.take_over(earlier)
    kept: deque[Dataset] = deque(maxlen=BATCHES_KEPT)
    began, errors = time.monotonic(), []
    with process_pool(jobs) as pool:

        def order(number: int):
            skill = 1 if earlier else number / batches  # a weak network is not worth a long search
            iterations = 3 + round((MOST_ITERATIONS - 3) * skill)
            task = (int(rng.integers(2**62)), number % 2 == 1, GAMES_A_BATCH, iterations)
            return pool.submit(play_batch, model.weights().to_bytes(level=0), *task)

        coming = deque(map(order, range(min(BATCHES_AHEAD, batches))))
        for number in range(batches):
            kept.append(Dataset(coming.popleft().result(), model.names))
            if number + BATCHES_AHEAD < batches:
                coming.append(order(number + BATCHES_AHEAD))
            rate = RATE
            recent = min(len(kept), 8 + number // 3)
            if earlier:  # slowly at first, or the first few packs would undo what it knows
                rate, recent = LATER_RATE * min(1, (number + 1) / 30), len(kept)
            rate *= 0.51 + 0.49 * math.cos(math.pi * number / batches)
            for _ in range(STEPS_A_BATCH):
                dataset = kept[-1 - int(rng.integers(recent))]
                errors.append(model.learn(dataset, dataset.minibatch(BATCH, rng), rate))
            if number % 50 == 48 or number == batches - 1:
                print(
                    f"{time.monotonic() - began:5.0f} s, batch {number + 1}: error "
                    f"{np.mean(errors):.2f}, mean score {kept[-1].batch.mean_points:.1f}",
                    flush=True,
                )
                errors.clear()
                out.write_bytes(model.weights().to_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--batches", "--lessons", type=int, default=1800, help=f"of {GAMES_A_BATCH} games"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the package's own by default")
    parser.add_argument("--start", type=Path, help="go on from these weights, not from nothing")
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
