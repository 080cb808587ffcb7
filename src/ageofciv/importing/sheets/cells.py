"""Keep a text a text in a CSV file, where a spreadsheet would read something into it."""

import re

# What it would take for a formula, a number, a truth value or a date, or would trim
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|.*\s$",
    re.IGNORECASE | re.DOTALL,
)
# Where lists are parted by semicolons or tabs, a spreadsheet starts a new cell at each.
_INNER_FORMULA = r"""(?<=[;\t\r\n]){}(?='*\s{{0,99}}"*[=+\-@])"""
BLANK = ("", "-", "–", "—", "－")  # as people mark a cell that does not apply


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
