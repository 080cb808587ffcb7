import errno
import ipaddress
import logging
import socket
import webbrowser
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ageofciv import engine
from ageofciv.bots.weights import Weights, load_weights
from ageofciv.cards.loading import SHIPPED_FILES, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.cli.common import (
    DatabaseFlag,
    refuse,
)
from ageofciv.cli.pack_input import open_pack
from ageofciv.extras import MissingExtra

DEFAULT_PORT = 8000


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def serve(
    host: Annotated[
        str,
        typer.Option(envvar="AGEOFCIV_HOST", help="0.0.0.0 lets your whole network play."),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="AGEOFCIV_PORT", min=0, max=65535, help="0 takes a free one.")
    ] = DEFAULT_PORT,
    database: DatabaseFlag = None,
    public_url: Annotated[
        str,
        typer.Option(
            envvar="AGEOFCIV_PUBLIC_URL", metavar="URL", help="The address behind a reverse proxy."
        ),
    ] = "",
    trusted_proxies: Annotated[
        str,
        typer.Option(
            envvar="AGEOFCIV_TRUSTED_PROXIES",
            help="Addresses or networks whose X-Forwarded headers count, with commas between.",
        ),
    ] = "127.0.0.1,::1",
    limit: Annotated[
        list[str] | None,
        typer.Option(
            envvar="AGEOFCIV_LIMIT", metavar="NAME=N", help="Change a limit, such as chat=40."
        ),
    ] = None,
    log_level: Annotated[
        LogLevel, typer.Option(envvar="AGEOFCIV_LOG_LEVEL", case_sensitive=False)
    ] = LogLevel.WARNING,
    pack: Annotated[
        list[Path] | None,
        typer.Option(
            envvar="AGEOFCIV_PACK",
            help="A pack file to offer. Repeat it for more; the first is the default.",
        ),
    ] = None,
    weights: Annotated[
        list[Path] | None,
        typer.Option(
            envvar="AGEOFCIV_WEIGHTS",
            help="From `ageofciv train`: bots use them with the pack that they were trained on.",
        ),
    ] = None,
    no_learning: Annotated[
        bool,
        typer.Option(
            "--no-learning", envvar="AGEOFCIV_NO_LEARNING", help="Do not train the bots on packs."
        ),
    ] = False,
    push_service: Annotated[
        list[str] | None,
        typer.Option(
            envvar="AGEOFCIV_PUSH_SERVICE",
            metavar="ORIGIN",
            help="A push service to send alerts to, beside the browsers' own. Repeat it for more.",
        ),
    ] = None,
    push_contact: Annotated[
        str,
        typer.Option(
            envvar="AGEOFCIV_PUSH_CONTACT",
            metavar="ADDRESS",
            help="Your mail address or https page, which push services get with each alert.",
        ),
    ] = "",
    no_browser: Annotated[
        bool,
        typer.Option("--no-browser", envvar="AGEOFCIV_NO_BROWSER", help="Do not open a browser."),
    ] = False,
) -> None:
    """Start the table, and open it in your browser.

    Example: ageofciv serve --port 8080 --database sqlite:///games.db
    """
    # The other commands should not wait for the web and database libraries to load.
    from ageofciv.server.alerts.live.alerts import can_push
    from ageofciv.server.services import running_services
    from ageofciv.server.storage.connection import open_database
    from ageofciv.server.storage.errors import DatabaseError
    from ageofciv.server.storage.urls import default_url, described
    from ageofciv.web.app import create_app
    from ageofciv.web.http.public_url import PublicUrl, bracketed
    from ageofciv.web.server import run

    try:
        public = PublicUrl.at(public_url, host)
    except ValueError:
        refuse(f"--public-url must be like https://example.org/civ/, not {public_url!r}")
    opened = [open_pack(path) for path in pack or ()]
    served = [each.pack for each in opened]
    pictures = {name: webp for each in opened for name, webp in each.pictures.items()}
    trained = _weights_by_pack(weights or [], [*served, *map(shipped_pack, SHIPPED_FILES)])
    limits, proxies = _limits(limit or []), _proxies(trusted_proxies)
    origins = list(map(_origin, push_service or []))
    contact = _contact(push_contact, public.origin)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("ageofciv").setLevel(log_level.upper())  # Libraries' logs can hold secrets.
    listener = _listen(host, port)
    try:
        games = open_database(database or default_url())
    except DatabaseError as error:
        listener.close()
        refuse(error)
    shown = bracketed({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host))
    own = f"{shown}:{listener.getsockname()[1]}"
    address, shared = f"http://{own}{public.base}", public.url_for("http", own)

    def ready() -> None:
        if shared.startswith("https:"):  # The cookie that holds a seat then needs TLS.
            print(
                f"ageofciv listens at {address} for your proxy only. Play at {shared}", flush=True
            )
        else:
            friends = "" if shared == address else f"\nFriends can open {shared}"
            print(f"ageofciv is at {address}{friends}", flush=True)
        print(f"Games are kept in {described(games)}. Press Ctrl+C to stop.", flush=True)
        for cards, given in trained.items():
            doubt = "" if given.knows(cards) else " They may have been trained on other cards."
            print(f"The bots use your weights on the pack {cards.id!r}.{doubt}", flush=True)
        if shared.startswith("https:") and not can_push():
            print(f"Alerts are off, since {MissingExtra('alerts')}", flush=True)
        if not (no_learning or engine.compiled):
            print("The bots learn no packs, since the engine is not compiled.", flush=True)
        if not no_browser:
            webbrowser.open(shared if public.origin else address)

    max_weights = 0 if no_learning else limits["weights"]
    services = running_services(
        games, served, limits["unfinished"], trained, pictures, origins, contact, max_weights
    )
    run(create_app(services, public, limits), listener, proxies, ready)


def _weights_by_pack(paths: list[Path], packs: list[Pack]) -> dict[Pack, Weights]:
    found: dict[Pack, Weights] = {}
    for path in paths:
        try:
            weights = load_weights(path)
        except ValueError as error:
            refuse(error)
        pack = next(
            (each for each in packs if each.id == weights.pack_id or weights.knows(each)), None
        )
        if pack is None:
            refuse(
                f"{path}: these weights are for the pack {weights.pack_id!r}; add it with --pack"
            )
        if found.setdefault(pack, weights) != weights:
            refuse(f"{path}: the pack {pack.id!r} already has other weights")
    return found


def _limits(settings: list[str]) -> dict[str, int]:
    from ageofciv.web.http.limits import DEFAULTS

    limits = dict(DEFAULTS)
    for setting in settings:
        name, _, number = setting.partition("=")
        if name not in DEFAULTS or not (number.isdecimal() and len(number) < 10 and int(number)):
            refuse(
                f"--limit takes a name and a number above 0, such as chat=40, not {setting!r}. "
                f"The names are {', '.join(DEFAULTS)}."
            )
        limits[name] = int(number)
    return limits


def _origin(text: str) -> str:
    from ageofciv.server.alerts.model.subscriptions import ORIGIN

    if not ORIGIN.fullmatch(origin := text.strip().lower().rstrip("/")):
        refuse(f"--push-service must be like https://push.example.org, not {text!r}")
    return origin


def _contact(text: str, public_origin: str) -> str:
    from ageofciv.server.alerts.model.push_contact import default_contact, parse_contact

    if not text:
        return default_contact(public_origin)
    return parse_contact(text.strip()) or refuse(
        "--push-contact must be a mail address or an https URL with a public host name, "
        f"such as ann@example.org, not {text!r}"
    )


def _proxies(networks: str) -> str:
    for network in filter(None, map(str.strip, networks.split(","))):
        try:
            ipaddress.ip_network(network)
        except ValueError as error:
            refuse(f"--trusted-proxies: {error}")
    return networks


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()  # Friends are given an IPv4 address.
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            refuse(
                f"Port {port} is already in use, perhaps by another ageofciv. "
                f"Stop it, or choose another port: ageofciv serve --port {port % 65535 + 1}"
            )
        refuse(
            f"Cannot listen on --host {host!r} --port {port}: {getattr(error, 'strerror', error)}"
        )
