import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ageofciv.cards.account import Account
from ageofciv.cards.faults import PackError
from ageofciv.cards.loading import BUILT_IN, PACKS, SHIPPED_FILES
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.writing import json_schema
from ageofciv.cli.common import (
    JsonFlag,
    LanguageFlag,
    open_language,
    print_json,
    refuse,
)
from ageofciv.cli.pack_files import new_files, write_files
from ageofciv.cli.pack_input import open_pack, warn_of
from ageofciv.importing.packs import load_pack
from ageofciv.importing.source import Source
from ageofciv.text.account import read_lines
from ageofciv.text.language import ENGLISH

app = typer.Typer(
    no_args_is_help=True,
    help="Work with packs of cards.\n\nExample: ageofciv pack check my-box.toml",
)


@app.command()
def new(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path("my-pack.toml"),
    copy: Annotated[bool, typer.Option("--copy", help="Write all the built-in cards.")] = False,
) -> None:
    """Write a starter pack, as TOML or a spreadsheet, or a copy of the built-in pack.

    Example: ageofciv pack new my-box.toml --copy
    """
    source = SHIPPED_FILES[BUILT_IN] if copy else PACKS / "starter.toml"
    if file.suffix.lower() in (".xlsx", ".csv", ".zip"):
        write_files(new_files(file, load_pack(source), {}, ENGLISH, is_short=not copy))
    else:
        try:
            with file.open("xb") as output:
                output.write(source.read_bytes())
        except FileExistsError:
            refuse(f"{file} exists already, and was left as it is. Choose another name.")
        except OSError as error:
            refuse(f"Cannot write {file}: {error.strerror}")
    print(f"Wrote {file}. Edit it, then run: ageofciv pack check {file}")


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A pack: TOML, XLSX, CSV or a zip.")],
    as_json: JsonFlag = False,
) -> None:
    """Validate a pack. Say what was read and what was not, and list every fault.

    Example: ageofciv pack check my-box.toml
    """
    try:
        source = Source.of_file(file)
        pack = source.pack()
    except PackError as error:
        account = error.account or Account()
        if as_json:
            faults = [each.as_dict() for each in error.faults]
            print_json({"valid": False, "faults": faults, "account": account.as_dict()})
        else:
            warn_of(file, account)
        refuse(error)
    account = source.account()
    account = replace(account, warnings=(*account.warnings, *source.design_warnings()))
    counts = {section: len(getattr(pack.spec, section)) for section in CARD_TYPES}
    if as_json:
        found = {"valid": True, "faults": [], "id": pack.id, "cards": counts}
        print_json(found | {"account": account.as_dict()})
        return
    for line in read_lines(account, ENGLISH):
        print(f"Read {line}.")
    warn_of(file, account)
    listed = ", ".join(f"{count} {section}" for section, count in counts.items())
    print(f"The pack {pack.id} is valid: {listed}.")


@app.command()
def export(
    pack: Annotated[str, typer.Argument(help="A pack's file, `built-in` or `first-edition`.")],
    out: Annotated[Path, typer.Argument(help="The file to write: .xlsx, .csv, .toml or .zip.")],
    changes: Annotated[
        bool, typer.Option("--changes", help="Write only what differs from the built-in pack.")
    ] = False,
    lang: LanguageFlag = "en",
) -> None:
    """Write a pack as a spreadsheet, as TOML, or as one zip with its pictures.

    Example: ageofciv pack export built-in cards.xlsx
    """
    cards, _, pictures, _ = open_pack(Path(pack))
    write_files(files := new_files(out, cards, pictures, open_language(lang), is_short=changes))
    beside = f", and {len(files) - 1} pictures in {list(files)[1].parent}" if len(files) > 1 else ""
    print(f"Wrote {out}{beside}.")


@app.command()
def schema() -> None:
    """Print the JSON Schema of a pack, for editors that complete and check TOML.

    Example: ageofciv pack schema > pack.schema.json
    """
    print(json.dumps(json_schema(), indent=2))
