"""Play at an ageofciv table through its API. It needs only the `websockets` package.

python examples/take_a_seat.py http://127.0.0.1:8000/            # a new game against a bot
python examples/take_a_seat.py http://127.0.0.1:8000/games/ID    # an open seat at that table
"""

import argparse
import json
import random
import sys
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]
PATIENCE_SECONDS = 120  # for a server that is down


def choose(table: Json) -> str:
    """Your strategy goes here. `table["view"]` is the position."""
    moves = table["legal_moves"]
    return random.choice([move for move in moves if move not in ("end", "rest")] or moves)


class Refused(Exception):
    """Its arguments are the message and the code."""


class Client:
    def __init__(self, site: str, token: str | None) -> None:
        self.api, self.headers = f"{site.rstrip('/')}/api/v1", {}
        self.token = token or self.post("players", {}, patience=0)["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def post(self, path: str, body: Json, patience: float = PATIENCE_SECONDS) -> Json:
        """Repeats the request until the server has decided on it."""
        headers = {"Content-Type": "application/json", **self.headers}
        request = Request(f"{self.api}/{path}", json.dumps(body).encode(), headers)
        deadline = time.monotonic() + patience
        while True:
            try:
                with urlopen(request, timeout=10) as response:
                    return json.load(response)
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    refusal = json.load(error)
                    raise Refused(refusal["error"], refusal["code"]) from None
                trouble: Exception = error
            except (OSError, HTTPException) as error:
                trouble = error
            if time.monotonic() > deadline:
                raise Refused(f"{self.api} does not answer: {trouble}", "no_answer")
            time.sleep(1)

    def watch(self, table_id: str) -> Iterator[Json]:
        """The table now and after each change. A new connection starts with the whole state."""
        url, heard_at = f"ws{self.api[4:]}/tables/{table_id}/live", time.monotonic()
        while time.monotonic() - heard_at < PATIENCE_SECONDS:
            try:
                with connect(url, additional_headers=self.headers) as socket:
                    while True:
                        message = json.loads(socket.recv(timeout=15))  # three heartbeats
                        heard_at = time.monotonic()
                        if message["type"] == "table":
                            yield message
                        elif message.get("code") in ("not_found", "damaged"):
                            raise Refused(message["error"], message["code"])
            except (OSError, WebSocketException):
                time.sleep(1)
        raise Refused(f"{url} does not answer", "no_answer")

    def play_out(self, table_id: str) -> Json:
        for table in self.watch(table_id):
            if table["status"] == "over":
                break
            try:
                if any(s["is_yours"] and s["away"] in ("clock", "left") for s in table["seats"]):
                    self.post(f"tables/{table_id}/return", {})
                elif table["is_your_turn"]:
                    move = {"move": choose(table), "version": table["version"]}
                    self.post(f"tables/{table_id}/moves", {**move, "request": uuid.uuid4().hex})
            except Refused as refusal:
                if refusal.args[1] not in ("stale", "not_allowed", "refused"):
                    raise  # with those, the table has changed, and its new state is on its way
        return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Play at an ageofciv table through its API.")
    parser.add_argument("link", help="a table's link, or the server's address for a new game")
    parser.add_argument("--name", default="Example program")
    parser.add_argument("--token", help="to play as the same player again")
    options = parser.parse_args()
    site, _, table_id = options.link.partition("?")[0].partition("/games/")
    client = Client(site, options.token)
    if table_id:
        table = client.post(f"tables/{table_id.strip('/')}/sit", {"name": options.name})
    else:
        terms = {"seats": ["me", "normal"], "name": options.name, "pace": "instant"}
        table = client.post("tables", terms, patience=0)
    print(f"Seated at {table['url']} with --token={client.token}", flush=True)
    table = client.play_out(table["id"])
    for seat, place, player in zip(
        table["seats"], table["places"], table["view"]["players"], strict=True
    ):
        print(f"{place}. {seat['name'] or seat['bot']}: {player['points']} points")


if __name__ == "__main__":
    try:
        main()
    except Refused as refusal:
        sys.exit(refusal.args[0])
