"""A checkpoint keeps a training run on disk. It has no games, which can be played again."""

import json
import zipfile
from array import array
from pathlib import Path

from ageofciv.bots.weights import layer_sizes, restore_weights
from ageofciv.lab.saving import check_same_run, replacing, run_settings
from ageofciv.lab.training.model import Model, Parameters
from ageofciv.lab.training.trainer import Progress, Training


class Checkpoint:
    def __init__(self, path: Path, training: Training) -> None:
        self.path = path
        self._settings = run_settings(
            pack=training.pack and training.pack.digest,
            seed=training.seed,
            number_of_generations=training.generations,
            number_of_iterations=training.iterations,
            start=training.start and training.start.digest,
        )

    def save(self, progress: Progress) -> None:
        model = progress.model
        facts = {"traits": model.traits, "own": model.own, "steps": model.steps}
        facts |= {"settings": self._settings, "done": progress.done}
        with replacing(self.path) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr("facts", json.dumps(facts))
            archive.writestr("player", progress.player.unpacked)
            for name, parameters in model.layers.items():
                for part, numbers in parameters._asdict().items():
                    archive.writestr(f"{name} {part}", numbers.tobytes())

    def load(self) -> Progress:
        """Read the run. A damaged file, or one from another run, raises a `ValueError`."""
        try:
            with zipfile.ZipFile(self.path) as archive:
                files = {name: archive.read(name) for name in archive.namelist()}
            facts = json.loads(files["facts"])
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise ValueError(f"{self.path} is no checkpoint. Delete it to start again.") from None
        check_same_run(self.path, facts["settings"], self._settings)
        layers = {
            name: Parameters(*(array("f", files[f"{name} {part}"]) for part in Parameters._fields))
            for name in layer_sizes(0, 0)
        }
        model = Model(tuple(facts["traits"]), facts["own"], layers, facts["steps"])
        return Progress(model, restore_weights(files["player"]), facts["done"])
