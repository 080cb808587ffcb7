import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ageofciv.cli.common import DatabaseFlag, JsonFlag, open_games, print_json, refuse

if TYPE_CHECKING:
    from ageofciv.tables.admin import Admin

app = typer.Typer(
    no_args_is_help=True,
    help="Look after stored tables, also while servers run.\n\nExample: ageofciv tables list",
)
TableId = Annotated[
    str, typer.Argument(metavar="TABLE", help="A table's id, the start of it, or its link.")
]


@contextmanager
def _refusing() -> Iterator[None]:
    from ageofciv.tables.admin import AdminError
    from ageofciv.tables.db.connection import DatabaseError, DatabaseFailure, cause_of
    from ageofciv.tables.model.errors import TableError

    try:
        yield
    except (AdminError, DatabaseError, TableError) as error:
        refuse(error)
    except DatabaseFailure as error:
        refuse(f"The database failed: {cause_of(error)}")
    except BrokenPipeError:
        raise
    except OSError as error:
        refuse(f"Cannot write {error.filename}: {error.strerror}")


@contextmanager
def _admin(url: str | None) -> Iterator["Admin"]:
    from ageofciv.tables.admin import Admin

    database = open_games(url, may_create=False)
    try:
        with _refusing():
            yield Admin(database)
    finally:
        database.dispose()


@app.command("list")
def list_tables(
    database: DatabaseFlag = None,
    most: Annotated[int, typer.Option(min=1, max=10**9, help="How many to show.")] = 50,
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Leave out the rest.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List tables, the latest first.

    Example: ageofciv tables list --unfinished
    """
    with _admin(database) as admin:
        found = list(admin.summaries(most, only_unfinished=unfinished))
    if as_json:
        print_json(found)
        return
    print(f"{'Table':16}  {'Waits for':9}  Moves  {'Updated':25}  Players")
    for each in found:
        columns = "{id:16}  {waiting_for:9}  {moves:5}  {updated:25}".format(**each)
        print(f"{columns}  {', '.join(each['players'])}")


@app.command()
def export(table: TableId, database: DatabaseFlag = None) -> None:
    """Print a table's record, even a damaged one. It shows the deck, so keep it from its players.

    Example: ageofciv tables export Zk3v9Q > game.json
    """
    with _admin(database) as admin:
        print(json.dumps(admin.record(admin.find(table)), indent=1))


@app.command()
def rollback(
    table: TableId,
    to: Annotated[int, typer.Option(min=0, help="How many moves to keep.")],
    database: DatabaseFlag = None,
) -> None:
    """Drop a table's later moves. Its players are told, and ratings stay as they are.

    Example: ageofciv tables rollback Zk3v9Q --to 40
    """
    with _admin(database) as admin:
        table_id = admin.find(table)
        print(f"Table {table_id} now has {admin.roll_back(table_id, to)} moves.")


@app.command()
def reissue(
    table: TableId,
    name: Annotated[str, typer.Argument(help="The player's name at the table.")],
    database: DatabaseFlag = None,
) -> None:
    """Make a link that takes over a lost seat, such as the host's own.

    Example: ageofciv tables reissue Zk3v9Q Hanako
    """
    with _admin(database) as admin:
        table_id = admin.find(table)
        secret = admin.reissue(table_id, name)
    print(f"Put this after the server's address: games/{table_id}/claim#{secret}")


@app.command()
def reissue_organiser(
    club: Annotated[str, typer.Argument(help="A club's link, or its id.")],
    database: DatabaseFlag = None,
) -> None:
    """Make a link that takes over the place of a club's organiser.

    Example: ageofciv tables reissue-organiser https://example.org/clubs/Zk3v9QxT2bLm8RwA
    """
    with _admin(database) as admin:
        print(f"Put this after the server's address: {admin.reissue_organiser(club)}")


@app.command()
def delete(
    table: TableId,
    database: DatabaseFlag = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a table for good. Ratings stay as they are.

    Example: ageofciv tables delete Zk3v9Q --yes
    """
    with _admin(database) as admin:
        table_id = admin.find(table)
        try:
            yes = yes or typer.confirm(f"Delete table {table_id} for good?")
        except typer.Abort:
            yes = False
        if not yes:
            refuse("Nothing was deleted. To delete without being asked, add --yes.")
        admin.delete(table_id)
    print(f"Deleted table {table_id}.")


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or with --keep a folder.")],
    database: DatabaseFlag = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, help="Name the copy by its date, and keep so many in the folder."),
    ] = None,
) -> None:
    """Copy the whole SQLite database, consistently.

    Example: ageofciv tables backup games-copy.db
    """
    with _admin(database) as admin:
        if keep:
            file = admin.back_up_into(file, keep)
        else:
            admin.back_up(file)
    print(f"Copied the database to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    database: DatabaseFlag = None,
) -> None:
    """Put a backup in place of the SQLite database, which is kept beside it. Stop the server first.

    Example: ageofciv tables restore games-copy.db
    """
    from ageofciv.tables.admin import time_stamp
    from ageofciv.tables.db import backups
    from ageofciv.tables.db.connection import connect, default_url, described, is_postgresql

    with _refusing():
        if is_postgresql(games := connect(database or default_url())):
            refuse("This restores SQLite only. For PostgreSQL, use pg_restore.")
        target = Path(described(games))
        aside = target.with_name(f"replaced-{time_stamp()}-{target.name}")
        kept = f" The database that it replaced is {aside}." * backups.restore(file, target, aside)
    print(f"Restored {target} from {file}.{kept}")


@app.command()
def copy(
    to: Annotated[
        str, typer.Option(metavar="URL", help="An empty PostgreSQL database.", envvar="AGEOFCIV_TO")
    ],
    database: DatabaseFlag = None,
) -> None:
    """Copy the SQLite database into PostgreSQL, and verify every row. Stop the server first.

    Example: ageofciv tables copy --to postgresql://user@host/ageofciv
    """
    from ageofciv.tables.db.connection import described, is_postgresql
    from ageofciv.tables.db.copying import copy_database

    with _refusing(), ExitStack() as stack:
        stack.callback((source := open_games(database, may_create=False)).dispose)
        if is_postgresql(source) or not to.startswith("postgres"):
            refuse("This copies from SQLite (--database) to PostgreSQL (--to postgresql://…).")
        stack.callback((target := open_games(to)).dispose)
        counts = copy_database(source, target)
    print(
        f"Copied {sum(counts.values()):,} rows, with {counts['tables']:,} games, to "
        f"{described(target)}. Every row reads back the same."
    )
