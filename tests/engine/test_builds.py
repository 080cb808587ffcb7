"""The compiled engine and the plain one."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from packs import ROOT

from ageofciv import engine
from ageofciv.engine import build

TRACE = """
import ageofciv, packs
from ageofciv.bots.builds import Evaluator, Search
from ageofciv.bots.weights import network_for
from ageofciv.game.history import history
for seed in range(30):
    data = packs.wild_data if seed % 2 else packs.random_data
    game, bot = packs.random_game(seed // 2, data), ageofciv.bot("easy", seed)
    for number, _ in enumerate(packs.positions(game, seed)):
        print(game.legal_moves(), game.view(), bot.choose(game) if number == seed + 2 else "")
    print(list(history(game)))
for seed in range(6):
    game = packs.random_game(seed, packs.wild_data if seed == 1 else packs.random_data)
    search = Search(Evaluator(network_for(game.pack)), 1000)
    for number, _ in enumerate(packs.positions(game, seed)):
        if number % 20 == seed:
            search.begin(game.state, ageofciv.engine.RandomGenerator(seed))
            print(search.run(6), search.results())
games = ageofciv.envs.batch(2, 3, packs.random_game(1, packs.wild_data).pack, seed=-1)
while not games.finished_game(0):
    games.step(games.masks.argmax(axis=1))
    print(games.observations.tolist(), games.rewards.tolist(), games.game(1).key())
"""


def python(code, build_name):
    environment = os.environ | {
        "AGEOFCIV_ENGINE": build_name,
        "PYTHONPATH": os.pathsep.join([str(ROOT / "tests" / "support"), *sys.path]),
    }
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )


@pytest.mark.slow
@pytest.mark.skipif(not (build.find_compiled() or os.environ.get("CI")), reason="not compiled")
def test_both_builds_agree_move_for_move():
    plain, compiled = python(TRACE, "plain"), python(TRACE, "compiled")
    assert plain.stdout.count("\n") > 300
    assert (plain.stderr, compiled.stderr) == ("", "")
    for ours, theirs in zip(plain.stdout.splitlines(), compiled.stdout.splitlines(), strict=True):
        assert ours == theirs


def test_a_stale_binary_is_noticed(monkeypatch):
    monkeypatch.setitem(
        sys.modules, "ageofciv.engine._compiled", SimpleNamespace(FINGERPRINT="old")
    )
    with pytest.warns(RuntimeWarning, match="older than its source"):
        assert build.find_compiled() is None


def test_the_plain_engine_needs_no_cython_and_the_import_stays_light():
    heavy = [
        "Cython",
        "cython",
        "fastapi",
        "starlette",
        "sqlalchemy",
        "jinja2",
        "uvicorn",
        "numpy",
        "torch",
        *("pydantic", "pydantic_core", "babel", "rich", "typer", "charset_normalizer"),
    ]
    code = (
        "import ageofciv, sys; ageofciv.bot('easy').choose(game := ageofciv.Game(2)); game.view()"
    )
    code += f"; print(set({heavy}) & set(sys.modules))"
    assert python(code, "plain").stdout == "set()\n"


def test_the_generator_is_splitmix64():
    rng = engine.RandomGenerator(0)
    assert [rng.word(), rng.word()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
