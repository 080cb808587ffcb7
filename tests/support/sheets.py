"""Spreadsheets for tests."""

import csv
import io
import zipfile

import openpyxl
import pytest

from ageofciv import PackError
from ageofciv.importing.packs import import_upload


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
