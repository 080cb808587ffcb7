import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import cycle
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track
from rich.table import Table

from ageofciv.bots import LEVELS
from ageofciv.bots.levels import LADDER
from ageofciv.bots.weights import Weights
from ageofciv.cli.common import (
    ExpansionFlag,
    JobsFlag,
    JsonFlag,
    PackFlag,
    SchedulerFlag,
    SeedFlag,
    console,
    open_weights,
    print_json,
    refuse,
)
from ageofciv.cli.pack_input import account_json, open_pack
from ageofciv.lab.arena import MOVE_SECONDS, Match, Result, Standing, standings
from ageofciv.lab.rates import CONFIDENCE
from ageofciv.workers import cores

SHIPPED = "shipped"
_BOTS = f"Two to four of: {', '.join(LEVELS)}, hard@ITERATIONS, hard@0.5s, or your module:name."


def arena(
    bots: Annotated[list[str], typer.Argument(help=_BOTS)],
    games: Annotated[int, typer.Option(min=1, max=10**7, help="Games to play.")] = 200,
    seed: SeedFlag = 0,
    pack: PackFlag = None,
    expansion: ExpansionFlag = None,
    weights: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE",
            help=f"From `ageofciv train`, or `{SHIPPED}`. Give it once, or once for each level.",
        ),
    ] = None,
    jobs: JobsFlag = None,
    scheduler: SchedulerFlag = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save every game's record in this folder.")
    ] = None,
    move_seconds: Annotated[
        float, typer.Option(help="Your own bot forfeits the game if a move takes longer.")
    ] = MOVE_SECONDS,
    as_json: JsonFlag = False,
) -> None:
    """Let bots play each other, with seats rotated on shared deals.

    Example: ageofciv arena normal random --games 400 --seed 1
    """
    if not 2 <= len(bots) <= 4:
        refuse(f"An arena needs 2 to 4 bots, not {len(bots)}")
    if not 0 < move_seconds <= 86400:
        refuse(f"--move-seconds must be above 0 and at most 86400, not {move_seconds}")
    trained = _weights_by_bot(bots, weights or [])
    imported = open_pack(pack)
    match = Match(tuple(bots), seed, imported.pack, tuple(expansion or ()), move_seconds, trained)
    try:
        match.deal(0)
        if scheduler is None:  # On a cluster, a user's bot may exist on the workers alone.
            match.play(range(0))
        results = match.results(games, jobs or cores(), scheduler)
        if records:
            results = _saving(match, results, _empty_folder(records), len(str(games)))
        rows = standings(bots, track(results, "Playing", games, console=console(stderr=True)))
    except ValueError as error:
        refuse(error)
    for row in rows:
        if row.forfeits:
            warning = (
                f"{row.name} forfeited {row.forfeits} of {games}; first in {row.first_forfeit}"
            )
            console(stderr=True).print(warning, soft_wrap=True)
    if as_json:
        found = {"games": games, "seed": seed, "bots": [asdict(row) for row in rows]}
        print_json(found | account_json(imported))
    else:
        _show(rows, games)


def _weights_by_bot(bots: list[str], files: list[str]) -> tuple[Weights | None, ...]:
    takers = [nth for nth, name in enumerate(bots) if name.partition("@")[0] in LADDER]
    if files and not takers:
        refuse("--weights is for the levels from novice to master, and none plays")
    if len(files) not in (0, 1, len(takers)):
        refuse(f"Give --weights once, or once for each level: {len(takers)}, not {len(files)}")
    loaded = [None if name == SHIPPED else open_weights(Path(name)) for name in files]
    by_bot = dict(zip(takers, cycle(loaded), strict=False))
    return tuple(by_bot.get(nth) for nth in range(len(bots)))


def _empty_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        refuse(f"Cannot make the folder {folder}: {error.strerror}")
    if any(folder.glob("game-*.json")):
        refuse(f"{folder} already has records; name another folder")
    return folder


def _saving(match: Match, results: Iterable[Result], folder: Path, digits: int) -> Iterator[Result]:
    for result in results:
        path = folder / f"game-{result.number + 1:0{digits}}.json"
        try:
            path.write_text(json.dumps(match.record(result)), "utf-8")
        except OSError as error:
            refuse(f"Cannot write {path}: {error.strerror}")
        yield result


def _show(rows: list[Standing], games: int) -> None:
    shown = Table(
        "Bot", "Wins", f"{CONFIDENCE:.0%} interval", "Mean points", title=f"{games} games"
    )
    for row in rows:
        low, high = row.interval
        shown.add_row(
            row.name, f"{row.win_share:.1%}", f"{low:.1%} to {high:.1%}", f"{row.mean_points:.1f}"
        )
    console().print(shown)
