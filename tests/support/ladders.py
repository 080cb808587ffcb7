"""Rated games against bots whose course a test decides."""

from dataclasses import replace

from packs import blank_game, idle_until, when

from ageofciv.server.tables.model.stake import Stake


def near_the_end(player, *, wins, level="easy", stake=Stake.STAKED):
    """Seat a program or a screen at a game that its `end` finishes, and return the id."""
    scoring = {"main": [when("game_end", points=5)]}
    game = idle_until(blank_game(**{"c0" if wins else "c1": scoring}), 6, 0)
    game.play("pass")
    server = player.server
    table = server.load(server.seat_people_at(game, player.key, "easy"))
    seats = table.seats[0], replace(table.seats[1], bot=level)
    return server.tables.save(replace(table, seats=seats, stake=stake)).id


def finish(program, **how):
    """Have a program finish a rated game, and return its solo rating."""
    program.id = near_the_end(program, **how)
    program.play("end")
    return program.me["solo_rating"]
