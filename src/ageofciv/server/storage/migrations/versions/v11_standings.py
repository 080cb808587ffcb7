"""Move club points to the seats of their games, and mend what had drifted from the games."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"

_OUT = ("resigned", "removed")


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("scoring", sa.String(16), nullable=False, server_default="ordinary")
    )
    op.add_column("tables", sa.Column("decided_at", sa.Double))
    for name in ("missed_deadlines", "lapse_round"):
        op.add_column("seats", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("place", sa.Integer))
    op.add_column("seats", sa.Column("club_points", sa.Double))
    op.drop_column("subscriptions", "site")
    db = op.get_bind()
    _mark_decided(db)
    _mark_continuations()
    _count_missed_deadlines(db)
    _place_rolled_back_games(db)
    _move_places()
    _follow_retired_players(db)
    _unite_members(db)
    _follow_members(db)


def _rows(db: sa.Connection, query: str, **values: object) -> Sequence[Any]:
    return db.execute(sa.text(query), values).all()


def _for_each(db: sa.Connection, statement: str, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        db.execute(sa.text(statement), rows)


def _by_table(seats: Sequence[Any]) -> list[tuple[str, list[Any]]]:
    return [(key, list(group)) for key, group in groupby(seats, lambda seat: seat.table_id)]


def _last_person(people: Sequence[Any]) -> Any:
    order = sorted(people, key=lambda seat: (seat.away not in _OUT, seat.out_order))
    is_alone = len(order) > 1 and order[-2].away in _OUT
    return order[-1] if is_alone and order[-2].out_order != order[-1].out_order else None


def _mark_decided(db: sa.Connection) -> None:
    """Mark each game that has a result as scored by the first rules, and date a rated one by its rating."""
    mark = "UPDATE tables SET scoring = 'first', decided_at = updated_at WHERE "
    op.execute(mark + "waiting_for = 'nobody'")
    people = _rows(
        db,
        "SELECT s.table_id, s.away, s.out_order FROM seats s JOIN tables t ON t.id = s.table_id"
        " WHERE t.waiting_for IN ('person', 'bot', 'return') AND s.bot IS NULL"
        " AND t.id IN (SELECT table_id FROM seats WHERE out_order > 0) ORDER BY s.table_id",
    )
    decided = [{"id": key} for key, seats in _by_table(people) if _last_person(seats)]
    _for_each(db, mark + "id = :id", decided)
    op.execute(
        "UPDATE tables SET decided_at = r.at"
        " FROM (SELECT table_id, min(at) AS at FROM results GROUP BY table_id) r"
        " WHERE r.table_id = tables.id AND r.at < tables.decided_at - 60"
    )
    op.execute("UPDATE tables SET scoring = 'club' WHERE club IS NOT NULL AND decided_at IS NULL")


def _mark_continuations() -> None:
    """Mark the games that were played on from a replay.

    Only they have more moves than their table played. Passes are left out of the count, since the
    table plays the forced ones by itself.
    """
    count = (
        "1 + length(moves) - length(replace(moves, '\n', ''))"
        " - (length(moves) - length(replace(moves, 'pass', ''))) / 4"
    )
    op.execute(
        f"UPDATE tables SET purpose = 'continued ' || CAST({count} - version AS TEXT)"
        f" WHERE purpose = '' AND opener IS NULL AND moves != '' AND {count} > version"
        " AND (SELECT count(*) FROM seats WHERE table_id = tables.id AND bot IS NULL) = 1"
    )


def _lines(chat: str) -> list[Any]:
    with suppress(ValueError, KeyError, TypeError):  # an empty or damaged chat
        return [line for line in json.loads(chat)["lines"] if len(line) == 5]
    return []


def _count_missed_deadlines(db: sa.Connection) -> None:
    query = "SELECT id, chat FROM tables WHERE decided_at IS NULL AND chat LIKE '%\"clock\"%'"
    notices = [
        {"id": table_id, "colour": colour}
        for table_id, chat in _rows(db, query)
        for _, kind, colour, _, _ in _lines(chat)
        if kind == "clock"
    ]
    update = "UPDATE seats SET missed_deadlines = missed_deadlines + 1 WHERE "
    _for_each(db, update + "table_id = :id AND colour = :colour", notices)
    op.execute(update + "away = 'clock' AND missed_deadlines = 0")


def _place_rolled_back_games(db: sa.Connection) -> None:
    """Place rolled-back games again, since their stored places are of an ending that was dropped.

    A full chat may have lost the notice, so its game counts too.
    """
    seats = _rows(
        db,
        "SELECT s.* FROM seats s JOIN tables t ON t.id = s.table_id"
        " WHERE t.club IS NOT NULL AND t.is_settled AND (t.chat LIKE '%\"rolled_back\"%'"
        " OR t.chat LIKE :has_lines AND t.chat NOT LIKE :has_first) ORDER BY s.table_id, s.seat",
        has_lines='{"lines": [[%',
        has_first='{"lines": [[1,%',
    )
    update = "UPDATE club_seats SET place = :place WHERE table_id = :id AND colour = :colour"
    for table_id, people in _by_table(seats):
        with suppress(ValueError, TypeError, KeyError):  # a damaged game keeps what is stored
            places = zip(people, _places(db, table_id, people), strict=True)
            rows = [{"id": table_id, "colour": s.colour, "place": place} for s, place in places]
            _for_each(db, update, rows)


def _places(db: sa.Connection, table_id: str, people: Sequence[Any]) -> Sequence[int | None]:
    """Place a game by the first rules of scoring. One with no result or no winner has no places."""
    last = _last_person(people)
    scores = [()] * len(people) if last else _final_scores(db, table_id)
    if scores is None or any(seat.away == "removed" for seat in people):
        return [None] * len(people)
    keys = [
        (seat is not last, is_out, -seat.out_order, seat.missed > 2 and not is_out, score)
        for seat, score in zip(people, scores, strict=True)
        for is_out in [seat.away in _OUT]
    ]
    return [1 + sum(other < key for other in keys) for key in keys]


def _final_scores(db: sa.Connection, table_id: str) -> Sequence[tuple[int, ...]] | None:
    """Replay a game for its scores. It is read as a record, which every later release can do."""
    from ageofciv.game.game import Game

    query = "SELECT t.*, p.json FROM tables t JOIN packs p ON p.digest = t.pack WHERE id = :id"
    (row,) = _rows(db, query, id=table_id)
    record = {
        "format": 1,
        "rules": row.rules,
        "pack": json.loads(row.json),
        **json.loads(row.setup),
    }
    game = Game.from_record(record | {"moves": row.moves.splitlines()})
    players = game.view()["players"]
    return [(-p["points"], -p["workers"], -p["coins"]) for p in players] if game.is_over else None


def _move_places() -> None:
    op.execute(
        "UPDATE seats SET place = c.place, club_points = c.points FROM ("
        " SELECT a.table_id, a.colour, a.place,"
        "  sum(CASE WHEN a.place < b.place THEN 6.0 WHEN a.place = b.place THEN 3.0 ELSE 0 END)"
        "  / count(*) AS points"
        " FROM club_seats a JOIN club_seats b ON b.table_id = a.table_id AND b.colour != a.colour"
        " WHERE a.place IS NOT NULL GROUP BY a.table_id, a.colour, a.place"
        ") c WHERE c.table_id = seats.table_id AND c.colour = seats.colour"
    )
    op.drop_column("club_seats", "place")


def _hand_over(db: sa.Connection, seat: Any, holder: str | None) -> None:
    """Give a seat to this player. With none, it loses its name and messages, as in a deletion."""
    values = {"id": seat.table_id, "colour": seat.colour, "old": seat.holder}
    values["new"] = holder or f"erased-{hashlib.sha256(seat.holder.encode()).hexdigest()[:32]}"
    changes = "holder = :new" if holder else "holder = :new, name = '', rating = NULL"
    _for_each(db, f"UPDATE seats SET {changes} WHERE table_id = :id AND colour = :colour", [values])
    ((chat,),) = _rows(db, "SELECT chat FROM tables WHERE id = :id", id=seat.table_id)
    if not holder and (lines := _lines(chat)):
        kept = [[*line[:3], "", ""] if line[2] == seat.colour else line for line in lines]
        chat = json.dumps(json.loads(chat) | {"lines": kept}, ensure_ascii=False)
    _for_each(
        db,
        "UPDATE tables SET revision = revision + 1, chat = replace(:chat, :old, :new),"
        " mover = replace(mover, :old, :new), barred = replace(barred, :old, :new) WHERE id = :id",
        [values | {"chat": chat}],
    )


def _follow_retired_players(db: sa.Connection) -> None:
    """Move what a second server stored under an id that had just been merged away or erased."""
    retired = (
        "(SELECT key, player FROM devices d"
        " WHERE NOT EXISTS (SELECT 1 FROM devices o WHERE o.player = d.key)"
        " AND NOT EXISTS (SELECT 1 FROM recovery_codes c WHERE c.player = d.key)) r"
    )
    for seat in _rows(db, f"SELECT s.*, r.player FROM seats s JOIN {retired} ON r.key = s.holder"):
        _hand_over(db, seat, seat.player)
    for table, column in (("tables", "host"), ("shelf", "owner")):
        op.execute(
            f"UPDATE {table} SET {column} = r.player FROM {retired}"
            f" WHERE r.key = {table}.{column} AND r.player != ''"
        )
    op.execute(f"DELETE FROM players WHERE id IN (SELECT key FROM {retired})")
    query = f"SELECT m.*, r.player AS heir FROM members m JOIN {retired} ON r.key = m.player"
    for member in _rows(db, query):
        _follow_retired_member(db, dict(member._mapping))


def _follow_retired_member(db: sa.Connection, member: dict[str, Any]) -> None:
    """Give a retired player's place to whoever they became, if that player exists and has no place."""
    has_place = _rows(db, "SELECT 1 FROM members WHERE club = :club AND player = :heir", **member)
    emptied = "player = NULL, name = '', status = 'left'"
    changes = "player = :heir" if member["heir"] and not has_place else emptied
    present = "FROM members WHERE club = :club AND status != 'left'"
    for statement in (
        f"UPDATE members SET {changes} WHERE club = :club AND number = :number",
        f"UPDATE clubs SET organiser = coalesce((SELECT player {present}"
        " ORDER BY player != :heir, number LIMIT 1), organiser)"
        " WHERE id = :club AND organiser = :player",
    ):
        _for_each(db, statement, [member])


_CLUB_SEATS = (
    " FROM club_seats c JOIN members m ON m.club = c.club AND m.number = c.member"
    " JOIN seats s ON s.table_id = c.table_id AND s.colour = c.colour"
)


def _unite_members(db: sa.Connection) -> None:
    """Unite two members who are one player.

    A merge left the second nameless, and gave their seats to the first. A shared holder alone
    proves nothing, since a new link left seats with a browser that could join again. That browser
    then has the later place, and has taken in no other device.
    """
    nameless = _rows(
        db, f"SELECT DISTINCT c.club, c.member, s.holder {_CLUB_SEATS} WHERE m.player IS NULL"
    )
    for lost in nameless:
        values = dict(lost._mapping)
        has_merged = _rows(
            db, "SELECT 1 FROM devices WHERE player = :holder AND key != :holder", **values
        )
        present = _rows(
            db, "SELECT number FROM members WHERE club = :club AND player = :holder", **values
        )
        linked_away = _rows(
            db,
            f"SELECT m.number {_CLUB_SEATS}"
            " WHERE c.club = :club AND s.holder = :holder AND m.player IS NOT NULL",
            **values,
        )
        heirs = (
            [*present, *linked_away]
            if has_merged
            else [m for m in present if m.number < lost.member]
        )
        update = "UPDATE club_seats SET member = :kept WHERE club = :club AND member = :member"
        _for_each(db, update, [values | {"kept": heir.number} for heir in heirs[:1]])


def _follow_members(db: sa.Connection) -> None:
    """Give finished seats to their members' present players.

    A new link left them with the old browser, where a deletion did not reach them.
    """
    strays = _rows(
        db,
        f"SELECT s.*, m.player {_CLUB_SEATS} JOIN tables t ON t.id = s.table_id"
        " WHERE (t.decided_at IS NOT NULL OR s.out_order > 0)"
        " AND (s.holder != m.player OR m.player IS NULL AND s.holder NOT LIKE 'erased-%')",
    )
    for seat in strays:
        _hand_over(db, seat, seat.player)
    deleted = [{"id": seat.holder, "name": seat.name} for seat in strays if not seat.player]
    _for_each(db, "UPDATE players SET name = '' WHERE id = :id AND name = :name", deleted)
