from types import SimpleNamespace

import pytest

from ageofciv.server.storage import uptime
from ageofciv.server.storage.connection import open_database


@pytest.fixture
def clock(tmp_path, monkeypatch):
    """Give a clock that has just ticked, and a way to let time pass."""
    now = [1_000.0]
    read = lambda: now[0]  # noqa: E731
    monkeypatch.setattr(uptime, "time", SimpleNamespace(time=read, monotonic=read))
    database = open_database(f"sqlite:///{tmp_path}/games.db")
    clock = uptime.UptimeClock(database)
    clock.tick()

    def after(seconds):
        now[0] += seconds
        return clock

    yield after
    database.dispose()


def test_a_late_tick_counts_as_downtime_and_never_turns_the_clock_back(clock):
    start = clock(0).now
    assert clock(1.5).now == start + 1.5
    assert clock(3).now == start + uptime.MAX_GAP_SECONDS
    assert clock(0).tick() == start
    assert clock(0).now == start + uptime.MAX_GAP_SECONDS
    for _ in range(5):
        clock(1).tick()
    assert clock(0).now == start + 5
