import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ageofciv.cli.common import DatabaseFlag, JsonFlag, print_json, refuse

if TYPE_CHECKING:
    from ageofciv.server.operations.admin import Admin
    from ageofciv.server.operations.db.restoring import Restored
    from ageofciv.server.storage.connection import Database

app = typer.Typer(
    no_args_is_help=True,
    help="Look after stored tables, also while servers run.\n\nExample: ageofciv tables list",
)
TableId = Annotated[
    str, typer.Argument(metavar="TABLE", help="A table's id, the start of it, or its link.")
]


@contextmanager
def _refusing() -> Iterator[None]:
    from ageofciv.server.errors import TableError
    from ageofciv.server.operations.admin import AdminError
    from ageofciv.server.storage.connection import DatabaseFailure, cause_of
    from ageofciv.server.storage.errors import DatabaseError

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
def _database(url: str | None, *, only_reads: bool) -> Iterator["Database"]:
    from ageofciv.server.storage.connection import disposing, open_to_change, open_to_read
    from ageofciv.server.storage.urls import default_url

    opening = open_to_read if only_reads else open_to_change
    with _refusing(), disposing(opening(url or default_url())) as database:
        yield database


@contextmanager
def _admin(url: str | None, *, only_reads: bool = False) -> Iterator["Admin"]:
    from ageofciv.server.operations.admin import Admin

    with _database(url, only_reads=only_reads) as database:
        yield Admin(database)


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
    with _admin(database, only_reads=True) as admin:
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
    with _admin(database, only_reads=True) as admin:
        print(json.dumps(admin.record(admin.find(table)), indent=1))


@app.command()
def rollback(
    table: TableId,
    to: Annotated[int, typer.Option(min=0, help="How many moves to keep.")],
    database: DatabaseFlag = None,
) -> None:
    """Drop a table's later moves. Its players are told, a club's standings follow, and ratings stay.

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
        print(f"Put this after the server's address: {admin.reissue(admin.find(table), name)}")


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
    """Delete a table for good. It leaves its club's standings, and ratings stay as they are.

    Example: ageofciv tables delete Zk3v9Q --yes
    """
    with _admin(database) as admin:
        table_id = admin.find(table)
        club = admin.club_of(table_id)
        points = f", with its points in the standings of {club}" if club else ""
        try:
            yes = yes or typer.confirm(f"Delete table {table_id} for good{points}?")
        except typer.Abort:
            yes = False
        if not yes:
            refuse("Nothing was deleted. To delete without being asked, add --yes.")
        admin.delete(table_id)
    print(f"Deleted table {table_id}{points}.")


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or with --keep a folder.")],
    database: DatabaseFlag = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, help="Name the copy by its date, and keep so many in the folder."),
    ] = None,
) -> None:
    """Copy the whole SQLite database, consistently and as it is. This changes nothing.

    Example: ageofciv tables backup games-copy.db
    """
    from ageofciv.server.operations.db import backups

    with _database(database, only_reads=True) as games:
        if keep:
            file = backups.back_up_into(games, file, keep)
        else:
            backups.back_up(games, file)
    print(f"Copied the database to {file}.")


@app.command()
def upgrade(
    database: DatabaseFlag = None,
    force: Annotated[
        bool, typer.Option("--force", help="Even if another program is using the database.")
    ] = False,
) -> None:
    """Bring the database up to this release. Back it up and stop its servers first.

    Example: ageofciv tables upgrade
    """
    from ageofciv.server.storage.connection import open_database, readable_revision
    from ageofciv.server.storage.revisions import newest_revision
    from ageofciv.server.storage.urls import described

    with _database(database, only_reads=True) as games:
        before = readable_revision(games)
    with _refusing():
        open_database(games.url, force=force).dispose()
    if before == newest_revision():
        print(f"{described(games)} has schema version {before} already.")
    else:
        print(f"Upgraded {described(games)} from schema version {before} to {newest_revision()}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    database: DatabaseFlag = None,
    as_is: Annotated[
        bool, typer.Option("--as-is", help="Undo later sign-outs and deletions too.")
    ] = False,
) -> None:
    """Put a backup in place of the SQLite database, which is kept beside it. Stop the server first.

    Example: ageofciv tables restore games-copy.db
    """
    from ageofciv.server.operations.admin import Admin
    from ageofciv.server.operations.db import restoring
    from ageofciv.server.storage.connection import connect, is_postgresql
    from ageofciv.server.storage.sqlite_files import file_of
    from ageofciv.server.storage.urls import default_url

    with _refusing():
        if is_postgresql(games := connect(database or default_url())):
            refuse("This restores SQLite only. For PostgreSQL, use pg_restore.")
        target = file_of(games)
        done = restoring.restore(file, target, lambda db, who: Admin(db).erase(who), as_is=as_is)
    kept = f" The database that it replaced is {done.replaced}." if done.replaced else ""
    print(f"Restored {target} from {file}.{kept}")
    _tell_of_identities(done)


def _tell_of_identities(done: "Restored") -> None:
    if (changes := done.repeated) is None:
        why = f" They could not be read: {done.trouble}." if done.trouble else ""
        print(
            f"Warning: sign-outs and deletions since the backup are undone.{why} Those devices and "
            "old recovery codes work again, and deleted identities are back. Tell your players.",
            file=sys.stderr,
        )
    elif changes:
        print(
            f"Carried over from it: signed-out devices {len(changes.signed_out)}, "
            f"deleted identities {len(changes.erased)}, linked devices {len(changes.merges)}, "
            f"new recovery codes {len(changes.codes)}, spent links {len(changes.spent_links)}."
        )
    if done.upgraded_from:
        print(
            f"For that it was upgraded from schema version {done.upgraded_from}. "
            "To go back to an older release, restore it again with --as-is."
        )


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
    from ageofciv.server.operations.db.copying import copy_database
    from ageofciv.server.storage.connection import disposing, is_postgresql, open_to_change
    from ageofciv.server.storage.urls import described

    with _database(database, only_reads=True) as source:
        if is_postgresql(source) or not to.startswith("postgres"):
            refuse("This copies from SQLite (--database) to PostgreSQL (--to postgresql://…).")
        with disposing(open_to_change(to, may_be_empty=True)) as target:
            counts = copy_database(source, target)
    print(
        f"Copied {sum(counts.values()):,} rows, with {counts['tables']:,} games, to "
        f"{described(target)}. Every row reads back the same."
    )
