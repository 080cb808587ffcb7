import gc
import os
import signal
from contextlib import ExitStack
from importlib.util import find_spec
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from luck import LUCK
from processes import NotInstalled, Postgres
from servers import LONGEST_WAIT, TICK, Server
from unhurried import STOPPED_CLOCK

from ageofciv import engine
from ageofciv.workers import cores

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40 if engine.compiled else 10,  # the builds are compared move by move too
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# The tests start hundreds of processes, and each would compile every library again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["AGEOFCIV_NO_LEARNING"] = "1"  # or each pack that a test uploads would cost minutes
# A shell's background job ignores Ctrl+C, and the programs that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if not (find_spec("pyspiel") or os.environ.get("CI")):  # it has no wheel for some platforms
    collect_ignore = ["envs/test_openspiel.py", "releases/test_python.py"]


def pytest_xdist_auto_num_workers():
    return cores() + 1  # many tests wait for a server


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests on PostgreSQL count as slow, since most repeat a test that has run on SQLite."""
    for item in items:
        parameters = getattr(item, "callspec", None)
        is_variant = parameters and "postgresql" in parameters.params.values()
        if is_variant or "postgres" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()  # or each collection of garbage looks through every library that the tests import


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    LUCK.begin(item.nodeid)
    return (yield from _skipping_what_is_not_installed())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    return (yield from _skipping_what_is_not_installed())


def _skipping_what_is_not_installed():
    try:
        return (yield)
    except NotInstalled as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session", autouse=True)
def _seeded_chance():
    with ExitStack() as stack:
        for name, value in LUCK.patches.items():
            stack.enter_context(mock.patch(name, value))
        yield


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def push_service():
    from push_service import PushService  # most tests need none

    with PushService(signers=2) as service:
        yield service


def alerting(folder, push_service, **options):
    """A server to share. It sends alerts to the stand-in, but only during `alert_until`."""
    patches = {
        "ageofciv.server.alerts.live.alerts.GRACE_SECONDS": 3600,
        "ageofciv.server.alerts.live.web_push.TIMEOUT_SECONDS": LONGEST_WAIT,
        "ageofciv.server.services.TICK_SECONDS": TICK,
    }
    # All tests come from one address, and none may use up the allowance of those that follow.
    flags = "--push-service", push_service.origin, "--limit=address-factor=1000"
    return Server(folder, *flags, patches=patches, **options)


@pytest.fixture
def quick_ticks():
    """The shared servers do their periodic jobs more often, for a test that waits for many."""
    with TICK.shortened():
        yield


@pytest.fixture(scope="session")
def two_servers(postgres, push_service, tmp_path_factory):
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("two")
    with ExitStack() as stack:
        yield [stack.enter_context(alerting(folder, push_service, database=url)) for _ in range(2)]


@pytest.fixture(params=["sqlite", "postgresql"])
def any_server(request):
    """A shared server on each kind of database."""
    if request.param == "sqlite":
        return request.getfixturevalue("server")
    return request.getfixturevalue("two_servers")[0]


@pytest.fixture
def fragile_server(tmp_path, database):
    """A server on each kind of database, which a test may kill."""
    with Server(tmp_path, database=database) as running:
        yield running


@pytest.fixture(scope="session")
def server(push_service, tmp_path_factory):
    """A server that tests share."""
    with alerting(tmp_path_factory.mktemp("server"), push_service) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """A server that a test may kill."""
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def unhurried_analysis(monkeypatch):
    """Hints and reviews in this process do all of their search, however slow the machine is."""
    monkeypatch.setattr("ageofciv.analysis.plans.time", STOPPED_CLOCK)
