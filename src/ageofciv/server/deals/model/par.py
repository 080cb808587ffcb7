"""Par is what `master` scores in the person's seat, against the bots that the person meets."""

from collections.abc import Mapping, Sequence

from ageofciv.bots import table_move
from ageofciv.bots.levels import Level
from ageofciv.bots.weights import Weights
from ageofciv.game.game import Game

PAR_LEVEL = "master"


def round_of_par(
    game: Game,
    bots: Sequence[str],
    seed: int,
    weights: Weights | None,
    settings: Mapping[str, Level],
) -> list[str]:
    """Return the moves of the rest of this round. A whole game could pass a worker's time limit."""
    game, number, start = game.copy(), game.round, game.move_count
    while game.round == number and not game.is_over:
        level = bots[game.seat]
        game.play(table_move(level, seed + game.move_count, game, weights, settings.get(level)))
    return list(map(str, game.moves[start:]))
