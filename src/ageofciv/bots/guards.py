"""These checks find the moves that look foolish to a person, whatever the network thinks of them."""

from typing import Final

from ageofciv.bots.network import Evaluator
from ageofciv.bots.search import WORST
from ageofciv.bots.vectors import Ints
from ageofciv.engine import constants as c
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.idling import idle, skip_to_turn_of
from ageofciv.engine.lookahead import forget_deck
from ageofciv.engine.moves import MoveList, kind_of, target_of
from ageofciv.engine.rounds import turns_since_own
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, check, offer_moves

NO_MOVE: Final = -1
# What a move changes, as bits
HAS_GAIN: Final = 1
HAS_LOSS: Final = 2
DOES_MORE: Final = 4


def is_stop(move: int) -> bool:
    """Return whether a move leaves something undone."""
    return move in (c.END, c.REST, c.PASS, c.CHOOSE, c.SKIP)


def gain_or_loss(change: int) -> int:
    return HAS_GAIN if change > 0 else HAS_LOSS if change < 0 else 0


def play_blind(after: State, s: State, move: int) -> None:
    """Make `after` the position that follows a move, with any new card face down."""
    after.copy_from(s)
    forget_deck(after)
    apply(after, move)


def rested_last_turn(s: State, history: Ints, count: int) -> bool:
    """Return whether the player to move, who has had their Dawn, rested in the round before."""
    if s.round == 1:
        return False
    turns = turns_since_own(s)
    for nth in range(count - 1, -1, -1):
        turns -= history[nth] in (c.END, c.REST)  # Every turn has exactly one of these.
        if not turns:
            return history[nth] == c.REST
    return False


class Guards:
    """Guards try moves on positions of their own, so they serve one pack and one thread."""

    def __init__(self, evaluator: Evaluator, sample: State) -> None:
        self.evaluator = evaluator
        self.after, self.later = sample.copy(), sample.copy()
        self.moves = MoveList()

    def changes(self, s: State, move: int) -> int:
        """Say how a move changes points, coins, workers and returning workers, if it does no more."""
        if kind_of(move) not in (c.PLACE, c.USE) or target_of(move):
            return DOES_MORE
        self.after.copy_from(s)
        self.after.has_side_effect = False
        apply(self.after, move)
        if self.after.phase == c.DECIDING or self.after.has_side_effect:
            return DOES_MORE
        return (
            gain_or_loss(self.after.points[s.seat] - s.points[s.seat])
            | gain_or_loss(self.after.coins[s.seat] - s.coins[s.seat])
            | gain_or_loss(self.after.workers[s.seat] - s.workers[s.seat])
            | gain_or_loss(s.on_red - self.after.on_red)
        )

    def gains_nothing(self, s: State, move: int) -> bool:
        """Return whether a move brings no card, point, coin or worker, like a raid with no shields."""
        return not self.changes(s, move) & (HAS_GAIN | DOES_MORE)

    def is_pure_gain(self, s: State, move: int) -> bool:
        return self.changes(s, move) == HAS_GAIN

    def is_work(self, s: State, move: int) -> bool:
        """Return whether a move gains something by itself, which not even a useful purchase does."""
        return not (is_stop(move) or kind_of(move) == c.BUY or self.gains_nothing(s, move))

    def buys_in_vain(self, s: State, move: int) -> bool:
        """Return whether a move buys a special technology that is not the best to research next.

        The network errs by more than the price, so a bot would otherwise buy one in nearly every game.
        """
        if kind_of(move) != c.BUY:
            return False
        play_blind(self.after, s, move)
        offer_moves(self.after, self.moves)
        best, highest = NO_MOVE, WORST
        for nth in range(self.moves.count):
            if kind_of(self.moves.moves[nth]) == c.PLACE:
                play_blind(self.later, self.after, self.moves.moves[nth])
                worth = self.evaluator.final_points(self.later, s.seat)
                if worth > highest:
                    best, highest = self.moves.moves[nth], worth
        if best == NO_MOVE:
            return True
        # Made without the tile, a research in its column would bar the purchase (I3).
        play_blind(self.later, s, best)
        while self.later.phase == c.DECIDING:
            idle(self.later)
        return check(self.later, move) != c.COLUMN_HAS_CUBE

    def strands(self, s: State, move: int) -> bool:
        """Return whether a move leaves the player a turn with no worker, in which they can only rest."""
        play_blind(self.after, s, move)
        if kind_of(move) == c.PASS:
            return not self.after.workers[s.seat]
        if room_for_civs(self.after, s.seat) or self.after.phase == c.OVER:
            return False
        if self.after.phase != c.DAWN or self.after.seat != s.seat:
            skip_to_turn_of(self.after, s.seat)
        return self.after.phase != c.OVER and not self.after.workers[s.seat]
