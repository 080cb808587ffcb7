"""The planner improves one player's plan for a whole game, and its deal, by simulated annealing.

It has no network, so it does not share the bots' blind spots. A plan is a list of steps for each
round. The planner changes a few steps or one card of the deal, plays the game through while it
mends the steps that no longer fit, and keeps the result unless that is much worse.
"""

from typing import Final

from ageofciv.engine import constants as c
from ageofciv.engine.idling import idle
from ageofciv.engine.moves import (
    MoveList,
    card_of,
    kind_of,
    make_move,
    nth_of,
    target_of,
    with_target,
)
from ageofciv.engine.random_generator import RandomGenerator
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, check, offer_moves

# A step is a move, ANY_MOVE, or -n to repeat the last n moves for as long as they are legal.
# So a plan with a loop does more as soon as an earlier turn leaves it more to spend.
ANY_MOVE: Final = 0
LONGEST_CYCLE: Final = 4
TURN_STEPS: Final = 40
# A plan is one array, with the piles of the deal and then the steps of each round.
ACTIONS_AT: Final = c.MARKET_SIZE + c.MAX_DRAWS
WONDERS_AT: Final = ACTIONS_AT + c.ACTION_CARDS
EVENTS_AT: Final = WONDERS_AT + c.MAX_WONDERS
TILES_AT: Final = EVENTS_AT + c.EVENTS
STEPS_AT: Final = TILES_AT + c.MAX_INNOVATIONS
PLAN_SIZE: Final = STEPS_AT + c.ROUNDS * TURN_STEPS
PLAN_POINT: Final = 8  # This is the worth of a point, or of half a move in the longest turn.
LACKING: Final = 2**20  # A plan loses this worth for each wanted card that it does not use.
UNWRITABLE: Final = -(2**30)


def move_meekly(s: State, moves: MoveList) -> None:
    """Move for a rival who stays out of the way, but gives triggers and thieves some work."""
    if s.phase == c.DAWN and s.round == 1:
        apply(s, make_move(c.RISE, s.market[c.MARKET_SIZE - 1], 0))
    elif s.phase == c.ACTIONS and not s.has_placed:
        offer_moves(s, moves)
        apply(s, moves.moves[0] if kind_of(moves.moves[0]) == c.PLACE else c.REST)
    else:
        idle(s)


def is_action(step: int) -> bool:
    kind = kind_of(step)
    return step > 0 and (c.PLACE <= kind <= c.END or kind == c.USE)


class Planner:
    """A planner aims at the highest score, or else at the longest turn.

    Its player uses the `wanted` cards, of which there are up to two, and none of the `banned`.
    A turn in each round begins with no more than its `wonders_left`, as rivals would build some.
    """

    def __init__(
        self,
        rng: RandomGenerator,
        seeks_long_turn: bool,
        wanted: list[int],
        banned: list[int],
        wonders_left: list[int],
    ) -> None:
        self.rng, self.seeks_long_turn, self.legal = rng, seeks_long_turn, MoveList()
        self.first_wanted, self.second_wanted = [*wanted, c.NO_CARD, c.NO_CARD][:2]
        self.points = self.longest = self.worth = 0
        self.written = self.made = self.used = self.effort = 0
        self.may_rise_again, self.may_redeal = True, False
        self.played: list[list[int]] | None = None
        if not c.COMPILED:
            self.is_banned, self.wonders_left = [0] * c.MAX_CARDS, [0] * c.ROUNDS
            self.best, self.kept = [0] * PLAN_SIZE, [0] * PLAN_SIZE
            self.draft, self.line = [0] * PLAN_SIZE, [0] * PLAN_SIZE
        for card in banned:
            self.is_banned[card] = 1
        for turn in range(c.ROUNDS):
            self.wonders_left[turn] = wonders_left[turn]

    def begin(self, s: State, plan: list[int], may_redeal: bool) -> None:
        """Plan for the seat to move, from its Dawn. Only a game's start can be dealt again."""
        self.start, self.s, self.may_redeal = s.copy(), s.copy(), may_redeal
        for place in range(PLAN_SIZE):
            self.draft[place] = plan[place]
        self.worth = self.play_draft()
        self.best[:] = self.line

    def plan(self) -> list[int]:
        return [self.best[place] for place in range(PLAN_SIZE)]

    def turns(self) -> list[list[int]]:
        """List the moves of each turn in the best plan, and set its `points` and `longest` turn."""
        turns: list[list[int]] = []
        self.played = turns
        self.draft[:] = self.best
        self.play_draft()
        self.played = None
        return turns

    def improve(self, effort: int, heat: int) -> None:
        """Try changes until `effort` moves have been played, so that long games take no longer.

        At first a change may lose up to `heat` of worth, and at last nothing.
        """
        self.kept[:] = self.best
        kept_worth, self.effort = self.worth, effort
        while self.effort > 0:
            limit = 1 + heat * self.effort // effort
            self.draft[:] = self.kept
            self.change()
            while not self.rng.below(3):
                self.change()
            worth = self.play_draft()
            if worth >= kept_worth - self.rng.below(1 + self.rng.below(limit)):
                self.kept[:] = self.line
                kept_worth = worth
                if worth > self.worth:
                    self.best[:] = self.line
                    self.worth = worth

    def change(self) -> None:
        way = self.rng.below(20 if self.may_redeal else 13)
        if way < 13:
            self.change_step(way)
        elif way < 15:
            self.redeal(c.CIV, 0, c.MARKET_SIZE, ACTIONS_AT)
        elif way < 17:
            self.redeal(c.ACTION, ACTIONS_AT, c.ACTION_CARDS, WONDERS_AT)
        elif way == 17:
            self.redeal(c.WONDER, WONDERS_AT, self.start.wonders_left, EVENTS_AT)
        elif way == 18 and self.draft[EVENTS_AT]:
            self.redeal(c.EVENT, EVENTS_AT, c.EVENTS, TILES_AT)
        elif self.draft[TILES_AT]:
            self.redeal(c.INNOVATION, TILES_AT, self.start.innovations_left, STEPS_AT)

    def change_step(self, way: int) -> None:
        """Insert, replace, delete or swap a step, or let the rest of its turn be played anew."""
        turn = self.start.round - 1 + self.rng.below(c.ROUNDS + 1 - self.start.round)
        first = end = STEPS_AT + turn * TURN_STEPS
        while end < first + TURN_STEPS - 1 and self.draft[end]:
            end += 1
        place = first + self.rng.below(end - first)
        if way < 4:
            for later in range(end, place, -1):
                self.draft[later] = self.draft[later - 1]
            self.draft[place] = ANY_MOVE if way else -1 - self.rng.below(LONGEST_CYCLE)
        elif way < 8:
            self.draft[place] = ANY_MOVE
        elif way < 10:
            for later in range(place, end):
                self.draft[later] = self.draft[later + 1]
        elif way < 12:
            other = first + self.rng.below(end - first)
            if first not in (place, other):  # The Dawn stays first.
                self.draft[place], self.draft[other] = self.draft[other], self.draft[place]
        else:
            for later in range(place, end):
                self.draft[later] = ANY_MOVE

    def redeal(self, kind: int, first: int, places: int, end: int) -> None:
        """Put another card in one of a pile's first places, and play it in place of the old one."""
        cards = self.start.arrays.of_kind[kind]
        place, fresh = first + self.rng.below(places), cards[self.rng.below(len(cards))]
        old = self.draft[place]
        if self.is_banned[fresh] or old in (self.first_wanted, self.second_wanted):
            return
        for other in range(first, end):
            if self.draft[other] == fresh:
                self.draft[other] = old
        self.draft[place] = fresh
        for other in range(STEPS_AT, PLAN_SIZE):
            step = self.draft[other]
            if step > 0:
                card, target = card_of(step), target_of(step)
                move = make_move(kind_of(step), fresh if card == old else card, nth_of(step))
                self.draft[other] = with_target(move, fresh if target == old else target)

    def lay_out(self) -> None:
        s = self.s
        for place in range(c.MARKET_SIZE):
            s.market[place] = self.draft[place]
        for place in range(c.MAX_DRAWS):
            s.deck[place] = self.draft[c.MARKET_SIZE + place]
        for place in range(c.ACTION_CARDS):
            s.actions[place] = self.draft[ACTIONS_AT + place]
        for place in range(c.MAX_WONDERS):
            s.wonders[place] = self.draft[WONDERS_AT + place]
        for place in range(c.EVENTS):
            s.events[place] = self.draft[EVENTS_AT + place]
        for place in range(c.MAX_INNOVATIONS):
            s.innovations[place] = self.draft[TILES_AT + place]

    def play_draft(self) -> int:
        """Play the draft, write what was really played as the line, and return its worth."""
        s, seat, moves = self.s, self.start.seat, 0
        s.copy_from(self.start)
        if self.may_redeal:
            self.lay_out()
        self.line[:] = self.draft
        self.longest = self.used = 0
        self.note_use(c.NO_CARD)
        for place in range(c.EVENTS):
            self.note_use(s.events[place])
        while s.phase != c.OVER:
            if s.seat != seat:
                move_meekly(s, self.legal)
                self.effort -= 1
            elif self.play_turn():
                self.longest, moves = max(self.longest, self.made), moves + self.made
            else:
                return UNWRITABLE
        self.points = s.points[seat]
        lacking = 2 - (self.used & 1) - (self.used >> 1)
        if lacking:  # Technologies lead to the top of the tree, and coins to any other card.
            card = self.second_wanted if self.used & 1 else self.first_wanted
            nearness = s.tech_count[seat] if s.arrays.cards[card].kind == c.TECH else s.coins[seat]
            return nearness * PLAN_POINT - lacking * LACKING
        # The small terms lead towards a loop before it pays.
        if self.seeks_long_turn:
            return self.longest * 2 * PLAN_POINT + moves
        return self.points * PLAN_POINT + s.coins[seat]

    def play_turn(self) -> bool:
        """Play the turn's steps, and return whether the line had room for them."""
        read = self.written = STEPS_AT + (self.s.round - 1) * TURN_STEPS
        end, self.made = read + TURN_STEPS, 0
        if self.s.round > self.start.round:
            self.s.wonders_left = min(self.s.wonders_left, self.wonders_left[self.s.round - 1])
        if self.played is not None:
            self.played.append([])
        while not self.is_turn_over():
            if self.written >= end - 2:
                return False
            step = self.draft[read] if read < end else ANY_MOVE
            if self.s.phase != c.ACTIONS and is_action(step):
                self.play_any()  # The plan did not expect this decision.
                continue
            read += 1
            if step < 0:
                self.repeat(-step, end - TURN_STEPS)
            elif step and self.is_allowed(step):
                self.write(step)
                self.play(step)
            elif step == ANY_MOVE or self.rng.below(2):
                self.play_any()
        for place in range(self.written, end):
            self.line[place] = ANY_MOVE
        return True

    def is_turn_over(self) -> bool:
        return self.made > 0 and self.s.phase in (c.DAWN, c.OVER)

    def is_allowed(self, move: int) -> bool:
        if self.is_banned[card_of(move)] or self.is_banned[target_of(move)]:
            return False
        if kind_of(move) == c.RISE and self.s.round > 1 and not self.may_rise_again:
            return False
        return check(self.s, move) == c.LEGAL

    def repeat(self, cycle: int, first: int) -> None:
        start = self.written - cycle
        for place in range(start, self.written):
            if place <= first or self.line[place] < 0:
                return
        self.write(-cycle)
        nth = 0
        while not self.is_turn_over() and self.is_allowed(self.line[start + nth % cycle]):
            self.play(self.line[start + nth % cycle])
            nth += 1

    def play_any(self) -> None:
        """Play a random move. At the Dawn, passing is likelier than any one card."""
        offer_moves(self.s, self.legal)
        last = self.legal.count - 1
        spare = last // 3 if self.s.phase == c.DAWN and self.s.round > 1 else 0
        move = self.legal.moves[min(self.rng.below(last + 1 + spare), last)]
        while last >= 0 and not self.is_allowed(move):
            move = self.legal.moves[last]
            last -= 1
        self.write(move)
        self.play(move)
        if kind_of(move) == c.USE and self.rng.below(2):
            self.repeat(1, 0)

    def write(self, step: int) -> None:
        self.line[self.written] = step
        self.written += 1

    def play(self, move: int) -> None:
        self.note_use(card_of(move))
        self.note_use(target_of(move))
        self.made += 1
        self.effort -= 1
        if self.played is not None:
            self.played[len(self.played) - 1].append(move)
        apply(self.s, move)

    def note_use(self, card: int) -> None:
        self.used |= (card == self.first_wanted) + 2 * (card == self.second_wanted)
