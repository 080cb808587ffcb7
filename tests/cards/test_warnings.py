import pytest
from packs import blank_data, slot, when

from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.warnings import find_warnings


def warnings_for(table, **cards):
    spec = pack_from_data(blank_data(**cards), "test").spec
    return [each.cause() for each in find_warnings(spec) if each.path[:2] == (table, 0)]


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (slot(gain={}), "gives nothing"),
        ({"shields": 0}, "gives nothing"),
        (when("war_lost", coins=1), "no action card has war"),
        ({"immune": "plague"}, "no action card has plague"),
        (slot(per="worker", every=5), "needs 5 of worker, and a player can have 4"),
        (slot(per="shield"), "needs 1 of shield"),
        (slot(**{"if": {"at_least": 4, "of": "civ"}}), "needs 4 of civ"),
        ({"red_as_white": True, "action": "a0"}, "no slot that it applies to"),
        (when("place", coins=1) | {"kind": "tech"}, "no slot that it applies to"),
        (when("game_end", coins=1) | {"if": {"round": 5}}, "does not come in that round"),
        (when("decline", coins=1) | {"if": {"round": 1}}, "does not come in that round"),
    ],
)
def test_an_ability_that_can_never_work(ability, words):
    [warning] = warnings_for("civ", c0={"main": [slot(per="worker", every=4), ability]})
    assert words in warning


@pytest.mark.parametrize(
    ("abilities", "idle"),
    [
        ([when("game_end", points=1)], "4, 5"),
        ([when("war_lost", points=1)], "6"),
        ([{"immune": "war"}], "6"),
        ([{"open": "next"}], "6"),
        ([when("turn_end", points=1) | {"if": {"round": 5}}], "4, 6"),
        ([when("game_end", points=1), when("war_lost", points=1)], None),
    ],
)
def test_an_event_that_does_nothing_in_some_round(abilities, idle):
    expected = [f"this event does nothing when it is dealt for round {idle}"] if idle else []
    assert warnings_for("event", e0={"abilities": abilities}, a7={"war": True}) == expected


def test_a_blank_card_and_wonders_that_cannot_be_built():
    assert warnings_for("wonder") == ["this card has no ability"]
    spec = pack_from_data(blank_data(build={"abilities": [slot()]}), "test").spec
    assert "no slot in the pack gains a wonder" in [each.cause() for each in find_warnings(spec)]


def test_a_misspelt_emblem_is_warned_of():
    spec = pack_from_data(blank_data(c0={"emblem": "volkano"}), "test").spec
    assert 'did you mean "volcano"?' in " ".join(map(str, find_warnings(spec)))
