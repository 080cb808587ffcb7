"""Every environment has one layout of actions and observations, whatever the pack."""

from functools import partial

import gymnasium
import pyspiel
import pytest
from packs import blank_data

from ageofciv.cards.loading import pack_from_data
from ageofciv.envs import batch
from ageofciv.envs.gymnasium import ID
from ageofciv.envs.openspiel import load_game
from ageofciv.envs.pettingzoo import env

MAKERS = {
    "batch": partial(batch, 1),
    "gymnasium": partial(gymnasium.make, ID),
    "vector": partial(gymnasium.make_vec, ID),
    "pettingzoo": env,
    "openspiel": load_game,
    "registered": lambda **parameters: pyspiel.load_game("ageofciv", parameters),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_another_version_is_refused_with_what_to_do(make):
    make(version=2)
    with pytest.raises(ValueError, match="Give version=2 and train your model again"):
        make(version=1)
    with pytest.raises(ValueError, match="version must be 2, not 3"):
        make(version=3)


def test_a_packs_format_changes_no_action_part_key_or_view():
    plain = pack_from_data(blank_data(), "test")
    regional = pack_from_data(blank_data() | {"regions": [{"id": "moon", "name": "Moon"}]}, "test")
    assert (plain.format, regional.format) == (1, 2)
    first, second = (batch(1, 2, pack, seed=0) for pack in (plain, regional))
    assert first.moves == second.moves
    while not first.terminated[0]:
        assert first.observations.tolist() == second.observations.tolist()
        assert first.game(0).view() == second.game(0).view()
        assert first.game(0).key() == second.game(0).key()
        for games in (first, second):
            games.step(games.masks.argmax(axis=1))
