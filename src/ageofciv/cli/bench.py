from dataclasses import asdict
from typing import Annotated

import typer

from ageofciv.cli.common import ExpansionFlag, JsonFlag, PackFlag, print_json, refuse
from ageofciv.cli.pack_input import account_json, open_pack
from ageofciv.lab.bench import measure


def bench(
    players: Annotated[int, typer.Option(min=2, max=4, help="Players in each game.")] = 4,
    seconds: Annotated[float, typer.Option(help="How long to run, up to 3600.")] = 2.0,
    pack: PackFlag = None,
    expansion: ExpansionFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure the engine's speed: random games on one core.

    Example: ageofciv bench --json
    """
    if not 0 < seconds <= 3600:
        refuse(f"--seconds must be above 0 and at most 3600, not {seconds}")
    imported = open_pack(pack)
    try:
        speed = measure(imported.pack, players, expansion or (), seconds)
    except ValueError as error:
        refuse(error)
    if as_json:
        print_json(asdict(speed) | account_json(imported))
        return
    print(f"{'Compiled' if speed.compiled else 'Plain Python'} engine, {players} players, one core")
    print(f"{speed.games_per_second:12,.0f} games a second")
    print(f"{speed.moves_per_second:12,.0f} moves a second")
