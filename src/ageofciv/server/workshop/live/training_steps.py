"""A worker process runs these steps of a training, so they import no service.

The server keeps the progress between steps as bytes, so a worker can be ended at any time.
"""

import pickle
import time
from dataclasses import replace
from typing import NamedTuple

from ageofciv.bots.weights import Weights
from ageofciv.cards.pack import restore_pack
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.training import trainer

STEP_SECONDS = 2.0  # A step begins no generation after this much processor time.


class Saved(NamedTuple):
    done: int = 0  # generations
    progress: bytes = b""


def train_further(pack_json: str, start: Weights | None, generations: int, saved: Saved) -> Saved:
    pack, deadline = restore_pack(pack_json), time.process_time() + STEP_SECONDS
    training = trainer.Training(pack, 0, generations, start or trainer.start_for(pack))
    progress = pickle.loads(saved.progress) if saved.done else trainer.begin(training)
    with workers_on(1) as workers:
        for _ in trainer.train(training, progress, workers):
            if time.process_time() > deadline:
                break
    return Saved(progress.done, pickle.dumps(progress))


def weights_of(saved: Saved, generations: int) -> tuple[str, bytes]:
    """Return the id and the bytes of the weights. Unfinished ones do not claim to know the cards."""
    weights: Weights = pickle.loads(saved.progress).weights()
    if saved.done < generations:
        weights = replace(weights, rules="")
    return weights.digest, weights.to_bytes()
