"""These functions play whole games of uniformly random moves."""

from ageofciv.engine.card_arrays import CardArrays
from ageofciv.engine.constants import OVER, RULES_VERSION
from ageofciv.engine.moves import MoveList
from ageofciv.engine.random_generator import RandomGenerator, scaled_below
from ageofciv.engine.setup import Deal, empty_table
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, offer_moves


def play_out(s: State, moves: MoveList, rng: RandomGenerator) -> int:
    """Play to the end, and return the number of moves."""
    played = 0
    while s.phase != OVER:
        word = rng.word()  # It is ready by the time that the moves are.
        offer_moves(s, moves)
        apply(s, moves.moves[scaled_below(word, moves.count)])
        played += 1
    return played


def random_games(
    arrays: CardArrays,
    players: int,
    world_change: bool,
    innovation: bool,
    games: int,
    rng: RandomGenerator,
) -> int:
    """Deal and play games, and return the number of moves."""
    start = empty_table(arrays, players, RULES_VERSION, 0, [arrays.starting_coins] * players)
    s, moves, deal = start.copy(), MoveList(), Deal()
    played = 0
    for _ in range(games):
        s.copy_from(start)
        deal.shuffle(arrays, players, world_change, innovation, rng)
        deal.lay_out(s)
        played += play_out(s, moves, rng)
    return played
