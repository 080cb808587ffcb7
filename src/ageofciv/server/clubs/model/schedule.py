"""A schedule says when a season's rounds start, by the clocks of the organiser's time zone."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from ageofciv.server.durations import DAY
from ageofciv.server.errors import Refused
from ageofciv.text.language import N_

INTERVALS = (1, 2, 3, 7, 14)  # in days
MAX_DAYS_AHEAD = 366
_zones = cache(available_timezones)


class Schedule(NamedTuple):
    """Its dates keep their time of day when the clocks change for summer or winter."""

    starts_at: float
    zone: str
    days: int

    def latest(self, now: float) -> float:
        """Return the last date that is not after `now`."""
        return self._date(self._dates_passed(now))

    def after(self, now: float) -> float:
        return self._date(self._dates_passed(now) + 1)

    def _dates_passed(self, now: float) -> int:
        """Count the dates after the first that have come."""
        nearest = round((now - self.starts_at) / (self.days * DAY))
        return nearest - (self._date(nearest) > now)

    def _date(self, number: int) -> float:
        first = datetime.fromtimestamp(self.starts_at, ZoneInfo(self.zone))
        return (first + timedelta(days=number * self.days)).timestamp()


def checked_schedule(local_time: str, zone: str, days: int, now: float) -> Schedule:
    """Make a schedule from a date and a time of day, as a form's field sends them."""
    if zone not in _zones() | {"UTC"}:
        raise Refused(N_("This server does not know the time zone {zone}."), zone=zone[:60])
    try:
        first = datetime.strptime(local_time, "%Y-%m-%dT%H:%M").replace(tzinfo=ZoneInfo(zone))
    except ValueError:
        raise Refused(N_("Enter the date and the time of the next round.")) from None
    ahead = first - datetime.fromtimestamp(now, UTC)
    if not timedelta() < ahead <= timedelta(days=MAX_DAYS_AHEAD):
        raise Refused(N_("The next round must start in the future, and within a year."))
    return Schedule(first.timestamp(), zone, days)
