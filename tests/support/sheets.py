"""Spreadsheets for tests."""

import csv
import io
import re
import zipfile

import openpyxl
import pytest

from ageofciv import PackError, load_pack
from ageofciv.importing.packs import import_upload
from ageofciv.importing.sheets.notation import line_of

HEADER = ["name", "price", "ability 1"]
ROWS = [HEADER, ["Arch", 5, "shields 1"], ["Dome", 4, "shields 2"], ["Moat", 3, "shields 3"]]
ARCH, DOME, MOAT = "arch 5: shields 1", "dome 4: shields 2", "moat 3: shields 3"


def written(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue().encode()


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def workbook(**sheets):
    return saved(book_of(**sheets))


def patched(raw, old, new, part="xl/worksheets/sheet1.xml"):
    """A workbook with XML that openpyxl cannot write."""
    with zipfile.ZipFile(io.BytesIO(raw)) as before:
        parts = {name: before.read(name) for name in before.namelist()}
    assert old.encode() in parts[part], parts[part]
    parts[part] = parts[part].replace(old.encode(), new.encode())
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as after:
        for name, contents in parts.items():
            after.writestr(name, contents)
    return file.getvalue()


def refusal(raw, name="cards.csv"):
    with pytest.raises(PackError) as error:
        import_upload(raw if isinstance(raw, bytes) else raw.encode(), name)
    return str(error.value)


def outcome(raw, name="cards.xlsx"):
    """The new cards in short, and every message but the one about joining the built-in cards."""
    pack, account, *_ = import_upload(raw.encode() if isinstance(raw, str) else raw, name)
    cards = [
        f"{card.id} {getattr(card, 'coins', getattr(card, 'workers', ''))}: "
        + " | ".join("; ".join(map(line_of, each)) for each in card.ability_lists)
        for card in pack.spec.cards
        if card.id not in load_pack().numbers
    ]
    messages = map(str, (*account.unread, *account.warnings))
    return cards, [each for each in messages if "join the built-in" not in each]


def assert_outcome(raw, cards, *patterns, name="cards.xlsx"):
    found, messages = outcome(raw, name)
    assert found == cards
    assert len(messages) == len(patterns), messages
    for message, pattern in zip(messages, patterns, strict=True):
        assert re.match(pattern, message), message
