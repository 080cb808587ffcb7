"""Store many games as an old release would have.

Of every 100 games, 85 are finished and rated, 10 were abandoned against a bot, and 5 wait on a
clock of 14 days, half of them in its last quarter. A fifth of the finished ones ended with a
resignation, and one has a pack of its own. One player sits in a tenth of all games, and every other
in about 20. At version 9, a tenth of the finished games are in small clubs and a twentieth in a big
one, and half of the players have subscribed to alerts.
"""

import json
import random
import time
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ageofciv import Game, load_pack
from ageofciv.server.durations import DAY
from ageofciv.server.keys import hashed
from ageofciv.server.storage.connection import (
    Database,
    analyse,
    connect,
    is_postgresql,
    lift_timeouts,
    upgrade,
)

Row = dict[str, Any]
HEAVY = -1  # the number of the player who sits in a tenth of all games
LONG_CLOCK, GAMES_IN_A_CLUB = 14 * DAY, 50
TERMS = {"turn_seconds": 0, "pack": "built-in", "expansions": [], "options": {}}
CLUB = {"name": "Club", "terms": json.dumps(TERMS), "table_size": 2, "is_open": True}
BIG_CLUB, BIG_CLUB_MEMBERS = "the-big-club-of-x", 38  # It has room for the benchmark's guests.
USER_AGENT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
)


def token(number: int) -> str:
    return f"{number:x>43}"


@cache
def player(number: int) -> str:
    return hashed(token(number))


@cache
def seating_of(club_round: int) -> list[int]:
    return random.Random(club_round).sample(range(BIG_CLUB_MEMBERS), BIG_CLUB_MEMBERS)


def in_big_club(game: int) -> tuple[int, list[int]] | None:
    """Return the game's round and members, if it is one of the twentieth that the big club played."""
    if game % 100 not in range(51, 56):
        return None
    rounds, place = divmod(2 * (game // 100 * 5 + game % 100 - 51), BIG_CLUB_MEMBERS)
    return rounds + 1, seating_of(rounds)[place : place + 2]


def people_of(game: int) -> list[str]:
    """Name a game's players. Each hundred games has ten of its own, besides one who plays everywhere."""
    if found := in_big_club(game):
        return [player(HEAVY + member) for member in found[1]]
    first = game // 100 * 10
    is_heavy = game % 10 == 0 and (game % 100 < 85 or game < 5000)  # Few of theirs are unfinished.
    return [player(HEAVY if is_heavy else first + game % 5), player(first + 5 + game // 5 % 5)]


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
    for number in range(HEAVY, games // 10 + 10):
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
    for first in range(0, games, 600):
        club, members = table_id(-first - 1), {}
        yield "clubs", {"id": club, "organiser": people_of(first)[1], **CLUB}
        for game in range(first, min(first + GAMES_IN_A_CLUB, games)):
            if player(HEAVY) in people_of(game) and first >= 3000:  # They are in a few clubs only.
                continue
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


def big_club_rows(games: int) -> Iterator[tuple[str, Row]]:
    """Make the club that the heavy player organises."""
    yield "clubs", {"id": BIG_CLUB, "organiser": player(HEAVY), **CLUB}
    for number in range(BIG_CLUB_MEMBERS):
        member = {"name": f"M{number}", "player": player(HEAVY + number), "status": "playing"}
        yield "members", {"club": BIG_CLUB, "number": number, **member}
    for game in range(games):
        number, members = in_big_club(game) or (0, ())
        for colour, member in enumerate(members):
            seat = {"table_id": table_id(game), "colour": colour, "member": member}
            yield "club_seats", {"club": BIG_CLUB, "round": number, "place": 2 - colour, **seat}


def subscriber_rows(games: int) -> Iterator[tuple[str, Row]]:
    """Make subscribers at an address that no server may send to, so each alert is found and then dropped."""
    for number in range(HEAVY, games // 10, 2):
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


def built(url: str, games: int, revision: str) -> Database:
    if not is_postgresql(database := connect(url)):
        Path(database.url.database).touch()
    upgrade(database, "4")
    store(database, game_rows(games))
    if revision == "9":
        upgrade(database, "9")
        add_clubs(database, games)
    return database


def add_clubs(database: Database, games: int) -> None:
    store(database, chain(club_rows(games), big_club_rows(games), subscriber_rows(games)))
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
