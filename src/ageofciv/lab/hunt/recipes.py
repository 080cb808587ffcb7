"""A recipe takes one civilization, and makes the same move in every turn but the last."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, kind_of, make_move
from ageofciv.game.game import Game
from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.hunt.matches import Played, play_game

RIVAL = "normal"
FIRST_GAMES = 3  # for each move
GAMES = 60 if engine.compiled else 6  # for the best move, if it comes near the limit
NEAR = 0.8


class Recipe(NamedTuple):
    civ: int
    move: int
    games: int
    points: float  # on average
    win_share: float
    typical: Played


def moves_for(pack: Pack, civ: int) -> list[int]:
    """List the moves that are open in every turn and need no target, with resting first."""
    cards = (civ, *pack.arrays.of_kind[c.PERMANENT])
    moves = [each.move for each in pack.layout.abilities if not each.takes]
    return [c.REST, *(m for m in moves if kind_of(m) in (c.PLACE, c.USE) and card_of(m) in cards)]


def best_recipe(experiment: Experiment, civ: int, limit: float) -> Recipe:
    """Find a civilization's best recipe. One that scores near `limit` is measured on new deals."""
    table = replace(experiment, bot=RIVAL)
    tried = [_tried(table, civ, move, range(FIRST_GAMES)) for move in moves_for(table.pack, civ)]
    best = max(tried, key=lambda recipe: recipe.points)
    if best.points < NEAR * limit:
        return best
    return _tried(table, civ, best.move, range(FIRST_GAMES, FIRST_GAMES + GAMES))


def _tried(table: Experiment, civ: int, move: int, numbers: range) -> Recipe:
    games = sorted((_play(table, civ, move, n) for n in numbers), key=lambda game: game.points)
    points, wins = fmean(game.points for game in games), fmean(game.win_share for game in games)
    return Recipe(civ, move, len(games), points, wins, games[len(games) // 2])


def _play(table: Experiment, civ: int, move: int, number: int) -> Played:
    """Rest when the move is not legal. The bot makes any decisions, and plays the last turn."""

    def turn(game: Game) -> Iterator[int | None]:
        s = game.state
        if s.round == c.ROUNDS:
            return
        yield make_move(c.RISE, civ, 0) if s.round == 1 else c.PASS
        wishes = [move, c.REST, c.END]
        while True:
            legal = (each for each in wishes if engine.check(s, each) == c.LEGAL)
            yield next(legal) if s.phase == c.ACTIONS else None

    seed, seat = seed_for(table.seed, "recipe", number), number % table.players
    setup = table.dealt(seed)
    # The card comes to the market just before the seat's first turn.
    setup.piles[0].remove(civ)
    setup.piles[0].insert(c.MARKET_SIZE - 1 + seat, civ)
    return play_game(table, setup, seed, seat, turn)
