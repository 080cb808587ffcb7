import re
from types import SimpleNamespace

import pytest
from servers import Client
from table_values import table_for

from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.names import checked_name, names_for
from ageofciv.server.tables.model.result import Penalty
from ageofciv.server.tables.model.result_text import penalty_texts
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
        "\u041a\u0406\u041c",
        "Kirn",
        "\ua4d7im",
        "Ki\u3164m\u2800",
        "H\u0585st",
        "Host",
        "You",
        "violet BOT",
        "あなた",
    ],
)
def test_a_name_that_looks_like_another_is_refused(name):
    with pytest.raises(Refused, match=r"already|table itself"):
        checked_name(name, KIM)


@pytest.mark.parametrize(
    ("name", "other"), [("BiII", "Bill"), ("タロ", "夕口"), ("ﾊﾅｺ", "ハナコ"), ("علي", "على")]
)
def test_look_alikes_are_found_in_any_script(name, other):
    with pytest.raises(Refused, match="already"):
        checked_name(name, [Seat(0, other)])


def test_names_that_people_really_use_are_kept_as_typed_and_can_share_a_table():
    names = [
        *("山田 花子", "ジョン・スミス", "ハン", "パン", "バン", "葛\U000e0100城", "김민수"),
        *("علی\u200cرضا", "שרה", "Даша", "Маша", "Zoë", "Zoe", "José", "Nguyễn", "O’Brien"),
        *("Ian", "Lan", "Ali", "All", "👩\u200d💻", "👨\u200d💻", "❤\ufe0f", "🏳\ufe0f\u200d🌈"),
    ]
    seats = []
    for name in names:
        seats.append(Seat(0, checked_name(name, seats)))
    assert [seat.name for seat in seats] == names


@pytest.mark.parametrize("name", ["\u3164", "\u200d\ufe0f", " \u2800 ", "\U000e0041\u00ad"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Refused, match="Enter a name"):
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


def test_every_penalty_fits_the_name_you():
    penalties = [None, *Penalty]
    result = SimpleNamespace(penalties=penalties, no_shows=[0])
    texts = list(penalty_texts(result, KIM * len(penalties), ["You"] * len(penalties), ENGLISH))
    assert len(texts) == len(penalties)
    assert [text for text in texts if re.search(r"\b(and|who|You) \w*s\b", text)] == []
