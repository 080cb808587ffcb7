"""Turn a table into database rows, and back."""

import json
import logging
from collections.abc import Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import RULES_VERSION
from ageofciv.game.game import Game, dealt, play_all
from ageofciv.server.errors import DamagedTable
from ageofciv.server.keys import for_log
from ageofciv.server.tables.db.careers import career_text
from ageofciv.server.tables.model.bot_version import BotVersion
from ageofciv.server.tables.model.chat import Chat, ChatLine
from ageofciv.server.tables.model.club_points import scores_at
from ageofciv.server.tables.model.match import Match, Side
from ageofciv.server.tables.model.modes import parse_mode
from ageofciv.server.tables.model.news import news_of, reminder_time
from ageofciv.server.tables.model.result import Scoring
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.table import Table

logger = logging.getLogger(__name__)
# Fields of `Table` that have a column of the same name
_FIXED = ("id", "bot_seed", "opener", "club")
_CHANGING = (
    "is_listed",
    "turn_seconds",
    "host",
    "stand_in_host",
    "position_version",
    "row_version",
    "pace",
    "turn_began",
    "is_settled",
    "rematch",
    "updated_at",
    "decided_at",
    "weights",
    "deal",
    "had_hint",
)
_PLAIN = (*_CHANGING, "waiting_for", "awaited", "deadline")
_read_plain = attrgetter(*_PLAIN)


def first_columns(table: Table) -> dict[str, object]:
    return {
        **{name: getattr(table, name) for name in _FIXED},
        **columns_of(table, None),
        "mode": str(table.mode),
        "created_at": table.updated_at,
    }


def _short_columns(table: Table) -> dict[str, object]:
    return {
        **dict(zip(_PLAIN, _read_plain(table), strict=True)),
        "remind_at": reminder_time(table),
        "requests": "\n".join(table.requests),
        "barred": "\n".join(table.barred),
        "scoring": table.scoring.value,
        "in_match": json.dumps(table.match) if table.match else "",
        "stake": table.stake.value,
    }


def columns_of(table: Table, before: Table | None) -> dict[str, object]:
    """Return the table's row, without the columns that are as they were `before`."""
    columns = _short_columns(table)
    if before is not None:
        old = _short_columns(before)
        columns = {name: value for name, value in columns.items() if value != old[name]}
    if before is None or before.game is not table.game:
        columns["moves"] = "\n".join(table.game.moves)
        if table.mode.scenario:
            columns["medal"] = table.medal
    if before is None or before.stand_in_moves != table.stand_in_moves:
        columns["stand_in_moves"] = " ".join(map(str, sorted(table.stand_in_moves)))
    is_new_turn = before is None or before.turn != table.turn
    if is_new_turn or "stand_in_host" in columns or (before and before.seats != table.seats):
        columns["seen_at"] = table.updated_at
    if before is None or before.game.setup is not table.game.setup:
        setup = table.game.setup
        columns |= {"setup": json.dumps(setup.arguments()), "rules": setup.rules}
    if before is None or before.bots is not table.bots:
        columns["bots"] = table.bots.text if table.bots else ""
    if before is None or before.pack is not table.pack:
        columns["pack"] = table.pack.digest
    if (news := news_of(table)) and (before is None or news != news_of(before)):
        columns["news_at"] = table.updated_at
    if before is None or before.chat is not table.chat:
        columns["chat"] = chat_text(table.chat)
    return columns


def chat_text(chat: Chat) -> str:
    parts = {"lines": chat.lines, "mutes": sorted(chat.mutes), "receipts": chat.receipts}
    return json.dumps(parts, ensure_ascii=False)


def chat_from(text: str) -> Chat:
    parts = {"lines": [], "mutes": [], "receipts": []} | json.loads(text or "{}")
    return Chat(
        tuple(ChatLine(*line) for line in parts["lines"]),
        frozenset((listener, colour) for listener, colour in parts["mutes"]),
        tuple((colour, receipt) for colour, receipt in parts["receipts"]),
    )


def _match_from(text: str) -> Match:
    first_id, first, *invitation = json.loads(text)
    return Match(first_id, tuple(Side(*each) for each in first), *invitation)


def seat_rows(table: Table) -> list[dict[str, object]]:
    scores = scores_at(table) or [(None, None)] * len(table.seats)
    return [
        {field.name: getattr(seat, field.name) for field in fields(Seat)}
        | {"table_id": table.id, "seat": number, "away": seat.away.value}
        | {"place": place, "club_points": points, "career": career_text(table, seat.holder)}
        | {"result_at": table.decided_at}
        for number, (seat, (place, points)) in enumerate(zip(table.seats, scores, strict=True))
    ]


def table_from(rows: Sequence[Any], pack: Pack, max_moves: int | None = None) -> Table:
    """Replay the rows of a table joined with its seats."""
    try:
        return _replayed(rows, pack, max_moves)
    except (ValueError, TypeError, KeyError) as error:
        logger.warning("Table %s cannot be replayed: %s", for_log(rows[0].id), error)
        raise DamagedTable from error


def _replayed(rows: Sequence[Any], pack: Pack, max_moves: int | None) -> Table:
    row = rows[0]
    if row.rules > RULES_VERSION:
        raise ValueError(f"it needs rules version {row.rules}")
    moves = row.moves.splitlines()[:max_moves]
    game = dealt(Game, pack=pack, rules=row.rules, **json.loads(row.setup))
    play_all(game, moves)
    if len(rows) != game.players:
        raise ValueError("its seats do not match its players")
    seats = (Seat(*(getattr(each, field.name) for field in fields(Seat))) for each in rows)
    return Table(
        **{name: getattr(row, name) for name in (*_FIXED, *_CHANGING)},
        game=game,
        seats=tuple(replace(seat, away=Away(seat.away)) for seat in seats),
        stand_in_moves=frozenset(n for n in map(int, row.stand_in_moves.split()) if n < len(moves)),
        requests=tuple(row.requests.splitlines()),
        has_begun=row.waiting_for != "players",
        is_stopped=row.waiting_for == "nobody",
        mode=parse_mode(row.mode),
        barred=tuple(row.barred.splitlines()),
        chat=chat_from(row.chat),
        scoring=Scoring(row.scoring),
        match=_match_from(row.in_match) if row.in_match else None,
        stake=Stake(row.stake),
        bots=BotVersion.parse(row.bots),
    )
