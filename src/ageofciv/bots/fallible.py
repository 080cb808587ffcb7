"""The levels below `hard` search little, and the weakest also misjudge what they find.

They err as someone new to the game does, by grabbing points too early and by backing the wrong
plan. An error only chooses among moves that do something, so it never looks like giving up.
"""

from ageofciv import engine
from ageofciv.bots.builds import Search
from ageofciv.bots.guards import gains_nothing, is_pure_gain, rested_last_turn, strands
from ageofciv.bots.last_turn import count_out
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.search import ROOT
from ageofciv.bots.searcher import Searcher, ranked_moves
from ageofciv.bots.weights import Weights
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.game.game import Game

STOPS = (c.END, c.REST, c.PASS, c.CHOOSE, c.SKIP)  # the moves that leave something undone
GREED = 4  # with an error of 25%, a point in hand counts double


class Fallible(Searcher):
    """It overrates each move by up to `error` thousandths of the points that it has yet to gain.

    So its errors fit any pack's scale of points, and shrink as the end comes into sight.
    """

    def __init__(
        self,
        name: str,
        seed: int | None,
        iterations: int,
        error: int,
        weights: Weights | None,
        most_edges: int,
    ) -> None:
        super().__init__(name, seed, iterations, weights=weights, most_edges=most_edges)
        self._error = error

    def _choose(self, game: Game, rng: engine.RandomGenerator) -> int:
        if game.round == c.ROUNDS and len(moves := engine.legal_moves(game.state)) > 1:
            return _last_turns_move(game, moves)
        return super()._choose(game, rng)

    def _pick(self, game: Game, search: Search, rng: engine.RandomGenerator) -> int:
        s = game.state
        ranks = {move: rank for move, rank, _ in search.results()}
        best = _sound_move(game, search, can_rest=c.REST in ranks)
        if best in STOPS or not self._error:
            return best
        # A placement that is worse than ending the turn wastes its workers.
        tempting = (
            move
            for move in self._misjudged(s, search, ranks, rng)
            if move == best
            or (
                ranks[move] >= ranks.get(c.END, ranks[move])
                and _is_work(s, move)
                and not strands(s, move)
            )
        )
        return next(tempting)

    def _misjudged(
        self, s: engine.State, search: Search, ranks: dict[int, int], rng: engine.RandomGenerator
    ) -> list[int]:
        """List the moves that do something, those that look best to this player first."""
        to_come = max(search.expected(ROOT)[s.seat] - s.points[s.seat] * ONE_POINT, ONE_POINT)
        spread, greed = to_come * self._error // 1000, GREED * self._error * ONE_POINT // 1000
        after, looks = s.copy(), {}
        for move, rank in ranks.items():
            if move not in STOPS:
                after.copy_from(s)
                engine.forget_deck(after)
                engine.apply(after, move)
                looks[move] = rank + greed * after.points[s.seat] + rng.below(spread + 1)
        return sorted(looks, key=looks.__getitem__, reverse=True)


def _is_work(s: engine.State, move: int) -> bool:
    """Return whether a move gains something by itself, which not even a useful purchase does."""
    return move not in STOPS and kind_of(move) != c.BUY and not gains_nothing(s, move)


def _sound_move(game: Game, search: Search, can_rest: bool) -> int:
    """Return the search's best move, unless it idles or would lead to one rest after another."""
    s, ranked = game.state, ranked_moves(game.state, search)
    best = next(ranked)
    is_early = s.round < c.ROUNDS - 1  # later, the last worker can be well spent
    if (is_early or best == c.PASS) and strands(s, best):
        best = next((move for move in ranked if _keeps_going(s, move)), best)
    if best == c.END and can_rest:
        best = c.REST
    if best == c.REST and rested_last_turn(game):
        work = [move for move in ranked_moves(s, search) if _is_work(s, move)]
        best = min(work, key=lambda move: strands(s, move), default=best)
    return best


def _keeps_going(s: engine.State, move: int) -> bool:
    is_idle = move == c.END and any(is_pure_gain(s, each) for each in engine.legal_moves(s))
    return (move in STOPS or _is_work(s, move)) and not (is_idle or strands(s, move))


def _last_turns_move(game: Game, moves: list[int]) -> int:
    s = game.state
    best = count_out(s, moves)
    if best.move == c.REST and rested_last_turn(game):  # then it has to score, not just break ties
        work = [move for move in moves if _is_work(s, move)]
        if work and (other := count_out(s, work)).points >= best.points:
            return other.move
    return best.move
