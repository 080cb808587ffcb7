from dataclasses import replace

import pytest
from table_values import table_for

from ageofciv.server.errors import NotAllowed
from ageofciv.server.tables.model import absences, hosting, waiting_room
from ageofciv.server.tables.model.seat import Away


def test_people_who_sit_down_after_the_host_has_gone_can_start():
    table = absences.leave(table_for("ann", "open", "open"), "ann")
    for player in ("ben", "cat"):
        table = waiting_room.sit(table, player, player, None)
    assert not table.may_host("cat")
    assert waiting_room.start(table, "ben", None).has_begun


def test_a_stand_in_who_leaves_the_waiting_room_makes_way_for_another():
    table = replace(table_for("ann", "ben", "cat", "open"), stand_in_host="ben")
    assert absences.leave(table, "cat").stand_in_host == "ben"
    assert absences.leave(table, "ben").stand_in_host is None


@pytest.mark.parametrize("act", [hosting.remove, lambda *given: hosting.reissue(*given, "secret")])
def test_a_stand_in_host_has_power_over_everyone_but_the_real_one(act):
    table = absences.leave(table_for("ann", "ben", "cat"), "ann")
    assert act(table, "ben", 2) != table
    with pytest.raises(NotAllowed, match="only stand in"):
        act(table, "ben", 0)
    assert not absences.come_back(table, "ann", 0).may_host("ben")


def test_a_table_whose_host_resigned_has_a_host_even_when_all_are_away():
    table = absences.resign(table_for("ann", "ben", "cat"), "ann")
    for player in ("ben", "cat"):
        table = absences.leave(table, player)
    assert [table.may_host(each) for each in ("ann", "ben", "cat")] == [False, True, False]


def test_a_seats_link_outlasts_its_clock():
    table = hosting.reissue(table_for("ann", "ben"), "ann", 1, "secret")
    table = absences.send_away(table, [table.seat(1)], Away.CLOCK)
    seat = hosting.claim(table, "phone", "secret", 0).seat(1)
    assert (seat.holder, seat.is_playing) == ("phone", True)


def test_someone_with_a_seat_cannot_use_anothers_link():
    table = hosting.reissue(table_for("ann", "ben"), "ann", 1, "secret")
    with pytest.raises(NotAllowed, match="a seat at this table already"):
        hosting.claim(table, "ann", "secret", 0)
