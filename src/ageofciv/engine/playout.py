"""Whole games of uniformly random moves."""

from ageofciv.engine.card_tables import CardTables
from ageofciv.engine.chance import Chance
from ageofciv.engine.constants import OVER
from ageofciv.engine.moves import MoveList
from ageofciv.engine.setup import new_game, shuffle_deal
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, offer_moves


def play_out(s: State, moves: MoveList, chance: Chance) -> int:
    """Play to the end, and return the number of moves."""
    played = 0
    while s.phase != OVER:
        offer_moves(s, moves)
        apply(s, moves.moves[chance.below(moves.count)])
        played += 1
    return played


def random_games(
    tables: CardTables,
    players: int,
    world_change: bool,
    innovation: bool,
    games: int,
    chance: Chance,
) -> int:
    """Deal and play games, and return the number of moves."""
    moves = MoveList()
    played = 0
    for _ in range(games):
        deal = shuffle_deal(tables, players, world_change, innovation, chance)
        played += play_out(new_game(tables, players, False, deal), moves, chance)
    return played
