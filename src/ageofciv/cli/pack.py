from pathlib import Path
from typing import Annotated

import typer

from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cli.common import open_pack

app = typer.Typer(
    no_args_is_help=True,
    help="Work with packs of cards.\n\nExample: ageofciv pack check my-box.toml",
)


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A pack, in TOML.")]) -> None:
    """Validate a pack, and list every fault with its place.

    Example: ageofciv pack check my-box.toml
    """
    pack = open_pack(file)
    counts = ", ".join(f"{len(getattr(pack.spec, table))} {table}" for table in CARD_TYPES)
    print(f"The pack {pack.id} is valid: {counts}.")
