"""A checkpoint keeps a training run on disk. It has no games, which can be played again."""

import json
from array import array
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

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
        with replacing(self.path) as file, ZipFile(file, "w") as archive:
            archive.writestr("facts", json.dumps(facts))
            archive.writestr("player", progress.player.unpacked)
            for name, parameters in model.layers.items():
                for part, numbers in parameters._asdict().items():
                    archive.writestr(f"{name} {part}", numbers.tobytes())

    def load(self) -> Progress:
        """Read the run. A damaged file, or one from another run, raises a `ValueError`."""
        try:
            settings, progress = _read(self.path)
        except (ValueError, LookupError, TypeError, EOFError, OSError, RuntimeError, BadZipFile):
            raise ValueError(f"{self.path} is no checkpoint. Delete it to start again.") from None
        check_same_run(self.path, settings, self._settings)
        return progress


def _read(path: Path) -> tuple[dict[str, Any], Progress]:
    with ZipFile(path) as archive:
        facts, layers = json.loads(archive.read("facts")), {}
        for name, size in layer_sizes(len(facts["traits"]), len(facts["own"])).items():
            parts = (array("f", archive.read(f"{name} {part}")) for part in Parameters._fields)
            layers[name] = Parameters(*parts)
            if any(len(part) != size for part in layers[name]):  # The learner checks no bounds.
                raise ValueError(name)
        player = restore_weights(archive.read("player"))
    model = Model(tuple(facts["traits"]), facts["own"], layers, facts["steps"])
    return facts["settings"], Progress(model, player, facts["done"])
