"""Run the application under uvicorn."""

import contextlib
import socket
from collections.abc import Callable, Sequence
from threading import Thread

import sqlalchemy as sa
import uvicorn

from ageofciv.cards.pack import Pack
from ageofciv.web.app import create_app


def run(
    database: sa.Engine, served: Sequence[Pack], listener: socket.socket, ready: Callable[[], None]
) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                Thread(target=ready, daemon=True).start()  # opening a browser can block

    config = uvicorn.Config(
        create_app(database, served),
        log_level="warning",
        ws="websockets-sansio",
        ws_max_size=4096,
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        Server(config).run([listener])
