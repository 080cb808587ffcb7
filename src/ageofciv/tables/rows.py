"""A table as database rows, and back."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import RULES_VERSION
from ageofciv.game.game import Game, notation_of, setup_of
from ageofciv.tables.chat import Chat, Line
from ageofciv.tables.purpose import Purpose
from ageofciv.tables.seat import Away, Seat
from ageofciv.tables.table import Table


def _short_columns(table: Table) -> dict[str, object]:
    mover = table.mover
    return {
        "host": table.host,
        "version": table.version,
        "revision": table.revision,
        "requests": "\n".join(table.requests),
        "waiting_for": table.waiting_for,
        "mover": mover.holder if mover and mover.is_playing else None,
        "pace": table.pace,
        "turn_began": table.turn_began,
        "deadline": table.deadline,
        "is_settled": table.is_settled,
        "rematch": table.rematch,
        "barred": "\n".join(table.barred),
        "updated_at": table.updated_at,
    }


def columns_of(table: Table, before: Table | None) -> dict[str, object]:
    """The table's row, less the columns that are as they were `before`."""
    columns = _short_columns(table)
    if before is not None:
        old = _short_columns(before)
        columns = {name: value for name, value in columns.items() if value != old[name]}
    if before is None or before.game is not table.game:
        columns["moves"] = "\n".join(notation_of(table.game))
        if table.purpose.kind:
            columns["medal"] = table.medal
    if before is None or before.turn != table.turn or before.seats != table.seats:
        columns["seen_at"] = table.updated_at
    if before is None or setup_of(before.game) is not setup_of(table.game):
        columns["setup"] = json.dumps(setup_of(table.game).arguments())
    if before is None or before.chat is not table.chat:
        chat = {"lines": table.chat.lines, "mutes": sorted(table.chat.mutes)}
        columns["chat"] = json.dumps(chat, ensure_ascii=False)
    return columns


def seat_rows(table: Table) -> list[dict[str, object]]:
    return [
        {"table_id": table.id, "seat": number, **asdict(seat), "away": seat.away.value}
        for number, seat in enumerate(table.seats)
    ]


def table_from(rows: Sequence[Any], pack: Pack, most_moves: int | None = None) -> Table:
    """Replay the rows of a table joined with its seats. Damage is a `ValueError` or the like."""
    row = rows[0]
    if row.rules > RULES_VERSION:
        raise ValueError(f"it needs rules version {row.rules}")
    game = Game(pack=pack, **json.loads(row.setup))
    for number, move in enumerate(row.moves.splitlines()[:most_moves], 1):
        try:
            game.play(move)
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from None
    if len(rows) != setup_of(game).players:
        raise ValueError("its seats do not match its players")
    chat = json.loads(row.chat) if row.chat else {"lines": [], "mutes": []}
    return Table(
        id=row.id,
        host=row.host,
        game=game,
        seats=tuple(
            Seat(s.colour, s.name, s.bot, s.holder, Away(s.away), s.missed, s.rating, s.claim)
            for s in rows
        ),
        pace=row.pace,
        bot_seed=row.bot_seed,
        version=row.version,
        revision=row.revision,
        requests=tuple(row.requests.splitlines()),
        updated_at=row.updated_at,
        has_begun=row.waiting_for != "players",
        is_listed=row.is_listed,
        opener=row.opener,
        turn_seconds=row.turn_seconds,
        turn_began=row.turn_began,
        is_settled=row.is_settled,
        rematch=row.rematch,
        purpose=Purpose.from_text(row.purpose),
        barred=tuple(row.barred.splitlines()),
        chat=Chat(
            tuple(Line(*line) for line in chat["lines"]),
            frozenset((listener, colour) for listener, colour in chat["mutes"]),
        ),
    )
