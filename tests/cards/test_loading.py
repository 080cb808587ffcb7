import re

import pytest
from packs import EXAMPLES, SAMPLE, blank_data, blank_game, pack_from_bytes, slot, when

from ageofciv import Game, PackError, load_pack
from ageofciv.cards.loading import PACKS, pack_from_data
from ageofciv.importing.text_files import decode
from ageofciv.text.language import get_language

TEXT = SAMPLE.read_text("utf-8")


def faults_of(data):
    with pytest.raises(PackError) as caught:
        pack_from_data(data, "box.toml")
    return str(caught.value)


def message_for(raw):
    with pytest.raises(PackError) as caught:
        pack_from_bytes(raw if isinstance(raw, bytes) else raw.encode(), "box.toml")
    return str(caught.value)


@pytest.mark.parametrize(
    ("ability", "expected"),
    [
        ({"sheilds": 1}, "main[1].sheilds: unknown key: did you mean shields?"),
        ({}, "exactly one of"),
        ({"shields": 1, "immune": "war"}, "this has shields, immune"),
        ({"shields": 100}, "at most 99"),
        ({"shields": -100}, "at least -99"),
        ({"shields": True}, "whole number, not true"),
        ({"shields": 1.5}, "whole number, not 1.5"),
        ({"open": "all", "per": "coin"}, "per does not go with open"),
        ({"slot": "white"}, "slot needs gain"),
        ({"when": "rest"}, "when needs gain"),
        ({"discount": "build"}, "discount needs coins"),
        (slot("blue"), "not one of white, red"),
        (slot(workers=0), "at least 1"),
        (slot(workers=5), "at most 4"),
        (slot(coins=-1), "at least 0"),
        (slot(every=2), "every needs per"),
        (slot(per="coin", every=0), "at least 1"),
        (slot(per="shields"), "did you mean shield?"),
        (slot(gain={"tech": 2}), "gain.tech: must be at most 1"),
        (slot(gain={"coin": 1}), "did you mean coins?"),
        (when("rest", coins=1) | {"workers": 1}, "workers does not go with when"),
        ("shields", "must be a table"),
        (slot(free=True), "free needs gain.tech / gain.wonder"),
        (slot(gain={"wonder": 1}, any_order=True), "any_order needs gain.tech"),
        (slot(gain={"tribute": -1}), "at least 0"),
        (slot(**{"if": {}}), "a condition has exactly one of"),
        (slot(**{"if": {"at_least": 2}}), "at_least needs of"),
        (slot(**{"if": {"round": 2, "of": "coin"}}), "of does not go with round"),
        (slot(**{"if": {"round": 7}}), "at most 6"),
        (when("rest", coins=1) | {"kind": "red"}, 'kind needs when = "place"'),
        (when("place", coins=1) | {"action": "wrok"}, 'did you mean "work"?'),
        (when("place", coins=1) | {"action": "c0"}, "not a permanent action"),
        ({"red_as_white": True, "kind": "civ", "action": "work"}, "does not go with action"),
        ({"red_as_white": False}, "not one of true"),
        ({"exchange": {"coin": 1}, "gain": {}}, "did you mean coins?"),
        ({"shields": 1, "once": True}, "once does not go with shields"),
    ],
)
def test_a_bad_ability_is_one_fault_with_its_card_and_field(ability, expected):
    message = faults_of(blank_data(c3={"main": [ability]}))
    assert message.startswith('box.toml: civ "c3", main[1]')
    assert expected in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ({"c0": {"id": "w0"}}, 'wonder "w0", id: "w0" is the id of another card too'),
        ({"c0": {"id": "Rome!"}}, "lower-case letters"),
        ({"c0": {"id": "rome\n"}}, "lower-case letters"),
        ({"c0": {"name": " "}}, "name: must not be empty"),
        ({"c0": {"name": {}}}, "name: must not be empty"),
        ({"c0": {"name": {"fr": "x"}}}, "name.fr: unknown key"),
        ({"c0": {"workers": None}}, "workers: this key is required"),
        ({"c0": {"main": [slot()] * 9}}, "has 9 entries; the most is 8"),
        ({"a0": {"abilities": [{"shields": 1}]}}, "slots only"),
        ({"a0": {"abilities": [slot(once=True)]}}, "cards that a player holds"),
        ({"c0": {"id": "none", "main": [{"exchange": {}, "gain": {}}]}}, "the id none"),
        ({"a0": {"war": "maybe"}}, "true or false"),
        ({"a0": {"abilities": [slot(gain={"tokens": 1})]}}, "cards that a player holds"),
        ({"w0": {"abilities": [when("decline", coins=1)]}}, "civilizations only"),
        ({"w0": {"coins": -1}}, "at least 0"),
        ({"t21": {"column": 9}}, "at most 8"),
        ({"t21": {"column": 1}}, 'same column and row as "t11"'),
        ({"t21": {"from": ["t11"]}}, "row 1 has no from"),
        ({"t22": {"from": []}}, "must name a technology in row 1"),
        ({"t23": {"from": ["t21"]}}, "not a technology in row 2"),
        ({"i0": {"top": "t12"}}, "not a technology in row 3"),
        ({"t12": {"column": 3}}, "needs all three rows"),
    ],
)
def test_a_bad_card(cards, expected):
    assert expected in faults_of(blank_data(**cards))


@pytest.mark.parametrize("table", ["permanent", "action", "civ", "wonder", "event", "innovation"])
def test_too_few_cards(table):
    data = blank_data()
    data[table].pop()
    assert f"{table}: needs" in faults_of(data)


def test_too_many_cards_and_the_fewest_tables():
    data = blank_data() | {"tech": [], "event": [], "innovation": []}
    assert pack_from_data(data, "test").id == "blank"
    data["wonder"] = [{"id": f"w{n}", "name": "W"} for n in range(256)]
    assert "has 256 entries; the most is 255" in faults_of(data)


def test_every_fault_is_listed_with_its_line():
    changes = {
        "format = 1": "format = 3",
        "{ shields = 3 }": "{ sheilds = 3 }",
        '["iron"]': '["irno"]',
    }
    text = TEXT
    for old, new in changes.items():
        text = text.replace(old, new)
    lines = [TEXT[: TEXT.index(old)].count("\n") + 1 for old in changes]
    assert message_for(text).splitlines() == [
        f"box.toml: line {lines[0]}, format: this release reads formats up to 2, not 3",
        f'box.toml: line {lines[1]}, civ "assyria", main[1].sheilds: unknown key: did you mean shields?',
        f'box.toml: line {lines[2]}, tech "tactics", from[1]: "irno" is unknown: did you mean "iron"?',
    ]


def test_lines_are_found_under_table_headers_and_past_strings_and_comments():
    text = (EXAMPLES / "tangled-pack.toml").read_text("utf-8")
    text = text.replace('"C 3"', '"""C\n[[civ]] # = {"""  # [x\nnote.en = \'a"b\'')
    text = text.replace('name = "C 9"\nworkers = 3', 'name = "C 9"\nworkers = 7')
    assert f'line {text[: text.index("workers = 7")].count(chr(10)) + 1}, civ "c9"' in message_for(
        text
    )


@pytest.mark.parametrize(
    "raw",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp932"),
        TEXT.replace('"red"', '"Red"').replace("workers", "Workers").encode(),
        TEXT.replace("coins = 4", 'coins = "4"').replace("war = true", 'war = "TRUE"').encode(),
        TEXT.replace("coins = 4", "coins\u3000＝\u00a0４").replace("= -1", "= －１").encode(),
        TEXT.replace("coins = 4", 'coins = " ４ "').encode("cp932"),
    ],
    ids=range(11),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(raw):
    assert pack_from_bytes(raw, "box.toml") == load_pack(SAMPLE)


@pytest.mark.parametrize(
    ("name", "encoding", "is_read"),
    [
        ("唐", "cp932", True),
        ("大和", "cp932", True),
        ("Café", "cp1252", True),
        ("Китай", "cp1251", False),
    ],
)
def test_a_legacy_encoding_is_named_in_a_warning(tmp_path, name, encoding, is_read):
    text = TEXT.encode("ascii", "replace").decode().replace('"Assyria"', f'"{name}"')
    (tmp_path / "box.toml").write_text(text, encoding)
    with pytest.warns(UnicodeWarning, match="was read as (Shift_JIS|Windows-1252).*UTF-8"):
        assert (name in load_pack(tmp_path / "box.toml").json) is is_read


def test_a_long_name_is_refused_in_a_file_but_a_stored_game_with_one_opens():
    assert "has 201 characters; the most is 200" in message_for(TEXT.replace("Assyria", "x" * 201))
    record = blank_game().record()
    record["pack"]["civ"][0]["name"] = {"en": "x" * 10**6}
    pack = Game.from_record(record).pack
    assert len(get_language("en").name(pack.find("c0"))) <= 201


def test_names_keep_their_full_width_characters():
    pack = pack_from_bytes(TEXT.replace("大和", "大和\u3000２").encode(), "box.toml")
    assert "大和\u3000２" in pack.json


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe\x81", "save it as UTF-8"),
        ("[[civ]]\n" * 490_000, "far more entries than a pack can hold"),
        ("a = [" + "true," * 700_001 + "]", "far more entries than a pack can hold"),
        ("format = 1\nid = “box”", "line 2: curly quotes"),
        ("format = 1\nid = \n", "line 2: this is not valid TOML"),
        ("a = " + "9" * 9000, "not valid TOML"),
        ("#" * 4_000_001, "larger than 4 MB"),
        ("a = " + "[" * 100_000, "nested"),
        ("a = " + "{b=" * 30 + "1" + "}" * 30, "nested"),
        ("a" + ".a" * 100_000 + " = 1", "nested"),
    ],
    ids=range(11),
)
def test_an_unreadable_file_names_the_cause(raw, expected):
    assert expected in message_for(raw)


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path, tmp_path / "absent.toml"):
        with pytest.raises(PackError, match="cannot be read") as caught:
            load_pack(path)
        assert str(path) in str(caught.value)


def test_utf_8_with_rare_characters_is_not_taken_for_a_legacy_encoding():
    text = (PACKS / "starter.toml").read_text("utf-8")
    text = re.sub(r'(?m)^name = "[^"]*', r"\g<0> 丹盒酱尺", text, count=1)
    assert decode(text.encode()) == (text, "utf_8")


def test_toml_1_1_is_read_and_its_faults_have_their_lines():
    text = TEXT.replace("{ shields = 3 }", "{\n  shields = 3,\n}")
    assert pack_from_bytes(text.encode(), "box.toml") == load_pack(SAMPLE)
    line = text[: text.index("  shields = 3,")].count("\n") + 1
    assert f"line {line}, civ" in message_for(text.replace("  shields = 3,", "  sheilds = 3,"))
