"""Designers' habits read as they were meant, or get a message."""

import io

import pytest
from packs import pictured
from PIL import Image
from sheets import (
    ARCH,
    DOME,
    HEADER,
    MOAT,
    ROWS,
    assert_outcome,
    patched,
    refusal,
    workbook,
    written,
)

from ageofciv.exporting.files import zipped
from ageofciv.importing.packs import import_upload


@pytest.mark.parametrize(
    ("heading", "on", "off"),
    [("Include?", True, False), ("Status", "old", "Cut"), ("採用", "○", "×"), ("Enabled", 1, 0)],
)
def test_a_column_can_switch_cards_off(heading, on, off):
    rows = [[heading, *HEADER], [on, *ROWS[1]], [off, *ROWS[2]], [None, *ROWS[3]]]
    messages = "Wonders!A1:A2: .* only switches off", "Wonders!A3:D3: .* is marked"
    assert_outcome(workbook(Wonders=rows), [ARCH, MOAT], *messages)


def test_a_sign_before_a_name_switches_its_card_off_unless_it_has_an_id():
    rows = [
        ["kind", *HEADER, "id"],
        ["wonder", "# Dome", 4],
        ["wonder", "#A", *ROWS[1][1:], "arch"],
    ]
    assert_outcome(workbook(Cards=rows), [ARCH], "Cards!A2:C2: .* starts with #")


def test_what_only_looks_cut_is_played_with_a_warning():
    rows = [HEADER, ["Old Gate", 1], ["Gate (old)", 2], ["Cut cards"], *ROWS[1:3]]
    assert_outcome(
        workbook(Wonders=rows, ボツ案=[["kind", *HEADER], ["wonder", *ROWS[3]]]),
        ["old-gate 1: ", "gate-old 2: ", ARCH, DOME, MOAT],
        "Wonders!A4: .* subheading",
        "Wonders!A3: .* looks cut",
        "Wonders!A4: .* looks cut",
        "ボツ案: .* looks cut",
    )


def test_a_cross_beside_circles_is_a_fault():
    rows = [["名前", "戦争", "疫病", "効果"], ["Raid", "○", "x", "slot red, gain 1 point"]]
    assert "Actions!C2: beside ticks or circles" in refusal(workbook(Actions=rows))
    rows[1][2] = "なし"
    raid = import_upload(workbook(Actions=rows), "a.xlsx").pack.find("raid")
    assert (raid.war, raid.plague) == (True, False)


@pytest.mark.parametrize(
    "row",
    [
        ["Total cheap", 9],
        ["Cheap total", 9],
        ["Max", 5],
        ["Average cost", 4.5],
        ["平均コスト", 4],
        ["Number of cards", 2],
        ["合計", "9コイン"],
        ["Total", 9, None, "wonder"],
    ],
)
def test_a_total_is_no_card(row):
    raw = workbook(Wonders=[[*HEADER, "kind"], *ROWS[1:3], row])
    assert_outcome(raw, [ARCH, DOME], "Wonders!A4:.4: .* is a total")


@pytest.mark.parametrize(
    ("row", "card"),
    [
        (["Total Eclipse", 4], "total-eclipse 4: "),
        (["Mean Streets", 3], "mean-streets 3: "),
        (["Total War", 9, None, "All fight."], "total-war 9: "),
    ],
)
def test_a_card_can_be_named_like_a_total(row, card):
    assert_outcome(workbook(Wonders=[[*HEADER, "text"], *ROWS[1:3], row]), [ARCH, DOME, card])


@pytest.mark.parametrize("title", ["Events (1)", "2. Events", "List of events", "■イベント一覧"])
def test_a_subheading_can_say_more_than_its_kind(title):
    raw = workbook(Wonders=[*ROWS[:2], [title], ["Flood", None, "shields 1"]])
    assert import_upload(raw, "a.xlsx").account.read == {"Wonders": {"wonder": 1, "event": 1}}


@pytest.mark.parametrize("title", ["Late events", "拡張イベント"])
def test_a_subheading_that_mentions_another_kind_gets_a_warning(title):
    raw = workbook(Wonders=[HEADER, ["Cheap wonders"], ROWS[1], [title], *ROWS[2:]])
    warning = "Wonders!A4: the rows under .* are read as wonder"
    assert_outcome(raw, [ARCH, DOME, MOAT], "Wonders!A2: ", "Wonders!A4: ", warning)


@pytest.mark.parametrize("name", ["02_Wonders", "Wonder list", "ワンダー一覧", "七不思議"])
def test_a_sheets_name_can_say_more_than_its_kind_but_a_copy_is_left_out(name):
    raw = workbook(**{name: ROWS[:2], "Wonders (2)": ROWS[:2]})
    assert_outcome(raw, [ARCH], r"Wonders \(2\)!A1:C2: this table is not read")


def test_a_second_download_of_a_csv_file_has_the_same_kind():
    assert_outcome(written(ROWS[:2]), [ARCH], name="My cards - Wonders (1).csv")


@pytest.mark.parametrize(
    "header",
    ["Wonder,Cost,Effect", "Wonder name,Coin,1st ability", "ワンダー名,値段,効果"],
)
def test_names_can_be_headed_by_their_kind(header):
    assert_outcome(f"{header}\nArch,5,shields 1\n", [ARCH], name="a.csv")


def test_statistics_that_are_headed_by_a_kind_are_no_cards():
    rows = [["Wonder", "Cost", "Wins"], ["Arch", 5, 9]]
    raw = workbook(Wonders=ROWS[:2], Stats=rows, **{"Wonder list": rows})
    assert_outcome(raw, [ARCH], "Stats!A1:C2: this table is not", "Wonder list!A1:C2: this table")


def test_a_column_that_describes_the_abilities_beside_it_is_named():
    rows = [["name", "workers", "main", "効果"], ["Mu", 2, "shields 1", "盾を1つ得る"]]
    assert_outcome(workbook(Civs=rows), ["mu 2: shields 1 | "], "Civs!D1:D2: .* holds no ability")


def test_a_second_row_of_headings_loses_no_column():
    assert_outcome(workbook(Wonders=[["名前", "値段", "効果"], *ROWS[:2]]), [ARCH])
    hints = ["(English name)", "(coins)", "(see the manual)"]
    assert_outcome(
        workbook(Wonders=[HEADER, hints, ROWS[1]]), [ARCH], "Wonders!A2: ", "Wonders!C2: "
    )


def test_words_for_nothing_and_bullets_read_as_they_are_meant():
    rows = [[*HEADER, "ability 2", "workers"], ["None", "Free", "• shields 1；・immune war"]]
    rows += [[*ROWS[1], "none", "N/A"], ["Dome", "4金", "1. shields 2", "なし", "ー"]]
    assert_outcome(workbook(Wonders=rows), ["none 0: shields 1; immune war", ARCH, DOME])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("wonder,門,5,獲得時に4点を得る", "D2: an ability is typed in English"),
        ("wonder,,5,shields 1", "B2, name: this cell is empty"),
        ("remove,ペトラ", "A2: give the id of the card to remove"),
    ],
)
def test_a_fault_names_its_cause_and_no_made_up_id(row, message):
    (line,) = refusal(f"kind,name,price,ability\n{row}\n").splitlines()
    assert line.startswith(f"cards.csv: {message}")


def test_a_strict_workbook_is_not_blamed_on_its_header():
    usual, strict = (
        "schemas.openxmlformats.org/officeDocument/2006",
        "purl.oclc.org/ooxml/officeDocument",
    )
    raw = patched(workbook(Wonders=ROWS), usual, strict, "xl/workbook.xml")
    assert "an ordinary Excel workbook" in refusal(raw)


@pytest.mark.parametrize(("kind", "is_named"), [("PNG", True), ("WEBP", True), ("MPO", False)])
def test_an_animation_is_named_but_not_a_cameras_preview(kind, is_named):
    first, second = (Image.new("RGB", (30, 20), colour) for colour in ("red", "blue"))
    first.save(file := io.BytesIO(), kind, save_all=True, append_images=[second])
    raw = zipped({"a.toml": pictured(), "mu.png": file.getvalue()})
    unread = import_upload(raw, "a.zip").account.unread
    assert ["only its first frame" in str(each) for each in unread] == [True] * is_named
