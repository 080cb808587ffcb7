import json

import pytest
from packs import EXAMPLES, shows_all_of

from ageofciv import Game, load_pack


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_worked_game_has_the_same_moves_and_views(path):
    arguments, *steps = map(json.loads, path.read_text("utf-8").splitlines())
    game = Game(pack=load_pack(EXAMPLES / f"{path.stem.split('-')[0]}-pack.toml"), **arguments)
    for step in steps:
        assert sorted(map(str, game.legal_moves())) == step["legal"]
        assert shows_all_of(game, step["view"])
        if "move" in step:
            game.play(step["move"])
    assert game.is_over
