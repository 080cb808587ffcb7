"""Run the application under uvicorn."""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Callable
from threading import Thread

import uvicorn
from fastapi import FastAPI

from ageofciv.web.garbage import collect_garbage

# A proxy must be the one to close an idle connection, or a POST that it sends in that instant
# fails. Caddy keeps one for 2 minutes, and nginx for 1. Windows has too few sockets to spare.
KEEP_ALIVE_SECONDS = 30 if sys.platform == "win32" else 130


def run(
    app: FastAPI, listener: socket.socket, trusted_proxies: str, ready: Callable[[], None]
) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                self.collector = asyncio.create_task(collect_garbage(self.server_state.connections))
                Thread(target=ready, daemon=True).start()  # opening a browser can block

    _allow_many_sockets()
    # Database threads take the interpreter lock many times for one move.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        app,
        # Windows' default loop stops listening after one aborted connection (CPython issue 93821).
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        log_level="warning",
        http="h11",
        h11_max_incomplete_event_size=100_000,  # A try-out has all its moves in its URL.
        ws="websockets-sansio",
        ws_max_size=4096,
        ws_per_message_deflate=False,  # updates are small, and a compressor for each is not
        forwarded_allow_ips=trusted_proxies,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 20_000 if hard == resource.RLIM_INFINITY else min(hard, 20_000)
        with contextlib.suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY:
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
