"""Fill a database for `server_load.py`, which runs this with the Python of the server's checkout."""

import json
import random

from ageofciv import Game

try:
    from ageofciv.server.keys import hashed, new_id, new_secret
    from ageofciv.server.storage.connection import Database, open_database
    from ageofciv.server.storage.schema import seats, tables
    from ageofciv.server.tables.db.tables import TableRepository
    from ageofciv.server.tables.model.seat import Seat
    from ageofciv.server.tables.model.table import Table
except ModuleNotFoundError:  # The checkout that the benchmark's targets refer to has this layout.
    from ageofciv.tables.db.connection import Database, open_database
    from ageofciv.tables.db.schema import seats, tables
    from ageofciv.tables.db.tables import TableRepository
    from ageofciv.tables.model.keys import hashed, new_id, new_secret
    from ageofciv.tables.model.seat import Seat
    from ageofciv.tables.model.table import Table

rng = random.Random(2026)


def pick(moves: list[str]) -> str:
    """Pick a move at random, but like a person, seldom end a turn with workers left to place."""
    busy = [move for move in moves if move not in ("end", "rest")]
    return rng.choice(busy if busy and rng.random() < 0.9 else moves)


def table_in_play(secrets: list[str], share: float) -> Table:
    """Make a table at which this share of a game has been played."""
    expansions = rng.choice([[], ["world-change", "innovation"]])
    people = [
        Seat(n, f"Player {rng.randrange(10**6)}", holder=hashed(secret))
        for n, secret in enumerate(secrets)
    ]
    game = Game(4, rng.getrandbits(32), expansions=expansions)
    whole, moves = game.copy(), []
    while not whole.is_over:
        moves.append(pick(whole.legal_moves()))
        whole.play(moves[-1])
    for number, move in enumerate(moves):
        if number >= int(share * len(moves)) and game.legal_moves() != ["pass"]:  # never forced
            break
        game.play(move)
    return Table(new_id(), hashed(secrets[0]), game, tuple(people), "steady", 0, turn_seconds=300)


def store_finished_games(database: Database, count: int) -> None:
    """Store copies of 100 games, each under its own id and players."""
    repository = TableRepository(database)
    originals = [table_in_play([new_secret() for _ in range(4)], 1) for _ in range(100)]
    for table in originals:
        repository.add(table)
    found = [[row._mapping for row in repository.rows(table.id)] for table in originals]
    for _ in range(count // 100 - 1):
        games, places = [], []
        for rows in found:
            key, people = new_id(), [hashed(new_secret()) for _ in rows]
            games.append({c.key: rows[0][c.key] for c in tables.c} | {"id": key, "host": people[0]})
            places += [
                {c.key: row[c.key] for c in seats.c} | {"table_id": key, "holder": person}
                for row, person in zip(rows, people, strict=True)
            ]
        with database.begin() as db:
            db.execute(tables.insert(), games)
            db.execute(seats.insert(), places)


def fill(url: str, in_play: int, stored: int) -> None:
    """Print a line of JSON for each table in play, and then for one more whose game is over."""
    database = open_database(url)
    store_finished_games(database, stored)
    repository = TableRepository(database)
    for share in [*(rng.random() for _ in range(in_play)), 1]:
        secrets = [new_secret() for _ in range(4)]
        repository.add(table := table_in_play(secrets, share))
        print(json.dumps({"table_id": table.id, "secrets": secrets}))
    database.dispose()
