"""These functions say which moves are legal from the Dawn to a turn's end, and what each does."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import place_workers
from ageofciv.engine.answers import check_decision, has_decision, offer_decision
from ageofciv.engine.counts import begin_counting, end_counting, has_static, shields
from ageofciv.engine.dawn import annex, check_dawn, offer_dawn, pass_dawn, rise
from ageofciv.engine.decisions import decide
from ageofciv.engine.exchanges import (
    check_exchange,
    make_exchange,
    named_by,
    next_exchange,
    offer_exchanges,
)
from ageofciv.engine.free_actions import check_use, offer_free_actions, use
from ageofciv.engine.gains import trigger
from ageofciv.engine.holdings import renew
from ageofciv.engine.innovation import buy, check_purchase, offer_purchases
from ageofciv.engine.moves import MoveList, borrow_moves, card_of, kind_of
from ageofciv.engine.placements import check_placement, offer_placements
from ageofciv.engine.rounds import end_game, end_round
from ageofciv.engine.slots import find_available_slots
from ageofciv.engine.state import State
from ageofciv.engine.sums import gain


def check_rest(s: State) -> int:
    return c.ALREADY_PLACED if s.has_placed else c.LEGAL  # T10, R7


def check(s: State, move: int) -> int:
    """Return LEGAL, or the reason why the move is refused."""
    kind = kind_of(move)
    if s.phase == c.OVER:
        return c.GAME_IS_OVER
    if s.phase == c.DECIDING:
        return check_decision(s, move)
    if s.phase == c.CHOOSING:
        if kind != c.CHOOSE:
            return c.CHOICE_COMES_FIRST
        return c.LEGAL if move == c.CHOOSE else check_exchange(s, named_by(s, move))
    if kind == c.CHOOSE:
        return c.NOTHING_TO_CHOOSE
    if kind > c.USE:
        return c.NOTHING_TO_DECIDE
    if kind in (c.RISE, c.ANNEX, c.PASS):
        return check_dawn(s, kind, card_of(move)) if s.phase == c.DAWN else c.DAWN_IS_OVER
    if s.phase == c.DAWN:
        return c.DAWN_COMES_FIRST
    if kind == c.PLACE:
        return check_placement(s, move)
    if kind == c.BUY:
        return check_purchase(s, card_of(move))
    if kind == c.USE:
        return check_use(s, move)
    return check_rest(s) if kind == c.REST else c.LEGAL  # T8: ending is always legal


def offer_moves(s: State, moves: MoveList) -> None:
    moves.count = 0
    if s.phase == c.DAWN:
        offer_dawn(s, moves)
    elif s.phase == c.ACTIONS:
        begin_counting(s)
        offer_placements(s, moves)
        offer_purchases(s, moves)
        if s.traits[s.seat] & c.ON_USE:
            offer_free_actions(s, moves)
        end_counting(s)
        moves.add_if(c.REST, check_rest(s) == c.LEGAL)
        moves.add(c.END)
    elif s.phase == c.CHOOSING:
        offer_exchanges(s, moves)
    elif s.phase == c.DECIDING:
        offer_decision(s, moves)


def legal_moves(s: State) -> list[int]:
    moves = borrow_moves()
    offer_moves(s, moves)
    found = [moves.moves[nth] for nth in range(moves.count)]
    moves.is_lent = False
    return found


def rest(s: State) -> None:
    gain(s, c.RESTED, s.seat, 0, c.REST_COINS, c.REST_WORKERS)
    trigger(s, s.seat, c.ON_REST)


def finish_own_turn(s: State) -> None:
    """Take the workers off their slots (T11), and then apply end-of-turn abilities (T12)."""
    lost = s.on_red
    s.used_count = s.on_slots = s.on_red = s.has_placed = 0
    if lost:
        gain(s, c.LOST_RED, s.seat, 0, 0, -lost)
    trigger(s, s.seat, c.ON_TURN_END)


def offer_choice_or_hand_over(s: State) -> None:
    if has_decision(s):
        s.phase, s.resume = c.DECIDING, c.CHOOSING
    elif not s.traits[s.seat] & c.ON_CHOICE or next_exchange(s, c.NO_SLOT) == c.NO_SLOT:
        hand_over(s)
    else:
        s.phase = c.CHOOSING


def end_turn(s: State) -> None:
    finish_own_turn(s)
    offer_choice_or_hand_over(s)


def close_turn(s: State) -> None:
    if s.log is not None:
        s.note(c.HANDED_OVER, s.seat, shields(s, s.seat))
    s.extras = 0
    renew(s)
    s.phase = c.DAWN


def hand_over(s: State) -> None:
    close_turn(s)
    following = s.seat + 1 if s.seat + 1 < s.players else 0  # R3
    if following != s.start_seat:
        s.seat = following
    elif s.round < c.ROUNDS:
        end_round(s)
    else:
        end_game(s)


def play_dawn(s: State, kind: int, civ: int) -> None:
    if kind == c.PASS:
        pass_dawn(s)
    elif kind == c.RISE:
        rise(s, civ)
    else:
        annex(s, civ)
    s.phase = c.ACTIONS
    find_available_slots(s)


def go_on_placing(s: State) -> None:
    """After a move of the actions phase, turn to any decision that it left."""
    if has_decision(s):
        s.phase, s.resume = c.DECIDING, c.ACTIONS
    if has_static(s, s.seat, c.MORE_USES):  # its count or condition can depend on anything
        find_available_slots(s)


def play_decision(s: State, move: int) -> None:
    decide(s, move)
    s.phase = s.resume
    if s.resume == c.CHOOSING:
        offer_choice_or_hand_over(s)
    elif kind_of(move) not in (c.OPTION, c.RIVAL, c.SKIP):  # these give only amounts
        find_available_slots(s)


def apply(s: State, move: int) -> None:
    """Play a move that is known to be legal."""
    kind = kind_of(move)
    if s.phase == c.DAWN:
        play_dawn(s, kind, card_of(move))
    elif kind == c.PLACE:
        place_workers(s, move)
    elif kind == c.END:
        s.note(c.ENDED_TURN, s.seat, 0)
        end_turn(s)
    elif kind == c.BUY:
        buy(s, card_of(move))
    elif kind == c.REST:
        rest(s)
        end_turn(s)
    elif s.phase == c.DECIDING:
        play_decision(s, move)
    elif kind == c.USE:
        use(s, move)
    elif move == c.CHOOSE:
        s.note(c.MADE_NO_EXCHANGE, s.seat, 0)
        hand_over(s)
    else:
        make_exchange(s, named_by(s, move))
        offer_choice_or_hand_over(s)
    if s.phase == c.ACTIONS:
        go_on_placing(s)
