"""Each way of installing gives a playable table, outside the checkout."""

import html
import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from packs import ROOT
from servers import Client, Server

pytestmark = pytest.mark.install
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
UV = [sys.executable, "-m", "uv"]


def call(*command, **environment):
    subprocess.run(command, check=True, env=os.environ | environment)


def test_the_readmes_first_command_installs_only_what_playing_needs():
    command = [*UV, "export", "--quiet", "--no-hashes", "--no-annotate", "--no-header"]
    installed = re.findall(
        r"^([\w-]+)==", subprocess.check_output(command, cwd=ROOT, text=True), re.M
    )
    assert "fastapi" in installed
    assert len(installed) < 50
    assert not {"pytest", "ruff", "mypy", "numpy", "open-spiel", "playwright"} & set(installed)


@pytest.mark.parametrize("way", ["wheel", "git-with-no-compiler"])
def test_an_install_serves_a_whole_game(way, tmp_path):
    programs = tmp_path / "env" / "bin"
    if way == "wheel":  # by way of the sdist, and with the oldest libraries that it allows
        call(*UV, "build", "--quiet", "--out-dir", tmp_path, ROOT, CFLAGS="-O0")
        call(*UV, "venv", "--quiet", "--python", sys.executable, tmp_path / "env")
        (wheel,), python = tmp_path.glob("*.whl"), ["--python", programs / "python"]
        (tmp_path / "needs.txt").write_text("\n".join(PROJECT["dependencies"]))
        oldest = ["--no-config", "--resolution", "lowest-direct", "-r", tmp_path / "needs.txt"]
        call(*UV, "pip", "install", "--quiet", *python, *oldest, wheel)
    else:
        call(sys.executable, "-m", "venv", tmp_path / "env")
        pip = [programs / "pip", "install", "--quiet", "--no-compile"]
        call(*pip, f"git+{ROOT.as_uri()}", CC=str(tmp_path / "absent"))

    bench = [programs / "ageofciv", "bench", "--json", "--seconds", "0.01"]
    assert json.loads(subprocess.check_output(bench, cwd=tmp_path))["compiled"] is (way == "wheel")
    with Server(tmp_path, command=[programs / "ageofciv"]) as server:
        client = Client(server, **{"Accept-Language": "ja"}).start(players=2)
        client.finish()
        page = client.http.get(client.path).text
        faces = client.http.get(html.unescape(re.search('data-faces="(.*?)"', page)[1])).json()
        assert faces["messages"]["By source"] == "得点源別"
        assert client.http.get(faces["cards"]["study"]["picture"]).text.startswith("<svg")
        assert "大建築家" in client.http.get("/solo").text
        assert client.http.post("/solo/tutorial").status_code == 303
        static = ROOT / "src" / "ageofciv" / "web" / "static"
        for path in static.rglob("*.*"):
            if re.search(r"\.(css|js|svg|png|woff2)$", path.name):
                assert (
                    client.http.get(f"/static/{path.relative_to(static).as_posix()}").status_code
                    == 200
                )
