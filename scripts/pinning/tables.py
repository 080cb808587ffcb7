"""Store games and matches in each state that they can be in."""

import json
from pathlib import Path

from processes import ServerProcess

from pinning.players import BOTH, TOKENS, Json, Player, as_shown, play

SAMPLE = Path(__file__).parents[2] / "tests" / "examples" / "sample-pack.toml"


def fill_tables(ann: Player, ben: Player, hanako: Player) -> Json:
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


def fill_matches(server: ServerProcess) -> Json:
    """Leave one match in the middle of game two, and one waiting for Gus to come to it."""
    fay, gus, tables = Player(server, "Fay"), Player(server, "Gus"), {}
    for name in ("playing", "invited"):
        tables[f"before-{name}"] = first = fay.host(gus, is_match=True, turn_seconds=86_400)
        play(first, fay, gus)
        tables[name] = fay.do(first, "rematch")["id"]
    gus.do(tables["before-playing"], "rematch")
    play(tables["playing"], fay, gus, until_round=3)
    return {each.name: as_shown(each, tables) for each in (fay, gus)}
