"""These functions play on, usually on a copy, as if the players did nothing more."""

from ageofciv.engine import constants as c
from ageofciv.engine.lookahead import forget_deck, turns_left
from ageofciv.engine.moves import borrow_moves
from ageofciv.engine.rounds import end_game
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, close_turn, finish_own_turn, hand_over, offer_moves


def idle(s: State) -> None:
    """Pass, end the turn or decline. A decision that cannot be declined gets its last answer.

    A player who has yet to take their first civilization may not pass, so their turn is left out.
    """
    if s.phase == c.DAWN and s.leader[s.seat] == c.NO_CARD:
        hand_over(s)
    elif s.phase == c.DECIDING:
        apply(s, last_move(s))
    else:
        apply(s, c.PASS if s.phase == c.DAWN else c.END if s.phase == c.ACTIONS else c.CHOOSE)


def last_move(s: State) -> int:
    moves = borrow_moves()
    offer_moves(s, moves)
    last = moves.moves[moves.count - 1]
    moves.is_lent = False
    return last


def skip_to_turn_of(s: State, seat: int) -> None:
    """Let everyone idle, until this seat's next Dawn or the end of the game."""
    forget_deck(s)
    idle(s)
    while s.phase != c.OVER and not (s.phase == c.DAWN and s.seat == seat):
        idle(s)


def finish_begun_turn(s: State) -> None:
    if s.phase == c.ACTIONS or (s.phase == c.DECIDING and s.resume == c.ACTIONS):
        finish_own_turn(s)


def end_now(s: State) -> None:
    """End any turn that has begun, with no further exchange, and go straight to final scoring."""
    if s.phase == c.OVER:
        return
    finish_begun_turn(s)
    close_turn(s)
    end_game(s)


def end_undecided(s: State) -> None:
    """Do as `end_now` does, but make no decision that its player can still make.

    Were its best answer counted in advance, every other answer would look like a loss.
    """
    if s.phase == c.OVER:
        return
    finish_begun_turn(s)
    for seat in range(s.players):
        if turns_left(s, seat):
            s.pending_count[seat] = 0
    close_turn(s)
    end_game(s)


def projected_points(s: State) -> list[int]:
    """List the points that each player would have if the game ended now."""
    twin = s.copy()
    end_undecided(twin)
    return [twin.points[seat] for seat in range(s.players)]
