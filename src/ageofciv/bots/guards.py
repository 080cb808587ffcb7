"""These checks find the moves that look foolish to a person, whatever the network thinks of them."""

from itertools import islice

from ageofciv import engine
from ageofciv.bots.builds import Evaluator
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of, target_of
from ageofciv.game.game import Game
from ageofciv.game.history import play_step, unforeseen


def _changes(s: engine.State, move: int) -> list[int]:
    """List a move's changes in points, coins, workers and returning workers, if it does no more."""
    if kind_of(move) not in (c.PLACE, c.USE) or target_of(move):
        return []
    after = s.copy()
    events = play_step(after, move).log_events
    is_more = (
        e.kind == c.EFFECT_APPLIED or (e.kind in (c.GAINED, c.AFFECTED) and e.seat != s.seat)
        for e in events
    )
    if after.phase == c.DECIDING or any(is_more):
        return []
    counts = ((after.points, s.points), (after.coins, s.coins), (after.workers, s.workers))
    return [*(new[s.seat] - old[s.seat] for new, old in counts), s.on_red - after.on_red]


def gains_nothing(s: engine.State, move: int) -> bool:
    """Return whether a placement brings no card, point, coin or worker, like a raid with no shields."""
    return max(_changes(s, move), default=1) <= 0


def is_pure_gain(s: engine.State, move: int) -> bool:
    changes = _changes(s, move)
    return any(changes) and min(changes) >= 0


def buys_in_vain(s: engine.State, move: int, evaluator: Evaluator) -> bool:
    """Return whether a move buys a special technology that is not the best thing to research next.

    The network errs by more than the price, so a bot would otherwise buy one in nearly every game.
    """
    if kind_of(move) != c.BUY:
        return False

    def worth(placement: int) -> int:
        return evaluator.final_points(unforeseen(s, [move, placement]), s.seat)

    later = engine.legal_moves(unforeseen(s, [move]))
    placements = [each for each in later if kind_of(each) == c.PLACE]
    if not placements:
        return True
    # Made without the tile, a research in its column would bar the purchase (I3).
    without = unforeseen(s, [max(placements, key=worth)])
    while without.phase == c.DECIDING:
        engine.idle(without)
    return engine.check(without, move) != c.COLUMN_HAS_CUBE


def strands(s: engine.State, move: int) -> bool:
    """Return whether a move leaves the player a turn with no worker, in which they can only rest."""
    after = s.copy()
    engine.forget_deck(after)
    engine.apply(after, move)
    if kind_of(move) == c.PASS:
        return not after.workers[s.seat]
    if engine.room_for_civs(after, s.seat) or after.phase == c.OVER:
        return False
    if (after.phase, after.seat) != (c.DAWN, s.seat):
        engine.skip_to_turn_of(after, s.seat)
    return after.phase != c.OVER and not after.workers[s.seat]


def rested_last_turn(game: Game) -> bool:
    """Return whether the player to move, who has had their Dawn, rested in the round before."""
    s = game.state
    if s.round == 1:
        return False
    # Every turn has exactly one of these two moves.
    endings = (move for move in reversed(game.codes) if move in (c.END, c.REST))
    return next(islice(endings, engine.turns_since_own(s) - 1, None), None) == c.REST
