from packs import blank_game, idle_until, play
from table_values import table_for

from ageofciv.server.operations.admin import Admin
from ageofciv.server.storage.connection import open_database
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.model.absences import come_back, leave
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import Table


def test_a_stand_ins_moves_are_stored_through_undo_and_rollback(database):
    database = open_database(database)
    tables, admin = TableRepository(database), Admin(database)
    tables.add(first := table_for("ann", "easy", game=blank_game()))

    def stored(change):
        before = admin.load(first.id)
        tables.save(change(before), before)
        return admin.load(first.id).stand_in_moves

    def first_move(table):
        return table.after(table.game.legal_moves()[0])

    assert stored(first_move) == set()
    assert stored(lambda table: leave(table, "ann").after("end")) == {1}
    assert stored(lambda table: first_move(table).after("end")) == {1}  # a bot's own
    assert stored(lambda table: table.after("pass").after("end")) == {1}
    assert stored(lambda table: table.after("pass").after("place work")) == {1, 6, 7}
    assert stored(lambda table: come_back(table, "ann", 0).undone().after("rest")) == {1, 6}
    admin.roll_back(first.id, 6)
    assert stored(first_move) == {1}
    database.dispose()


def test_a_forced_pass_is_a_stand_ins_only_if_its_own_player_is_away():
    game = play(blank_game(), "rise c0, end, rise c1, end, annex c2, end, annex c3, end")
    play(game, "annex c4, end, annex c5, end")
    idle_until(game, 4)
    seats = (Seat(0, holder="ann"), Seat(1, holder="ben"))
    table, n = Table("t", "ann", play(game, "pass"), seats, "slow", 0), game.move_count
    assert leave(table, "ben").after("end").stand_in_moves == {n}
    assert leave(table, "ann").after("end").stand_in_moves == {n + 1}
