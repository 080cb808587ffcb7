"""Give the heavy player of `old_games.py` what schema version 17 can hold of years of play.

They have a summary of every game, a solo result for half as many, a daily deal on each day of a
year, and a puzzle for each fiftieth of all games. A twentieth as many people as there are games
have played today's deal.
"""

import json
import random
import time
from collections.abc import Iterator
from datetime import timedelta

import sqlalchemy as sa

from ageofciv import load_pack
from ageofciv.server.durations import DAY
from ageofciv.server.storage.connection import Database, lift_timeouts
from ageofciv.server.storage.schema import deals
from ageofciv.server.tables.model.bot_version import BotVersion
from ageofciv.solo import daily
from benchmarks.old_games import HEAVY, Row, player, store, table_id

rng = random.Random(0)


def some_civs() -> list[str]:
    return [civ.id for civ in rng.sample(load_pack().spec.civ, 3)]


def solo_rows(games: int) -> Iterator[tuple[str, Row]]:
    own, now = {"player": player(HEAVY)}, time.time()
    for number in range(games // 20):
        places = rng.sample([1, 2], 2)
        game = {"bots": ["normal"], "civs": some_civs(), "rivals": [1520], "places": places}
        rating = {"before": 1500, "after": rng.uniform(1400, 1600), "deviation": 80}
        when = {"number": number + 1, "at": now - (games // 20 - number) * DAY / 10}
        key = table_id(games + number)
        yield "solo_results", {"table_id": key, "game": json.dumps(game), **own, **rating, **when}
    for number in range(games // 50):
        texts = dict.fromkeys(("position", "answer", "weights", "source", "chosen", "table_id"), "")
        times = dict.fromkeys(
            ("found_at", "opened_at", "first_answered_at", "answered_at"), number + 1
        )
        facts = {"difficulty": rng.random(), "cost": 0, "status": "solved", "misses": number % 2}
        yield "puzzles", {"id": table_id(number), **own, **texts, **times, **facts}


def add_career(database: Database, games: int) -> None:
    store(database, solo_rows(games))
    with database.begin() as db:
        lift_timeouts(db)
        finished = "SELECT table_id FROM seats JOIN tables ON id = table_id WHERE holder = :player"
        own = {"player": player(HEAVY)}
        rows = [
            own
            | {"id": key, "career": json.dumps([n % 2 == 0, n % 99, some_civs(), None, True, True])}
            for n, key in enumerate(
                db.scalars(sa.text(f"{finished} AND waiting_for = 'nobody'"), own)
            )
        ]
        update = "UPDATE seats SET career = :career WHERE table_id = :id AND holder = :player"
        db.execute(sa.text(update), rows)
        db.exec_driver_sql("UPDATE tables SET remind_at = NULL WHERE remind_at < 0")  # as if sent


def daily_rows(today: Row, games: int) -> Iterator[tuple[str, Row]]:
    def attempt(deal: str, number: int) -> tuple[str, Row]:
        score = {"points": rng.randint(40, 120), "begun_at": number, "ended_at": number + 2}
        who = {"player": player(number), "bots": BotVersion.parse(today["bots"]).key}
        return "attempts", {"id": f"{deal}x{number:x>7}", "deal": deal, **who, **score}

    yield from (attempt(today["id"], number) for number in range(games // 20))
    for days in range(1, min(365, games // 20)):
        day = str(daily.today() - timedelta(days))
        yield "deals", today | {"id": day, "day": day, "par": 100, "par_due_at": None}
        yield from (attempt(day, number) for number in range(HEAVY, 20))


def add_daily_deals(database: Database, games: int) -> None:
    """Copy today's deal, which a server must have stored, and make up attempts."""
    with database.connect() as db:
        today = db.execute(sa.select(deals).where(deals.c.day == str(daily.today()))).one()
    store(database, daily_rows(dict(today._mapping), games))
