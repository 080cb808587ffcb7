from dataclasses import asdict
from typing import Annotated

import typer
from rich.progress import track
from rich.table import Table

from ageofciv.bots import LEVELS, bot
from ageofciv.cli.common import JsonFlag, PackFlag, console, open_pack, print_json, refuse
from ageofciv.lab.arena import CONFIDENCE, Match, standings
from ageofciv.lab.workers import cores


def arena(
    bots: Annotated[list[str], typer.Argument(help=f"Two to four of: {', '.join(LEVELS)}.")],
    games: Annotated[int, typer.Option(min=1, max=10**7, help="Games to play.")] = 200,
    seed: Annotated[int, typer.Option(help="Fixes the deals and the bots' choices.")] = 0,
    pack: PackFlag = None,
    expansion: Annotated[
        list[str] | None, typer.Option(help="world-change or innovation. Repeat it for both.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes.", show_default="one a core")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Let bots play each other, with seats rotated on shared deals.

    Example: ageofciv arena normal random --games 400 --seed 1
    """
    if not 2 <= len(bots) <= 4:
        refuse(f"An arena needs 2 to 4 bots, not {len(bots)}")
    match = Match(tuple(bots), seed, open_pack(pack), tuple(expansion or ()))
    try:
        for name in bots:
            bot(name)
        match.deal(0)
    except ValueError as error:
        refuse(error)
    progress = track(
        match.results(games, jobs or cores()), "Playing", games, console=console(stderr=True)
    )
    table = standings(bots, list(progress))
    if as_json:
        print_json({"games": games, "seed": seed, "bots": [asdict(row) for row in table]})
        return
    shown = Table(
        "Bot", "Wins", f"{CONFIDENCE:.0%} interval", "Mean points", title=f"{games} games"
    )
    for row in table:
        low, high = row.interval
        shown.add_row(
            row.name, f"{row.win_share:.1%}", f"{low:.1%} to {high:.1%}", f"{row.mean_points:.1f}"
        )
    console().print(shown)
