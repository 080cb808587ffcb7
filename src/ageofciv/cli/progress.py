"""Show the progress of long work: as a bar on a terminal, and as a line for each tenth in a log."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

from rich.progress import track

from ageofciv.bots.weights import Weights
from ageofciv.cli.common import console
from ageofciv.lab.parallel import Workers
from ageofciv.lab.training import trainer
from ageofciv.lab.training.checkpoint import Checkpoint


def follow(steps: Iterable[object], left: range, label: str, line: str) -> None:
    """Run through the steps that are `left`. The `line` for a log has `{done}` and `{total}`."""
    screen, total = console(stderr=True), left.stop
    if screen.is_terminal:
        deque(track(steps, label, total, left.start, console=screen), 0)
        return
    for done, _ in enumerate(steps, left.start + 1):
        if 10 * done // total > 10 * (done - 1) // total:
            screen.print(f"{line.format(done=done, total=total)} ({done / total:.0%})")


def resumed(training: trainer.Training, checkpoint: Checkpoint) -> trainer.Progress:
    """Go on from the checkpoint and say so, or begin if there is none."""
    progress = checkpoint.load() if checkpoint.path.exists() else trainer.begin(training)
    if done := progress.done:
        total = training.generations
        console(stderr=True).print(f"Resuming: {done} of {total} generations are done.")
    return progress


def learn(training: trainer.Training, path: Path, workers: Workers) -> Weights:
    """Train before a run, going on from the checkpoint at `path`, which the caller deletes."""
    checkpoint = Checkpoint(path, training)
    progress = resumed(training, checkpoint)
    left = range(progress.done, training.generations)
    steps = map(checkpoint.save, trainer.train(training, progress, workers))
    follow(steps, left, "Training", "Trained {done} of {total} generations")
    return progress.weights()
