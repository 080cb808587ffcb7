"""A visitor's requests are timed under the names of their routes."""

import random
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import httpx
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount
from websockets.sync.client import connect

from ageofciv.server.keys import new_secret
from ageofciv.web.app import create_app
from ageofciv.web.http.public_url import PublicUrl
from benchmarks.run import Run

API, SOCKET = "/api/v1", "SOCKET"
NOTABLE_SECONDS = 0.15  # A first request that takes so much longer than the later ones is listed.
AS_PAGE = {"Accept": "text/html"}
Json = dict[str, Any]


@cache
def routes() -> dict[str, re.Pattern[str]]:
    """Map the name of each route to a pattern, in the order in which the server tries them."""
    found = {}
    for each in iter_route_contexts(create_app(None, PublicUrl(), {}).routes):
        methods = each.methods or ["GET" if isinstance(each.original_route, Mount) else SOCKET]
        for method in set(methods) - {"HEAD"}:
            pattern = each.path_regex.pattern.removeprefix("^")
            found[f"{method} {each.path}"] = re.compile(f"{method} {pattern}")
    return found


class Site(ExitStack):
    def __init__(self, run: Run, url: str) -> None:
        super().__init__()
        self.run, self.url, self.rng = run, url, random.Random(0)
        self._times: dict[str, list[float]] = defaultdict(list)

    def note(self, method: str, path: str, seconds: float) -> None:
        asked = f"{method} {path.partition('?')[0]}"
        name = next(name for name, pattern in routes().items() if pattern.match(asked))
        self._times[name].append(seconds)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        """Time something that takes several requests."""
        began = time.perf_counter()
        yield
        self._times[name].append(time.perf_counter() - began)

    def add_figures(self, case: str) -> None:
        for name, (first, *later) in self._times.items():
            part = "api" if API in name else "pages"
            self.run.add(name, case, later or [first], part=part)
            if later and first > statistics.median(later) + NOTABLE_SECONDS:
                self.run.add(f"{name}, the first", case, [first], part=part)


class Visitor:
    def __init__(self, site: Site, token: str = "") -> None:
        self.site = site
        self._headers = {"Authorization": f"Bearer {token or new_secret()}"}
        client = httpx.Client(
            base_url=site.url, headers=self._headers, trust_env=False, timeout=600
        )
        self._http = site.enter_context(client)

    def send(
        self, method: str, path: str, *, may_fail: bool = False, **body: Any
    ) -> httpx.Response:
        answer = self._http.request(method, path, **body)
        if answer.is_error and not may_fail:
            text = re.sub(r"(<.*?>|\s)+", " ", answer.text.split("<h1")[-1])
            raise RuntimeError(f"{method} {path}: {answer.status_code} {text[:300]}")
        self.site.note(method, path, answer.elapsed.total_seconds())
        return answer

    def fetch(self, *paths: str, **how: Any) -> httpx.Response:
        """Get each address once for each turn, as a script does, and return the last answer."""
        turns = range(self.site.run.given.turns)
        return [self.send("GET", path, **how) for path in paths for _ in turns][-1]

    def get(self, *paths: str) -> httpx.Response:
        return self.fetch(*paths, headers=AS_PAGE)

    def post(self, path: str, **form: object) -> httpx.Response:
        return self.send("POST", path, data=form, headers=AS_PAGE)

    def submit(self, path: str, **form: object) -> str:
        """Post a form, and return the address that it leads to."""
        return where(self.post(path, **form))

    def call(self, path: str, **body: object) -> Json:
        return self.send("POST", API + path, json=body).json()

    def state(self, table: str) -> Json:
        return self.send("GET", f"{API}/tables/{table}").json()

    def listen(self, path: str) -> None:
        """Open a socket, and wait for its first message."""
        for _ in range(self.site.run.given.turns):
            began, url = time.perf_counter(), self.site.url.replace("http", "ws", 1) + path
            with connect(url, additional_headers=self._headers, proxy=None) as socket:
                socket.recv()
                self.site.note(SOCKET, path, time.perf_counter() - began)

    def until_done(self, name: str, path: str) -> None:
        """Ask for one step of long work after another, as a page does."""
        if self.site.run.given.brief or not self.site.run.wants(name):
            self.send("GET", path)
            return
        with self.site.timing(name):
            while "html" not in self.send("GET", path).json():
                pass

    def host(self, *seats: "Visitor | str", **terms: object) -> str:
        kinds = ["me", *("open" if isinstance(each, Visitor) else each for each in seats)]
        table = self.call("/tables", seats=kinds, name="Ann", first=0, pace="instant", **terms)[
            "id"
        ]
        for nth, each in enumerate(seats):
            if isinstance(each, Visitor):
                each.call(f"/tables/{table}/sit", name=f"Friend {nth}")
        return str(table)

    def play_out(self, table: str, *others: "Visitor") -> None:
        while True:
            for each in (self, *others):
                state = each.state(table)
                while state["is_your_turn"]:
                    move = self.site.rng.choice(state["legal_moves"])
                    state = each.call(f"/tables/{table}/moves", move=move, version=state["version"])
                if state["status"] == "over":
                    return
            time.sleep(0 if others else 0.02)


def where(answer: httpx.Response) -> str:
    return answer.headers["location"].partition("#")[0]


def id_in(path: str) -> str:
    return path.split("/")[2]


def found(pattern: str, answer: httpx.Response) -> str:
    return str(re.findall(pattern, answer.text)[0])
