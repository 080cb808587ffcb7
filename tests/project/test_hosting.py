"""The files in `deploy`, with a real Caddy."""

import json
import re
import ssl
from contextlib import suppress

import httpx
from packs import ROOT
from programs import Program
from proxies import behind_caddy
from servers import LONGEST_WAIT, run, wait_for
from websockets.sync.client import connect


def command_of(unit):
    text = (ROOT / "deploy" / unit).read_text()
    return re.search(r"ExecStart=/opt/ageofciv/venv/bin/ageofciv (.*)", text)[1]


def test_play_goes_through_caddy_and_on_from_a_restored_backup(tmp_path):
    with behind_caddy(tmp_path) as site:
        server, tls = site.server, ssl.create_default_context(cafile=site.certificate)
        ann = Program(server).create_table("me", "open")
        ann.friend().sit()
        web = httpx.Client(base_url=site.url, verify=tls, trust_env=False, headers=ann.headers)
        web.timeout = LONGEST_WAIT

        def is_certified():
            with suppress(httpx.ConnectError):
                return web.get("/healthz").is_success

        wait_for(is_certified)
        assert "Secure" in web.get("/").headers["set-cookie"]
        assert {web.get(path).status_code for path in ("/metrics", "/metrics/", "/%6detrics")} == {
            404
        }
        live = f"{site.url.replace('https', 'wss')}/api/v1/tables/{ann.id}/live"
        with connect(live, ssl=tls, proxy=None, origin=site.url, open_timeout=None) as socket:
            assert json.loads(socket.recv(LONGEST_WAIT))["url"] == f"{site.url}/games/{ann.id}"
            kept = ann.play()["moves"]
            wait_for(lambda: json.loads(socket.recv(LONGEST_WAIT)).get("moves") == kept)

        database, backups = ["--database", server.database], tmp_path / "backups"
        backups.mkdir()
        for name in ("mine.db", *(f"games-2020-01-{day:02}-040000.db" for day in range(1, 15))):
            (backups / name).touch()
        nightly = command_of("ageofciv-backup.service").replace("/var/lib/ageofciv", str(tmp_path))
        assert run(*nightly.split(), *database).returncode == 0
        *dated, mine = sorted(backups.iterdir())
        assert (len(dated), dated[0].name[:16], mine.name) == (14, "games-2020-01-02", "mine.db")

        ann.play()
        server.engine.dispose()
        assert "Stop it first" in run("tables", "restore", dated[-1], *database).stderr
        server.kill()
        assert "not a sound backup" in run("tables", "restore", mine, *database).stderr
        assert run("tables", "restore", dated[-1], *database).returncode == 0
        server.start()
        assert web.get(f"/api/v1/tables/{ann.id}").json()["moves"] == kept
        [replaced] = tmp_path.glob("replaced-*.db")
        listed = run("tables", "list", "--json", "--database", f"sqlite:///{replaced}").stdout
        assert json.loads(listed)[0]["moves"] > len(kept)
