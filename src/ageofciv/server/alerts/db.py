"""Store devices' subscriptions to Web Push, and the alerts that are due or were sent to each."""

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from ageofciv.server.alerts.model.alerts import OF_A_CLUB, Alert, Kind
from ageofciv.server.alerts.model.subscriptions import LASTING, Delivery, Subscription
from ageofciv.server.durations import DAY
from ageofciv.server.identity.db.devices import note_device
from ageofciv.server.identity.model import Device
from ageofciv.server.storage.connection import Database, insert_if_absent
from ageofciv.server.storage.identity_lock import steady
from ageofciv.server.storage.schema import alerts, devices, seasons, seats, subscriptions, tables
from ageofciv.server.storage.server_secrets import server_secret

KEPT_SECONDS = 30 * DAY  # longer than any turn, so that none is told of twice
_SUBSCRIBED = subscriptions.join(devices, devices.c.key == subscriptions.c.device)
_MAY_GET_ALERTS = subscriptions.c.stopped != str(Delivery.GONE)


class Pending(NamedTuple):
    device: str
    table_id: str  # or a club's id, for an alert of its season
    alert: Alert
    since: float
    due_at: float
    tries: int
    subscription: Subscription
    has_failed: bool  # whether the last alert to this device did

    @property
    def row(self) -> sa.ColumnElement[bool]:
        key = self.device, self.table_id, str(self.alert.kind), self.alert.round
        return sa.tuple_(*alerts.primary_key) == key

    @property
    def subscription_row(self) -> sa.ColumnElement[bool]:
        """Select the subscription that this alert went to, and not a newer one of the same device."""
        is_same = subscriptions.c.endpoint == self.subscription.endpoint
        return (subscriptions.c.device == self.device) & is_same


def _any_subscriber(
    people: sa.FromClause, *which: sa.ColumnElement[bool]
) -> sa.ColumnElement[bool]:
    """Test whether any of these people gets alerts.

    This counts them, because EXISTS would let PostgreSQL read every seat.
    """
    count = sa.select(sa.func.count()).select_from(people).where(_MAY_GET_ALERTS, *which)
    return count.scalar_subquery() > 0


_NEWS = sa.select(tables.c.id, tables.c.news_at).where(
    tables.c.news_at > sa.bindparam("since"),
    _any_subscriber(
        _SUBSCRIBED.join(seats, seats.c.holder == devices.c.player), seats.c.table_id == tables.c.id
    ),
)
_REMINDERS = (
    sa.select(tables.c.id, _any_subscriber(_SUBSCRIBED, devices.c.player == tables.c.awaited))
    .where(tables.c.remind_at <= sa.bindparam("now"))
    .order_by(tables.c.remind_at)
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
        """Store the device's subscription.

        A browser that lost its cookie keeps its push address, which moves to its new device.
        """
        is_own = subscriptions.c.device == device.key
        is_same = subscriptions.c.endpoint == subscription.endpoint
        values = subscription._asdict() | {"refusals": 0, "stopped": ""}
        first = {"created_at": time.time(), "paused_until": 0}
        with steady(self._database) as db:
            note_device(db, device)
            db.execute(subscriptions.delete().where(is_own & ~is_same | is_same & ~is_own))
            if not insert_if_absent(db, subscriptions, device=device.key, **values | first):
                db.execute(subscriptions.update().where(is_own).values(values))

    def subscription(self, device: str) -> tuple[Subscription | None, str]:
        """Return the device's subscription, and why it has stopped if it has."""
        query = sa.select(subscriptions.c.stopped, *subscriptions.c[Subscription._fields])
        with self._database.connect() as db:
            row = db.execute(query.where(subscriptions.c.device == device)).first()
        return (Subscription(*row[1:]), row.stopped) if row else (None, "")

    def unsubscribe(self, device: str) -> None:
        with self._database.begin() as db:
            db.execute(subscriptions.delete().where(subscriptions.c.device == device))
            _drop_all_of(db, device)

    def news(self, since: float) -> list[tuple[str, float]]:
        """Return the subscribers' tables that have had news since then, each with its time."""
        with self._database.connect() as db:
            return [(key, at) for key, at in db.execute(_NEWS, {"since": since})]

    def club_news(self, since: float) -> list[tuple[str, float]]:
        """Return the clubs whose seasons have had news since then, each with its time."""
        query = sa.select(seasons.c.club, seasons.c.news_at).where(seasons.c.news_at > since)
        with self._database.connect() as db:
            return [(key, at) for key, at in db.execute(query)]

    def reminders(self, now: float, limit: int) -> dict[str, bool]:
        """Return, for each table whose deadline has become near, whether its mover gets alerts."""
        with self._database.connect() as db:
            rows = db.execute(_REMINDERS.limit(limit), {"now": now})
            return {key: bool(is_wanted) for key, is_wanted in rows}

    def clear_reminders(self, ids: Collection[str], now: float) -> None:
        """Clear these tables' reminders, except those of turns that have begun since `now`."""
        due = sa.select(tables.c.id).where(tables.c.id.in_(ids), tables.c.remind_at <= now)
        # Rows in use wait for the next sweep, since two servers locking several could deadlock.
        free = due.with_for_update(skip_locked=True)
        with self._database.begin() as db:
            db.execute(tables.update().where(tables.c.id.in_(free)).values(remind_at=None))

    def add(self, table_id: str, news: Mapping[Alert, float], due_at: float) -> None:
        """Queue each alert once, for each of its player's devices that had subscribed when it arose."""
        query = sa.select(devices.c.key).select_from(_SUBSCRIBED).order_by(devices.c.key)
        query = query.where(_MAY_GET_ALERTS)
        # The lock makes a sign-out wait, so that it deletes these alerts too.
        query = query.with_for_update(read=True, key_share=True, of=subscriptions)
        news_at = sa.select(tables.c.news_at).where(tables.c.id == table_id)
        with steady(self._database) as db:
            for (player, kind, number), since in sorted(news.items()):
                arose_at = (
                    since if kind in (Kind.DEADLINE, *OF_A_CLUB) else news_at.scalar_subquery()
                )
                own = query.where(
                    devices.c.player == player, subscriptions.c.created_at <= arose_at
                )
                for device in db.scalars(own).all():
                    key = {
                        "device": device,
                        "table_id": table_id,
                        "kind": str(kind),
                        "round": number,
                    }
                    insert_if_absent(db, alerts, **key, since=since, due_at=due_at, tries=0)

    def pending(self, limit: int) -> list[Pending]:
        with self._database.connect() as db:
            rows = db.execute(_PENDING.limit(limit)).all()
        return [
            Pending(
                row.device,
                row.table_id,
                Alert(row.player, row.kind, row.round),
                row.since,
                max(row.due_at, row.paused_until),
                row.tries,
                Subscription(*(getattr(row, name) for name in Subscription._fields)),
                row.refusals > 0,
            )
            for row in rows
        ]

    def lease(self, pending: Pending, until: float) -> bool:
        """Put the alert off while the caller sends it. Of several servers, only one gets True."""
        is_waiting = alerts.c.due_at.is_not(None) & (alerts.c.tries == pending.tries)
        with self._database.begin() as db:
            update = alerts.update().where(pending.row, is_waiting)
            return db.execute(update.values(due_at=until, tries=pending.tries + 1)).rowcount > 0

    def drop(self, unwanted: Collection[Pending]) -> None:
        for pending in unwanted:
            with self._database.begin() as db:
                db.execute(alerts.update().where(pending.row).values(due_at=None))

    def note_success(self, pending: Pending) -> None:
        with self._database.begin() as db:
            if pending.has_failed:
                own = subscriptions.update().where(pending.subscription_row)
                db.execute(own.values(refusals=0, stopped=""))
            db.execute(alerts.update().where(pending.row).values(due_at=None))

    def note_failure(self, pending: Pending, delivery: Delivery, retry_at: float | None) -> None:
        """Count a failure, and put off all the device's alerts.

        With no `retry_at`, this alert is dropped.
        """
        failures = subscriptions.c.refusals + 1
        stopped = sa.case(
            (failures >= LASTING[delivery], str(delivery)), else_=subscriptions.c.stopped
        )
        own = subscriptions.update().where(pending.subscription_row)
        own = own.values(refusals=failures, stopped=stopped, paused_until=retry_at or 0)
        waiting = alerts.update().where(pending.row, alerts.c.due_at.is_not(None))
        with self._database.begin() as db:
            if not db.execute(own).rowcount:  # the device has another address by now
                db.execute(waiting.values(due_at=time.time()))
            elif delivery == Delivery.GONE:
                _drop_all_of(db, pending.device)
            else:
                db.execute(waiting.values(due_at=retry_at))

    def delete_old(self) -> None:
        with self._database.begin() as db:
            db.execute(alerts.delete().where(alerts.c.since < time.time() - KEPT_SECONDS))


def _drop_all_of(db: sa.Connection, device: str) -> None:
    db.execute(alerts.update().where(alerts.c.device == device).values(due_at=None))
