"""Register the commands."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ageofciv.cli import print_version
from ageofciv.extras import MissingExtra

# Each is a module here, which has a function of the same name, or else an `app` of subcommands.
COMMANDS = (
    *("serve", "replay", "review", "arena", "balance", "tune", "train", "bench"),
    *("tables", "pack"),
)


class _Commands(TyperGroup):
    """A command is imported when it is asked for, so that none waits for the others' libraries."""

    def __init__(self, **settings: Any) -> None:
        settings["commands"] = dict.fromkeys(COMMANDS)
        super().__init__(**settings)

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
