import asyncio
import json
import pickle
import re
import zlib
from array import array
from dataclasses import replace

import pytest
from packs import SAMPLE
from servers import run
from table_values import table_for

from ageofciv import Game, analyse, bot, load_pack
from ageofciv.bots.builds import Evaluator
from ageofciv.bots.network import LARGEST_WEIGHT, ONE_POINT
from ageofciv.bots.weights import (
    ANY_PACK,
    SHIPPED,
    load_weights,
    rules_digest,
    shipped_weights,
    weights_for,
)
from ageofciv.cards.loading import BUILT_IN, pack_from_data
from ageofciv.cli.serve import _weights_by_pack
from ageofciv.engine.constants import MAX_AMOUNT
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.services import running_services
from ageofciv.server.storage.connection import open_database
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.model.seat import Seat


@pytest.fixture
def contrary(tmp_path):
    """Weights for the sample pack that expect the opposite of the shipped ones."""
    layers = dict(shipped_weights(ANY_PACK).layers)
    for name in ("output", "output_bias"):
        layers[name] = array("h", [-number for number in layers[name]])
    path = tmp_path / "contrary.weights"
    changed = replace(shipped_weights(ANY_PACK), pack_id=load_pack(SAMPLE).id, layers=layers)
    path.write_bytes(changed.to_bytes())
    return path


def test_a_bot_plays_by_the_weights_that_it_is_given_and_pickles_with_them(contrary):
    def openings(player):
        return [player.choose(Game(2, seed)) for seed in range(6)]

    player = bot("hard", 1, iterations=2, weights=contrary)
    saved = pickle.dumps(player)
    assert analyse(Game(2, 1), iterations=1, plans=0, weights=contrary).points[0] < 0
    contrary.unlink()
    assert openings(player) == openings(pickle.loads(saved))
    assert openings(player) != openings(bot("hard", 1, iterations=2))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: zlib.compress(data.replace(b"SEE_COINS", b"SEE_GOLD")), "another release"),
        (lambda data: zlib.compress(data)[:5000], "not a whole file"),
        (lambda data: zlib.compress(data[:-2] + b"\xff\x7f"), "not a whole file"),
        (lambda data: zlib.compress(b"[]\n"), "not a whole file"),
        (lambda data: zlib.compress(bytes(20_000_000)), "not a whole file"),
        (lambda data: SAMPLE.read_bytes(), "not a whole file"),
    ],
)
def test_weights_that_do_not_fit_are_refused_by_name(tmp_path, spoil, cause):
    path = tmp_path / "mine.weights"
    path.write_bytes(spoil(zlib.decompress(SHIPPED[ANY_PACK].read_bytes())))
    with pytest.raises(ValueError, match=f"{re.escape(str(path))}: .*{cause}"):
        load_weights(path)


@pytest.mark.parametrize(
    "command", ["arena hard easy", "balance --out report", "serve", "train --out x --start"]
)
def test_each_command_names_a_missing_file(tmp_path, command):
    flag = [] if "--start" in command else ["--weights"]
    done = run(*command.split(), *flag, "absent.weights", cwd=tmp_path)
    assert (done.returncode, "absent.weights" in done.stderr) == (2, True)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_wildest_weights_predict_no_more_points_than_a_player_can_have(sign):
    general = shipped_weights(ANY_PACK)
    layers = {
        name: array("h", [LARGEST_WEIGHT * (sign if name == "output" else 1)]) * len(numbers)
        for name, numbers in general.layers.items()
    }
    evaluator = Evaluator(replace(general, layers=layers).fitted_to(load_pack()))
    assert evaluator.final_points(Game(2, 1).state, 0) == sign * MAX_AMOUNT * ONE_POINT


def test_every_level_but_random_takes_weights(contrary):
    def openings(**given):
        return [bot("normal", 1, **given).choose(Game(2, seed)) for seed in range(8)]

    assert openings(weights=contrary) != openings()
    with pytest.raises(ValueError, match="random bot takes no weights"):
        bot("random", weights=contrary)


def test_the_arena_gives_each_hard_bot_its_own(contrary):
    flags = ["--weights", contrary, "--weights", "shipped", "--games", 4, "--jobs", 1, "--json"]
    found = json.loads(run("arena", "hard@2", "hard@2", *flags).stdout)
    assert [each["win_share"] for each in found["bots"]] == [0, 1]


def test_the_lab_plays_with_them_and_does_not_mix_runs(contrary, tmp_path):
    flags = [
        "--games",
        2,
        "--players",
        2,
        "--bot",
        "hard@1",
        "--jobs",
        1,
        "--out",
        tmp_path / "out",
    ]
    assert run("balance", *flags, "--weights", contrary).returncode == 0
    assert "weights" in run("balance", *flags).stderr


def test_a_server_uses_them_for_their_own_pack(contrary, tmp_path, monkeypatch):
    assert "add it with --pack" in run("serve", "--weights", contrary).stderr
    asked = []

    async def note(pool, job, level, seed, game, weights, settings):
        asked.append(weights)

    async def think():
        database = open_database(f"sqlite:///{tmp_path}/games.db")
        async with running_services(database, packs[:1], 100, trained) as found:
            for pack in packs:
                table = table_for("ann", "easy", game=Game(2, pack=pack))
                seats = (Seat(0, bot="hard"), Seat(1, holder="ann"))
                await found[BotTurns]._think(replace(table, seats=seats))

    packs = [load_pack(SAMPLE), load_pack()]
    trained = _weights_by_pack([contrary], packs)
    monkeypatch.setattr(WorkerPool, "run_now", note)
    asyncio.run(think())
    assert asked == [load_weights(contrary), None]


def test_a_server_gives_weights_to_their_very_cards_under_another_id(tmp_path):
    data = json.loads(load_pack().json) | {"id": "mine"}
    data["wonder"][0]["coins"] += 1
    mine, path = pack_from_data(data, "mine"), tmp_path / "mine.weights"
    path.write_bytes(replace(shipped_weights(BUILT_IN), rules=rules_digest(mine)).to_bytes())
    assert list(_weights_by_pack([path], [mine, load_pack()])) == [mine]


def test_the_built_in_weights_play_the_built_in_cards_under_any_names_and_no_others():
    """This fails after a change to the built-in cards, until their weights are trained again."""
    assert weights_for(load_pack()) is shipped_weights(BUILT_IN)
    data = json.loads(load_pack().json) | {"id": "mine", "name": "Mine"}
    data["civ"][0]["name"] = "Renamed"
    assert weights_for(pack_from_data(data, "mine")) is shipped_weights(BUILT_IN)
    data["wonder"][0]["coins"] += 1
    assert weights_for(pack_from_data(data, "mine")) is shipped_weights(ANY_PACK)
