"""Real `ageofciv` processes, and a client for their tables."""

import subprocess
import time
import uuid

import httpx
import sqlalchemy as sa
from packs import SAMPLE
from processes import COMMAND, ServerProcess

import ageofciv
from ageofciv.tables.database import connect
from ageofciv.tables.pulse import read_served
from ageofciv.tables.seat import Seat
from ageofciv.tables.store import Store
from ageofciv.tables.table import Table

NAMES = ("Ann", "Ben", "花子", "太郎")


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class Server(ServerProcess):
    """With the tests' own way into its database."""

    def __enter__(self):
        self.start()
        self.engine = connect(self.database)
        self.store = Store(self.engine)
        return self

    def __exit__(self, *_):
        super().__exit__()
        self.engine.dispose()

    def sql(self, statement, **values):
        with self.engine.begin() as db:
            db.execute(sa.text(statement), values)

    def age_turn(self, table_id, seconds):
        """As if the turn had begun this much earlier."""
        self.sql(
            "update tables set turn_began = turn_began - :by, deadline = deadline - :by,"
            " revision = revision + 1 where id = :id",
            id=table_id,
            by=seconds,
        )

    def seat_people_at(self, game, *visitors, **terms):
        """Store a prepared game, and return its id. A single visitor takes every seat."""
        if len(visitors) == 1:
            seats = [Seat(n, holder=visitors[0]) for n in range(len(game.view()["players"]))]
        else:
            seats = [Seat(n, NAMES[n], holder=who) for n, who in enumerate(visitors)]
        terms["turn_began"] = read_served(self.engine)
        table = Table(uuid.uuid4().hex, visitors[0], game, tuple(seats), "instant", 0, **terms)
        self.store.add(table)
        return table.id


class Client:
    """One browser's requests."""

    def __init__(self, server, **headers):
        self.server = server
        self.http = httpx.Client(base_url=server.url, headers=headers, timeout=30, trust_env=False)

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
        assert response.status_code == 303, response.text
        return response.headers["location"].split("/")[2]

    @property
    def table(self):
        return self.server.store.load(self.id)

    def send(self, action, **change):
        change = {"version": self.table.version, "request": uuid.uuid4().hex, **change}
        return self.http.post(f"{self.path}/{action}", json=change)

    def play(self, *moves):
        for move in moves:
            response = self.send("moves", move=move)
            assert response.status_code == 200, response.text
        return response.json()

    def play_first(self, verb):
        return self.play(next(m for m in self.table.game.legal_moves() if m.startswith(verb)))

    def finish(self):
        player = ageofciv.bot("easy", 0)
        while wait_for(lambda: self.table.waiting_for != "bot") and not self.table.game.is_over:
            self.play(player.choose(self.table.game))
