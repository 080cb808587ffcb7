"""A stored game keeps the rules that it began with."""

from packs import frozen_game, play
from programs import Program

from ageofciv import Game
from ageofciv.engine.constants import RULES_VERSION


def test_a_table_keeps_rules_1_through_moves_and_undo_and_its_rematch_has_the_newest(server):
    record = frozen_game(2, 51, ["world-change"]).record() | {"rules": 1}
    moves = "rise byzantium, place study pottery, place exploit, end, rise minoans, end, "
    game = play(Game.from_record(record), moves + "pass, end, " * 5 + "pass")
    ann, ben = Program(server), Program(server, "Ben")
    ann.id = ben.id = server.seat_people_at(game, ann.key, ben.key)
    ann.play("use byzantium")
    ann.do("undo", version=ann.state["version"])
    ann.play("use byzantium")
    stored = ann.table.game.record()
    assert (stored["rules"], stored["moves"][-1]) == (1, "use byzantium")

    ben.do("resign")
    ann.do("rematch")
    again = server.load(ben.do("rematch")["id"])
    assert again.has_begun
    assert again.game.setup.rules == RULES_VERSION
