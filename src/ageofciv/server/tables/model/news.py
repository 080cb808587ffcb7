"""Work out when a table has something to tell people who are not looking at it."""

from ageofciv.server.tables.model.table import Table

REMINDER_SHARE = 0.25  # of the clock, which is left when a deadline counts as near


def news_of(table: Table) -> object:
    """Return a value that changes whenever the table has a new alert, other than for a deadline."""
    if not (table.is_shared or table.is_over_days):
        return None
    return table.awaited, table.turn, table.result is not None, table.rematch


def reminder_time(table: Table) -> float | None:
    """Return when the mover's deadline becomes near, by the uptime clock, if the game runs over days."""
    if not table.is_over_days or table.deadline is None:
        return None
    return table.deadline - REMINDER_SHARE * table.turn_seconds
