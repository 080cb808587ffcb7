"""A run's data as tables, for spreadsheets and data frames."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import NO_CARD
from ageofciv.lab.balance.findings import Findings
from ageofciv.lab.balance.outcomes import Outcome, SeatResult
from ageofciv.lab.balance.sources import SOURCES
from ageofciv.text.language import Language

Row = dict[str, str | int | float]
_HELD = {"civs": "civ", "wonders": "wonder", "techs": "tech", "innovation": "innovation"}
# What a spreadsheet would take for a formula, a number, a truth value or a date
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)


def game_rows(pack: Pack, outcomes: Iterable[Outcome], language: Language) -> Iterator[Row]:
    for outcome in outcomes:
        row: Row = {"game": outcome.number + 1, "trial": outcome.trial, "deal": outcome.deal + 1}
        for seat, seat_result in enumerate(outcome.seats):
            row |= {
                f"seat{seat}_{k}": value for k, value in _seat(pack, seat_result, language).items()
            }
        yield row


def _seat(pack: Pack, seat_result: SeatResult, language: Language) -> Row:
    cards = [pack.card(number) for number in dict.fromkeys(seat_result.cards)]
    assigned = None if seat_result.assigned == NO_CARD else pack.card(seat_result.assigned)
    return {
        "win_share": float(seat_result.win_share),
        "points": seat_result.points,
        "points_after_round_3": seat_result.halfway_points,
        **{f"points_{name}": n for name, n in zip(SOURCES, seat_result.sources, strict=True)},
        "assigned": language.name(assigned) if assigned else "",
        "assigned_id": assigned.id if assigned else "",
        **{
            column: " | ".join(language.name(card) for card in cards if card.section == section)
            for column, section in _HELD.items()
        },
        "card_ids": " ".join(card.id for card in cards),
        "dawns": " ".join(seat_result.dawns),
        "rests": seat_result.rests,
    }


def card_rows(findings: Findings, language: Language) -> Iterator[Row]:
    for card in findings.experiment.pack.spec.cards:
        row: Row = {"id": card.id, "name": language.name(card), "kind": card.section}
        for topic, name in (("effect", "wins"), ("use", "use")):
            columns = (name, f"{name}_low", f"{name}_high", f"{name}_count")
            estimate = findings.measures[topic].get(card.id)
            for nth, column in enumerate(columns):
                row[column] = round(estimate[nth], 4) if estimate else ""
        yield row | {"flags": " ".join(findings.flags.get(card.id, ()))}


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    # Without the byte order mark, Excel misreads Japanese.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        for number, row in enumerate(rows):
            if not number:
                writer.writerow(row)
            writer.writerow(map(_as_text, row.values()))


def _as_text(cell: str | float) -> str | float:
    if not isinstance(cell, str):
        return cell
    # Where lists are parted by semicolons or tabs, a spreadsheet starts a new cell at each.
    cell = re.sub(r"(?<=[;\t\r\n])(?=\s*\"*[=+\-@])", "'", cell)
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell
