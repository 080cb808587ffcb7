"""Define the flags, output and error handling that the commands share."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from ageofciv.cards.faults import Fault, Unreadable, quote
from ageofciv.engine.constants import MAX_PLAYERS, MIN_PLAYERS
from ageofciv.game.game import Game
from ageofciv.game.record import parse_record
from ageofciv.importing.text_files import MAX_RECORD, encoding_warnings, read_file
from ageofciv.text.language import LANGUAGES, Language, get_language

if TYPE_CHECKING:  # These are imported where they are used, since only some commands need them.
    from rich.console import Console

    from ageofciv.bots.weights import Weights
    from ageofciv.server.tables.model.table import Table

BAD_INPUT, INTERRUPTED = 2, 130

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
PackFlag = Annotated[
    Path | None, typer.Option("--pack", help="A pack file.", show_default="the built-in pack")
]
ExpansionFlag = Annotated[
    list[str] | None,
    typer.Option("--expansion", help="world-change or innovation. Repeat it for both."),
]
SeedFlag = Annotated[int, typer.Option("--seed", help="Fixes the deals and the bots' choices.")]
JobsFlag = Annotated[
    int | None, typer.Option("--jobs", min=1, max=256, help="Processes.", show_default="one a core")
]
SchedulerFlag = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
WeightsFlag = Annotated[
    Path | None,
    typer.Option("--weights", metavar="FILE", help="For the bots, from `ageofciv train`."),
]
GenerationsFlag = Annotated[
    int | None,
    typer.Option(
        "--generations",
        min=0,
        max=100_000,
        help="How long the bots first train on the cards. 0 skips that.",
        show_default="to suit --games",
    ),
]
PlayersFlag = Annotated[
    int, typer.Option("--players", min=MIN_PLAYERS, max=MAX_PLAYERS, help="Seats in each game.")
]
LanguageFlag = Annotated[str, typer.Option("--lang", help="The language to write in: en or ja.")]
DatabaseFlag = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="AGEOFCIV_DATABASE",
        metavar="URL",
        help="Such as sqlite:///games.db or postgresql://user@host/ageofciv.",
        show_default="SQLite in your data folder",
    ),
]


def console(*, stderr: bool = False) -> "Console":
    """Make a console that prints users' text as it is, with no markup or emoji codes."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def refuse(message: object) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(BAD_INPUT)


@contextmanager
def resumable(out: Path) -> Iterator[None]:
    """Turn an error or Ctrl+C into a message and an exit code, in a run that can be resumed."""
    try:
        yield
    except ValueError as error:
        refuse(error)
    except OSError as error:
        refuse(f"Cannot write {error.filename or out}: {error.strerror or error}")
    except KeyboardInterrupt:
        console(stderr=True).print("Stopped. The same command goes on from here.")
        raise typer.Exit(INTERRUPTED) from None


def print_json(value: object) -> None:
    print(json.dumps(value))


def warn(path: Path, warnings: Iterable[Fault]) -> None:
    for warning in warnings:
        print(f"{path}: warning: {warning}", file=sys.stderr)


def open_language(code: str) -> Language:
    if code not in LANGUAGES:
        refuse(f"--lang is {' or '.join(LANGUAGES)}, not {quote(code)}")
    return get_language(code)


def open_weights(path: Path | None) -> "Weights | None":
    from ageofciv.bots.weights import load_weights

    try:
        return None if path is None else load_weights(path)
    except ValueError as error:
        refuse(error)


def open_record(path: Path) -> "Table":
    from ageofciv.server.tables.model.records import table_of

    try:
        record, encoding = parse_record(read_file(path, MAX_RECORD))
        warn(path, encoding_warnings(encoding))
        return table_of(record, Game.from_record(record))
    except (ValueError, Unreadable) as error:
        refuse("\n".join(f"{path}: {line}" for line in str(error).splitlines()))
