"""Tell a row that sums up other rows from a card with a name like Total Eclipse."""

import re
from collections import defaultdict

from ageofciv.cards.normalising import whole_number
from ageofciv.importing.sheets.columns import column_named, kind_named, words_of
from ageofciv.importing.sheets.grid import Row

_WORD = re.compile(
    r"\b((grand |sub ?)?(total|sum|average|avg|mean|median|count)s?|(max|min)(imum)?|number of)\b"
    r"|合計|小計|総計|平均|最大|最小|^計$"
)
_FILLER = re.compile(r"\b(of|all|cards?|\d+)\b|枚数|カード")


class Totals:
    """The running sum of every column, over the rows of the cards that were added so far."""

    def __init__(self) -> None:
        self._sums = defaultdict[int, int](int)
        self._latest: dict[int, int] = {}  # This is each column's sum before its last number.
        # These are the sums before each of its other numbers.
        self._earlier = defaultdict[int, set[int]](set)

    def add(self, row: Row) -> None:
        for place, number in _numbers(row).items():
            if place in self._latest:
                self._earlier[place].add(self._latest[place])
            self._latest[place] = self._sums[place]
            self._sums[place] += number

    def is_total(self, row: Row, *, has_kind: bool) -> bool:
        """Return whether a row that has nothing but words and numbers is a total."""
        labels = [words_of(row[place].text) for place in sorted(row)[:2]]
        subjects = [_WORD.sub("", label) for label in labels if _WORD.search(label)]
        has_formula = any(cell.is_sum for cell in row.values())
        if not has_kind and (has_formula or any(map(_is_about_the_table, subjects))):
            return True
        return bool(subjects) and (has_formula or self._adds_up(row))

    def _adds_up(self, row: Row) -> bool:
        """Return whether one of the row's numbers is the sum of two or more that stand right above it."""
        return any(
            total and self._sums[place] - total in self._earlier[place]
            for place, total in _numbers(row).items()
        )


def _numbers(row: Row) -> dict[int, int]:
    values = {place: whole_number(cell.text[:20]) for place, cell in row.items()}
    return {place: value for place, value in values.items() if isinstance(value, int)}


def _is_about_the_table(subject: str) -> bool:
    subject = _FILLER.sub("", subject).strip()
    return not subject or bool(column_named(subject) or kind_named(subject))
