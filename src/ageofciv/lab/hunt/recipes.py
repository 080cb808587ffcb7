"""A recipe takes one civilization, and makes the same move in every turn but the last."""

from collections.abc import Iterator
from dataclasses import replace

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, kind_of, make_move
from ageofciv.game.game import Game
from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.hunt.matches import Played, play_game

RIVAL = "normal"


def moves_for(pack: Pack, civ: int) -> list[int]:
    """List the moves that are open in every turn and need no target, with resting first."""
    cards = (civ, *pack.arrays.of_kind[c.PERMANENT])
    moves = [each.move for each in pack.layout.abilities if not each.takes]
    return [c.REST, *(m for m in moves if kind_of(m) in (c.PLACE, c.USE) and card_of(m) in cards)]


def play_recipe(table: Experiment, civ: int, move: int, number: int) -> Played:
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
    return play_game(replace(table, bot=RIVAL), setup, seed, seat, turn)
