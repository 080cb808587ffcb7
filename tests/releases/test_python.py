"""What programs stored with a release, and the commands that they call."""

import pickle

import pyspiel
import typer
from packs import played_out
from pin_release import flags_of, observations, pickles

from ageofciv import Game, load_pack
from ageofciv.cli.app import app


def test_records_replay_to_the_same_view(release):
    for record, view in release.json("records.json.xz"):
        game = Game.from_record(record)
        assert view.items() <= game.view().items()
        assert all(record[key] == value for key, value in game.record().items() if key in record)


def test_the_built_in_pack_opens_as_a_file_and_its_ids_keep_their_order(release):
    old, record = load_pack(release.folder / "built-in.toml"), release.json("records.json.xz")[0][0]
    assert Game(2, pack=old).record()["pack"] == record["pack"]
    assert [card for card in load_pack().numbers if card in old.numbers] == list(old.numbers)


def test_pickles_open_and_play_on(release):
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


def test_version_1_actions_observations_and_rewards_are_the_same(release):
    pack = load_pack(release.folder / "built-in.toml")
    for players, expansions, old in release.json("observations.json.xz"):
        new = observations(players, pack, expansions)
        assert new | {"moves": list(new["moves"])} == old


def test_every_command_keeps_its_flags_and_their_variables(release):
    today = flags_of(typer.main.get_command(app))
    for command, flags in release.json("flags.json").items():
        assert flags.items() <= today[command].items(), command
