"""Keep what a release stores, as fixtures for the tests.

Run it with that release's Python environment. `tests/releases` then checks that every later
release opens the files whole.
"""

import argparse
import json
import lzma
import pickle
import random
import re
import secrets
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import Any

import httpx
from PIL import Image
from processes import COMMAND, ServerProcess
from push_service import PushService

import ageofciv

SAMPLE = Path(__file__).parents[1] / "tests" / "examples" / "sample-pack.toml"
LANGUAGE = Path(__file__).parents[1] / "examples" / "language.toml"
PICTURED = """format = 2
id = "pictured"
name = "Pictured"
extends = "built-in"
civ = [{ id = "mu", name = "Mu", workers = 2, picture = "mu.png" }]
"""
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
        self.http = httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60)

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


class Club:
    def __init__(self, organiser: Player, *others: Player) -> None:
        self.organiser, self.rounds, self.tables = organiser, 0, []
        form = {"club_name": "Tuesdays", "name": organiser.name}
        self.path = f"/clubs/{organiser.submit('/clubs/new', data=form)}"
        for each in others:
            each.submit(f"{self.path}/join", data={"name": each.name})

    def next_table(self) -> str:
        """Start a round, which must have only one table."""
        self.rounds += 1
        self.organiser.submit(f"{self.path}/rounds", data={"number": self.rounds})
        self.tables.append(self.organiser.find('id="game-(.*?)"', self.path))
        return self.tables[-1]

    def win(self, winner: Player, loser: Player) -> None:
        play(table := self.next_table(), winner, loser, until_round=2)
        for each in (winner, loser):
            each.do(table, "chat", text=f"I am {each.name}")
        loser.do(table, "resign")

    def new_link_for(self, number: int, name: str) -> Player:
        """Have a new browser take over this member's place."""
        form = {"nonce": "1", "holder": self.organiser.find('"holder" value="(.*?)"', self.path)}
        path = f"{self.path}/members/{number}/reissue"
        secret = self.organiser.find(r"claim#([\w-]+)", path, **form)
        (heir := Player(self.organiser.server, name)).submit(
            f"{self.path}/claim", data={"secret": secret}
        )
        return heir


def fill_clubs(ann: Player, ben: Player, hanako: Player) -> Json:
    """Make one club for each thing that can happen to a member or a game."""
    server = ann.server
    bo, bo2, cy, zebedee = (Player(server, name) for name in ("Bo", "Bo2", "Cy", "Zebedee"))
    clubs = {"merged": (club := Club(ann, bo))}
    club.win(ann, bo)
    ann.submit(f"{club.path}/members/1/status", data={"status": "sitting_out"})
    bo2.submit(f"{club.path}/join", data={"name": bo2.name})
    club.win(bo2, ann)
    club.win(bo2, ann)
    bo2.http.post("/recover", data={"code": bo.new_code()})

    clubs["new-link"] = club = Club(ann, cy)
    club.win(cy, ann)
    cy = club.new_link_for(1, cy.name)

    clubs["deleted"] = club = Club(ann, zebedee)
    club.win(zebedee, ann)
    club.new_link_for(1, zebedee.name).http.post("/me/delete", data={"is_sure": "true"})

    clubs["removal"] = club = Club(ann, ben, hanako)
    # An organiser who plays could remove only someone who has missed a deadline.
    ann.submit(f"{club.path}/members/0/status", data={"status": "sitting_out"})
    ann.do(club.next_table(), "seats/0/remove")

    clubs["rolled-back"] = club = Club(ann, ben)
    for then in ("resigns", "plays on", "waits"):
        play(table := club.next_table(), ann, ben)
        winner = ann.get(f"tables/{table}")["result"]["winners"][0]
        command("tables", "rollback", table, "--to=9", "--database", server.database)
        if then == "resigns":
            is_ann = ann.get(f"tables/{table}")["seats"][winner]["is_yours"]
            (ann if is_ann else ben).do(table, "resign")
        elif then == "plays on":
            play(table, ann, ben, seed=1)

    clubs["running"] = club = Club(ann, ben, hanako)
    play(club.next_table(), ann, ben, hanako)
    play(club.next_table(), ann, ben, hanako, until_round=2)
    tables = [table for each in clubs.values() for table in each.tables]
    return {
        "clubs": {name: {"path": each.path, "tables": each.tables} for name, each in clubs.items()},
        "club_tokens": {"Bo": bo.token, "Cy": cy.token},
        "club_results": {table: ann.get(f"tables/{table}")["result"] for table in tables},
        "club_records": [
            ann.get(f"tables/{clubs[n].tables[0]}/record") for n in ("merged", "removal")
        ],
    }


def fill_identity(ann: Player, hanako: Player, push_service: PushService, pack: Path) -> Json:
    """Give Ann a second device, a signed-out one, a picture, and an alert that was sent."""
    code, phone, lost = ann.new_code(), Player(ann.server, "phone"), Player(ann.server, "lost")
    for device in (phone, lost):
        device.http.post("/recover", data={"code": code})
    key = lost.find('name="device" value="(.*?)"', "/me/devices")
    ann.http.post("/me/sign-out", data={"device": key})
    inbox = push_service.new_inbox()
    phone.http.post("/me/alerts", json=inbox.subscription).raise_for_status()
    pictured = ann.submit("/packs", files={"file": (pack.name, pack.read_bytes())})
    ann.host(hanako, pack=pictured, turn_seconds=86_400)
    while not inbox.messages:
        time.sleep(0.1)
    return {
        "code": code,
        "phone": phone.token,
        "signed_out": lost.token,
        "picture": ann.find(r"(own-pictures/[\w/-]+)", f"/packs/{pictured}/cards?q=Mu"),
    }


def fill_database(ann: Player, ben: Player, hanako: Player) -> Json:
    pack = ann.submit("/packs", files={"file": ("box.toml", SAMPLE.read_bytes())})
    tables = {
        "rated": ann.host(ben, expansions=BOTH),
        "running": ann.host(hanako, "easy", pack=pack, turn_seconds=7 * 86_400),
        "against-bots": ben.host("easy", "normal", options={"bonus_coins": "every_round"}),
        "waiting": hanako.host(ben, "open"),
        "both-resigned": ann.host(ben),
        "one-resigned": ann.host(hanako),
        "removed": ben.host(hanako),
        "tutorial": hanako.submit("/solo/tutorial"),
        "scenario": hanako.submit("/solo/scenarios/builder"),
        "daily": hanako.submit("/solo/daily"),
    }
    play(tables["rated"], ann, ben)
    play(tables["against-bots"], ben)
    play(tables["running"], ann, hanako, until_round=3)
    ann.do(tables["running"], "chat", text="Good luck <3")
    hanako.do(tables["running"], "chat", text="よろしくお願いします")
    play(tables["both-resigned"], ann, ben, until_round=2)
    ben.do(tables["both-resigned"], "resign")
    ann.do(tables["both-resigned"], "resign")
    play(tables["both-resigned"], ann)
    ann.do(tables["one-resigned"], "resign")
    play(tables["one-resigned"], hanako, until_round=2)
    ben.do(tables["removed"], "seats/1/remove")
    play(tables["removed"], ben)
    record = ann.get(f"tables/{tables['rated']}/record")
    form = {"at": len(record["moves"]) - 1, "seat": 0, "level": "hard"}
    tables["played-on"] = ann.submit(f"/games/{tables['rated']}/play-on", data=form)
    play(tables["played-on"], ann)
    tables["uploaded"] = ann.submit("/records", files={"file": ("game.json", json.dumps(record))})
    ann.do(tables["daily"], "reveal")  # She has not played that deal, and reads its state below.
    return {
        "tokens": TOKENS,
        "pack": pack,
        "tables": tables,
        "seat_link": ann.do(tables["running"], "seats/1/reissue")["url"].partition("#")[2],
        "states": {name: ann.get(f"tables/{table}") for name, table in tables.items()},
        "players": {each.name: each.get("me") for each in (ann, ben, hanako)},
        "lists": {each.name: each.get("me/tables") for each in (ann, ben, hanako)},
        "record": record,
    }


def pickles(packs: list[ageofciv.Pack]) -> list[tuple[ageofciv.Game, Json]]:
    """Play games on each pack, some to their end and some halfway, and give each with its view."""
    games = []
    for pack, players, rounds in product(packs, (2, 4), (3, 6)):
        game = ageofciv.Game(players, rounds, pack, BOTH, options={"starting_coins": "by_seat"})
        player = ageofciv.bot("easy", players)
        while not game.is_over and game.view()["round"] <= rounds:
            game.play(player.choose(game))
        games.append((game, game.view()))
    return games


def pack_files(out: Path, folder: Path) -> Json:
    """Write a pack with a picture in each form, and train on it. Give each file's pack."""
    Image.new("RGB", (60, 40), "teal").save(folder / "mu.png")
    (folder / "pictured.toml").write_text(PICTURED, "utf-8")
    command("pack", "export", folder / "pictured.toml", out / "pictured.zip")
    for name in ("language.xlsx", "language.csv", "language.toml"):
        command("pack", "export", LANGUAGE, out / name)
    command("train", "--pack", LANGUAGE, "--generations=1", "--out", folder / "trained.weights")
    (out / "trained.weights.xz").write_bytes(
        lzma.compress((folder / "trained.weights").read_bytes())
    )
    files = [*out.glob("language.*"), out / "pictured.zip"]
    return {
        file.name: ageofciv.Game(2, pack=ageofciv.load_pack(file)).record()["pack"]
        for file in files
    }


def pin(out: Path) -> None:
    def keep(name: str, text: str) -> None:
        raw = text.encode()
        (out / name).write_bytes(lzma.compress(raw) if name.endswith(".xz") else raw)

    def keep_json(name: str, value: object) -> None:
        keep(name, json.dumps(value, ensure_ascii=False, indent=1) + "\n")

    out.mkdir(parents=True)
    command("pack", "new", "--copy", out / "built-in.toml")
    with tempfile.TemporaryDirectory() as name, PushService() as push_service:
        folder = Path(name)
        keep_json("packs.json.xz", pack_files(out, folder))
        flags = [f"--limit={name}=999999" for name in ("requests", "changes")]
        with ServerProcess(folder, *flags, "--push-service", push_service.origin) as server:
            ann, ben, hanako = (Player(server, name) for name in TOKENS)
            answers = fill_clubs(ann, ben, hanako)
            answers |= fill_identity(ann, hanako, push_service, out / "pictured.zip")
            answers |= fill_database(ann, ben, hanako)
        with closing(sqlite3.connect(folder / "games.db")) as db:
            keep("database.sql.xz", "\n".join(db.iterdump()))
    games = pickles([ageofciv.load_pack(), ageofciv.load_pack(LANGUAGE)])
    (out / "games.pickle.xz").write_bytes(lzma.compress(pickle.dumps(games)))
    records = [answers.pop("record"), *(game.record() for game, _ in games)]
    keep("database-contents.json.xz", re.sub(r"http://[\d.:]+", "", json.dumps(answers)))
    views = [ageofciv.Game.from_record(record).view() for record in records]
    keep("records.json.xz", json.dumps(list(zip(records, views, strict=True))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new one, such as tests/fixtures/release-N")
    pin(parser.parse_args().folder.absolute())


if __name__ == "__main__":
    main()
