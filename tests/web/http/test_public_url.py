"""The addresses that the server answers at, prints and hands out."""

import socket
from types import SimpleNamespace

import pytest
from processes import ServerProcess
from programs import Program

from ageofciv.cli import serve
from ageofciv.web.http import public_url
from ageofciv.web.http.public_url import PublicUrl


def test_a_link_on_a_home_network_names_the_machine_and_not_localhost(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.0.9", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in addresses]
    monkeypatch.setattr(public_url.ifaddr, "get_adapters", lambda: adapters)
    shared = PublicUrl.at("", "0.0.0.0")
    for host in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"):
        assert shared.url_for("http", host) == "http://192.168.1.20:8000/"
    assert shared.url_for("http", "table.test") == "http://table.test/"
    assert (
        PublicUrl.at("", "127.0.0.1").url_for("http", "localhost:8000") == "http://localhost:8000/"
    )


def test_a_link_that_only_this_machine_can_open_says_so(server):
    ann = Program(server).create_table("me", "open")
    elsewhere = ann.request("GET", f"/games/{ann.id}/update", headers={"Host": "table.test"})
    assert ann.update["table"]["is_link_local"]
    assert not elsewhere.json()["table"]["is_link_local"]


@pytest.mark.parametrize("url", ["https://Table.test:443/a//b", " https://table.test/a/b/ "])
def test_a_public_url_is_read_as_people_write_it(url):
    assert PublicUrl.at(url, "127.0.0.1").url_for("http", "localhost") == "https://table.test/a/b/"


def test_every_ipv6_address_includes_every_ipv4_address(monkeypatch):
    asked = {}
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", lambda _, **options: asked.update(options))
    serve._listen("::", 0)
    assert (asked["family"], asked["dualstack_ipv6"]) == (socket.AF_INET6, True)


@pytest.mark.parametrize("path", ["/", "/healthz", "/rules", "/api/v1/lobby"])
def test_head_answers_as_get_does_with_no_body(server, path):
    head, get = (Program(server).request(method, path) for method in ("HEAD", "GET"))
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["content-type"] == get.headers["content-type"]


ICONS = ("favicon.ico", "apple-touch-icon.png", "apple-touch-icon-precomposed.png")


def is_icon(answer):
    is_png = answer.headers["content-type"] == "image/png" and answer.content[1:4] == b"PNG"
    return answer.status_code == 200 and is_png and "set-cookie" not in answer.headers


@pytest.mark.parametrize("name", [*ICONS, "apple-touch-icon-120x120-precomposed.png"])
def test_the_icon_is_where_browsers_look_for_it_unasked(server, name):
    assert is_icon(Program(server).get(f"/{name}"))


def test_a_server_behind_a_proxy_says_where_to_play_and_keeps_its_metrics_apart(tmp_path):
    (folder := tmp_path / "josé 100%").mkdir()
    with ServerProcess(folder, "--public-url", "https://table.test/civ/") as server:
        assert "for your proxy only. Play at https://table.test/civ/" in server.greeting
        assert str(folder / "games.db") in server.process.stdout.readline()
        ann = Program(server)
        paths = ("/metrics", "/civ/metrics", "/civ/civ/metrics", "/civ//metrics", "/civ/healthz")
        assert [ann.get(path).status_code for path in paths] == [200, 404, 404, 404, 200]
        assert 'id="needs-https"' in ann.get("/civ/").text
        assert all(is_icon(ann.get(base + name)) for base in ("/", "/civ/") for name in ICONS)
