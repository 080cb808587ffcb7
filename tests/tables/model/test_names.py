import pytest
from servers import Client

from ageofciv.tables.model.errors import Refused
from ageofciv.tables.model.names import checked_name
from ageofciv.tables.model.seat import Seat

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
