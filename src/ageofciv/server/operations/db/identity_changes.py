"""Find and repeat what people have done to their identities since a backup, which a restore must not undo."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from ageofciv.server.identity.db import identities
from ageofciv.server.identity.db.identities import SIGNED_OUT
from ageofciv.server.keys import is_erased
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import reassigning, retired
from ageofciv.server.storage.schema import (
    attempts,
    devices,
    links,
    medals,
    members,
    own_packs,
    pictures,
    players,
    puzzles,
    recovery_codes,
    seats,
    tables,
)

# These change hands only by a merge, and the others also by a link to one seat or place.
_PERSONAL = own_packs.c.owner, recovery_codes.c.player, attempts.c.player, puzzles.c.player
_PLACES = seats.c.holder, members.c.player
_OTHERS = devices.c.player, players.c.id, tables.c.host, medals.c.player, pictures.c.owner
_Row = tuple[sa.Table, sa.ColumnElement[bool]]


@dataclass
class IdentityChanges:
    merges: dict[str, str] = field(default_factory=dict)  # from an id to the one that it became
    erased: set[str] = field(default_factory=set)
    signed_out: dict[str, str] = field(default_factory=dict)  # each device's player
    codes: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # all of each player's
    spent_links: list[_Row] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())


def changes_since(backup: Database, replaced: Database) -> IdentityChanges:
    """Find the changes that concern the backup's players. An unrelated database has none."""
    with backup.connect() as earlier, replaced.connect() as later:
        return _changes(earlier, later)


def _changes(backup: sa.Connection, later: sa.Connection) -> IdentityChanges:
    changes = IdentityChanges(spent_links=_spent_links(backup, later))
    columns = *_PERSONAL, *_PLACES, *_OTHERS
    known = {each for column in columns for each in backup.scalars(sa.select(column).distinct())}
    known -= {None, SIGNED_OUT}
    moves = _moves(backup, later)
    changes.merges = {was: now for _, was, now in moves if was in known and now != SIGNED_OUT}
    for player in {was for _, was, _ in moves if was in known} - set(changes.merges):
        if retired(later, [player]):
            _trace(player, backup, later, changes)
    known |= set(changes.merges.values())
    # A device that has joined since may be the only one that its player has left.
    changes.merges |= {was: now for _, was, now in moves if now in known}
    for key, was, now in moves:
        if now == SIGNED_OUT and was in known and was not in changes.erased:
            changes.signed_out[key] = changes.merges.get(was, was)
    old_codes, new_codes = _codes(backup), _codes(later)
    changes.codes = {
        player: codes
        for player, codes in new_codes.items()
        if player in known and _newest(codes) > _newest(old_codes[player])
    }
    return changes


def repeat_changes(database: Database, changes: IdentityChanges) -> None:
    """Repeat all the changes but the erasures, whose players must first leave their games."""
    with reassigning(database) as db:
        _repeat(db, changes)


def _repeat(db: sa.Connection, changes: IdentityChanges) -> None:
    for old, new in changes.merges.items():
        identities.merge(db, old, new)
    for player, codes in changes.codes.items():
        is_listed = recovery_codes.c.key.in_([code["key"] for code in codes])
        db.execute(recovery_codes.delete().where((recovery_codes.c.player == player) | is_listed))
        db.execute(recovery_codes.insert(), codes)
    for key, player in changes.signed_out.items():
        identities.sign_out(db, player, devices.c.key == key)
    for table, row in changes.spent_links:
        spend = table.delete() if table is links else table.update().values(claim=None)
        db.execute(spend.where(row))


def _moves(backup: sa.Connection, later: sa.Connection) -> list[tuple[str, str, str]]:
    """List each device that has moved since, with its player then and now."""
    query = sa.select(*devices.c["key", "player", "moved_at"]).order_by(devices.c.key)
    before = {key: (player, at or 0) for key, player, at in backup.execute(query)}
    moves = []
    for key, now, at in later.execute(query.where(devices.c.moved_at.is_not(None))):
        was, last_moved_at = before.get(key, (key, 0))
        if was not in (now, SIGNED_OUT) and at > last_moved_at:
            moves.append((key, was, now))
    return moves


def _trace(
    player: str, backup: sa.Connection, later: sa.Connection, changes: IdentityChanges
) -> None:
    """A player with no device left was either erased, or merged before those were signed out.

    Who has their things now tells which. If that is in doubt, the things stay as they are.
    """
    personal, places = (
        {owner for column in columns for owner in _later_owners(column, player, backup, later)}
        for columns in (_PERSONAL, _PLACES)
    )
    owners = personal | places
    if heirs := personal - {None}:
        changes.merges[player] = str(heirs.pop())
    elif owners <= {None} or any(owner and is_erased(owner) for owner in owners):
        changes.erased.add(player)
    elif len(owners) == 1:
        changes.merges[player] = str(owners.pop())


def _later_owners(
    column: sa.Column[Any], player: str, backup: sa.Connection, later: sa.Connection
) -> set[str | None]:
    # The seats of a waiting room are shuffled when its game begins, but keep their colours.
    key = seats.c["table_id", "colour"] if column.table is seats else column.table.primary_key
    rows = backup.execute(sa.select(*key).where(column == player)).all()
    return {later.scalar(sa.select(column).where(sa.tuple_(*key) == tuple(row))) for row in rows}


def _codes(db: sa.Connection) -> dict[str, list[dict[str, Any]]]:
    codes = defaultdict(list)
    for row in db.execute(sa.select(*recovery_codes.c["key", "player", "created_at"])):
        codes[row.player].append(row._asdict())
    return codes


def _newest(codes: list[dict[str, Any]]) -> float:
    return max((float(code["created_at"]) for code in codes), default=0)


def _spent_links(backup: sa.Connection, later: sa.Connection) -> list[_Row]:
    """Find the links to a player, a seat or a place in a club that have been used or replaced."""
    spent: list[_Row] = []
    for secret, subject, later_subject, is_valid in (
        (links.c.key, links.c.player, devices.c.key, links.c.expires_at > time.time()),
        (seats.c.claim, seats.c.table_id, seats.c.table_id, seats.c.claim.is_not(None)),
        (members.c.claim, members.c.club, members.c.club, members.c.claim.is_not(None)),
    ):
        unspent = set(later.scalars(sa.select(secret).where(is_valid)))
        for key, whose in backup.execute(sa.select(secret, subject).where(is_valid)):
            is_known = later.scalar(sa.select(later_subject).where(later_subject == whose).limit(1))
            if is_known and key not in unspent:
                spent.append((secret.table, (subject == whose) & (secret == key)))
    return spent
