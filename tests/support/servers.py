"""Real `ageofciv` processes, and a client for their tables."""

import contextlib
import json
import multiprocessing
import socket
import subprocess
import time
import uuid
from datetime import date
from functools import partial

import httpx
import sqlalchemy as sa
from forking import Forked
from luck import LUCK
from packs import SAMPLE
from processes import COMMAND, ServerProcess
from typer.testing import CliRunner

import ageofciv
from ageofciv.cli.app import app
from ageofciv.server.operations.admin import Admin
from ageofciv.server.services import TICK_SECONDS
from ageofciv.server.storage.connection import connect
from ageofciv.server.storage.uptime import UptimeClock
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import PACES, Table
from ageofciv.solo import daily

NAMES = ("Ann", "Ben", "花子", "太郎")
LONGEST_WAIT = 120  # seconds, for anything: only a test that fails waits so long
# A test's server shares the machine with other tests, so nothing in it may depend on their leaving
# it enough time. A test of one of these limits patches it again.
PATIENT = {
    "ageofciv.server.alerts.live.alerts.LEASE_SECONDS": 2 * LONGEST_WAIT,
    "ageofciv.server.jobs.worker_pool.PATIENCE": 20,
    "ageofciv.server.services.FILES_PRIORITY": 0,
    "ageofciv.server.services.ANALYSIS_PRIORITY": 0,
    "ageofciv.server.services.LEARNING_PRIORITY": 0,
    "ageofciv.server.workshop.db.trainings.LEASE_SECONDS": 10 * LONGEST_WAIT,
    "ageofciv.server.storage.executor.MAX_WAIT_SECONDS": LONGEST_WAIT,
    "ageofciv.server.deals.live.background.PAR_LEVEL": "tough",  # since any look at /solo starts par
    # No midnight falls within a test.
    "ageofciv.solo.daily.today": partial(date.fromisoformat, str(daily.today())),
    # At the slow pace a bot holds still, so that a test can act in its turn.
    "ageofciv.server.tables.live.bot_turns.PACES": PACES | {"slow": 3600},
}


class Tick:
    """Stands in for the seconds between a shared server's periodic jobs, which a test can shorten."""

    def __init__(self):
        self._seconds = multiprocessing.RawValue("d", TICK_SECONDS)  # shared with the servers

    def __sub__(self, elapsed):
        return self._seconds.value - elapsed

    @contextlib.contextmanager
    def shortened(self):
        self._seconds.value = 0.2
        try:
            yield
        finally:
            self._seconds.value = TICK_SECONDS


TICK = Tick()


def run(*arguments, cwd=".", **options):
    """A command, in this process: starting one would take longer than most commands."""
    with contextlib.chdir(cwd):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def wait_for(condition, seconds=LONGEST_WAIT):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server(ServerProcess):
    """With the tests' own way into its database."""

    def __init__(self, *arguments, patches=None, **options):
        super().__init__(*arguments, **options)
        self._patches = PATIENT | LUCK.patches | (patches or {})

    def _launch(self, command):
        if self._log or command[: len(COMMAND)] != COMMAND:
            return super()._launch(command)
        return Forked(list(map(str, command[len(COMMAND) :])), self.folder, self._patches)

    def __enter__(self):
        self.start()
        self.engine = connect(self.database)
        self.tables, self.load = TableRepository(self.engine), Admin(self.engine).load
        return self

    def __exit__(self, *_):
        super().__exit__()
        self.engine.dispose()

    def sql(self, statement, **values):
        """Returns the first value of a query."""
        with self.engine.begin() as db:
            result = db.execute(sa.text(statement), values)
            return result.scalar() if result.returns_rows else None

    def age_turn(self, table_id, seconds):
        """As if the turn had begun this much earlier."""
        self.sql(
            "update tables set turn_began = turn_began - :by, deadline = deadline - :by,"
            " remind_at = remind_at - :by, revision = revision + 1 where id = :id",
            id=table_id,
            by=seconds,
        )

    def alert_until(self, condition):
        """Wait for the condition, and meanwhile end each new alert's long period of grace."""

        def is_met():
            hasten = "update alerts set due_at = 0 where tries = 0 and due_at > :later"
            self.sql(hasten, later=time.time() + 3 * LONGEST_WAIT)  # a lease ends sooner
            return condition()

        return wait_for(is_met)

    def seat_people_at(self, game, *players, **terms):
        """Store a prepared game, and return its id. A single player takes every seat.

        A player is a key, or "easy" for that bot.
        """
        if len(players) == 1:
            seats = [Seat(n, holder=players[0]) for n in range(len(game.view()["players"]))]
        else:
            seats = [
                Seat(n, bot=who) if who == "easy" else Seat(n, NAMES[n], holder=who)
                for n, who in enumerate(players)
            ]
        terms["turn_began"] = UptimeClock(self.engine).read()
        table = Table(uuid.uuid4().hex, players[0], game, tuple(seats), "instant", 0, **terms)
        self.tables.add(table)
        return table.id


class Client:
    """One browser's requests."""

    def __init__(self, server, **headers):
        self.server = server
        self.http = httpx.Client(
            base_url=server.url,
            headers=headers,
            timeout=LONGEST_WAIT,
            trust_env=False,
            verify=False,
        )

    def start(self, **form):
        response = self.http.post("/new", data={"pace": "instant", **form})
        assert response.status_code == 303, response.text
        self.path = response.headers["location"]
        self.id = self.path.rsplit("/", 1)[1]
        return self

    def on_sample_pack(self, **form):
        """No card of this pack interrupts the end of a turn, whatever the deal."""
        return self.start(pack=self.upload(SAMPLE.read_bytes()), **form)

    def upload(self, raw):
        response = self.http.post("/packs", files={"file": ("box.toml", raw)})
        assert "location" in response.headers, response.text
        return response.headers["location"].split("/")[2]

    def opened(self, key, card=""):
        """Returns what the editor's page comes with."""
        page = self.http.get(f"/packs/{key}/edit?card={card}").raise_for_status().text
        return json.loads(page.split('id="editor-start">')[1].split("</script>")[0])

    def edit_card(self, key, card="", **values):
        """Changes these values of a card, or of the pack's settings, and returns the answer."""
        edit = self.opened(key, card)["stored"]
        edit["values"] |= values
        return self.http.post(f"/packs/{key}/edit?card={card}", json=edit).raise_for_status().json()

    @property
    def table(self):
        return self.server.load(self.id)

    def send(self, action, **change):
        change = {"version": self.table.position_version, "request": uuid.uuid4().hex, **change}
        return self.http.post(f"{self.path}/{action}", json=change)

    def play(self, *moves):
        for move in moves:
            response = self.send("moves", move=move)
            assert response.status_code == 200, response.text
        return response.json()

    def undo(self):
        return self.send("undo")

    def play_first(self, verb):
        return self.play(next(m for m in self.table.game.legal_moves() if m.startswith(verb)))

    def finish(self):
        player = ageofciv.bot("easy", 0)
        while wait_for(lambda: self.table.waiting_for != "bot") and not self.table.game.is_over:
            self.play(player.choose(self.table.game))
