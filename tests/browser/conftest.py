import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from screens import Screen

NAMES = (
    "chromium-headless-shell",  # first, since it draws no window of its own for each screen
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP table.test 127.0.0.1",  # loopback, with no secure context
]
expect.set_options(timeout=20_000)


def find_chromium(playwright):
    """One that is installed, or else Playwright's own. With neither, the tests fail."""
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not found and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return found


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def open_screen(browser, server):
    """Opens screens, and fails the test on a console error or a request to another host."""
    screens = []

    def open_one(language="en", size="desktop", on=server, **options):
        screens.append(Screen(browser, on, language, size, **options))
        return screens[-1]

    yield open_one
    for screen in screens:
        screen.page.context.close()
    assert [problem for screen in screens for problem in screen.problems] == []
