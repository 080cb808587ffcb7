"""Run the application under uvicorn."""

import asyncio
import contextlib
import gc
import socket
import sys
import time
from collections.abc import Callable
from threading import Thread

import uvicorn
from fastapi import FastAPI

COLLECTION_SECONDS = 600


def run(
    app: FastAPI, listener: socket.socket, trusted_proxies: str, ready: Callable[[], None]
) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                self.collector = asyncio.create_task(_collect_garbage())
                Thread(target=ready, daemon=True).start()  # opening a browser can block

    _allow_many_sockets()
    # Database threads take the interpreter lock many times for one move.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        app,
        # Windows' default loop stops listening after one aborted connection (CPython issue 93821).
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        log_level="warning",
        ws="websockets-sansio",
        ws_max_size=4096,
        ws_per_message_deflate=False,  # updates are small, and a compressor for each is not
        forwarded_allow_ips=trusted_proxies,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        Server(config).run([listener])


async def _collect_garbage() -> None:
    """Seldom, since it stops every table, and reference counts free nearly everything.

    Python's own schedule would look at every move's objects, and stall for that again and again.
    """
    gc.disable()
    gc.freeze()
    while True:
        gc.collect()
        size, since = sys.getallocatedblocks(), time.monotonic()
        while not is_collection_due(size, sys.getallocatedblocks(), time.monotonic() - since):
            await asyncio.sleep(1)


def is_collection_due(size_before: int, size: int, seconds: float) -> bool:
    """With PYTHONMALLOC=malloc, Python counts no blocks, and both sizes are 0."""
    if seconds < COLLECTION_SECONDS:
        return size > 2 * size_before
    return size >= 1.1 * size_before


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 20_000 if hard == resource.RLIM_INFINITY else min(hard, 20_000)
        with contextlib.suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY:
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
