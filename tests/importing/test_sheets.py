"""Packs as spreadsheets."""

import csv
import datetime
import io
import json
import re
import tomllib
import zipfile

import openpyxl
import pytest
from packs import ROOT, SAMPLE, blank_data, pack_from_bytes, random_data, wild_data
from sheets import patched, refusal, workbook, written

from ageofciv import load_pack
from ageofciv.cards.faults import Unreadable
from ageofciv.cards.loading import PACKS, pack_from_data
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs.base import Ability
from ageofciv.exporting.files import pack_files
from ageofciv.importing.packs import import_upload
from ageofciv.importing.sheets.notation import ability_from, line_of
from ageofciv.text.language import ENGLISH

NAMES = [
    "=1+1",
    "+81",
    "-",
    "@a",
    "007",
    "1/2",
    "TRUE",
    "May 1",
    "a;=b",
    "'Tis",
    "'=x",
    " a ",
    "a\nb",
]
NAMES += ["_x000A_", "\x07", '"卑弥呼", I', "3.0", "a;'=b"]
HEADER = "kind,name,workers,ability 1,legacy 1\n"
MU = HEADER + 'civ,Mu,3,"slot white, gain 2 coins",shields 1\n'


@pytest.mark.parametrize(
    "choice",
    [
        ", gain 3 coins or 2 points",
        ": 3 coins or 2 points",
        ": +3 coins or +2 points",
        " gain 3 coins or gain 2 points",
        ", choose either 3 coins or 2 points",
        ", one of 3 coins or 2 points",
    ],
)
def test_a_choice_is_written_with_or(choice):
    for start in ("when rest", "slot white, 1 coin", "exchange 1 worker"):
        ability = validated(Ability, ability_from(f"{start}{choice}, once"))
        assert line_of(ability) == f"{start}, one of 3 coins or 2 points, once"


def test_a_choice_with_no_moment_gets_an_example():
    with pytest.raises(Unreadable, match="slot white, gain 3 coins or 2 points"):
        ability_from("3 coins or 2 points")


def exported(pack, name, **options):
    return pack_files(pack, {}, name, ENGLISH, **options)[name]


def rows_in(raw):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"))))


@pytest.mark.parametrize("seed", range(12))
def test_any_pack_survives_a_round_trip(seed):
    pack = pack_from_data((wild_data if seed % 4 else random_data)(seed), "random")
    name = ("a.xlsx", "a.csv", "a.csv")[seed % 3]
    assert pack_from_bytes(exported(pack, name), name) == pack


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
def test_names_stay_text_and_come_back_exactly(name):
    data = blank_data(**{f"c{n}": {"name": {"en": a, "ja": a}} for n, a in enumerate(NAMES[:17])})
    data["wonder"][0] |= {"id": "007", "name": NAMES[17], "note": "=A1"}
    raw = exported(pack := pack_from_data(data, "test"), name)
    assert pack_from_bytes(raw, name) == pack
    if name == "a.csv":
        assert not [cell for row in rows_in(raw) for cell in row if cell.startswith(tuple("=+-@"))]
    else:
        assert b"<f>" not in zipfile.ZipFile(io.BytesIO(raw)).read("xl/worksheets/sheet1.xml")


def test_each_ability_has_its_sentence_beside_it():
    header, *rows = rows_in(exported(load_pack(SAMPLE), "a.csv"))
    assyria, place = next(row for row in rows if row[1] == "assyria"), header.index("ability 1")
    assert assyria[place : place + 2] == ["shields 3", "'+3 shields."]


@pytest.mark.parametrize("name", ["a.toml", "a.csv"])
@pytest.mark.parametrize("path", [PACKS / "starter.toml", SAMPLE])
def test_only_the_changes_are_written_and_give_the_same_pack(path, name):
    raw = exported(pack := load_pack(path), name, is_short=True)
    assert pack_from_bytes(raw, name) == pack
    assert path == SAMPLE or raw.count(b"\n") < 40


@pytest.mark.parametrize(
    "untidy",
    [
        lambda rows: written(rows, delimiter=";"),
        lambda rows: written(rows, delimiter="\t").decode().encode("utf-16"),
        lambda rows: b"sep=;\n" + written(rows, delimiter=";"),
        lambda rows: written([["My cards, name by name"], [], *rows[:9], ["", ""], *rows[9:]]),
        lambda rows: written(
            [[c.upper() for c in rows[0]], *([r[0].title(), *r[1:]] for r in rows[1:])]
        ),
        lambda rows: written(row[::-1] for row in rows),
        lambda rows: written([["Type", "Id", "Card name", *rows[0][3:]], *rows[1:]]),
        lambda rows: written([["", "Artist", *rows[0]], *(["", "Kim", *r] for r in rows[1:])]),
        lambda rows: written([f"{c}.0" if c.isdecimal() else c for c in row] for row in rows),
        lambda rows: written([f"{int(c):e}" if c.isdecimal() else c for c in row] for row in rows),
        lambda rows: written([f" {cell} " for cell in row] for row in rows),
        lambda rows: written(
            [*rows[:9], ["Wonders"], rows[0], *rows[9:], ["Total", "", "", "", 99]]
        ),
        lambda rows: workbook(Cards=[[float(c) if c.isdecimal() else c for c in r] for r in rows]),
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(untidy):
    raw = untidy(rows_in(exported(load_pack(SAMPLE), "a.csv")))
    pack, account, *_ = import_upload(raw, "cards.txt")
    assert (pack, account.warnings) == (load_pack(SAMPLE), ())
    assert all(re.search("My cards|Artist|Wonders|Total", str(each)) for each in account.unread)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("White slot: +2 coins.", "slot white, gain 2 coins"),
        ("slot red, 2 workers, coins 1, gain 1 coins and 2.0 point", None),
        ("when turn_end: −１ coin, per wonders", "when turn end, gain -1 coin, per wonder"),
        (
            "White slot (2 workers): +1 point, +2 coins.",
            "slot white, 2 workers, gain 1 point 2 coins",
        ),
        (
            "When you win a war: +1 coin for every 2 wonders",
            "when war won, gain 1 coin, per wonder, every 2",
        ),
        ("gain tech, when gained, free", "when gained, gain 1 tech, free"),
        ('when = "rest", gain = { points = 1 }', "when rest, gain 1 point"),
        ("2 shields, if most wonder and round 6", "shields 2, if most wonder and round 6"),
        ("slot white, one of (gain 1 point, pay 2 coins) or 3 coins", ""),
        ("when rest, gain 1 point, per region", ""),
    ],
)
def test_a_line_can_be_typed_loosely(typed, meant):
    if meant is None:
        meant = "slot red, 2 workers, 1 coin, gain 2 points 1 coin"
    assert line_of(validated(Ability, ability_from(typed))) == (meant or typed)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Mu,3", "Mu,9", 'C2, civ "mu": must be at most 4'),
        ("Mu,3", "Mu,", 'C2, civ "mu": this cell is empty, but the row needs workers'),
        ("workers", "size", 'A2, civ "mu": no column is headed workers, which this row needs'),
        ("2 coins", "2 conis", 'D2: "conis" is unknown: did you mean coins?'),
        ("white", "whyte", 'D2: "whyte" is unknown: did you mean white?'),
        ("2 coins", "200 coins", 'D2, civ "mu", gain.coins: must be at most 99'),
        ("gain 2 coins", "gain 1 point, 2 coins", 'D2: "2 coins" could be a cost or a gain'),
        ("kind,", "colour,", "A1: no column is headed kind"),
        ("shields 1", "shields", 'E2: something is missing after "shields"'),
        (
            "shields 1",
            "draw a card",
            'E2: "draw a card" was not understood; here you can write slot',
        ),
        ("civ,Mu", "cvi,Mu", 'A2: "cvi" is not one of pack'),
        ("civ,Mu", ",Mu", "A2: this row needs a kind"),
        ("civ,Mu", "wonder,Mu", "C2: a row of the kind wonder has no workers"),
        ("legacy 1", "Workers", 'E1: the column "Workers" stands twice'),
        ("kind,name", "a,b", "no row is a header"),
    ],
)
def test_a_fault_names_its_cell_and_its_cause(old, new, message):
    assert f"cards.csv: {message}" in refusal(MU.replace(old, new))


def test_a_workbook_can_have_a_sheet_for_each_kind_and_a_fault_names_its_sheet():
    civs = [["Name", "Workers", "Main"], ["Mu", 3, "shields 1; immune war"]]
    raw = workbook(Ideas=[["Some day"]], Civilizations=civs, Wonders=[["Name", "Price"], ["塔", 4]])
    pack, account, *_ = import_upload(raw, "My Cards.xlsx")
    assert account.read == {"Civilizations": {"civ": 1}, "Wonders": {"wonder": 1}}
    assert (pack.id, len(pack.find("mu").main), pack.spec.wonder[-1].coins) == ("my-cards", 2, 4)
    no_abilities, joined = map(str, account.warnings)
    assert no_abilities.startswith("Wonders!A1: no column is headed ability 1")
    assert "join the built-in" in joined
    civs[1][0] = datetime.date(2020, 3, 1)
    assert "Civs!A2: the spreadsheet has made a date" in refusal(workbook(Civs=civs), "a.xlsx")


def test_a_misspelt_column_is_not_passed_over_in_silence():
    (unread,) = import_upload(MU.replace("legacy", "legasy").encode(), "a.csv").account.unread
    assert str(unread) == 'E1:E2: the column "legasy 1" is not read: did you mean legacy?'


def test_an_id_from_a_name_is_never_just_its_digits_and_warns_if_it_replaces_a_card():
    pack, account, *_ = import_upload(
        f"{HEADER}civ,第1王朝,2\nciv,第1帝国,2\nciv,Rome,2\n".encode(), "a.csv"
    )
    assert len(pack.spec.civ) == len(load_pack().spec.civ) + 2
    assert str(account.warnings[-1]).startswith('A4: this replaces the card "rome"')


def test_a_small_workbook_cannot_take_much_time_or_memory():
    raw = workbook(Civs=[["name", "workers"], *[["x" * 30_000] * 100] * 3])
    assert "larger than 8 MB" in refusal(raw, "a.xlsx")
    book = openpyxl.Workbook()
    book.active["A900000"] = "x"
    book.save(file := io.BytesIO())
    assert "past row 200000" in refusal(file.getvalue(), "a.xlsx")


def test_what_is_too_large_or_damaged_is_refused_by_name():
    assert "more than 5000 filled rows" in refusal(HEADER + "civ,a,1\n" * 6000)
    assert "past row 200000" in refusal(MU + "\n" * 3_900_000)
    assert "more than 250000 filled cells" in refusal(MU + "x," * 250_000)
    assert "with no password" in refusal(b"\xd0\xcf\x11\xe0", "a.xlsx")
    raw = exported(load_pack(SAMPLE), "a.xlsx")
    styles = patched(raw, "</cellXfs>", "<xf/>" * 100_000 + "</cellXfs>", "xl/styles.xml")
    assert "more than 100000 for styles" in refusal(styles, "a.xlsx")
    rules = "<dataValidations>" + '<dataValidation sqref="A1"/>' * 100_000 + "</dataValidations>"
    assert "for styles" in refusal(patched(raw, "</sheetData>", f"</sheetData>{rules}"), "a.xlsx")
    assert "damaged" in refusal(raw[:-99], "a.xlsx")
    assert "XLSX or CSV" in refusal(raw, "a.ods")
    for size, message in ((20_000_000, "larger than 16 MB"), (9, "not valid XLSX")):
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("[Content_Types].xml", " " * size)
        assert message in refusal(file.getvalue(), "a.xlsx")


def test_a_cell_in_the_far_corner_costs_nothing():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Civs=[["name", "workers"], ["Mu", 2]])))
    book["Civs"]["XFD20000"] = "x"
    book.save(file := io.BytesIO())
    assert json.loads(pack_from_bytes(file.getvalue(), "a.xlsx").json)["civ"][-1]["id"] == "mu"


def test_the_manuals_lines_mean_the_toml_beside_them():
    manual = (ROOT / "docs/packs.md").read_text("utf-8")
    examples = re.findall(r"^\| `(.*?)` \| `({.*})` \|$", manual, re.MULTILINE)
    assert len(examples) > 5
    for line, toml in examples:
        meant = validated(Ability, tomllib.loads(f"a = {toml}")["a"])
        assert validated(Ability, ability_from(line)) == meant
