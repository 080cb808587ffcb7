import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from packs import ROOT, SAMPLE
from programs import Program, refusal, two_friends
from servers import Server, wait_for
from websockets.exceptions import InvalidStatus

from ageofciv import Game, load_pack
from ageofciv.server.workshop.db.packs import PackRepository
from ageofciv.server.workshop.model.pack_summary import Origin
from ageofciv.web.http import limits
from ageofciv.web.http.limits import DEFAULTS, Limits, TooMany

ELSEWHERE = "http://127.0.0.1:1"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    flags = [
        f"--limit={each}"
        for each in (
            "tables=3",
            "uploads=1",
            "connections=2",
            "unfinished=2",
            "changes=30",
            "requests=60",
        )
    ]
    with Server(tmp_path_factory.mktemp("strict"), *flags, "--limit=address-factor=100") as server:
        yield server


def first_refusal(attempt):
    return next(answer for answer in (attempt() for _ in range(500)) if answer.status_code >= 400)


def test_chat_is_limited_in_length_and_rate(server):
    ann, ben = two_friends(server)
    assert "up to 300 characters" in refusal(ann.attempt("chat", text="あ" * 301))
    answer = first_refusal(lambda: ann.attempt("chat", text="あ" * 300))
    assert refusal(answer) == "429 too_many: Too many messages: the limit is 20 a minute."
    assert int(answer.headers["retry-after"]) > 0
    assert ben.do("chat", text="hello")["chat"][-1]["text"] == "hello"
    assert ann.play()["version"] == 1


def test_tables_are_limited(strict):
    ann = Program(strict).create_table("me", "open").create_table("me", "open")
    assert "You host 2 unfinished games" in refusal(ann.try_to_set("me", "open"))
    ann.request("DELETE", f"/api/v1/tables/{ann.id}")
    assert "429 too_many: Too many new tables" in refusal(ann.try_to_set("me", "open"))


def test_requests_at_once_overshoot_no_limit(fragile_server):
    """The limits are 100 unfinished games and 50 packs, and each has room for two more."""
    ann, server = Program(fragile_server), fragile_server
    for _ in range(98):
        server.seat_people_at(Game(2), ann.key)
    for _ in range(48):
        PackRepository(server.engine).add(load_pack(SAMPLE), ann.key, Origin())
    files = {"file": ("box.toml", SAMPLE.read_bytes())}
    with ThreadPoolExecutor(20) as pool:
        tables = pool.map(lambda _: ann.try_to_set("me", "open"), range(20))
        packs = pool.map(lambda _: ann.request("POST", "/packs", files=files), range(20))
    assert sorted(each.status_code for each in tables) == [201] * 2 + [422] * 18
    assert sorted(each.status_code for each in packs) == [303] * 2 + [422] * 18


def test_requests_changes_and_uploads_are_limited(strict):
    ann, ben, cat = Program(strict), Program(strict), Program(strict)
    assert "60 a minute" in refusal(first_refusal(lambda: ann.get("/api/v1/me")))
    assert "30 a minute" in refusal(first_refusal(lambda: ben.request("POST", "/api/v1/players")))
    files = {"file": ("box.toml", SAMPLE.read_bytes())}
    assert "1 an hour" in refusal(first_refusal(lambda: cat.request("POST", "/packs", files=files)))


def test_connections_are_limited_and_given_back(strict):
    ann = Program(strict).create_table("me", "open")
    for _ in range(2):
        with ExitStack() as stack:
            firsts = [stack.enter_context(ann.socket()).next() for _ in range(3)]
        assert [each["type"] for each in firsts] == ["table", "table", "error"]
        assert "Close some tabs" in firsts[2]["error"]
        wait_for(lambda: "\nageofciv_connections 0.0" in Program(strict).get("/metrics").text)


def test_a_body_past_its_limit_is_refused_also_in_chunks(server):
    ann = Program(server)
    assert "413" in refusal(ann.request("POST", "/api/v1/tables", content=iter([b" " * 9000] * 2)))
    files = {"file": ("box.toml", b"#" * 41_000_000)}
    assert "40 MB" in refusal(ann.request("POST", "/packs", files=files))


def test_friends_behind_one_address_have_an_allowance_each_and_it_refills(monkeypatch):
    now = 0
    monkeypatch.setattr(limits.time, "monotonic", lambda: now)
    limiter = Limits({})

    def allowed(player, address):
        for count in range(1000):
            try:
                limiter.spend("chat", player, address)
            except TooMany:
                return count
        return None

    assert [allowed(f"friend {n}", f"2001:db8::{n}") for n in range(11)] == [20] * 10 + [0]
    assert allowed("stranger", "2001:db8:1::") == 20
    now = 30
    assert allowed("friend 0", "2001:db8::") == 10


@pytest.mark.parametrize(
    "headers", [{"Origin": ELSEWHERE}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]
)
def test_every_write_checks_its_origin(server, headers):
    ann, _ = two_friends(server)
    paths = ann.get("/api/v1/openapi.json").json()["paths"]
    writes = [
        (m, p.format(table_id=ann.id, colour=1)) for p in paths for m in paths[p] if m != "get"
    ]
    writes += [
        ("post", path) for path in ("/new", "/link", "/me/link", "/packs", f"/games/{ann.id}/claim")
    ]
    for method, path in writes:
        assert "another site" in refusal(ann.request(method, path, json={}, headers=headers)), path


@pytest.mark.parametrize("root", ["/games", "/api/v1/tables"])
def test_every_stream_checks_its_origin(server, root):
    ann = Program(server).create_table("me", "open")
    with pytest.raises(InvalidStatus, match="403"), ann.socket(root, origin=ELSEWHERE):
        pass
    with ann.socket(root, origin=server.url) as feed:
        assert feed.next()["version"] == 0


@pytest.mark.parametrize("path", ["/", "/absent", "/static/art/icons.svg"])
def test_the_content_security_policy_allows_only_the_site_itself(server, path):
    policy = Program(server).get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert {word for rule in policy.split(";") for word in rule.split()[1:]} == {"'none'", "'self'"}


def test_the_manual_states_each_limit():
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    stated = dict(re.findall(r"^\| `([a-z-]+)` \| ([\d,]+) ", manual, re.MULTILINE))
    usual = DEFAULTS | ({"server-connections": 10_000} if sys.platform == "win32" else {})
    assert stated == {name: f"{most:,}" for name, most in usual.items()}
