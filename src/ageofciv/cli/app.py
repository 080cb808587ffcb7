"""Register the commands."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from ageofciv.cli import print_version
from ageofciv.extras import MissingExtra

# Each is a module here, which has a function of the same name, or else an `app` of subcommands.
# The first line of its help is repeated here, so that listing the commands imports none.
COMMANDS = {
    "serve": "Start the table, and open it in your browser.",
    "replay": "Verify a game record, move by move. With --json, print the final view.",
    "review": "Show each player's chance of winning turn by turn, and the turns that cost most.",
    "arena": "Let bots play each other, with seats rotated on shared deals.",
    "balance": "Measure how even a pack's cards are, once the bots have learned them.",
    "tune": "Change the numbers on a pack's cards until they are even. "
    "The same command resumes a run.",
    "train": "Train the bots on a pack by self-play. The same command resumes an interrupted run.",
    "bench": "Measure the engine's speed: random games on one core.",
    "tables": "Look after stored tables, also while servers run.",
    "pack": "Work with packs of cards.",
}


class _Commands(TyperGroup):
    """A command is imported when it is asked for, so that none waits for the others' libraries."""

    def __init__(self, **settings: Any) -> None:
        settings["commands"] = [TyperCommand(name, help=line) for name, line in COMMANDS.items()]
        super().__init__(**settings)
        self._listing = TyperGroup(**settings)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        self._listing.format_help(ctx, formatter)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module, holder = import_module(f"ageofciv.cli.{cmd_name}"), typer.Typer()
        if hasattr(module, "app"):
            holder.add_typer(module.app, name=cmd_name)
        else:
            holder.command()(getattr(module, cmd_name))
        return typer.main.get_group(holder).commands[cmd_name]

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except MissingExtra as error:
            from ageofciv.cli.common import refuse

            refuse(f"ageofciv {ctx.invoked_subcommand}: {error}")


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print_version()
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """An unofficial edition of the board game Age of Civilization, with card values of its own.

    Example: ageofciv serve
    """
