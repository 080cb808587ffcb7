"""The hunt plays what it finds in real games against bots, since only those results count."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, cast

from ageofciv import engine
from ageofciv.bots import named_bot
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, target_of
from ageofciv.game.game import Game, replayed
from ageofciv.game.history import is_between_turns
from ageofciv.game.notation import notation_for
from ageofciv.game.position import winners
from ageofciv.game.setup import Setup
from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.hunt.lines import EFFORT, HEAT, Line, Search, setup_for

# A player is given the game at their Dawn, and yields moves. The bot replaces None or an illegal one.
Turn = Callable[[Game], Iterator[int | None]]


class Played(NamedTuple):
    """This is a finished game, with the results of the hunter's seat."""

    piles: list[list[int]]
    moves: list[int]
    seat: int
    points: int
    longest_turn: int
    win_share: float

    def game(self, experiment: Experiment) -> Game:
        return replayed(experiment.dealt(0)._replace(piles=self.piles), self.moves)


def play_game(experiment: Experiment, setup: Setup, seed: int, seat: int, turn: Turn) -> Played:
    """Play one seat by `turn`, and leave all other moves to the experiment's bot."""
    game, words = replayed(setup, ()), notation_for(setup.pack)
    bot, s = named_bot(experiment.bot, seed, experiment.weights), game.state
    longest = 0
    while not game.is_over:
        first, is_own = game.move_count, s.seat == seat
        moves = turn(game) if is_own else iter(())
        while game.move_count == first or not is_between_turns(s):
            move = next(moves, None)
            is_left = move is None or engine.check(s, move) != c.LEGAL
            game.play(bot.choose(game) if is_left else words[cast(int, move)])
        longest = max(longest, (game.move_count - first) * is_own)
    share = (seat in (won := winners(s))) / len(won)
    return Played(setup.piles, list(game.codes), seat, game.points[seat], longest, share)


class Ordinary(NamedTuple):
    """This is a game between bots."""

    points: list[int]
    wonders_left: list[int]  # at each Dawn of the first seat


def play_ordinary(experiment: Experiment, number: int) -> Ordinary:
    def turn(game: Game) -> Iterator[int]:
        wonders_left.append(game.state.wonders_left)
        return iter(())

    wonders_left: list[int] = []
    seed = seed_for(experiment.seed, "ordinary", number)
    played = play_game(experiment, experiment.dealt(seed), seed, 0, turn)
    return Ordinary(played.game(experiment).points, wonders_left)


def play_line(search: Search, line: Line, number: int) -> Played:
    """Play a line's deal, and plan again in each turn for what the rivals have done.

    In every second game, the line's later civilizations stay in the deck until they are wanted.
    """
    seed = seed_for(search.seed, "match", number)
    planner = replace(search, seed=seed, wanted=(), keeps_leader=False).planner()
    setup, plans = setup_for(search.experiment, line.plan), [line.plan]
    civs = setup.piles[0]
    held_back = [card for card in line.cards if card in civs][1:] * (number % 2)
    for nth, civ in enumerate(held_back, 1):
        _swap(civs, civ, [card for card in civs if card not in held_back][-nth])

    def turn(game: Game) -> Iterator[int]:
        s, found = game.state.copy(), []
        unseen = [card for card in held_back if card in engine.unseen_civs(s) and s.round > 1]
        for civ in unseen[:1]:
            engine.bring_to_market(s, civ)
        for plan in plans:  # The first may want a card that was not on offer before.
            planner.begin(s, plan, False)
            planner.improve(EFFORT // 5 * (s.round > 1), HEAT[search.aim] // 3)
            found.append((planner.worth, planner.plan(), planner.turns()[0]))
        _, plan, moves = max(found)
        plans[1:] = [plan]
        if unseen and any(unseen[0] in (card_of(move), target_of(move)) for move in moves):
            # This becomes the deal in which the last card to be revealed was the wanted one.
            _swap(civs, unseen[0], game.state.market[-1])
            engine.bring_to_market(game.state, unseen[0])
        return iter(list[int](moves))

    return play_game(search.experiment, setup, seed, 0, turn)


def _swap(pile: list[int], first: int, second: int) -> None:
    here, there = pile.index(first), pile.index(second)
    pile[here], pile[there] = second, first
