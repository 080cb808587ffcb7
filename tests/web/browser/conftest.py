import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from screens import Screen
from servers import LONGEST_WAIT, Server
from steady import steady_move

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SHELL = "chromium-headless-shell"  # quicker, since it draws no window around each screen
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-site-isolation-trials",  # or each screen starts a spare renderer too
    # For nginx's own certificate. A context's option retries each request instead, and can give up.
    "--ignore-certificate-errors",
    "--host-resolver-rules=MAP table.test 127.0.0.1",  # loopback, with no secure context
]
expect.set_options(timeout=1000 * LONGEST_WAIT)


def launch(chromium, *names):
    """One that is installed, or else Playwright's own. With neither, the tests fail."""
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not found and not Path(chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return chromium.launch(executable_path=found or chromium.executable_path, args=FLAGS)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, launch(playwright.chromium, SHELL, *NAMES) as browser:
        yield browser


@pytest.fixture
def whole_browser(browser):
    """For what the shell lacks, such as installing a site."""
    with launch(browser.browser_type, *NAMES) as whole:
        yield whole


@pytest.fixture
def steady_server(tmp_path):
    """Its bots play alike after any retraining. Ask for it before `open_screen`, to outlive that."""
    patches = {"ageofciv.server.tables.live.bot_turns.table_move": steady_move}
    with Server(tmp_path, patches=patches) as server:
        yield server


@pytest.fixture
def open_screen(browser, server):
    """Opens screens, and fails the test on a console error or a request to another host."""
    screens = []

    def open_one(language="en", size="desktop", on=server, using=browser, **options):
        screens.append(Screen(using, on, language, size, **options))
        return screens[-1]

    yield open_one
    for screen in screens:
        screen.context.close()
    assert [problem for screen in screens for problem in screen.problems] == []
