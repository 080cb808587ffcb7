from dataclasses import replace

from table_values import table_for

from ageofciv.server.tables.model.receipts import KEPT_MOVES, move_receipt, with_receipt
from ageofciv.server.tables.model.seat import Away


def test_a_quick_copy_equals_a_replaced_one_and_works_its_result_out_anew():
    table = replace(table_for("ann", "ben"), has_begun=True)
    assert table.result is None
    seats = table.seats[0], replace(table.seats[1], away=Away.RESIGNED, out_order=1, out_at=0)
    assert table.but(seats=seats) == replace(table, seats=seats)
    assert table.but(seats=seats).result.winners == [0]
    assert table.result is None


def test_a_new_receipt_pushes_out_only_the_same_players_oldest():
    other, own = move_receipt("benjamin", "1"), []
    receipts = (other,)
    for request in range(KEPT_MOVES + 2):
        own.append(move_receipt("annabel", str(request)))
        receipts = with_receipt(receipts, own[-1])
    assert receipts == (other, *own[2:])
