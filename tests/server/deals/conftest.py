from datetime import date, timedelta

import pytest
from luck import LUCK
from shared_deals import DealServer


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def _deal_server(request, tmp_path_factory):
    is_postgresql = request.param == "postgresql"
    url = {"database": request.getfixturevalue("postgres").new_database()} if is_postgresql else {}
    with DealServer(tmp_path_factory.mktemp("deals"), **url) as server:
        yield server


@pytest.fixture
def site(_deal_server):
    """A server on a day that no other test plays, whichever tests have run before."""
    _deal_server.today.set(date(2031, 1, 1) + timedelta(100 * LUCK.choice(range(25_000))))
    return _deal_server
