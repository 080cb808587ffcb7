"""Carry out a plan for a command: resume it from its journal, and show how far it has come."""

import time
from base64 import b64decode, b64encode
from functools import partial
from typing import Any, TypeVar, cast

from rich.progress import Progress, TaskID

from ageofciv.bots.weights import Weights, weights_from_bytes
from ageofciv.cards.faults import quote
from ageofciv.cli.common import console
from ageofciv.lab.journal import Journal
from ageofciv.lab.parallel import Workers, in_order
from ageofciv.lab.plans import Games, Plan, Run, play_some
from ageofciv.lab.training import trainer
from ageofciv.lab.training.checkpoint import Checkpoint

R = TypeVar("R")


def carry_out(plan: Plan[R], journal: Journal, workers: Workers) -> R:
    """Return the plan's result. What the journal holds is read, and the rest is played and saved."""
    run, meter = Run(plan), _Meter()
    try:
        while request := run.request:
            if isinstance(request, Games):
                _play(run, request, journal, workers, meter)
            else:
                run.go_on(_learn(request, journal, workers, meter))
        meter.tell_resumed()
    finally:
        meter.close()
    return cast(R, run.result)


def resumed(training: trainer.Training, checkpoint: Checkpoint) -> trainer.Progress:
    """Go on from the checkpoint and say so, or begin if there is none."""
    progress = checkpoint.load() if checkpoint.path.exists() else trainer.begin(training)
    if done := progress.done:
        total = training.generations
        console(stderr=True).print(f"Resuming: {done} of {total} generations are done.")
    return progress


class _Meter:
    """Shows progress as a bar on a terminal, and as a line for each tenth in a log.

    Work with no known end gets a line for each of its steps.
    """

    def __init__(self) -> None:
        self.screen, self._began = console(stderr=True), time.monotonic()
        self.saved = self.saved_of = 0  # These games were read, and that is yet to be told.
        self._label, self._bar = "", Progress(console=self.screen)

    def tell_resumed(self) -> None:
        if self.saved:
            total = f" of {self.saved_of}" if self.saved_of else ""
            self.screen.print(f"Resuming: {self.saved}{total} games are played.")
        self.saved = 0

    def begin(self, label: str, done: int, total: int) -> None:
        self.tell_resumed()
        if label == self._label:
            return
        self.close()
        self._label = label
        if not total:
            minutes = (time.monotonic() - self._began) / 60
            self.screen.print(f"{label} ({done:,} games, {minutes:.0f} min)")
        elif self.screen.is_terminal:
            self._bar = Progress(console=self.screen)
            self._bar.add_task(label, total=total, completed=done)
            self._bar.start()

    def reach(self, done: int, total: int, unit: str) -> None:
        if self._bar.live.is_started:
            self._bar.update(TaskID(0), completed=done)
        elif total and 10 * done // total > 10 * (done - 1) // total:
            self.screen.print(f"{self._label} {done} of {total} {unit} ({done / total:.0%})")

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
        self._label = ""


def _play(
    run: Run[R], games: Games[Any], journal: Journal, workers: Workers, meter: _Meter
) -> None:
    left = games.numbers
    for result in journal.results(games.name, left, games.shape):
        left, meter.saved, meter.saved_of = left[1:], meter.saved + 1, games.total
        run.take(result)
    if not left:
        return
    meter.begin(games.label, left.start if games.total else run.played, games.total)
    results = in_order(workers, partial(play_some, games.play), left, games.batch)
    for number, result in zip(left, results, strict=True):
        journal.add(games.name, number, result)
        run.take(result)
        meter.reach(number + 1, games.total, "games")


def _learn(
    training: trainer.Training, journal: Journal, workers: Workers, meter: _Meter
) -> Weights:
    for saved in journal.results(training.name, range(1), str):
        return weights_from_bytes(b64decode(saved))
    meter.close()
    cards = quote(training.pack.id) if training.pack else "random packs"
    meter.screen.print(f"The bots learn {cards}. To skip that, give --generations 0.")
    checkpoint = Checkpoint(journal.checkpoint(training.name), training)
    progress = resumed(training, checkpoint)
    meter.begin("Trained", progress.done, training.generations)
    for _ in trainer.train(training, progress, workers):
        checkpoint.save(progress)
        meter.reach(progress.done, training.generations, "generations")
    data = progress.weights().to_bytes()
    journal.add(training.name, 0, b64encode(data).decode())
    checkpoint.path.unlink()
    return weights_from_bytes(data)
