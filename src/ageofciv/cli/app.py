"""Register the commands."""

from importlib.metadata import version as installed_version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ageofciv.cli import arena, balance, bench, pack, replay, review, serve, tables, train, tune
from ageofciv.cli.common import refuse
from ageofciv.extras import MissingExtra


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except MissingExtra as error:
            refuse(f"ageofciv {ctx.invoked_subcommand}: {error}")


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.add_typer(tables.app, name="tables")
app.add_typer(pack.app, name="pack")
app.command()(replay.replay)
app.command()(review.review)
app.command()(arena.arena)
app.command()(balance.balance)
app.command()(tune.tune)
app.command()(train.train)
app.command()(bench.bench)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ageofciv {installed_version('ageofciv')}")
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
