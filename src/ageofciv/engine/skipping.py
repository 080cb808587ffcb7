"""A waiting player can try out their next turn, in a position where the others did nothing."""

from ageofciv.engine.constants import ACTIONS, DAWN, DECIDING, OVER
from ageofciv.engine.lookahead import forget_deck
from ageofciv.engine.state import State
from ageofciv.engine.turn import finish_own_turn, hand_over


def skip_to_turn_of(s: State, seat: int) -> None:
    """Let the others do nothing more, until this seat's next Dawn or the end of the game."""
    forget_deck(s)
    if s.phase == ACTIONS or (s.phase == DECIDING and s.resume == ACTIONS):
        finish_own_turn(s)
    if s.phase != DAWN:
        s.pending_count[s.seat] = 0
    hand_over(s)
    while s.seat != seat and s.phase != OVER:
        hand_over(s)
