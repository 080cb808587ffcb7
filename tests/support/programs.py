"""Players who use the JSON API."""

import json
import re
import uuid
from contextlib import contextmanager

import httpx
from servers import LONGEST_WAIT, wait_for
from websockets.sync.client import connect

from ageofciv import bot
from ageofciv.server.keys import hashed, new_secret
from ageofciv.server.storage.schema import metadata


def refusal(response):
    """As one string, to be matched in one assertion."""
    return "{} {code}: {error}".format(response.status_code, **response.json())


def standings_on(page):
    """A club's page as {name: (club points, games, wins)}."""
    row = r'(?s)"rank">.*?<bdi>(.*?)</bdi>.*?<b>([\d.]+)</b></td>\s*<td>(\d+)</td>\s*<td>(\d+)</td>'
    return {name: tuple(map(float, figures)) for name, *figures in re.findall(row, page)}


def tables_holding(server, text):
    """The names of the database's tables that have this text anywhere."""
    with server.engine.connect() as db:
        return {
            table.name
            for table in metadata.sorted_tables
            if any(text in str(row) for row in map(tuple, db.execute(table.select())))
        }


class Program:
    def __init__(self, server, name="Ann", table_id=None):
        self.server, self.name, self.id = server, name, table_id
        self.use_token(new_secret())

    def use_token(self, token):
        self.token, self.key = token, hashed(token)
        self.headers = {"Authorization": f"Bearer {token}"}
        return self

    def request(self, method, path, **options):
        url, headers = self.server.url + path, self.headers | options.pop("headers", {})
        # Plain HTTP on loopback: loading certificates would take longer than the request.
        with httpx.Client(verify=False, trust_env=False, timeout=LONGEST_WAIT) as http:
            return http.request(method, url, headers=headers, **options)

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **form):
        return self.request("POST", path, data=form)

    def submit(self, path, **form):
        """A form that must succeed. Returns where it leads."""
        response = self.post(path, **form)
        assert response.status_code == 303, response.text
        return response.headers["location"]

    def subscribe(self, push_service, language="en"):
        inbox = push_service.new_inbox()
        response = self.request("POST", f"/me/alerts?lang={language}", json=inbox.subscription)
        assert response.status_code == 200, response.text
        return inbox

    def new_code(self, nonce="1", **form):
        return re.search(
            r'id="recovery-code" value="(.*?)"', self.post("/me/code", nonce=nonce, **form).text
        )[1]

    def attempt(self, action, **body):
        return self.request("POST", f"/api/v1/tables/{self.id}/{action}", json=body)

    def do(self, action, **body):
        response = self.attempt(action, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def try_to_set(self, *seats, **terms):
        body = {"seats": seats, "name": self.name, "first": 0, "pace": "instant", **terms}
        return self.request("POST", "/api/v1/tables", json=body)

    def create_table(self, *seats, **terms):
        response = self.try_to_set(*seats, **terms)
        assert response.status_code == 201, response.text
        self.id = response.json()["id"]
        return self

    def friend(self, name="Ben", on=None):
        """Another player, who has the link."""
        return Program(on or self.server, name, self.id)

    def sit(self):
        self.do("sit", name=self.name)
        return self

    @property
    def state(self):
        return self.get(f"/api/v1/tables/{self.id}").json()

    @property
    def update(self):
        """All that the table's page is told."""
        return self.get(f"/games/{self.id}/update").json()

    @property
    def table(self):
        return self.server.load(self.id)

    @property
    def me(self):
        return self.get("/api/v1/me").json()

    def notices(self):
        return [line["kind"] for line in self.state["chat"]]

    def try_move(self, move=None, **change):
        table = self.table
        move = move or table.game.legal_moves()[0]
        return self.attempt(
            "moves",
            **{
                "move": move,
                "version": table.position_version,
                "request": uuid.uuid4().hex,
                **change,
            },
        )

    def play(self, move=None):
        response = self.try_move(move)
        assert response.status_code == 200, response.text
        return response.json()

    def play_turn(self):
        turn = wait_for(lambda: (table := self.table).is_turn_of(self.key) and table.turn)
        while (table := self.table).turn == turn:
            self.play(bot("easy", 0).choose(table.game))

    @contextmanager
    def socket(self, root="/api/v1/tables", **options):
        url = f"ws://127.0.0.1:{self.server.port}{root}/{self.id}/live"
        with connect(
            url,
            additional_headers=self.headers,
            proxy=None,
            max_queue=None,
            open_timeout=LONGEST_WAIT,
            **options,
        ) as socket:
            yield Feed(socket)


class Feed:
    def __init__(self, socket):
        self.socket = socket

    def next(self, wanted=lambda message: message.get("type") != "heartbeat"):
        return wait_for(
            lambda: wanted(message := json.loads(self.socket.recv(LONGEST_WAIT))) and message
        )


def two_friends(server, *bots, on=None, **terms):
    """Ann hosts and starts. Ben's requests go to `on`."""
    ann = Program(server).create_table("me", "open", *bots, **terms)
    return ann, ann.friend(on=on).sit()


def each_play_a_turn(*programs):
    """Enough for a game to be rated. The programs are in turn order."""
    for each in programs:
        each.play_turn()
    return programs


def play_out(*programs):
    while not (
        table := wait_for(lambda: (t := programs[0].table).waiting_for != "bot" and t)
    ).game.is_over:
        next(each for each in programs if table.is_turn_of(each.key)).play_turn()
    return table
