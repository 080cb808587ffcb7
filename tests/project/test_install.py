"""Each way of installing gives a playable table, outside the checkout."""

import json
import os
import re
import subprocess
import sys

import pytest
from packs import ROOT
from servers import Client, Server

pytestmark = pytest.mark.install
UV = [sys.executable, "-m", "uv"]


def call(*command, **environment):
    subprocess.run(command, check=True, env=os.environ | environment)


@pytest.mark.parametrize("way", ["wheel", "git", "no-compiler"])
def test_an_install_serves_a_whole_game(way, tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "env")
    programs = tmp_path / "env" / "bin"
    if way == "wheel":
        call(*UV, "build", "--quiet", "--out-dir", tmp_path, ROOT)  # by way of the sdist
        call(
            *UV,
            "pip",
            "install",
            "--quiet",
            "--python",
            programs / "python",
            *tmp_path.glob("*.whl"),
        )
    else:
        environment = {"CC": str(tmp_path / "absent")} if way == "no-compiler" else {}
        call(
            programs / "pip",
            "install",
            "--quiet",
            "--no-cache-dir",
            "--no-compile",
            f"git+{ROOT.as_uri()}",
            **environment,
        )

    bench = [programs / "ageofciv", "bench", "--json", "--seconds", "0.01"]
    assert json.loads(subprocess.check_output(bench, cwd=tmp_path))["compiled"] is (
        way != "no-compiler"
    )
    with Server(tmp_path, command=[programs / "ageofciv"]) as server:
        client = Client(server, **{"Accept-Language": "ja"}).start(players=2)
        client.finish()
        assert "得点源別" in client.http.get(client.path).text
        assert "大建築家" in client.http.get("/solo").text
        assert client.http.post("/solo/tutorial").status_code == 303
        static = ROOT / "src" / "ageofciv" / "web" / "static"
        for path in static.rglob("*.*"):
            if re.search(r"\.(css|js|svg|png|woff2)$", path.name):
                assert (
                    client.http.get(f"/static/{path.relative_to(static).as_posix()}").status_code
                    == 200
                )
