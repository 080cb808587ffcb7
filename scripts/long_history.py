"""Measure what a long history of games costs an upgrade and an idle server.

It stores many games as an old release would have, and times the upgrade from schema versions 4 and
9. It then leaves a server idle on them, and measures its processor time, with PostgreSQL's.

Of every 100 games, 85 are finished and rated, 10 were abandoned against a bot, and 5 wait on a
clock of 14 days, half of them in its last quarter. A fifth of the finished ones ended with a
resignation, and one has a pack of its own. One player sits in a tenth of all games, and every other
in about 20. At version 9, a tenth of the finished games are in clubs, and half of the players have
subscribed to alerts.
"""

import argparse
import asyncio
import contextlib
import json
import random
import tempfile
import time
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import psutil
import sqlalchemy as sa
from processes import Postgres, ServerProcess

from ageofciv import Game, load_pack
from ageofciv.server.alerts.db import AlertRepository
from ageofciv.server.durations import DAY
from ageofciv.server.keys import hashed
from ageofciv.server.storage.connection import (
    Database,
    analyse,
    connect,
    disposing,
    lift_timeouts,
    upgrade,
)
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live.scheduler import clean_up
from ageofciv.server.workshop.db.pictures import PictureRepository

Row = dict[str, Any]
LONG_CLOCK, GAMES_IN_A_CLUB = 14 * DAY, 50
USER_AGENT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
)


def player(number: int) -> str:
    return hashed(str(number))


def people_of(game: int) -> list[str]:
    """Name a game's players. Each hundred games has ten of its own, besides one who plays everywhere."""
    first = game // 100 * 10
    return [player(-1 if game % 10 == 0 else first + game % 5), player(first + 5 + game // 5 % 5)]


def table_id(game: int) -> str:
    return hashed(f"game {game}")[:16]


def played_games() -> list[Row]:
    rng, found = random.Random(0), []
    for seed in range(5):
        game = Game(2, seed=seed)
        while not game.is_over:
            game.play(rng.choice(game.legal_moves()))
        setup = game.setup
        moves = "\n".join(game.moves)
        found.append({"setup": json.dumps(setup.arguments()), "rules": setup.rules, "moves": moves})
    return found


def game_rows(games: int) -> Iterator[tuple[str, Row]]:
    originals, pack, long_ago = played_games(), load_pack(), time.time() - 100 * DAY
    yield "packs", {"digest": pack.digest, "json": pack.json}
    for number in range(-1, games // 10 + 10):
        yield "players", {"id": player(number), "name": f"P{number}", "mu": 25, "sigma": 5}
    for game in range(games):
        key, people, kind = table_id(game), people_of(game), game % 100
        is_finished, has_clock, has_bot = kind < 85, kind >= 95, 85 <= kind < 95
        has_resigned = is_finished and game % 5 == 0
        began = -0.8 * LONG_CLOCK * (game % 2)
        chat = {"lines": [[1, "resigned", 0, "Ann", ""]] * has_resigned, "mutes": []}
        row = originals[game % len(originals)] | {
            "id": key,
            "host": people[0],
            "pack": pack.digest,
            "version": 100,
            "bot_seed": 0,
            "requests": "\n".join([hashed(key)[:32]] * 20),
            "chat": json.dumps(chat),
            "pace": "normal",
            "created_at": long_ago + game,
            "updated_at": long_ago + game,
            "waiting_for": "nobody" if is_finished else "person",
            "is_settled": is_finished,
            "mover": None if is_finished else people[0],
            "turn_began": began,
            "turn_seconds": LONG_CLOCK * has_clock,
            "deadline": began + LONG_CLOCK if has_clock else None,
        }
        if kind == 1:
            row["pack"] = hashed(key)
            yield "packs", {"digest": row["pack"], "json": pack.json}
        yield "tables", row if is_finished else row | {"moves": ""}
        for seat, holder in enumerate([people[0], None if has_bot else people[1]]):
            away = "resigned" if has_resigned and seat == 0 else ""
            place = {"table_id": key, "seat": seat, "colour": seat, "name": "Ann", "away": away}
            yield "seats", place | {"holder": holder, "bot": None if holder else "easy"}
            if is_finished:
                ratings = {"rank": 2 - seat, "before": 1500, "after": 1500, "at": long_ago + game}
                yield "results", {"table_id": key, "player": holder, **ratings}


def club_rows(games: int) -> Iterator[tuple[str, Row]]:
    terms = json.dumps({"turn_seconds": 0, "pack": "built-in", "expansions": [], "options": {}})
    for first in range(0, games, 600):
        club, members = table_id(-first - 1), {}
        facts = {"name": "Club", "terms": terms, "table_size": 2, "is_open": True}
        yield "clubs", {"id": club, "organiser": player(-1), **facts}
        for game in range(first, min(first + GAMES_IN_A_CLUB, games)):
            for colour, person in enumerate(people_of(game)):
                if person not in members:
                    members[person] = len(members)
                    member = {"name": f"M{members[person]}", "player": person, "status": "playing"}
                    yield "members", {"club": club, "number": members[person], **member}
                seat = {"table_id": table_id(game), "colour": colour, "member": members[person]}
                yield (
                    "club_seats",
                    {"club": club, "round": game - first + 1, "place": 2 - colour, **seat},
                )


def subscriber_rows(games: int) -> Iterator[tuple[str, Row]]:
    """Make subscribers at an address that no server may send to, so each alert is found and then dropped."""
    for number in range(-1, games // 10, 2):
        key, address = player(number), {"endpoint": f"http://127.0.0.1:1/{number}"}
        yield "devices", {"key": key, "player": key, "user_agent": USER_AGENT}
        facts = {"p256dh": "", "auth": "", "language": "en", "created_at": 0, "paused_until": 0}
        yield "subscriptions", {"device": key, "site": "", **address, **facts}


def store(database: Database, rows: Iterator[tuple[str, Row]]) -> None:
    """Insert the rows by the database's own schema, which may be an old one."""
    (schema := sa.MetaData()).reflect(database)
    while batch := list(islice(rows, 5000)):
        with database.begin() as db:
            for table in schema.sorted_tables:
                if own := [row for name, row in batch if name == table.name]:
                    db.execute(table.insert(), own)
    with database.begin() as db:
        analyse(db)


def build(database: Database, games: int, revision: str) -> None:
    upgrade(database, "4")
    store(database, game_rows(games))
    if revision == "9":
        upgrade(database, "9")
        store(database, chain(club_rows(games), subscriber_rows(games)))
        with database.begin() as db:
            lift_timeouts(db)
            db.exec_driver_sql("UPDATE tables SET news_at = updated_at")
            db.exec_driver_sql(
                "UPDATE tables SET club = (SELECT min(club) FROM club_seats WHERE table_id = id)"
                " WHERE id IN (SELECT table_id FROM club_seats)"
            )


def unsubscribe_all(database: Database) -> None:
    with database.begin() as db:
        db.exec_driver_sql("DELETE FROM subscriptions")
        analyse(db)


def processor_seconds(server: ServerProcess, postgres: Postgres | None) -> float:
    processes = [psutil.Process(server.process.pid)]
    if postgres:
        pid = int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0])
        clients = psutil.Process(pid).children()
        processes += [each for each in clients if "127.0.0.1" in " ".join(each.cmdline())]
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def idle_cost(
    database: Database, server: ServerProcess, postgres: Postgres | None, seconds: float
) -> str:
    """Measure an idle server, once the alerts that were due at the start have been dealt with."""
    due = (
        "SELECT (SELECT count(*) FROM alerts WHERE due_at IS NOT NULL)"
        " + (SELECT count(*) FROM tables WHERE remind_at < 0)"
    )
    with server:
        while True:
            time.sleep(3)
            with database.connect() as db:
                if not db.exec_driver_sql(due).scalar():
                    break
        before = processor_seconds(server, postgres)
        time.sleep(seconds)
        return f"{(processor_seconds(server, postgres) - before) / seconds * 1000:.1f}"


async def hourly_cost(database: Database) -> str:
    """Time the hourly jobs. The least of several runs counts, since the first also clears up."""
    index, repository = TableIndex(database), TableRepository(database)
    pictures, alerts = PictureRepository(database), AlertRepository(database)
    times = []
    with contextlib.closing(DatabaseExecutor(database)) as executor:
        for _ in range(10):
            began = time.perf_counter()
            await clean_up(index, executor, repository)
            pictures.delete_unused()
            alerts.delete_old()
            times.append(time.perf_counter() - began)
    return f"{min(times) * 1000:.1f}"


def measure(games: int, postgres: Postgres | None, seconds: float) -> Iterator[str]:
    for revision in ("4", "9"):
        with tempfile.TemporaryDirectory() as name:
            server = ServerProcess(Path(name), database=postgres.new_database() if postgres else "")
            (server.folder / "games.db").touch()
            with disposing(connect(server.database)) as database:
                build(database, games, revision)
                began = time.perf_counter()
                upgrade(database)
                yield f"{time.perf_counter() - began:.1f}"
                if revision == "9":
                    yield idle_cost(database, server, postgres, seconds)
                    unsubscribe_all(database)
                    yield idle_cost(database, server, postgres, seconds)
                    yield asyncio.run(hourly_cost(database))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 100_000])
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    parser.add_argument("--seconds", type=float, default=30, help="for which a server idles")
    options = parser.parse_args()
    headings = "from 4 (s)", "from 9 (s)", "idle (ms/s)", "no alerts", "hourly (ms)"
    print("".join(f"{each:>13}" for each in ("games", *headings)))
    with Postgres() if options.postgresql else contextlib.nullcontext() as postgres:
        for games in options.games:
            figures = games, *measure(games, postgres, options.seconds)
            print("".join(f"{each:>13}" for each in figures), flush=True)


if __name__ == "__main__":
    main()
