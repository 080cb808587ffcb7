"""Keep what a release writes and answers: `python scripts/pin_release.py tests/fixtures/COMMIT`.

Run it with that release's Python environment. `tests/releases` then checks that every later
release opens the files and gives the same answers.
"""

import json
import lzma
import pickle
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import typer
from processes import COMMAND, ServerProcess

import ageofciv
from ageofciv.cli.app import app
from ageofciv.envs.openspiel import load_game
from ageofciv.envs.pettingzoo import env

SAMPLE = Path(__file__).parents[1] / "tests" / "examples" / "sample-pack.toml"
BOTH = ["world-change", "innovation"]
TOKENS = {"Ann": "a" * 43, "Ben": "b" * 43, "花子": "c" * 43}
Json = dict[str, Any]


class Player:
    def __init__(self, url: str, name: str) -> None:
        headers = {"Authorization": f"Bearer {TOKENS[name]}"}
        self.name, self.http = name, httpx.Client(base_url=url, headers=headers, trust_env=False)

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
        """Returns the id in the address that the form leads to."""
        return self.http.post(path, **form).headers["location"].split("/")[2]


def play(table: str, *players: Player, until_round: int = 7) -> None:
    rng = random.Random(table)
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
    tables["uploaded"] = ann.submit("/records", files={"file": ("game.json", json.dumps(record))})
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


def flags_of(command: Any, name: str = "") -> Json:
    """For each command, its parameters' spellings with their environment variables."""
    found = {
        name: {word: each.envvar for each in command.params for word in each.opts if word[0] == "-"}
    }
    for word, inner in getattr(command, "commands", {}).items():
        found |= flags_of(inner, f"{name} {word}".strip())
    return found


def observations(players: int, pack: ageofciv.Pack, expansions: list[str]) -> Json:
    table, rng = env(players, pack, expansions), random.Random(players)
    table.reset(seed=players)
    steps = []
    while not table.game.is_over:
        seen = [table.observe(agent) for agent in table.possible_agents]
        mask = table.observe(table.agent_selection)["action_mask"]
        action = rng.choice(np.flatnonzero(mask).tolist())
        steps.append([[each["observation"].tolist() for each in seen], mask.tolist(), action])
        table.step(action)
    return {"moves": table.moves, "steps": steps, "rewards": list(table.rewards.values())}


def pickles(pack: ageofciv.Pack) -> Json:
    game, table = ageofciv.Game(3, 1, pack, BOTH), env(2, pack)
    for _ in range(20):
        game.play(game.legal_moves()[0])
    state = load_game(3, pack, BOTH).state_from(game)
    try:
        ageofciv.load_pack("absent.toml")
    except ageofciv.PackError as error:
        fault = error
    return {
        "game": game,
        "view": game.view(),
        "move": game.legal_moves()[0],
        "pack": pack,
        "pack_error": fault,
        "bots": [ageofciv.bot(name, 1) for name in ("random", "easy", "normal", "hard")],
        "budgeted_bot": ageofciv.bot("hard", 1, iterations=50),
        "pettingzoo": table,
        "openspiel": state,
        "openspiel_serialised": state.serialize(),
    }


def main(out: Path) -> None:
    def keep(name: str, text: str) -> None:
        raw = text.encode()
        (out / name).write_bytes(lzma.compress(raw) if name.endswith(".xz") else raw)

    def keep_json(name: str, value: object) -> None:
        keep(name, json.dumps(value, ensure_ascii=False, indent=1) + "\n")

    out.mkdir(parents=True)
    subprocess.run([*COMMAND, "pack", "new", "--copy", out / "built-in.toml"], check=True)
    pack = ageofciv.load_pack(out / "built-in.toml")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with ServerProcess(folder, "--limit=requests=999999", "--limit=changes=999999") as server:
            players = [Player(server.url, name) for name in TOKENS]
            answers = fill_database(*players)
            keep_json("openapi.json", players[0].get("openapi.json"))
        with closing(sqlite3.connect(folder / "games.db")) as db:
            keep("database.sql.xz", "\n".join(db.iterdump()))
        arena = ["arena", "easy", "random", "--games=1", "--records", folder]
        subprocess.run([*COMMAND, *arena], check=True)
        records = [answers.pop("record"), json.loads((folder / "game-1.json").read_text("utf-8"))]
    keep("answers.json.xz", re.sub(r"http://[\d.:]+", "", json.dumps(answers)))
    views = [ageofciv.Game.from_record(record).view() for record in records]
    keep("records.json.xz", json.dumps(list(zip(records, views, strict=True))))
    keep_json("flags.json", flags_of(typer.main.get_command(app)))
    settings = [(2, []), (3, ["innovation"]), (4, BOTH)]
    seen = [[*each, observations(each[0], pack, each[1])] for each in settings]
    keep("observations.json.xz", json.dumps(seen))
    (out / "objects.pickle.xz").write_bytes(lzma.compress(pickle.dumps(pickles(pack))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
