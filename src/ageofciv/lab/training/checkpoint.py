"""A training run on disk. It keeps weights and not games, which can be played again from them."""

import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from ageofciv.bots.weights import restore_weights
from ageofciv.lab.saving import check_same_run, replacing, run_settings
from ageofciv.lab.training.model import Model
from ageofciv.lab.training.trainer import Progress, Training


class Checkpoint:
    def __init__(self, path: Path, training: Training) -> None:
        self.path = path
        self._settings = run_settings(
            pack=training.pack and training.pack.digest,
            seed=training.seed,
            number_of_generations=training.generations,
            start=training.start and training.start.digest,
        )

    def save(self, progress: Progress) -> None:
        model = progress.model
        facts = {"settings": self._settings, "traits": model.names, "steps": model.steps}
        arrays: dict[str, Any] = {"facts": json.dumps(facts | {"done": progress.done})}
        arrays |= {f"layer {name}": layer for name, layer in model.layers.items()}
        arrays |= {f"moments {name}": each for name, each in model.moments.items()}
        for number, weights in progress.players.items():
            arrays[f"player {number}"] = np.frombuffer(weights.unpacked, np.uint8)
        with replacing(self.path) as file:
            np.savez(file, **arrays)

    def load(self) -> Progress:
        """A file from another run is a `ValueError`."""
        try:
            with np.load(self.path) as file:
                arrays = dict(file)
            facts = json.loads(str(arrays["facts"]))
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise ValueError(f"{self.path} is no checkpoint. Delete it to start again.") from None
        check_same_run(self.path, facts["settings"], self._settings)
        model = Model(facts["traits"], np.random.default_rng(0))
        model.layers = {name: arrays[f"layer {name}"] for name in model.layers}
        model.moments = {name: arrays[f"moments {name}"] for name in model.layers}
        model.steps = facts["steps"]
        players = {
            int(key.split()[1]): restore_weights(data.tobytes())
            for key, data in arrays.items()
            if key.startswith("player ")
        }
        return Progress(model, facts["done"], players)
