from dataclasses import replace

import pytest
from table_values import table_for

from ageofciv import Game, bot
from ageofciv.server.durations import DAY
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.tables.model import absences, waiting_room
from ageofciv.server.tables.model.seat import Away


@pytest.mark.parametrize(
    ("seconds", "why", "is_back"),
    [(DAY, Away.CLOCK, True), (300, Away.CLOCK, False), (DAY, Away.LEFT, False)],
)
def test_over_days_a_missed_deadline_costs_only_that_turn(seconds, why, is_back):
    table = table_for("ann", "ben", turn_seconds=seconds)
    table = absences.send_away(table, [table.mover], why)
    while table.waiting_for == "bot":
        table = table.after(bot("easy", 0).choose(table.game))
    assert (table.seats[0].is_playing, table.seats[0].stand_in_turns) == (is_back, 1)


def test_the_host_changes_the_terms_until_the_game_starts():
    def changed(table, players, by="ann"):
        return waiting_room.change_terms(
            table, by, Game(players), DAY, is_listed=False, is_match=False
        )

    table = table_for("ann", "open", "ben", "cy")
    with pytest.raises(NotAllowed):
        changed(table, 4, "ben")
    with pytest.raises(Refused, match="3 seats are taken"):
        changed(table, 2)
    slower = changed(table, 4)
    assert (slower.is_over_days, slower.has_begun) == (True, False)
    assert [line.kind for line in changed(slower, 4).chat.lines] == ["terms"]
    begun = changed(slower, 3)
    assert [seat.name for seat in begun.seats if begun.has_begun] == ["Ann", "Ben", "Cy"]
    with pytest.raises(Refused, match="has started"):
        changed(begun, 4)


def test_at_a_clubs_table_only_the_organiser_has_the_hosts_powers():
    table = replace(table_for("ann", "ben", club="club"), host="organiser")
    assert [table.may_host(each) for each in ("ann", "ben", "organiser")] == [False, False, True]
