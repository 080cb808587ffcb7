import pytest
from servers import Client
from table_values import table_for

from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.names import checked_name, names_for
from ageofciv.server.tables.model.seat import Seat
from ageofciv.text.language import ENGLISH

KIM = [Seat(0, "Kim")]


@pytest.mark.parametrize(
    "name",
    [
        "kim",
        "K\u200bim",
        "Ｋｉｍ",
        "K i m",
        "Kim\ufe0f",
        "K\u0456m",
        "Host",
        "You",
        "violet BOT",
        "あなた",
    ],
)
def test_a_name_that_looks_like_another_is_refused(name):
    with pytest.raises(Refused, match=r"already|table itself"):
        checked_name(name, KIM)


@pytest.mark.parametrize("character", ["a", "花", "e\u0301", "🇯🇵", "👩\u200d👩\u200d👧"])
def test_the_limit_counts_the_characters_that_people_see(character):
    assert checked_name(character * 20, KIM)
    with pytest.raises(Refused, match="up to"):
        checked_name(character * 21, KIM)


def test_two_people_on_one_screen_cannot_share_a_name(server):
    form = {"players": 2, "seat1": "person", "name0": "Kim", "name1": "ＫＩＭ"}
    response = Client(server).http.post("/new", data=form)
    assert (response.status_code, "already" in response.text) == (422, True)


def test_only_a_right_to_left_name_is_isolated_from_its_sentence():
    table = table_for("שרה", "花子", "kim", "x علي")
    assert names_for(table, "", ENGLISH) == ("\u2068שרה\u2069", "花子", "Kim", "\u2068X علي\u2069")
