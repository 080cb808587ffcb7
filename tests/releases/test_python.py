"""What programs stored with a release, and the commands that they call."""

import pickle
import random

import numpy as np
import pyspiel
import typer
from packs import played_out
from pin_release import BOTH, flags_of

import ageofciv
from ageofciv import Game, load_pack
from ageofciv.cli.app import app
from ageofciv.envs.openspiel import load_game
from ageofciv.envs.pettingzoo import env


def observations(players, pack, expansions):
    table, rng = env(players, pack, expansions), random.Random(players)
    table.reset(seed=players)
    steps = []
    while not table.game.is_over:
        seen = [table.observe(agent) for agent in table.possible_agents]
        mask = table.observe(table.agent_selection)["action_mask"]
        action = rng.choice(np.flatnonzero(mask).tolist())
        steps.append([[each["observation"].tolist() for each in seen], mask.tolist(), action])
        table.step(action)
    return {"moves": table.moves, "steps": steps, "rewards": list(table.rewards.values())}


def pickles(pack):
    game, table = ageofciv.Game(3, 1, pack, BOTH), env(2, pack)
    for _ in range(20):
        game.play(game.legal_moves()[0])
    state = load_game(3, pack, BOTH).state_from(game)
    try:
        ageofciv.load_pack("absent.toml")
    except ageofciv.PackError as error:
        fault = error
    return {
        "game": game,
        "view": game.view(),
        "move": game.legal_moves()[0],
        "pack": pack,
        "pack_error": fault,
        "bots": [ageofciv.bot(name, 1) for name in ("random", "easy", "normal", "hard")],
        "budgeted_bot": ageofciv.bot("hard", 1, iterations=50),
        "pettingzoo": table,
        "openspiel": state,
        "openspiel_serialised": state.serialize(),
    }


def test_records_replay_to_the_same_view(release):
    for record, view in release.json("records.json.xz"):
        game = Game.from_record(record)
        assert view.items() <= game.view().items()
        assert all(record[key] == value for key, value in game.record().items() if key in record)


def test_the_built_in_pack_opens_as_a_file_and_its_ids_keep_their_order(release):
    old, record = load_pack(release.folder / "built-in.toml"), release.json("records.json.xz")[0][0]
    assert Game(2, pack=old).record()["pack"] == record["pack"]
    assert [card for card in load_pack().numbers if card in old.numbers] == list(old.numbers)


def test_pickles_open_and_play_on(first_release):
    release = first_release
    old = pickle.loads(release.bytes("objects.pickle.xz"))
    new = pickles(load_pack(release.folder / "built-in.toml"))
    assert (old["pack"], old["move"]) == (new["pack"], new["move"])
    assert str(old["pack_error"]) == str(new["pack_error"])
    assert old["view"].items() <= old["game"].view().items()
    bots = ([*each["bots"], each["budgeted_bot"]] for each in (old, new))
    for stored, fresh in zip(*bots, strict=True):
        assert vars(stored) == vars(fresh)
        assert stored.choose(old["game"]) == fresh.choose(old["game"])
    assert played_out(old["game"]).is_over

    table = old["pettingzoo"]
    table.step(table.observe("player_0")["action_mask"].argmax())
    assert len(table.game.record()["moves"]) == 1
    assert old["openspiel"].history() == new["openspiel"].history()
    state = new["openspiel"].get_game().deserialize_state(old["openspiel_serialised"])
    assert isinstance(state, pyspiel.State)
    assert str(state) == str(new["openspiel"])


def test_version_1_actions_observations_and_rewards_are_the_same(first_release):
    release = first_release
    pack = load_pack(release.folder / "built-in.toml")
    for players, expansions, old in release.json("observations.json.xz"):
        new = observations(players, pack, expansions)
        assert new | {"moves": list(new["moves"])} == old


def test_every_command_keeps_its_flags_and_their_variables(release):
    today = flags_of(typer.main.get_command(app))
    for command, flags in release.json("flags.json").items():
        assert flags.items() <= today[command].items(), command


def test_pickled_games_of_format_2_packs_open_and_play_on(second_release):
    games = pickle.loads(second_release.bytes("games.pickle.xz"))
    assert {game.is_over for game, _ in games} == {False, True}
    for game, view in games:
        assert view.items() <= game.view().items()
        assert played_out(game).is_over


def test_a_spreadsheet_a_zip_and_a_toml_file_give_the_same_packs(second_release):
    for name, pack in second_release.json("packs.json.xz").items():
        assert Game(2, pack=load_pack(second_release.folder / name)).record()["pack"] == pack, name


def test_trained_weights_load_and_play(second_release, tmp_path):
    (file := tmp_path / "trained.weights").write_bytes(second_release.bytes("trained.weights.xz"))
    game = Game(2, 0, load_pack(second_release.folder / "language.toml"))
    player = ageofciv.bot("hard", 0, iterations=20, weights=file)
    while not game.is_over:
        game.play(player.choose(game))
    assert min(each["points"] for each in game.view()["players"]) > 20
