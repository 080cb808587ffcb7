from pathlib import Path
from typing import Annotated

import typer

from ageofciv.cli.common import JsonFlag, open_record, print_json


def replay(
    file: Annotated[Path, typer.Argument(help="A game record, in JSON.")],
    as_json: JsonFlag = False,
) -> None:
    """Verify a game record, move by move. With --json, print the final view.

    Example: ageofciv replay game.json
    """
    table = open_record(file)
    view, result = table.view(), table.result
    if as_json:
        print_json(view)
        return
    status = "The game is over" if result else f"The game is in round {view['round']}"
    print(f"All {table.game.move_count} moves are legal. {status}.")
    for n, (seat, player) in enumerate(zip(table.seats, view["players"], strict=True)):
        counts = ", ".join(f"{key} {player[key]}" for key in ("points", "workers", "coins"))
        mark = "winner" if n in view["winners"] else result and result.penalties[n]
        name = f"{seat.bot} bot" if seat.bot else seat.name
        print(f"Seat {n}{name and f' ({name})'}: {counts}{f' ({mark})' if mark else ''}")
