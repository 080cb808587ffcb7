"""An import reads what is plain, and names everything else."""

import datetime
import io
import json
import pickle
import random
import re
import warnings

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet.table import Table
from packs import SAMPLE, picture, pictured
from sheets import (
    ARCH,
    DOME,
    HEADER,
    MOAT,
    ROWS,
    assert_outcome,
    book_of,
    outcome,
    patched,
    refusal,
    saved,
    workbook,
    written,
)

from ageofciv import Account, PackError, import_pack, load_pack
from ageofciv.exporting.files import pack_files, zipped
from ageofciv.importing.packs import import_upload
from ageofciv.importing.sheets.notation import line_of
from ageofciv.text.account import account_text
from ageofciv.text.language import LANGUAGES, get_language

CSV = "kind,name,price,ability 1,note\n"


def wonders(rows=ROWS):
    book = book_of(Wonders=rows)
    return book, book["Wonders"]


def test_a_merged_cell_fills_its_range():
    book, sheet = wonders()
    sheet.merge_cells("B2:B4")
    assert_outcome(saved(book), [ARCH, "dome 5: shields 2", "moat 5: shields 3"])


def test_a_value_under_a_merged_cell_is_named():
    raw = patched(
        workbook(Wonders=ROWS[:3]),
        "</sheetData>",
        '</sheetData><mergeCells><mergeCell ref="B2:B1048576"/></mergeCells>',
    )
    assert_outcome(raw, [ARCH, "dome 5: shields 2"], 'Wonders!B3: "4" is not read')


def test_an_ability_merged_across_its_columns_counts_once():
    book, sheet = wonders([[*HEADER, "ability 2"], ROWS[1]])
    sheet.merge_cells("C2:D2")
    assert_outcome(saved(book), [ARCH])


def test_a_cell_merged_across_two_meanings_is_read_as_both_and_named():
    book = book_of(Civs=[["name", "workers", "main", "legacy"], ["Mu", 2, "shields 1"]])
    book["Civs"].merge_cells("C2:D2")
    assert_outcome(saved(book), ["mu 2: shields 1 | shields 1"], "Civs!C2: .* main, legacy")


def test_a_card_can_take_several_rows_under_a_merged_name():
    book, sheet = wonders([HEADER, ROWS[1], [None, None, "immune war"], ROWS[2]])
    sheet.merge_cells("A2:A3")
    assert_outcome(saved(book), [f"{ARCH}; immune war", DOME])
    sheet["B3"] = 9
    assert "Wonders!B3: another cell gives this row a different price" in refusal(saved(book))


@pytest.mark.parametrize("below", [None, [1, 2]])
def test_merged_headings_serve_all_their_columns(below):
    second = [[None, None, *below]] if below else []
    book, sheet = wonders([["Name", "Price", "Abilities"], *second, [*ROWS[1], "immune war"]])
    for cells in ("C1:D1", "A1:A2", "B1:B2")[: 3 if below else 1]:
        sheet.merge_cells(cells)
    assert_outcome(saved(book), [f"{ARCH}; immune war"])


def test_what_stands_under_a_merged_heading_and_is_no_heading_is_named():
    book, sheet = wonders([HEADER, [None, 9], ROWS[1]])
    sheet.merge_cells("A1:A2")
    assert_outcome(saved(book), [ARCH], 'Wonders!B2: "9" is not read')


def test_a_merged_banner_is_no_card():
    book, sheet = wonders([["My wonders"], HEADER, ["Cheap ones"], ROWS[1]])
    sheet.merge_cells("A1:C1")
    sheet.merge_cells("A3:C3")
    assert_outcome(saved(book), [ARCH], "Wonders!A1: .* above", "Wonders!A3: .* subheading")


@pytest.mark.parametrize("how", ["hidden", "height", "struck", "#", "//"])
def test_a_row_that_is_switched_off_is_left_out_and_named(how):
    book, sheet = wonders()
    sheet.row_dimensions[3].hidden = how == "hidden"
    sheet["A3"].font = Font(strike=how == "struck")
    sheet["A3"] = f"{how} Dome" if how in "#//" else "Dome"
    raw = saved(book)
    raw = patched(raw, '<row r="3"', '<row r="3" ht="0"') if how == "height" else raw
    assert_outcome(raw, [ARCH, MOAT], "Wonders!A3:C3: the row .*Dome")


@pytest.mark.parametrize("how", ["filter", "table", "group"])
def test_a_row_that_only_the_view_hides_is_read_and_named(how):
    book, sheet = wonders()
    sheet.row_dimensions[3].hidden = True
    if how == "group":
        sheet.row_dimensions[3].outlineLevel = 1
    else:
        owner = Table(displayName="T", ref="A1:C4") if how == "table" else sheet
        if how == "table":
            owner._initialise_columns()
            sheet.add_table(owner)
        found = owner.autoFilter if how == "table" else sheet.auto_filter
        found.ref = "A1:C4"
        found.add_filter_column(1, ["5", "3"])
    assert_outcome(saved(book), [ARCH, DOME, MOAT], "Wonders!A3: a filter or a group hides")


def test_a_hidden_column_is_read_unless_one_in_sight_replaces_it():
    book, sheet = wonders(ROWS[:2])
    sheet.column_dimensions["B"].hidden = True
    assert_outcome(saved(book), [ARCH], 'Wonders!B1: the column "price" is hidden, but it is read')
    sheet["D1"], sheet["D2"] = "Cost", 7
    assert_outcome(saved(book), ["arch 7: shields 1"], "Wonders!B1:B2: .* another one gives price")


def test_struck_cells_words_and_headings_are_left_out_and_named():
    book, sheet = wonders([[*HEADER, "ability 2"], [*ROWS[1], "immune war"], ROWS[2]])
    sheet["C2"].font = sheet["D1"].font = Font(strike=True)
    sheet["B3"] = CellRichText(TextBlock(InlineFont(strike=True), "9"), " 4")
    sheet.conditional_formatting.add("A2:C9", FormulaRule(["$E2"], font=Font(strike=True)))
    assert_outcome(
        saved(book),
        ["arch 5: ", DOME],
        "Wonders!D1:D2: .* switched off",
        'Wonders!C2: "shields 1" is struck',
        'Wonders!B3: "9" is struck',
        "Wonders!A2:C9: .* conditional format",
    )


def test_other_sheets_and_what_floats_over_a_sheet_are_named():
    stats, people = [["Name", "Cost"], ["Arch", 5]], [["Name", "Type"], ["Kim", "tester"]]
    book = book_of(Wonders=ROWS[:2], Cut=ROWS, Stats=stats, People=people, Ideas=[["Some day"]])
    book["Cut"].title, book["Old wonders"].sheet_state = "Old wonders", "veryHidden"
    sheet, chart = book["Wonders"], BarChart()
    sheet["B2"].comment = Comment("Too dear?", "Kim")
    sheet["A2"].hyperlink = "arch.html"
    sheet.add_image(Image(io.BytesIO(picture())), "E3")
    chart.add_data(Reference(sheet, 2, 1, 2, 2))
    book.create_chartsheet("Curve").add_chart(chart)
    book.create_sheet("#Wonders").append(HEADER)
    assert_outcome(
        saved(book),
        [ARCH],
        "Wonders!A2: a link",
        r'Wonders!B2: the comment "Too dear\?"',
        "Wonders!E3: a pasted picture",
        "Old wonders: this sheet is hidden",
        "Stats!A1:B2: this table is not read",
        "People!A1:B2: this table is not read",
        "Ideas!A1: this sheet is not read",
        "Curve: .* chart",
        "#Wonders!A1:C1: .* starts with #",
    )


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<f>2+3</f><v>5</v>", ARCH),
        ("<f>0.1*50</f><v>5.0000000000000009</v>", ARCH),
        ("<f>2+3</f><v/>", "Wonders!B2: this formula was saved without its value"),
        ("<f>2+3</f><v>0</v>", "Wonders!B2: this formula was saved without its value"),
        (' t="str"><f>""</f><v></v>', "arch 0: shields 1"),
        (' t="e"><f>1/0</f><v>#DIV/0!</v>', "Wonders!B2: this cell shows the error #DIV/0!"),
    ],
)
def test_a_formula_is_its_saved_value_or_a_fault(cell, expected):
    xml = cell if cell.startswith(" ") else f">{cell}"
    raw = patched(workbook(Wonders=ROWS[:2]), ' t="n"><v>5</v>', xml)
    if expected.startswith("arch"):
        assert_outcome(raw, [expected])
    else:
        assert expected in refusal(raw)


def test_a_calculated_zero_is_zero_and_a_picture_in_a_cell_is_named():
    raw = patched(workbook(Wonders=ROWS[:2]), "<v>5</v>", "<f>5-5</f><v>0</v>")
    raw = patched(raw, ' fullCalcOnLoad="1"', "", "xl/workbook.xml")
    raw = patched(raw, "</row></sheetData>", '<c t="e" vm="1"><v>#VALUE!</v></c></row></sheetData>')
    assert_outcome(raw, ["arch 0: shields 1"], "Wonders!D2: a pasted picture")


@pytest.mark.parametrize("value", ["#REF!", "=A9", datetime.date(2020, 3, 1)])
def test_a_cell_with_no_value_is_one_fault_but_only_in_a_column_that_is_read(value):
    rows = [["name", "workers", "main", "mine"], ["Mu", 2, "shields 1", value]]
    assert_outcome(workbook(Civs=rows), ["mu 2: shields 1 | "], "Civs!D1:D2: the column")
    rows[1][1] = value
    assert re.fullmatch("cards.csv: Civs!B2: .*", refusal(workbook(Civs=rows)))


@pytest.mark.parametrize(
    "header",
    [
        "Type,Name,Cost (coins),Effect,Effect 2",
        "Card type,Title,Price [0-9],Ability #1,Ability #2 (optional)",
        "kind,Name (English),coins,abilities,abilities",
        "種類,name,コスト,能力1,能力2",
    ],
)
def test_a_heading_with_a_plain_meaning_is_read(header):
    raw = f"{header}\nWonder cards,Arch,5 coins,shields 1,immune war\n"
    assert_outcome(raw, [f"{ARCH}; immune war"], name="a.csv")


@pytest.mark.parametrize(
    ("headings", "price", "message"),
    [
        ("Cost,price", 6, 'D1:D2: the column "Cost" is not read, because another one gives price'),
        ("price (old),Cost", 6, r'D1:D2: the column "price \(old\)" is not one'),
        ("# price,price", 6, "D1:D2: .* switched off"),
        ("price (v2),", 5, "E2: column E has no heading|D1: .* is read as price"),
    ],
)
def test_of_two_columns_with_one_meaning_the_surer_is_read(headings, price, message):
    cards, messages = outcome(f"kind,name,ability,{headings}\nwonder,Arch,shields 1,5,6\n", "a.csv")
    assert cards == [f"arch {price}: shields 1"]
    assert [bool(re.match(message, each)) for each in messages] == [True] * (message.count("|") + 1)


def test_subheadings_totals_and_remarks_are_no_cards():
    rows = [HEADER, ["Cheap"], ROWS[1], ["Total War", 1, "shields 9"], ["Total", 6, 2]]
    rows += [["All", "=SUM(B3:B4)"], [None, 7], [None, None, "needs a test"]]
    assert_outcome(
        workbook(Wonders=rows),
        [ARCH, "total-war 1: shields 9"],
        "Wonders!A2: .* subheading",
        "Wonders!A5:C5: .* total",
        "Wonders!A6:B6: .* total",
        "Wonders!B7: .* remark",
        "Wonders!C8: .* subheading",
    )


def test_a_second_table_has_its_own_columns_and_takes_its_kind_from_its_title():
    civs = [["Civilizations"], ["workers", "name", "legacy"], [2, "Mu", "shields 1"]]
    assert_outcome(
        workbook(Cards=[["Wonders"], *ROWS[:2], [], *civs]),
        ["mu 2:  | shields 1", ARCH],
        "Cards!A1: ",
        "Cards!A5: ",
    )


def test_a_designers_own_types_and_whatever_else_a_row_cannot_use_are_named():
    rows = [["Type", *HEADER, *[None] * 300, "note"], ["Temple", *ROWS[1], *[None] * 300, "Far"]]
    assert_outcome(
        workbook(Wonders=rows, Remove=[["id", "note"], ["petra", "Too strong"]]),
        [ARCH],
        'Wonders!A1:A2: the column "Type"',
        "Wonders!KS1:KS2: only the first 256 columns",
        'Remove!B2: "Too strong" is not read',
    )


def test_a_remark_beside_the_table_does_not_change_the_kind_of_its_rows():
    rows = [["Pack"], *ROWS[:2], [None, None, None, "Events"], ROWS[2]]
    assert_outcome(workbook(Wonders=rows), [ARCH, DOME], "Wonders!A1: ", "Wonders!D4: ")


def test_a_table_beside_the_first_is_named():
    rows = [[*HEADER, None, "name", "note"], [*ROWS[1], None, "Kim", "likes it"]]
    assert_outcome(workbook(Wonders=rows), [ARCH], "Wonders!E1:E2: .* beside", "Wonders!F1:F2: ")


def test_a_card_that_is_named_like_a_heading_is_a_card():
    raw = "kind,name,note,ability\nwonder,Title,War,shields 1\n"
    assert_outcome(raw, ["title 0: shields 1"], name="a.csv")


def test_a_csv_file_can_take_its_kind_from_its_name():
    assert_outcome(written(ROWS[:2]), [ARCH], name="My cards - Wonders.csv")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('wonder,Arch,5,shields 1,"Tall\nwonder,Dome,4,shields 2,Low', "line 3: a quotation mark"),
        ('wonder,Arch,5,shields 1,"Tall', "line 3: a quotation mark"),
        ('wonder,Arch,5,,"Tall\nwonder,Dome,4,"shields 2",Low', "line 3: a quotation mark"),
        ('wonder,Arch,5,,"Tall\nwonder,Dome,4,shields 2,12"', "line 3: a quotation mark"),
        ('wonder,"Big" Arch,5,shields 1,', "line 3: a quotation mark"),
        ("wonder,Arch,5,shields 1,Tall, thin", 'line 3: this row has more cells .* "thin"'),
        ("wonder,Arch,5,shields 1,#N/A", "E3: this cell shows the error #N/A"),
        (",,,shields 1,", "A3: this row needs a kind"),
    ],
)
def test_a_broken_csv_row_is_a_fault_with_its_place(rows, message):
    assert re.match(f"cards.csv: {message}", refusal(f"{CSV}wonder,Moat,3,shields 3,\n{rows}\n"))


def test_rows_typed_by_hand_can_be_short_and_spaced_and_a_split_ability_is_named():
    rows = 'wonder, "Arch" , 5, shields 1\nwonder,Dome,4,shields 2, if round 6,,\n'
    assert_outcome(CSV + rows, [ARCH, DOME], 'E3: "if round 6" is read as note', name="a.csv")


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.toml"])
def test_an_export_is_read_whole(name, code):
    raw = pack_files(pack := load_pack(SAMPLE), {}, name, get_language(code))[name]
    again, account, *_ = import_upload(raw, name)
    assert (again, account.unread, account.warnings) == (pack, (), ())
    assert next(iter(account.read.values()))["civ"] == len(pack.spec.civ)


def test_text_typed_where_an_ability_reads_is_named():
    rows = [[*HEADER, "ability 1 reads"], [*ROWS[1], "+1 shield."], [*ROWS[2], "Draw a card."]]
    assert_outcome(workbook(Wonders=rows), [ARCH, DOME], 'Wonders!D3: "Draw a card." is not read')


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("The Americas", "americas"),
        ("South and Southeast Asia", "south-asia"),
        ("南・東南アジア", "south-asia"),
        ("月面", "moon"),
    ],
)
def test_a_region_can_have_the_name_that_the_editor_shows(typed, meant):
    rows = [["kind", "id", "name", "workers", "region", "main"], ["region", "moon", "月面"]]
    rows.append(["civ", "mu", "Mu", 2, typed, f"shields 1, per civ region {typed}"])
    toml = pictured().decode().replace("picture = 'mu.png'", f"region = '{typed}'")
    toml = toml.replace("[[civ]]", "regions = [{ id = 'moon', name = '月面' }]\n[[civ]]")
    civ = import_upload(written(rows), "a.csv").pack.find("mu")
    assert (civ.region, civ.main[0].per.region) == (meant, meant)
    assert import_upload(toml.encode(), "a.toml").pack.find("mu").region == meant


def test_files_that_came_along_and_were_not_used_are_named(tmp_path):
    files = {"a.toml": pictured("art/mu.png"), "art/mu.png": picture(), "art/Old.png": picture()}
    files |= {"art/.DS_Store": b"", "art/Thumbs.db": b"", "rules.txt": b"?"}
    account = import_upload(zipped(files), "a.zip").account
    assert account.read == {"": {"pack": 1, "civ": 1, "picture": 1}}
    assert [each.file for each in account.unread] == ["art/Old.png", "rules.txt"]
    (tmp_path / "art").mkdir()
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    assert [each.file for each in import_pack(tmp_path / "a.toml").account.unread] == [
        "art/Old.png"
    ]


def test_the_library_warns_of_what_was_not_read_even_in_a_pack_that_is_extended(tmp_path):
    (tmp_path / "base.csv").write_text("kind,name,ability,artist\nwonder,Arch,shields 1,Kim\n")
    (path := tmp_path / "a.toml").write_text(
        'format = 2\nid = "a"\nname = "A"\nextends = "base.csv"'
    )
    with pytest.warns(UserWarning, match="base.csv, ") as caught:
        pack = load_pack(path)
    assert 'base.csv, D1:D2: the column "artist"' in str(caught[-1].message)
    with warnings.catch_warnings(action="error"):
        imported = import_pack(path)
    assert (imported.pack, imported.account.read["base.csv"]) == (pack, {"wonder": 1})
    assert json.loads(json.dumps(imported.account.as_dict()))["unread"][0]["cell"] == "D1:D2"


def test_an_import_and_its_refusal_pickle_with_their_account():
    raw = b"kind,name,wrokers,ability\ncvi,Mu,2,shields 1\n"
    with pytest.raises(PackError) as caught:
        import_upload(raw, "a.csv")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.account) == (str(caught.value), caught.value.account)
    imported = import_upload(raw.replace(b"cvi", b"wonder"), "a.csv")
    assert pickle.loads(pickle.dumps(imported)) == imported
    text = account_text(imported.account, get_language("ja"))
    assert (text.read, "workers" in text.unread[0]) == (["ワンダー1枚"], True)


def messy_rows(rng, marks):
    """Tables as designers keep them, in which every cell but a heading or a kind has its own mark."""

    def value(heading):
        n = next(marks)
        return {
            "kind": rng.choice(["wonder", "Wonders", "wonder", "#wonder"]),
            "ability": f"shields {n % 90 + 1}, if at least {n // 90 + 1} of coin",
        }.get(heading.partition(" ")[0], f"mark{n}x")

    rows = [[value("title")] for _ in range(rng.randint(0, 2))]
    for _ in range(rng.randint(1, 2)):
        extra = ["kind", "note", "text", "ability 2", "Title", "artist", "", "", "legacy 1 reads"]
        header = ["name", "ability 1", *rng.sample(extra, rng.randint(0, 6))]
        rng.shuffle(header)
        rows.append(header)
        for _ in range(rng.randint(1, 8)):
            share = rng.choice([0.2, 0.8, 1, 1])
            row = [value(h) if rng.random() < share else "" for h in header]
            if any(row) and rng.random() < 0.95:
                row[header.index("name")] = value("name")
            rows.append(row + [value("beyond")] * (rng.random() < 0.03))
    return rows


def messy_book(rng, marks):
    names = rng.sample(["Wonders", "Wonder", "Notes", "#Wonders"], rng.randint(1, 3))
    book = book_of(**{name: messy_rows(rng, marks) for name in names})
    for sheet in book:
        sheet.sheet_state = (
            "hidden" if sheet is not book.active and rng.random() < 0.2 else "visible"
        )
        for _ in range(rng.randint(0, 4)):
            cell = sheet.cell(rng.randint(1, sheet.max_row), rng.randint(1, sheet.max_column))
            match rng.randrange(4):
                case 0:
                    sheet.row_dimensions[cell.row].hidden = True
                case 1:
                    sheet.column_dimensions[cell.column_letter].hidden = True
                case 2:
                    cell.font = Font(strike=True)
                case 3:
                    sheet.cell(cell.row + 20, cell.column + 9, f"mark{next(marks)}x")
        if rng.random() < 0.1:
            heading = next(cell for row in sheet for cell in row if cell.value == "name")
            sheet.merge_cells(f"{heading.coordinate}:{heading.offset(1).coordinate}")
        elif rng.random() < 0.5:
            row, column = rng.randint(1, sheet.max_row), rng.randint(1, sheet.max_column)
            sheet.merge_cells(
                None, row, column, row + rng.randint(0, 2), column + rng.randint(0, 1)
            )
    return book


def is_named(cell, sheet_name, messages):
    for each in messages:
        sheet, _, cells = each.cell.rpartition("!")
        if each.cell == sheet_name != "":
            return True
        if sheet == sheet_name and re.fullmatch(r"[A-Z]+\d+(:.*)?", cells):
            left, top, right, bottom = range_boundaries(cells)
            if left <= cell.column <= right and top <= cell.row <= bottom:
                return True
    return False


def test_every_typed_cell_is_in_the_pack_or_named_and_nothing_switched_off_is_played():
    played = named = 0
    for seed in range(150):
        rng, marks, is_csv = random.Random(seed), iter(range(8000)), seed % 3 == 0
        book = book_of(Wonders=messy_rows(rng, marks)) if is_csv else messy_book(rng, marks)
        raw = written(book.active.values) if is_csv else saved(book)
        try:
            pack, account, *_ = import_upload(raw, "Wonders.csv" if is_csv else "a.xlsx")
        except PackError:
            continue
        lines = {line_of(each) for card in pack.spec.wonder for each in card.abilities}
        for sheet, cell in ((s, c) for s in book for row in s for c in row):
            if not re.match("mark|shields", text := cell.value or ""):
                continue
            is_played = f'"{text}"' in pack.json or text in lines
            assert is_played or is_named(cell, "" if is_csv else sheet.title, account.unread), seed
            is_hidden = (
                sheet.row_dimensions[cell.row].hidden and cell.coordinate not in sheet.merged_cells
            )
            assert not (
                is_played and (is_hidden or cell.font.strike or sheet.sheet_state != "visible")
            ), seed
            played, named = played + is_played, named + (not is_played)
    assert min(played, named) > 500


def test_any_jumble_of_cells_is_a_pack_or_a_refusal_that_can_be_translated():
    words = [*HEADER, "kind", "id", "main", "top", "from", "extends", "picture", "ability 1 reads"]
    words += ["wonder", "civ", "pack", "region", "remove", "tech", "Total", "#", "{x}", '"', ";"]
    words += ["shields 1", "petra", "built-in", "=A1", "#REF!", "a\nb,c", "-", 3, 0, 2.5, True]
    outcomes = set()
    for seed in range(120):
        rng = random.Random(seed)
        rows = [rng.choices([*words, *[None] * 20], k=4) for _ in range(4)]
        rows[rng.randrange(2)] = [*rng.sample(words[:11], 3), "name"]
        book, sheet = wonders(rows)
        sheet.merge_cells(None, rng.randint(1, 2), rng.randint(1, 3), rng.randint(2, 4), 3)
        try:
            account = import_upload(saved(book) if seed % 2 else written(rows), "Civs.csv").account
        except PackError as error:
            account = Account(unread=error.faults)
        text = account_text(account, get_language("ja"))
        assert text.read or text.unread, seed
        outcomes.add(bool(text.read))
    assert outcomes == {True, False}
