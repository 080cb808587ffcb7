"""Escape the texts that a spreadsheet program would not read from a CSV file as text."""

import re

# A spreadsheet would trim these texts, or take them for a formula, a number, a truth value or a
# date.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|.*\s$",
    re.IGNORECASE | re.DOTALL,
)
# In some locales, a spreadsheet starts a new cell at each semicolon or tab.
_INNER_FORMULA = r"""(?<=[;\t\r\n]){}(?='*\s{{0,99}}"*[=+\-@])"""
BLANK = ("", "-", "–", "—", "－")  # People type these in a cell that does not apply.


def escape_cell(text: str) -> str:
    text = re.sub(_INNER_FORMULA.format(""), "'", text)
    return f"'{text}" if _NOT_TEXT.match(text) else text


def unescape_cell(cell: str) -> str:
    """Return the text that `escape_cell` was given. Any other cell loses the spaces around it."""
    is_escaped = cell.startswith("'") and _NOT_TEXT.match(cell[1:])
    return re.sub(_INNER_FORMULA.format("'"), "", cell[1:] if is_escaped else cell.strip())


def typed_text(cell: str) -> str:
    """Return what the cell says, which is nothing if it has only spaces or a dash."""
    return "" if cell.strip() in BLANK else unescape_cell(cell)
