"""List the ways to play a turn, and find those that a greedy player would take."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import cycle

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, kind_of, target_of
from ageofciv.game.history import is_between_turns, unforeseen

Moves = tuple[int, ...]
Idea = frozenset[tuple[int, int]]
Endings = dict[int, tuple[Moves, engine.State]]  # by the key of the position that they end in
MAX_TRIES = 100_000  # moves. In a turn with more, nobody could be sure of the best plan.
_CHOICES = (c.RISE, c.ANNEX, c.REST)


class Unsuitable(Exception):
    """The turn has too many plans, or some that depend on a card which it reveals."""


def endings(s: engine.State, width: int, promise: Callable[[engine.State], float]) -> Endings:
    """Find the positions that a turn can end in, each with the fewest moves that lead to it.

    The state must have forgotten its deck. Of the unfinished lines of one length, only the `width`
    with the most `promise` are followed.
    """
    found: Endings = {}
    lines: list[tuple[Moves, engine.State]] = [((), s)]
    seen, tries, unseen = set[int](), 0, cycle(engine.unseen_civs(s) or [c.NO_CARD])
    while lines:
        if len(lines) > width:
            lines = nlargest(width, lines, key=lambda line: promise(line[1]))
        shorter, lines = lines, []
        for moves, here in shorter:
            legal = engine.legal_moves(here)
            if (tries := tries + len(legal)) > MAX_TRIES or _opens_moves(here, next(unseen), legal):
                raise Unsuitable
            for move in legal:
                after = here.copy()
                engine.apply(after, move)
                if (key := engine.position_key(after)) not in seen:
                    seen.add(key)
                    if is_between_turns(after):
                        found[key] = (*moves, move), after
                    else:
                        lines.append(((*moves, move), after))
    return {key: each for key, each in found.items() if not _buys_in_vain(s, each[0])}


def _buys_in_vain(s: engine.State, moves: Moves) -> bool:
    """Tell whether a plan buys a special technology and researches none of it.

    The network errs by more than the price, so such a purchase would end many answers.
    """
    if not (purchase := next((move for move in moves if kind_of(move) == c.BUY), None)):
        return False
    without = s.copy()
    for move in moves[:-1]:
        if move != purchase:
            if engine.check(without, move) or engine.check(without, purchase) == c.COLUMN_HAS_CUBE:
                return False
            engine.apply(without, move)
    return engine.check(without, purchase) != c.COLUMN_HAS_CUBE


def _opens_moves(s: engine.State, civ: int, legal: list[int]) -> bool:
    """Tell whether the mover would have other moves if the face-down card were this one."""
    if not engine.has_face_down_card(s):
        return False
    revealed = s.copy()
    engine.reveal(revealed, civ)
    return engine.legal_moves(revealed) != legal


def ending_key(s: engine.State, moves: Sequence[int]) -> int:
    """Name the outcome of a turn, which does not depend on the order of its moves."""
    return engine.position_key(unforeseen(s, moves))


def idea_of(moves: Sequence[int]) -> Idea:
    """Return what a plan takes: its civilization, technologies and wonders, or a rest.

    Plans with one idea differ only in how they pay, and in what they do with spare workers.
    """
    chosen = {(kind_of(move), card_of(move)) for move in moves if kind_of(move) in _CHOICES}
    taken = {target_of(move) for move in moves if kind_of(move) == c.PLACE}
    return frozenset(chosen | {(c.PLACE, card) for card in taken if card})


def _haul(s: engine.State, seat: int) -> tuple[int, int, int]:
    return engine.projected_points(s)[seat], s.workers[seat], s.coins[seat]


def grabbing_plan(s: engine.State) -> Moves:
    """Take the most points with each move, counted as if the game ended now."""
    moves, here = list[int](), unforeseen(s)
    while not (moves and is_between_turns(here)):
        legal = engine.legal_moves(here)
        moves.append(max(legal, key=lambda move: _haul(unforeseen(here, [move]), s.seat)))
        engine.apply(here, moves[-1])
    return tuple(moves)


def greedy_plans(s: engine.State, found: Endings) -> list[Moves]:
    """List the plans that grab points, counted as if the game ended now.

    One takes the most with each move, and the other has the most after the whole turn. In the last
    round that is simply the aim, so it is left out.
    """
    if s.round == c.ROUNDS:
        return [grabbing_plan(s)]
    return [grabbing_plan(s), max(found.values(), key=lambda each: _haul(each[1], s.seat))[0]]
