import json
from pathlib import Path
from typing import Annotated

import typer

from ageofciv.cards.faults import PackError
from ageofciv.cards.loading import BUILT_IN_FILE, PACKS, Source
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.writing import json_schema
from ageofciv.cli.common import refuse, warn

app = typer.Typer(
    no_args_is_help=True,
    help="Work with packs of cards.\n\nExample: ageofciv pack check my-box.toml",
)


@app.command()
def new(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path("my-pack.toml"),
    copy: Annotated[bool, typer.Option("--copy", help="Write all the built-in cards.")] = False,
) -> None:
    """Write a commented starter pack, or a copy of the built-in pack.

    Example: ageofciv pack new my-box.toml --copy
    """
    text = (BUILT_IN_FILE if copy else PACKS / "starter.toml").read_bytes()
    try:
        with file.open("xb") as output:
            output.write(text)
    except FileExistsError:
        refuse(f"{file} exists already, and was left as it is. Choose another name.")
    except OSError as error:
        refuse(f"Cannot write {file}: {error.strerror}")
    print(f"Wrote {file}. Edit it, then run: ageofciv pack check {file}")


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A pack, in TOML.")]) -> None:
    """Validate a pack. List every fault, or warn of cards that can never work.

    Example: ageofciv pack check my-box.toml
    """
    try:
        source = Source.of_file(file)
        pack = source.pack()
    except PackError as error:
        refuse(error)
    warn(file, source.warnings(pack))
    counts = ", ".join(f"{len(getattr(pack.spec, section))} {section}" for section in CARD_TYPES)
    print(f"The pack {pack.id} is valid: {counts}.")


@app.command()
def schema() -> None:
    """Print the JSON Schema of a pack, for editors that complete and check TOML.

    Example: ageofciv pack schema > pack.schema.json
    """
    print(json.dumps(json_schema(), indent=2))
