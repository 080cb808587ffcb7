"""Devices' subscriptions to Web Push, and the alerts that are due or were sent to each."""

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from ageofciv.tables.db.connection import Database, insert_if_absent
from ageofciv.tables.db.devices import note_device
from ageofciv.tables.db.schema import alerts, devices, seats, subscriptions, tables
from ageofciv.tables.db.server_secrets import server_secret
from ageofciv.tables.model.alerts import REMINDER_SHARE, Alert, Kind
from ageofciv.tables.model.profile import Device
from ageofciv.tables.model.subscriptions import Subscription
from ageofciv.tables.model.table import DAY, LONGEST_TURN, OVER_DAYS

KEPT_SECONDS = 30 * DAY  # longer than any turn, so that none is told of twice
_SUBSCRIBED = subscriptions.join(devices, devices.c.key == subscriptions.c.device)


class Pending(NamedTuple):
    device: str
    table_id: str
    alert: Alert
    since: float
    due_at: float
    tries: int
    subscription: Subscription

    @property
    def row(self) -> sa.ColumnElement[bool]:
        key = self.device, self.table_id, str(self.alert.kind), self.alert.round
        return sa.tuple_(*alerts.primary_key) == key


def _is_subscriber(player: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    return sa.exists(sa.select(1).select_from(_SUBSCRIBED).where(devices.c.player == player))


_HAS_SUBSCRIBER = sa.exists().where(seats.c.table_id == tables.c.id, _is_subscriber(seats.c.holder))
_NOW = sa.bindparam("now", type_=sa.Double)
_NEWS = sa.union_all(
    sa.select(tables.c.id, tables.c.news_at).where(
        tables.c.news_at > sa.bindparam("since"), _HAS_SUBSCRIBER
    ),
    sa.select(tables.c.id, tables.c.deadline).where(
        tables.c.deadline <= _NOW + REMINDER_SHARE * LONGEST_TURN,
        tables.c.deadline <= _NOW + REMINDER_SHARE * tables.c.turn_seconds,
        tables.c.turn_seconds >= OVER_DAYS,
        _is_subscriber(tables.c.awaited),
    ),
)
_PENDING = (
    sa.select(alerts, devices.c.player, subscriptions)
    .select_from(_SUBSCRIBED.join(alerts, alerts.c.device == subscriptions.c.device))
    .where(alerts.c.due_at.is_not(None))
    .order_by(alerts.c.due_at)
)


class AlertRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def signing_key(self) -> str:
        return server_secret(self._database, "push")

    def subscribe(self, device: Device, subscription: Subscription) -> None:
        """A browser that has lost its cookie still has its address, which moves to the new one."""
        is_own = subscriptions.c.device == device.key
        is_same = subscriptions.c.endpoint == subscription.endpoint
        values, first = subscription._asdict(), {"created_at": time.time(), "paused_until": 0}
        with self._database.begin() as db:
            note_device(db, device)
            db.execute(subscriptions.delete().where(is_own & ~is_same | is_same & ~is_own))
            if not insert_if_absent(db, subscriptions, device=device.key, **values | first):
                db.execute(subscriptions.update().where(is_own).values(values))

    def subscription(self, device: str) -> Subscription | None:
        query = sa.select(*subscriptions.c[Subscription._fields])
        with self._database.connect() as db:
            row = db.execute(query.where(subscriptions.c.device == device)).first()
        return Subscription(*row) if row else None

    def unsubscribe(self, device: str, endpoint: str | None = None) -> None:
        """With an `endpoint`, a newer subscription of the device stays."""
        which = subscriptions.c.device == device
        which &= subscriptions.c.endpoint == endpoint if endpoint else sa.true()
        with self._database.begin() as db:
            if db.execute(subscriptions.delete().where(which)).rowcount:
                db.execute(alerts.update().where(alerts.c.device == device).values(due_at=None))

    def news(self, since: float, now: float) -> list[tuple[str, float]]:
        """Subscribers' tables that have news or a near deadline, each with a stamp of that event.

        `since` is by the wall clock, and `now` by the uptime clock.
        """
        with self._database.connect() as db:
            return [(key, at) for key, at in db.execute(_NEWS, {"since": since, "now": now})]

    def add(self, table_id: str, news: Mapping[Alert, float], due_at: float) -> None:
        """For each device that had subscribed by the alert's moment, unless it has it already."""
        query = sa.select(devices.c.key).select_from(_SUBSCRIBED).order_by(devices.c.key)
        # The lock makes a sign-out wait, so that it deletes these alerts too.
        query = query.with_for_update(read=True, key_share=True, of=subscriptions)
        news_at = sa.select(tables.c.news_at).where(tables.c.id == table_id)
        with self._database.begin() as db:
            for (player, kind, number), since in sorted(news.items()):
                moment = since if kind == Kind.DEADLINE else news_at.scalar_subquery()
                own = query.where(devices.c.player == player, subscriptions.c.created_at <= moment)
                for device in db.scalars(own).all():
                    key = {
                        "device": device,
                        "table_id": table_id,
                        "kind": str(kind),
                        "round": number,
                    }
                    insert_if_absent(db, alerts, **key, since=since, due_at=due_at, tries=0)

    def pending(self, most: int) -> list[Pending]:
        with self._database.connect() as db:
            rows = db.execute(_PENDING.limit(most)).all()
        return [
            Pending(
                row.device,
                row.table_id,
                Alert(row.player, row.kind, row.round),
                row.since,
                max(row.due_at, row.paused_until),
                row.tries,
                Subscription(*(getattr(row, name) for name in Subscription._fields)),
            )
            for row in rows
        ]

    def take(self, pending: Pending) -> bool:
        """True for one caller only, on any number of servers."""
        is_waiting = alerts.c.due_at.is_not(None) & (alerts.c.tries == pending.tries)
        with self._database.begin() as db:
            update = alerts.update().where(pending.row, is_waiting)
            return db.execute(update.values(due_at=None, tries=pending.tries + 1)).rowcount > 0

    def drop(self, unwanted: Collection[Pending]) -> None:
        for pending in unwanted:
            self.take(pending)

    def put_back(self, pending: Pending, until: float) -> None:
        """The device's other alerts wait as long."""
        with self._database.begin() as db:
            paused = subscriptions.update().where(subscriptions.c.device == pending.device)
            db.execute(paused.values(paused_until=until))
            db.execute(alerts.update().where(pending.row).values(due_at=until))

    def delete_old(self) -> None:
        with self._database.begin() as db:
            db.execute(alerts.delete().where(alerts.c.since < time.time() - KEPT_SECONDS))
