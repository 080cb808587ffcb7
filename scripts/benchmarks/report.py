"""Lay the figures out as tables."""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks.run import SECONDS, Figure
from benchmarks.targets import times_as_fast, verdicts

Row = Sequence[str]


def shown(figure: Figure) -> str:
    value, unit = (
        (figure.value * 1000, "ms") if figure.unit == SECONDS else (figure.value, figure.unit)
    )
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def table(headings: Row, rows: Iterable[Row]) -> str:
    """Align the first column to the left, and the others to the right."""
    lines = [headings, *rows]
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    aligned = ([name.ljust(first), *map(str.rjust, cells, others)] for name, *cells in lines)
    return "\n".join("   ".join(each).rstrip() for each in aligned) if lines[1:] else ""


def by_case(title: str, figures: list[Figure]) -> str:
    """Give each thing a row and each case a column. Of times, the longest come first."""
    cases = list(dict.fromkeys(each.case for each in figures))
    ordered = sorted(figures, key=lambda each: -each.value * (each.unit == SECONDS))
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for each in ordered:
        rows.setdefault((each.name, each.unit), {})[each.case] = shown(each)
    lines = ([name, *(cells.get(case, "") for case in cases)] for (name, _), cells in rows.items())
    return table([title, *cases], lines)


def comparisons(figures: list[Figure]) -> Iterator[Row]:
    ours = {(each.name, each.case, each.unit): each for each in figures if not each.checkout}
    for theirs in figures:
        if theirs.checkout and (own := ours.get((theirs.name, theirs.case, theirs.unit))):
            ratio = f"{times_as_fast(own, theirs):.2f}"
            yield own.name, own.case, shown(own), theirs.checkout, shown(theirs), ratio


def targets(figures: list[Figure]) -> Iterator[Row]:
    for ours, theirs, target in verdicts(figures):
        beside, aim = target.peer or target.commit or "the limit", f"{target.times:g}"
        if theirs:
            ratio = times_as_fast(ours, theirs)
            verdict = "met" if ratio >= target.times else "MISSED"
            yield ours.name, shown(ours), beside, shown(theirs), f"{ratio:.2f}", aim, verdict
        else:
            yield ours.name, shown(ours), beside, "not measured", "", aim, ""


def text_of(figures: list[Figure]) -> str:
    ours = [each for each in figures if not each.checkout]
    slowest = sorted((each for each in ours if each.unit == SECONDS), key=lambda each: -each.value)
    parts = dict.fromkeys(each.part for each in (*slowest, *ours))
    beside = "ours", "beside", "theirs", "times as fast"
    tables = (
        *(by_case(part, [each for each in ours if each.part == part]) for part in parts),
        table(("other checkouts", "case", *beside), comparisons(figures)),
        table(("targets", *beside, "target", ""), targets(figures)),
    )
    return "\n\n".join(filter(None, tables))
