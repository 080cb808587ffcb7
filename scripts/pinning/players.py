"""Use a release as its players and its operator do."""

import random
import re
import secrets
import subprocess
import time
from typing import Any

import httpx
from processes import COMMAND, ServerProcess

BOTH = ["world-change", "innovation"]
TOKENS = {"Ann": "a" * 43, "Ben": "b" * 43, "花子": "c" * 43}
Json = dict[str, Any]


def command(*arguments: object) -> None:
    subprocess.run([*COMMAND, *map(str, arguments)], check=True)


class Player:
    def __init__(self, server: ServerProcess, name: str) -> None:
        self.server, self.name = server, name
        self.token = TOKENS.get(name) or secrets.token_urlsafe(32)
        headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=600)

    def find(self, pattern: str, path: str, **form: object) -> str:
        """Get a page, or post a form if there is one, and return the pattern's group in it."""
        page = self.http.post(path, data=form) if form else self.http.get(path)
        return re.findall(pattern, page.text)[0]

    def new_code(self) -> str:
        return self.find('id="recovery-code" value="(.*?)"', "/me/code", nonce="1")

    def get(self, path: str) -> Any:
        return self.http.get(f"/api/v1/{path}").raise_for_status().json()

    def do(self, table: str, action: str, **body: object) -> Json:
        url = f"/api/v1/tables/{table}/{action}"
        return self.http.post(url, json=body).raise_for_status().json()

    def host(self, *others: "Player | str", **terms: object) -> str:
        seats = ["me", *("open" if isinstance(each, Player) else each for each in others)]
        body = {"seats": seats, "name": self.name, "first": 0, "pace": "instant", **terms}
        table = self.http.post("/api/v1/tables", json=body).raise_for_status().json()["id"]
        for each in others:
            if isinstance(each, Player):
                each.do(table, "sit", name=each.name)
        return table

    def start(self, path: str) -> str:
        """Start a game with a page's button, and have its bots move at once."""
        table = self.submit(path)
        self.http.post(f"/games/{table}/pace", json={"pace": "instant"}).raise_for_status()
        return table

    def submit(self, path: str, **form: Any) -> str:
        """Post a form, and return the id in the address that the form leads to."""
        return self.http.post(path, **form).headers["location"].split("/")[2].partition("#")[0]


def play(table: str, *players: Player, until_round: int = 7, seed: int = 0) -> None:
    rng = random.Random(f"{table} {seed}")
    while True:
        for player in players:
            state = player.get(f"tables/{table}")
            if state["status"] == "over":
                return
            if state["is_your_turn"]:
                if state["view"]["round"] >= until_round:
                    return
                player.do(
                    table, "moves", move=rng.choice(state["legal_moves"]), version=state["version"]
                )
        time.sleep(0.01)


def as_shown(player: Player, tables: dict[str, str]) -> Json:
    """Return who a player is, and what the API shows them of these tables."""
    states = {name: player.get(f"tables/{table}") for name, table in tables.items()}
    return {"token": player.token, "me": player.get("me"), "states": states}
