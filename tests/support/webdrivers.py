"""Debian's Firefox and WebKit over plain WebDriver, since Playwright drives only its own builds."""

import os
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
from processes import free_port, program
from servers import LONGEST_WAIT, is_listening, wait_for

BUILD = Path(__file__).parents[2] / "build"  # where `.ci/run` puts geckodriver
NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,  # the server has an address, so nothing needs a name
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
}


class Window:
    """One WebDriver session."""

    def __init__(self, port, capabilities):
        self._url = f"http://127.0.0.1:{port}/session"
        self._http = httpx.Client(timeout=2 * LONGEST_WAIT, trust_env=False, verify=False)
        wanted = {"timeouts": {"implicit": 1000 * LONGEST_WAIT}, **capabilities}
        self._url += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def send(self, command, method="POST", **values):
        body = values if method == "POST" else None
        response = self._http.request(method, self._url + command, json=body)
        assert response.is_success, f"{command} {values}: {response.text}"
        return response.json()["value"]

    @property
    def url(self):
        return self.send("/url", "GET")

    def evaluate(self, function, *arguments):
        return self.send(
            "/execute/sync", script=f"return ({function})(...arguments)", args=arguments
        )

    def has(self, selector):
        return self.evaluate("(selector) => !!document.querySelector(selector)", selector)

    def find(self, selector):
        """Waits for the element, and returns its id."""
        (found,) = self.send("/element", using="css selector", value=selector).values()
        return found

    def click(self, selector):
        self.send(f"/element/{self.find(selector)}/click")

    def resize(self, width, height):
        """To this size inside the window's frame."""
        inside = "() => [innerWidth, innerHeight]"
        outer, (x, y) = self.send("/window/rect", "GET"), self.evaluate(inside)
        self.send(
            "/window/rect", width=outer["width"] + width - x, height=outer["height"] + height - y
        )
        wait_for(lambda: self.evaluate(inside) == [width, height])

    def close(self):
        self._http.close()


@contextmanager
def _running(command, port, folder, **variables):
    """With its home in the folder, and in a process group, so that its children end with it."""
    environment = {"PATH": os.environ["PATH"], "HOME": folder, "TMPDIR": folder, **variables}
    with (folder / "log").open("a") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        wait_for(lambda: process.poll() is not None or not port or is_listening(port))
        assert process.poll() is None, (folder / "log").read_text()
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder):
    port = free_port()
    options = {
        "binary": str(program("firefox-esr", "/usr/lib", "firefox-esr")),
        "args": ["-headless"],
        "prefs": NO_BACKGROUND_NETWORKING,
    }
    driver = [program("geckodriver", str(BUILD), "geckodriver/bin"), f"--port={port}"]
    with (
        _running([*driver, "--websocket-port=0"], port, folder),
        closing(Window(port, {"moz:firefoxOptions": options})) as window,
    ):
        yield window


def print_in_webkit(folder, url, paper, margin):
    """Returns the PDF of a print page. The margin is the printer's own, in millimetres."""
    program("MiniBrowser", "/usr/lib", "*/webkit2gtk-4.1")
    script, file = Path(__file__).with_name("webkit_print.py"), folder / "printed.pdf"
    command = [program("xvfb-run", "/usr", "bin"), "--auto-servernum", sys.executable, script]
    variables = {"GTK_PRINT_BACKENDS": "file", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with _running([*command, url, paper, str(margin), file], None, folder, **variables) as process:
        assert process.wait(LONGEST_WAIT) == 0, (folder / "log").read_text()
    return file.read_bytes()


@contextmanager
def webkit(folder):
    port, inspector = free_port(), free_port()
    browser = [
        program("xvfb-run", "/usr", "bin"),
        "--auto-servernum",
        "--server-args=-screen 0 1600x1200x24",
        program("MiniBrowser", "/usr/lib", "*/webkit2gtk-4.*"),
        "--automation",
    ]
    address = f"127.0.0.1:{inspector}"
    # With no graphics card, compositing only slows it down.
    variables = {"WEBKIT_INSPECTOR_SERVER": address, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    driver = [program("WebKitWebDriver", "/usr", "bin"), f"--port={port}", f"--target={address}"]
    with (
        _running(browser, inspector, folder, **variables),
        _running(driver, port, folder),
        closing(Window(port, {})) as window,
    ):
        yield window
