"""Tables as values, for tests that need no server."""

from ageofciv import Game
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.waiting_room import create_table


def table_for(*players, game=None, **terms):
    """The first hosts and starts. Each is a player's id, `open`, or `easy` for a bot."""
    others = {"open": {}, "easy": {"bot": "easy"}}
    seats = [
        Seat(n, **others.get(each, {"name": each.title(), "holder": each}))
        for n, each in enumerate(players)
    ]
    return create_table(players[0], game or Game(len(seats)), seats, "slow", opener=0, **terms)
