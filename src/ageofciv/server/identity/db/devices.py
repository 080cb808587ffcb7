"""Store which secrets are which player's, and the links and recovery codes that add a device."""

import time

import sqlalchemy as sa

from ageofciv.server.durations import DAY
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.identity.db import identities
from ageofciv.server.identity.model import Device
from ageofciv.server.keys import hashed, new_secret, plain_code
from ageofciv.server.storage.connection import Database, insert_if_absent
from ageofciv.server.storage.identity_lock import as_player, check_current, reassigning, steady
from ageofciv.server.storage.schema import devices, links, recovery_codes, subscriptions
from ageofciv.text.language import N_

LINK_SECONDS = DAY
MAX_LINKS = 10  # unused ones of one player
_NO_LINK = N_("This link has been used or has expired. Make a new one on the other device.")
_NO_CODE = N_("No player has that recovery code. Check it for a typing mistake.")
_OWNER = sa.select(devices.c.player, devices.c.seen_at).where(devices.c.key == sa.bindparam("key"))


def note_device(db: sa.Connection, device: Device) -> str:
    """List the device as used just now, and return its player. It must not have been signed out."""
    insert_if_absent(db, devices, key=device.key, player=device.key)
    update = devices.update().where(
        devices.c.key == device.key, devices.c.player != identities.SIGNED_OUT
    )
    update = update.values(user_agent=device.user_agent, seen_at=time.time())
    if (player := db.scalar(update.returning(devices.c.player))) is None:
        raise NotAllowed(N_("This device has been signed out. Reload the page, and try again."))
    return str(player)


class DeviceRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def owner(self, key: str) -> tuple[str, float | None]:
        """Return the player whose secret has this hash, and when that device was last seen, if ever."""
        with self._database.connect() as db:
            row = db.execute(_OWNER, {"key": key}).first()
        return (row.player, row.seen_at) if row else (key, None)

    def moved_since(self, since: float) -> dict[str, str]:
        """Map each device that was linked or signed out since then to its present player."""
        query = sa.select(devices.c.key, devices.c.player).where(devices.c.moved_at > since)
        with self._database.connect() as db:
            return {row.key: row.player for row in db.execute(query)}

    def note(self, device: Device) -> None:
        with steady(self._database) as db:
            note_device(db, device)

    def of(self, player: str) -> list[Device]:
        """List the player's devices, the most recently used first."""
        with self._database.connect() as db:
            return _devices_of(db, player)

    def sign_out(self, player: str, key: str) -> None:
        with reassigning(self._database) as db:
            check_current(db, [player])
            # One that has never been seen may be a secret that no browser holds any more.
            others = [each for each in _devices_of(db, player) if each.seen_at and each.key != key]
            if not (others or _code_date(db, player)):
                raise Refused(
                    N_(
                        "This is your only device. Make a recovery code first, or all would be lost."
                    )
                )
            identities.sign_out(db, player, devices.c.key == key)

    def new_link(self, player: str, device: Device) -> str:
        """Make a secret that turns another device into this player. Using one ends the others."""
        secret, now = new_secret(), time.time()
        newest = sa.select(links.c.key).where(links.c.player == player)
        newest = newest.order_by(links.c.expires_at.desc()).limit(MAX_LINKS)
        row = {"key": hashed(secret), "player": player, "expires_at": now + LINK_SECONDS}
        with as_player(self._database, player) as db:
            note_device(db, device)
            db.execute(links.insert().values(row))
            is_extra = (links.c.player == player) & links.c.key.not_in(newest)
            db.execute(links.delete().where(is_extra | (links.c.expires_at < now)))
        return secret

    def follow_link(self, secret: str, device: Device) -> None:
        use = links.delete().where(links.c.key == hashed(secret), links.c.expires_at >= time.time())
        with reassigning(self._database) as db:
            if (player := db.scalar(use.returning(links.c.player))) is None:
                raise NotAllowed(_NO_LINK)
            db.execute(links.delete().where(links.c.player == player))
            _join(db, device, player)

    def code_date(self, player: str) -> float | None:
        with self._database.connect() as db:
            return _code_date(db, player)

    def set_code(self, player: str, code: str, device: Device, replaces: float | None) -> None:
        """Store a recovery code.

        `replaces` is the date of the code that the player saw, so that an old tab ends no newer
        one.
        """
        key = hashed(plain_code(code))
        with as_player(self._database, player) as db:
            note_device(db, device)
            if db.scalar(sa.select(recovery_codes.c.player).where(recovery_codes.c.key == key)):
                return
            if _code_date(db, player) != replaces:
                raise Refused(N_("You have made a newer code since this page, and that one stays."))
            db.execute(recovery_codes.delete().where(recovery_codes.c.player == player))
            db.execute(
                recovery_codes.insert().values(key=key, player=player, created_at=time.time())
            )

    def recover(self, code: str, device: Device) -> None:
        is_it = recovery_codes.c.key == hashed(plain_code(code))
        with reassigning(self._database) as db:
            if (player := db.scalar(sa.select(recovery_codes.c.player).where(is_it))) is None:
                raise NotAllowed(_NO_CODE)
            _join(db, device, player)


def _join(db: sa.Connection, device: Device, player: str) -> None:
    """Make the device this player's, along with all that its former player had."""
    if (own := note_device(db, device)) != player:
        identities.merge(db, own, player)


def _code_date(db: sa.Connection, player: str) -> float | None:
    newest = sa.select(sa.func.max(recovery_codes.c.created_at))
    date: float | None = db.scalar(newest.where(recovery_codes.c.player == player))
    return date


def _devices_of(db: sa.Connection, player: str) -> list[Device]:
    has_alerts = sa.exists().where(
        subscriptions.c.device == devices.c.key, subscriptions.c.stopped == ""
    )
    query = sa.select(*devices.c["key", "user_agent", "seen_at"], has_alerts)
    query = query.where(devices.c.player == player).order_by(devices.c.seen_at.desc())
    is_first_listed = db.scalar(sa.select(devices.c.key).where(devices.c.key == player))
    return [
        *(Device._make(row) for row in db.execute(query)),
        *([] if is_first_listed else [Device(player)]),
    ]
