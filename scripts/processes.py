"""Scripts and tests run real servers and databases on loopback with these classes."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from typing import IO, Self

import psycopg

COMMAND = [sys.executable, "-m", "ageofciv"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class NotInstalled(Exception):
    pass


def program(name: str, folder: str, pattern: str) -> Path:
    """Find a program in `folder`, where Debian keeps it off the path, or else on the path."""
    found = next(Path(folder).glob(f"{pattern}/{name}"), None) or shutil.which(name)
    if not found:
        raise NotInstalled(f"{name} is not installed")
    return Path(found)


class ServerProcess:
    """This runs `ageofciv serve`, which keeps its port when it is started again."""

    def __init__(
        self,
        folder: Path,
        *flags: str,
        database: str = "",
        command: list[str] = COMMAND,
        log: IO[str] | None = None,
    ) -> None:
        self.database = database or f"sqlite:///{folder / 'games.db'}"
        self.command = [*command, "serve", "--no-browser", "--database", self.database, *flags]
        self.folder, self.port, self._log = folder, "0", log

    def start(self) -> None:
        self.process = self._launch([*self.command, "--port", self.port])
        self.greeting = self.process.stdout.readline()
        found = re.search(r"(http://127.0.0.1:(\d+))/", self.greeting)
        if not found:
            raise RuntimeError("The server did not start")
        self.url, self.port = found.groups()

    def _launch(self, command: list[str]) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._log, text=True, cwd=self.folder
        )

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.process.terminate()
            self.process.wait()
        self.process.stdout.close()


class Postgres:
    """This runs a PostgreSQL cluster of its own, from the programs installed on this machine."""

    def __init__(self, within: Path | None = None) -> None:
        self._programs, self._within = (
            program("initdb", "/usr/lib/postgresql", "*/bin").parent,
            within,
        )
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self.port = free_port()

    def _run(self, name: str, *arguments: str) -> None:
        command = [self._programs / name, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=self.user, cwd="/", stdout=subprocess.DEVNULL)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c shared_buffers=64MB"
        self._run("pg_ctl", "start", "-o", options, "-l", str(self.folder / "log"))

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self, encoding: str = "UTF8") -> str:
        name, server = f"t{uuid.uuid4().hex}", f"postgresql://tester@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return f"{server}/{name}"

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="ageofciv-postgres-", dir=self._within))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self.folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)
