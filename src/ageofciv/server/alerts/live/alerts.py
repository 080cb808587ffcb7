"""Find alerts in the stored tables and seasons and send them, so that no move ever waits for one."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from cachetools import TTLCache

from ageofciv.server.alerts.db import AlertRepository, Pending
from ageofciv.server.alerts.model import season_alerts
from ageofciv.server.alerts.model.alerts import (
    OF_A_CLUB,
    Kind,
    alerts_at,
    is_still_true,
    message_of,
)
from ageofciv.server.alerts.model.push_contact import NOBODY
from ageofciv.server.alerts.model.subscriptions import (
    LASTING,
    Answer,
    Delivery,
    Subscription,
    check_endpoint,
)
from ageofciv.server.clubs.live import ClubService
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.errors import DamagedTable, Refused, TableError, UnknownClub, UnknownTable
from ageofciv.server.identity.model import Device
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.live.presence import HEARTBEAT_SECONDS, Presence
from ageofciv.server.tables.live.tables import TableService
from ageofciv.text.language import N_, Language, get_language

if TYPE_CHECKING:
    from ageofciv.server.alerts.live.web_push import Sender

logger = logging.getLogger(__name__)
GRACE_SECONDS = HEARTBEAT_SECONDS + 2  # for a page in sight to say so, on whichever server
OVERLAP_SECONDS = 30  # of two searches for news, for slow commits and unequal clocks
LEASE_SECONDS = 30  # then an alert whose sender has not reported back is sent again
FIRST_RETRY_SECONDS, MAX_RETRY_SECONDS = 10, HOUR  # each wait is twice the last
MAX_TRIES = {Delivery.BUSY: 32, Delivery.REFUSED: LASTING[Delivery.REFUSED], Delivery.GONE: 1}
MAX_FAULTY_TRIES = 3  # These are tries that end in an unexpected exception.
SENDERS = 8  # for each push service, so that one that hangs holds up no other
MAX_PENDING, MAX_REMINDERS = 2000, 200  # in one sweep
Letter = tuple[dict[str, str], int]  # a message, and the seconds for which it is worth delivering
NO_EXTRA = N_("This server sends no alerts. Its operator can install the extra “alerts”.")


@cache
def can_push() -> bool:
    return find_spec("pywebpush") is not None


class AlertService:
    def __init__(
        self,
        repository: AlertRepository,
        executor: DatabaseExecutor,
        tables: TableService,
        clubs: ClubService,
        presence: Presence,
        push_services: Collection[str],
        contact: str = "",
    ) -> None:
        self._repository, self._executor, self._clubs = repository, executor, clubs
        self._tables, self._presence, self._push_services = tables, presence, push_services
        self._threads = ThreadPoolExecutor(5 * SENDERS, "push")
        self._slots = defaultdict[str, asyncio.Semaphore](partial(asyncio.Semaphore, SENDERS))
        self._sending: dict[str, asyncio.Task[None]] = {}  # one at a time for each device
        self._collected: TTLCache[tuple[str, float], bool] = TTLCache(100_000, HOUR)
        self._searched_at = time.time() - DAY  # so that what the last run left is found
        self._contact = contact or NOBODY
        self._sender: Sender | None = None
        self.sent = self.failures = 0

    async def public_key(self) -> str:
        return (await self._web_push()).public_key

    async def subscribe(self, device: Device, subscription: Subscription) -> None:
        check_endpoint(subscription.endpoint, self._push_services)
        (await self._web_push()).check_keys(subscription)
        await self._executor.write(self._repository.subscribe, device, subscription)

    async def subscription(self, key: str) -> tuple[Subscription | None, str]:
        """Return the device's subscription, and why it has stopped if it has."""
        return await self._executor.read(self._repository.subscription, key)

    async def unsubscribe(self, key: str) -> None:
        await self._executor.write(self._repository.unsubscribe, key)

    async def sweep(self) -> None:
        """Find new alerts and send those that are due. Every server does this about once a second."""
        await self._collect_news()
        await self._collect_reminders()
        seen = []
        for each in await self._executor.read(self._repository.pending, MAX_PENDING):
            if self._presence.has_looked(each.table_id, each.alert.player, each.since):
                seen.append(each)
            elif each.due_at <= time.time() and each.device not in self._sending:
                self._sending[each.device] = asyncio.create_task(self._deliver(each))
        if seen:
            await self._executor.write(self._repository.drop, seen)

    async def clean_up(self) -> None:
        await self._executor.write(self._repository.delete_old)

    def close(self) -> None:
        for task in self._sending.values():
            task.cancel()
        self._threads.shutdown(wait=False)

    async def _collect_news(self) -> None:
        began, since = time.time(), self._searched_at - OVERLAP_SECONDS
        for news in await self._executor.read(self._repository.news, since):
            if news not in self._collected:
                await self._add(news[0])
                self._collected[news] = True
        for news in await self._executor.read(self._repository.club_news, since):
            if news not in self._collected:
                await self._add_of_club(news[0])
                self._collected[news] = True
        self._searched_at = began

    async def _collect_reminders(self) -> None:
        now = self._tables.now
        if due := await self._executor.read(self._repository.reminders, now, MAX_REMINDERS):
            for table_id in filter(due.get, due):
                await self._add(table_id)
            await self._executor.write(self._repository.clear_reminders, list(due), now)

    async def _add(self, table_id: str) -> None:
        with suppress(UnknownTable, DamagedTable):
            table, now = await self._tables.load(table_id), time.time()
            news = {
                alert: now if alert.kind == Kind.DEADLINE else table.updated_at
                for alert in alerts_at(table, self._tables.now)
            }
            await self._executor.write(self._repository.add, table.id, news, now + GRACE_SECONDS)

    async def _add_of_club(self, club_id: str) -> None:
        with suppress(UnknownClub):
            news = season_alerts.alerts_of(await self._clubs.load(club_id), now := time.time())
            await self._executor.write(self._repository.add, club_id, news, now + GRACE_SECONDS)

    async def _deliver(self, pending: Pending) -> None:
        try:
            async with self._slots[pending.subscription.origin]:
                await self._send(pending)
        except TableError:
            pass  # storage is down, which the executor has logged
        except Exception:
            logger.exception("An alert could not be sent")
            with suppress(TableError):
                await self._count_faulty_try(pending)
        finally:
            del self._sending[pending.device]

    async def _count_faulty_try(self, pending: Pending) -> None:
        if pending.tries + 1 >= MAX_FAULTY_TRIES:
            await self._executor.write(self._repository.drop, [pending])
        else:  # The lease counts the try, unless `_send` got far enough to take it.
            await self._executor.write(self._repository.lease, pending, time.time() + LEASE_SECONDS)

    async def _send(self, pending: Pending) -> None:
        """Send one alert. A crash can repeat it, which its topic hides, but cannot lose it."""
        sender, letter = await self._web_push(), await self._letter_if_true(pending)
        if letter is None:
            return await self._executor.write(self._repository.drop, [pending])
        job = partial(sender.send, pending.subscription, *letter)
        if await self._executor.write(self._repository.lease, pending, time.time() + LEASE_SECONDS):
            answer = await asyncio.get_running_loop().run_in_executor(self._threads, job)
            await self._follow_up(pending, answer)
        return None

    async def _letter_if_true(self, pending: Pending) -> Letter | None:
        """Write the alert, if it is still true and its push service still allowed."""
        write = self._of_club if pending.alert.kind in OF_A_CLUB else self._of_table
        with suppress(UnknownTable, UnknownClub, DamagedTable, Refused):
            check_endpoint(pending.subscription.endpoint, self._push_services)
            return await write(pending, get_language(pending.subscription.language))
        return None

    async def _of_table(self, pending: Pending, language: Language) -> Letter | None:
        table, alert = await self._tables.load(pending.table_id), pending.alert
        is_rematch = alert.kind == Kind.REMATCH
        rematch = await self._tables.load(table.rematch or "") if is_rematch else None
        if not is_still_true(alert, table, rematch, now := self._tables.now):
            return None
        seconds = int(max(table.deadline - now, 1)) if table.deadline else DAY
        return message_of(alert, table, now, language), seconds

    async def _of_club(self, pending: Pending, language: Language) -> Letter | None:
        club, alert, now = await self._clubs.load(pending.table_id), pending.alert, time.time()
        if alert not in season_alerts.alerts_of(club, now):
            return None
        message = season_alerts.message_of(alert, club, now, language)
        return message, season_alerts.lifetime(alert, club, now)

    async def _follow_up(self, pending: Pending, answer: Answer) -> None:
        if answer.delivery == Delivery.TAKEN:
            self.sent += 1
            return await self._executor.write(self._repository.note_success, pending)
        if answer.delivery != Delivery.GONE:
            self.failures += 1
            origin = pending.subscription.origin
            logger.warning("The push service %s did not take an alert: %s", origin, answer.detail)
        wait = answer.retry_after or min(FIRST_RETRY_SECONDS * 2**pending.tries, MAX_RETRY_SECONDS)
        retry_at = time.time() + wait if pending.tries + 1 < MAX_TRIES[answer.delivery] else None
        return await self._executor.write(
            self._repository.note_failure, pending, answer.delivery, retry_at
        )

    async def _web_push(self) -> "Sender":
        """Load the sender on first use, because its libraries take a second and 30 MB."""
        if not can_push():
            raise Refused(NO_EXTRA)
        if self._sender is None:
            key = await self._executor.write(self._repository.signing_key)
            module = await asyncio.to_thread(import_module, "ageofciv.server.alerts.live.web_push")
            # Another task may have made one meanwhile, and only one may sign the tokens.
            self._sender = self._sender or module.Sender(key, self._contact)
        return self._sender
