"""Write a run's data as rows, for spreadsheets and data frames."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import NO_CARD
from ageofciv.importing.sheets.cells import escape_cell
from ageofciv.lab.balance.findings import Findings
from ageofciv.lab.balance.outcomes import Outcome, SeatResult
from ageofciv.lab.balance.sources import SOURCES
from ageofciv.lab.balance.strength import unit_of
from ageofciv.lab.balance.trials import LEGACY, subject_of
from ageofciv.lab.rates import Estimate
from ageofciv.text.language import Language

Row = dict[str, str | int | float]
_HELD = {"civs": "civ", "wonders": "wonder", "techs": "tech", "innovation": "innovation"}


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
            row |= _figure(name, findings.measures[topic].get(card.id))
        row["flags"] = " ".join(findings.flags.get(card.id, ()))
        for name, subject in (("points", card.id), ("legacy_points", subject_of(LEGACY, card))):
            row |= _figure(name, findings.strengths.get(subject))
        yield row | {"unit": unit_of(findings.experiment.pack, card.id)}


def _figure(name: str, estimate: Estimate | None) -> Row:
    columns = (name, f"{name}_low", f"{name}_high", f"{name}_count")
    return {column: round(estimate[n], 4) if estimate else "" for n, column in enumerate(columns)}


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    # Without the byte order mark, Excel misreads Japanese.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        for number, row in enumerate(rows):
            if not number:
                writer.writerow(row)
            writer.writerow(
                escape_cell(each) if isinstance(each, str) else each for each in row.values()
            )
