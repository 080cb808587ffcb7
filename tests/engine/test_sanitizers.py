"""The compiled engine checks no index, so here the compiler's sanitizers check them all."""

import os
import subprocess
import sys
import zipfile

import pytest
from packs import ROOT

pytestmark = pytest.mark.install
# The address sanitizer sees only an overrun that leaves its object. `bounds`, which is a part of
# `undefined`, also sees one from an array of a position into the next.
FLAGS = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all"
PACKS = 60
GAMES = """
import sys
import ageofciv, packs
from ageofciv import engine
from ageofciv.game.sections import sections_of
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.training import trainer

trainer.ONE_PACK = trainer.ONE_PACK._replace(batches=1, games=2, passes=1)
OPTIONS = [{}, {"dtype": "uint8", "threads": 2}, {"rivals": "novice", "skip_forced": True}]
for seed in range(int(sys.argv[1])):
    game = packs.random_game(seed, packs.wild_data if seed % 4 else packs.random_data)
    pack, players = game.pack, game.players
    bots = [ageofciv.bot("hard", seed, iterations=30), ageofciv.bot("easy", seed)]
    for number, _ in enumerate(packs.positions(game, seed)):
        if number % 10 == seed % 10:
            game.view(), game.key(), sections_of(pack, game.state)
            bots[number // 10 % 2].choose(game.shuffled(seed))
    engine.random_games(pack.arrays, 4, True, True, 50, engine.RandomGenerator(seed))
    games = ageofciv.envs.batch(2, players, pack, packs.BOTH, seed=seed, **OPTIONS[seed % 3])
    while not games.finished_game(0):
        games.step(games.masks.argmax(axis=1))
        games.set_states(games.get_states(0), 1, seed=seed)
    if seed % 10 == 1:
        training = trainer.Training(pack, seed, 1, trainer.start_for(pack) if seed > 1 else None)
        with workers_on(1) as workers:
            list(trainer.train(training, trainer.begin(training), workers))
    print(engine.compiled.__file__)
"""


def test_random_packs_cause_no_bad_access_and_no_overflow(tmp_path):
    build = [sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", tmp_path, ROOT]
    subprocess.run(build, check=True, env=os.environ | {"CC": "gcc", "CFLAGS": FLAGS})
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path)
    (module,) = tmp_path.glob("ageofciv/engine/_compiled*.so")
    assert b"__asan_report" in module.read_bytes()

    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True)
    environment = os.environ | {
        "AGEOFCIV_ENGINE": "compiled",
        "ASAN_OPTIONS": "detect_leaks=0",  # Python frees little when it exits
        "LD_PRELOAD": runtime.strip(),
        "PYTHONMALLOC": "malloc",  # Python's own allocator hides where each object ends
        "PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT / "tests" / "support")]),
    }
    command = [sys.executable, "-c", GAMES, str(PACKS)]
    played = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.splitlines() == [str(module)] * PACKS
