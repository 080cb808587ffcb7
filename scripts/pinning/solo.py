"""Store what people play alone: the ladder, the daily deal, "Beat my score" and puzzles."""

import time
from typing import Any

from processes import ServerProcess

from pinning.players import Json, Player, as_shown, play

MOST_SEARCHES = 50  # for one puzzle, since each gives up after a few jobs


def fill_ladder(server: ServerProcess) -> Json:
    """Give Hal a solo rating, and a game in which it is at stake."""
    hal = Player(server, "Hal")
    play(rated := hal.start("/play"), hal)
    play(staked := hal.start("/play"), hal, until_round=3)
    return as_shown(hal, {"rated": rated, "staked": staked})


def fill_deals(server: ServerProcess) -> Json:
    """Have Jo finish the daily deal after Ida, and get halfway through a game that Ida sent."""
    ida, jo = Player(server, "Ida"), Player(server, "Jo")
    own = {"daily": ida.start("/solo/daily"), "sent": ida.host("easy")}
    links, followed = {}, {}
    for name, table in own.items():
        play(table, ida)
        links[name] = ida.http.post(f"/games/{table}/beat").headers["location"]
        followed[name] = jo.start(links[name])
    ida.http.post("/solo/name", data={"name": ida.name})
    play(followed["daily"], jo)
    play(followed["sent"], jo, until_round=3)
    while _standing(ida, own["daily"])["is_par_pending"]:
        time.sleep(0.5)
    return {
        "links": links,
        "players": {
            each.name: as_shown(each, tables) | {"standing": _standing(each, tables["daily"])}
            for each, tables in ((ida, own), (jo, followed))
        },
    }


def _standing(player: Player, table: str) -> Any:
    return player.http.get(f"/games/{table}/standing").raise_for_status().json()["standing"]


def fill_puzzles(server: ServerProcess) -> Json:
    """Have Kit answer puzzles until one is missed, and then leave the next one open."""
    kit = Player(server, "Kit")
    play(kit.host("easy"), kit)  # The server searches it for puzzles first.
    while True:
        missed = _next_puzzle(kit)
        while moves := (state := kit.get(f"tables/{missed}"))["legal_moves"]:
            kit.do(missed, "moves", move=moves[0], version=state["version"])
        if not _answer(kit, missed)["is_right"]:
            tables = {"missed": missed, "open": _next_puzzle(kit)}
            return as_shown(kit, tables) | {"answer": _answer(kit, missed)}


def _next_puzzle(player: Player) -> str:
    for _ in range(MOST_SEARCHES):
        if (response := player.http.post("/solo/puzzles")).is_redirect:
            return response.headers["location"].split("/")[2]
    raise RuntimeError(f"The server set no puzzle: {response.text}")


def _answer(player: Player, table: str) -> Any:
    return player.http.get(f"/games/{table}/answer").raise_for_status().json()
