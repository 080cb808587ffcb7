from pathlib import Path
from typing import Annotated

import typer

from ageofciv.cli.common import JsonFlag, open_record, print_json
from ageofciv.game.game import codes_of


def replay(
    file: Annotated[Path, typer.Argument(help="A game record, in JSON.")],
    as_json: JsonFlag = False,
) -> None:
    """Verify a game record, move by move. With --json, print the final view.

    Example: ageofciv replay game.json
    """
    game = open_record(file)
    view = game.view()
    if as_json:
        print_json(view)
        return
    status = "The game is over" if game.is_over else f"The game is in round {view['round']}"
    print(f"All {len(codes_of(game))} moves are legal. {status}.")
    for seat, player in enumerate(view["players"]):
        counts = ", ".join(f"{key} {player[key]}" for key in ("points", "workers", "coins"))
        print(f"Seat {seat}: {counts}{' (winner)' if seat in view['winners'] else ''}")
