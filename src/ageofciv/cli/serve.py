import errno
import socket
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from ageofciv.cli.common import open_pack, refuse

DEFAULT_PORT = 8000


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = DEFAULT_PORT,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Such as sqlite:///games.db.",
            show_default="SQLite in your data folder",
        ),
    ] = None,
    pack: Annotated[
        list[Path] | None,
        typer.Option(help="A pack file to offer. Repeat it for more; the first is the default."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open a browser.")
    ] = False,
) -> None:
    """Start the table, and open it in your browser.

    Example: ageofciv serve --port 8080 --database sqlite:///games.db
    """
    # The other commands should not wait for the web and database libraries to load.
    from ageofciv.tables.database import DatabaseError, default_url, open_database
    from ageofciv.web.server import run

    served = [open_pack(path) for path in pack or ()]
    listener = _listen(host, port)
    try:
        connection = open_database(database or default_url())
    except DatabaseError as error:
        refuse(error)
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"

    def ready() -> None:
        print(f"ageofciv is at {address}", flush=True)
        print(f"Games are kept in {connection.url}. Press Ctrl+C to stop.", flush=True)
        if not no_browser:
            webbrowser.open(address)

    run(connection, served, listener, ready)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            refuse(
                f"Port {port} is already in use, perhaps by another ageofciv. "
                f"Stop it, or choose another port: ageofciv serve --port {port % 65535 + 1}"
            )
        refuse(
            f"Cannot listen on --host {host!r} --port {port}: {getattr(error, 'strerror', error)}"
        )
