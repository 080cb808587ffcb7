"""Find puzzles in a player's finished games, and in games that bots play for the purpose."""

import random
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.chances import chances_of
from ageofciv.analysis.puzzles.difficulty import level_of
from ageofciv.analysis.puzzles.judging import Judge
from ageofciv.analysis.puzzles.sifting import Candidate, confirmed, likely
from ageofciv.bots.levels import Level
from ageofciv.bots.weights import Weights
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.game.history import PlayedTurn, is_between_turns, must_pass, unforeseen
from ageofciv.game.notation import notation_for
from ageofciv.game.setup import expansions_of

HOPELESS, ASSURED = 0.03, 0.97  # chances at first sight, beyond which a bot's turn is skipped
SPARRING = Level(1, 60)  # These bots err a little, so their games are close and varied.
EXPANSION_CHANCE = 0.2
MAX_MOVES_A_GAME, MOST_GAMES_IN_VAIN = 1000, 5
OWN_GAME_SECONDS = 6.0  # of processor time, which only a wild pack uses up
LAST_TRIES = 3  # turns of other levels that are examined once the time is up


class Puzzle(NamedTuple):
    game: Game  # as the turn begins, with the deck shuffled anew
    answer: tuple[str, ...]
    difficulty: float
    cost: float = 0.0  # what the turn cost in the player's own game, as `Outlook.merit` counts

    @property
    def level(self) -> int:
        return level_of(self.difficulty)


def _puzzle(game: Game, turn: Candidate, cost: float = 0) -> Puzzle:
    notation = notation_for(game.pack)
    return Puzzle(game, tuple(str(notation[m]) for m in turn.answer), turn.difficulty(), cost)


def _is_open(judge: Judge) -> bool:
    return HOPELESS < chances_of(judge.start, judge.at_first_sight)[judge.seat] < ASSURED


def _set_up(game: Game, seed: int) -> Game:
    """Shuffle the deck, which a replay may have shown, and play a forced pass as a table would."""
    game = game.shuffled(seed)
    if must_pass(game):
        game.play("pass")
    return game


def from_own_game(
    game: Game, turns: Sequence[PlayedTurn], seed: int, weights: Weights | None = None
) -> list[Puzzle]:
    """Return the puzzles among these turns that their player missed, with the costliest first.

    A game has few turns, so the best plan may have variants here.
    """
    found, deadline = [], time.thread_time() + OWN_GAME_SECONDS
    for played in turns if _is_scored(game) else ():
        before = _set_up(game.rewound(played.start), seed)
        moves = played.moves[before.move_count - played.start :]
        if time.thread_time() > deadline or not _can_follow(before.state, moves):
            continue
        judge = Judge(game.pack, before.state, weights)
        turn = confirmed(judge, has_variants=True)
        if turn and (cost := turn.cost_of(moves)) > 0:
            found.append(_puzzle(before, turn, cost))
    return sorted(found, key=lambda puzzle: -puzzle.cost)


def _can_follow(s: engine.State, moves: Sequence[int]) -> bool:
    """Tell whether the moves need no card that they reveal."""
    blind = unforeseen(s)
    for move in moves:
        if engine.check(blind, move):
            return False
        engine.apply(blind, move)
    return True


def _is_scored(game: Game) -> bool:
    """Tell whether anybody has points. If not, those that the search expects are imagined."""
    return any(engine.projected_points(game.state))


def _bots_turns(
    pack: Pack, level: int, rng: random.Random, weights: Weights | None
) -> Iterator[Game]:
    """Yield the starts of turns, shuffled so that any round may come first.

    An opening is left out, as too far from the result. They end once several games have given none.
    """
    in_vain, offered = 0, expansions_of(pack) if level > 1 else ()  # A newcomer has not met them.
    while in_vain < MOST_GAMES_IN_VAIN:
        expansions = [name for name in offered if rng.random() < EXPANSION_CHANCE]
        game = Game(rng.choice((2, 2, 3)), rng.getrandbits(62), pack, expansions)
        player, starts = SPARRING.player("", rng.getrandbits(62), weights), []
        while game.move_count < MAX_MOVES_A_GAME:
            if is_between_turns(game.state) and game.round > 1:
                starts.append(game.copy())
                if sum(engine.turns_left(game.state, n) for n in range(game.players)) <= 1:
                    break
            game.play(player.choose(game))
        if starts and _is_scored(game):
            rng.shuffle(starts)
            yield from starts
        else:
            in_vain += 1


def from_bots(
    pack: Pack, level: int, seed: int, turns: int, seconds: float, weights: Weights | None = None
) -> tuple[Puzzle | None, bool]:
    """Look for a puzzle of this level, in so many turns or seconds of processor time.

    Return it or else the nearest, and whether any turn even looked like a puzzle.
    """
    rng, deadline = random.Random(seed), time.thread_time() + seconds
    others, looked_likely = list[tuple[int, Game]](), False
    for start in islice(_bots_turns(pack, level, rng, weights), turns):
        if time.thread_time() > deadline:
            break
        game = _set_up(start, rng.getrandbits(62))
        judge = Judge(pack, game.state, weights)
        if not (quick := _is_open(judge) and likely(judge)):
            continue
        looked_likely = True
        if off := abs(level_of(quick.difficulty()) - level):
            others.append((off, game))
        elif turn := confirmed(judge):
            return _puzzle(game, turn), True
    for _, game in sorted(others, key=lambda other: other[0])[:LAST_TRIES]:
        if turn := confirmed(Judge(pack, game.state, weights)):
            return _puzzle(game, turn), True
    return None, looked_likely
