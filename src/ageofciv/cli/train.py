import time
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from ageofciv import engine
from ageofciv.bots.weights import ANY_PACK, is_weights_file, shipped_weights
from ageofciv.cli.common import (
    JobsFlag,
    PackFlag,
    SchedulerFlag,
    console,
    open_weights,
    refuse,
    resumable,
)
from ageofciv.cli.pack_input import open_pack
from ageofciv.cli.progress import resumed
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.saving import replacing
from ageofciv.lab.training import trainer
from ageofciv.lab.training.checkpoint import Checkpoint
from ageofciv.workers import cores

FROM_SCRATCH, FROM_WEIGHTS = 10 * trainer.DEFAULT_GENERATIONS, trainer.DEFAULT_GENERATIONS


def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")],
    pack: PackFlag = None,
    start: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Go on from these.", show_default="a shipped network"),
    ] = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Start from random weights.")
    ] = False,
    any_pack: Annotated[
        bool, typer.Option("--any-pack", help="Train on random packs only, in place of --pack.")
    ] = False,
    generations: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=100_000,
            help="Each is 500 games or more.",
            show_default=f"{FROM_WEIGHTS}, or {FROM_SCRATCH} from scratch",
        ),
    ] = None,
    iterations: Annotated[
        int, typer.Option(min=1, max=100, help="Of the search, for each choice in self-play.")
    ] = 1,
    seed: Annotated[int, typer.Option(help="Fixes the games and the training.")] = 0,
    jobs: JobsFlag = None,
    scheduler: SchedulerFlag = None,
) -> None:
    """Train the bots on a pack by self-play. The same command resumes an interrupted run.

    Example: ageofciv train --pack my-pack.toml --out my-pack.weights
    """
    if from_scratch and start:
        refuse("Give --start or --from-scratch, not both")
    if any_pack and pack:
        refuse("Give --pack or --any-pack, not both")
    if out.is_dir() or not out.parent.is_dir():
        refuse(f"Cannot write {out}: --out must be a file in a folder that exists")
    if out.exists() and not is_weights_file(out):
        refuse(f"{out} exists already and holds no weights, so it was left. Choose another name.")
    screen = console(stderr=True)
    if not engine.compiled:
        screen.print("The engine is not compiled, so training will take hundreds of times as long.")
    cards = open_pack(pack).pack
    earlier = open_weights(start)
    if not (earlier or from_scratch):
        earlier = shipped_weights(ANY_PACK) if any_pack else trainer.start_for(cards)
    generations = generations or (FROM_SCRATCH if from_scratch else FROM_WEIGHTS)
    training = trainer.Training(None if any_pack else cards, seed, generations, earlier, iterations)
    checkpoint = Checkpoint(out.with_name(f"{out.name}.checkpoint"), training)
    if out.exists():
        screen.print(f"This run will replace {out} when it ends. Press Ctrl+C to keep that file.")
    with resumable(out):
        progress = resumed(training, checkpoint)
        before, began = progress.done, time.monotonic()
        with workers_on(jobs or cores(), scheduler) as workers:
            for _ in trainer.train(training, progress, workers):
                checkpoint.save(progress)
                pace = (time.monotonic() - began) / (progress.done - before)
                left = timedelta(seconds=round(pace * (generations - progress.done)))
                screen.print(f"Generation {progress.done} of {generations}, {left} left")
        with replacing(out) as file:
            file.write(progress.weights().to_bytes())
        checkpoint.path.unlink()
    print(f"Weights: {out}")
