import pytest
from packs import blank_game, play, slot

from ageofciv.game.notation import notation_for
from ageofciv.server.tables.model.table import RuleBroken
from ageofciv.server.tables.model.table import play as play_at_table
from ageofciv.text.language import ENGLISH
from ageofciv.text.moves import plan_texts


def game_with_tiles():
    return blank_game(
        expansions=["innovation"],
        c0={"main": [{"when": "gained", "gain": {"coins": 9}}]},
        i0={"name": "Tile", "top": "t13", "bottom": [slot(), slot("red")]},
        t13={"name": "Top"},
    )


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("place research t12", "Tile (middle row) needs your cube on Tile (bottom row) first"),
        ("place research t13", "Top needs your cube on Tile (middle row) first"),
        ("place t11", "You do not have Tile (bottom row)"),
    ],
)
def test_a_refusal_names_the_tile(move, why):
    game = play(game_with_tiles(), "rise c0, buy i0")
    with pytest.raises(RuleBroken) as refused:
        play_at_table(game, move)
    assert refused.value.text(ENGLISH) == why


def test_a_plan_names_the_tile_that_it_buys():
    game = play(game_with_tiles(), "rise c0")
    pack = game.pack
    moves = [*map(notation_for(pack).parse, ("buy i0", "place research t11", "place t11.2"))]
    assert plan_texts(pack, game.state, moves, ENGLISH) == [
        "Buy Tile",
        "Research Tile (bottom row)",
        "Use Tile (bottom row) (red)",
    ]
