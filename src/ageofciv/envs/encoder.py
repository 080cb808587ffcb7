"""Write a position's observation and mask into rows of arrays. It is compiled with the engine."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from ageofciv.bots.tree import zeros
from ageofciv.engine import constants as c
from ageofciv.engine.counts import shields
from ageofciv.engine.holdings import hand, tokens_on
from ageofciv.engine.moves import MoveList
from ageofciv.engine.rounds import final_place
from ageofciv.engine.state import State
from ageofciv.engine.turn import offer_moves
from ageofciv.envs.rows import flags_in, numbers_in

SPREAD: Final = 0x61C88647  # Fibonacci hashing


def reward_of(s: State, seat: int) -> float:
    """Return a seat's reward. Those of a game add up to 0, and a sole winner's is 1."""
    if s.phase != c.OVER:
        return 0.0
    winners = 0
    for other in range(s.players):
        winners += final_place(s, other) == 1
    share = 1.0 / winners if final_place(s, seat) == 1 else 0.0
    return (share * s.players - 1) / (s.players - 1)


def from_observer(s: State, observer: int, seat: int) -> int:
    return seat - observer + (s.players if seat < observer else 0)


class Masker:
    """A masker translates between the engine's move codes and the numbers of actions."""

    def __init__(self, codes: Sequence[int]) -> None:
        self.size = len(codes)
        self.moves = MoveList()
        self.last_bucket = (4 << len(codes).bit_length()) - 1
        self.keys = zeros("i", self.last_bucket + 1)  # 1 more than the code, or 0
        self.actions = zeros("i", self.last_bucket + 1)
        self.codes = zeros("i", self.size)
        for action in range(self.size):
            self.codes[action] = codes[action]
            bucket = self.bucket_of(self.codes[action])
            self.keys[bucket], self.actions[bucket] = self.codes[action] + 1, action

    def bucket_of(self, code: int) -> int:
        bucket = code * SPREAD >> 32 & self.last_bucket
        while self.keys[bucket] != code + 1 and self.keys[bucket]:
            bucket = (bucket + 1) & self.last_bucket
        return bucket

    def action_of(self, code: int) -> int:
        return self.actions[self.bucket_of(code)]

    def legal_actions(self, s: State) -> list[int]:
        moves = self.moves if c.COMPILED else MoveList()  # as in `borrow_moves`
        offer_moves(s, moves)
        actions = []
        for nth in range(moves.count):
            actions.append(self.action_of(moves.moves[nth]))
        actions.sort()
        return actions

    def fill(self, s: State, rows: Any, row: int) -> None:
        self.write(s, flags_in(rows, row))

    def write(self, s: State, flags: Any) -> None:
        moves, size = self.moves if c.COMPILED else MoveList(), self.size
        for action in range(size):
            flags[action] = 0
        offer_moves(s, moves)
        for nth in range(moves.count):
            flags[self.action_of(moves.moves[nth])] = 1


class Encoder:
    """Each attribute that is named for a part of an observation says where that part starts."""

    def __init__(self, size: int, starts: Mapping[str, int], tables: Mapping[str, Any]) -> None:
        """`Encoding` describes the tables."""
        self.size = size
        self.round, self.phase = starts["round"], starts["phase"]
        self.to_move, self.start = starts["to_move"], starts["start"]
        self.market, self.market_coins = starts["market"], starts["market_coins"]
        self.actions, self.events = starts["actions"], starts["events"]
        self.wonders_on_offer = starts["wonders_on_offer"]
        self.innovations_on_offer = starts["innovations_on_offer"]
        self.used, self.leaving, self.counts = starts["used"], starts["leaving"], starts["counts"]
        self.leader, self.innovation = starts["leader"], starts["innovation"]
        self.spent = starts["spent"]
        self.place: Sequence[int] = tables["place"]
        self.peers: Sequence[int] = tables["peers"]
        self.flag, self.flag_stride = tables["flag"], tables["flag_stride"]
        self.slot, self.slot_count = tables["slot"], self.leaving - self.used
        self.limited, self.limited_count = tables["limited"], max(tables["limited"], default=-1) + 1
        self.clockwise, self.is_ending = starts["clockwise"], starts["is_ending"]
        self.has_placed, self.extras = starts["has_placed"], starts["extras"]
        self.uses, self.decision = starts["uses"], starts["decision"]
        self.decision_kind, self.pending = starts["decision_kind"], starts["pending"]
        self.held, self.tokens = starts["held"], starts["tokens"]
        self.reserved, self.wars = starts["reserved"], starts["wars"]
        self.spare_civs = starts["spare_civs"]
        self.asker, self.asker_count = tables["asker"], self.decision_kind - self.decision
        self.kind, self.list_count = tables["kind"], len(self.flag) - 1

    def fill(self, s: State, observer: int, rows: Any, row: int) -> None:
        self.write(s, observer, numbers_in(rows, row))

    def write(self, s: State, observer: int, out: Any) -> None:
        size = self.size
        for nth in range(size):
            out[nth] = 0
        out[self.round + s.round - 1] = out[self.phase + s.phase] = 1
        out[self.to_move + from_observer(s, observer, s.seat)] = s.phase != c.OVER
        out[self.start + from_observer(s, observer, s.start_seat)] = 1
        self.write_offers(s, out)
        self.write_turn(s, out)
        for seat in range(s.players):
            row = from_observer(s, observer, seat)
            self.write_player(s, seat, row, out)
            self.write_holdings(s, seat, row, out)

    def at(self, row: int, card: int) -> int:
        """Return a card's offset in a part that has a row for each player or place."""
        return row * self.peers[card] + self.place[card]

    def write_offers(self, s: State, out: Any) -> None:
        for nth in range(c.MARKET_SIZE):
            if s.market[nth] != c.NO_CARD:
                out[self.market + self.place[s.market[nth]]] = 1
                out[self.market_coins + self.place[s.market[nth]]] = s.bonus[nth]
        for nth in range(c.ACTION_CARDS):
            out[self.actions + self.at(nth, s.actions[nth])] = 1
        for nth in range(c.EVENTS):
            if s.events[nth] != c.NO_CARD:
                out[self.events + self.at(nth, s.events[nth])] = 1
        for nth in range(s.wonders_left):
            out[self.wonders_on_offer + self.place[s.wonders[nth]]] = 1
        for nth in range(s.innovations_left):
            out[self.innovations_on_offer + self.place[s.innovations[nth]]] = 1

    def write_player(self, s: State, seat: int, row: int, out: Any) -> None:
        counts = self.counts + 5 * row
        out[counts], out[counts + 1] = s.coins[seat], s.points[seat]
        out[counts + 2], out[counts + 3] = s.workers[seat], hand(s, seat)
        out[counts + 4] = shields(s, seat)
        if s.leader[seat] != c.NO_CARD:
            out[self.leader + self.at(row, s.leader[seat])] = 1
        if s.innovation[seat] != c.NO_CARD:
            out[self.innovation + self.at(row, s.innovation[seat])] = 1
        for place in range(seat * c.MAX_PENDING, seat * c.MAX_PENDING + s.pending_count[seat]):
            out[self.pending + row * self.asker_count + self.asker[s.pending_ability[place]]] += 1
        for place in range(s.wonders_left):
            out[self.reserved + self.at(row, s.wonders[place])] = s.reserved[place] == seat + 1
        wars = self.wars + 4 * row
        out[wars], out[wars + 1] = s.wars_won[seat], s.wars_lost[seat]
        out[wars + 2], out[wars + 3] = max(s.war_shields[seat], 0), max(-s.war_shields[seat], 0)

    def write_holdings(self, s: State, seat: int, row: int, out: Any) -> None:
        first, has_tokens = seat * c.MAX_HELD, False
        for place in range(first, first + s.held_count[seat]):
            has_tokens |= s.tokens[place] != 0
        for place in range(first, first + s.held_count[seat]):
            number = s.held[place]
            column = row * self.list_count + number - 1
            out[self.held + column] = 1
            if has_tokens:  # finding where a card's tokens lie is slow
                out[self.tokens + column] = tokens_on(s, seat, number)
            if self.flag[number] and not s.is_copy[place]:
                out[self.flag[number] + row * self.flag_stride[number]] = 1
            if s.spent[place]:
                held = s.arrays.ability_lists[number]
                self.write_spent(s, place, held.first_slot, held.slots_end, row, out)
                self.write_spent(s, place, held.first_trigger, held.triggers_end, row, out)

    def write_spent(self, s: State, place: int, first: int, end: int, row: int, out: Any) -> None:
        for index in range(first, end):
            if s.spent[place] & s.arrays.abilities[index].bit and self.limited[index] >= 0:
                out[self.spent + row * self.limited_count + self.limited[index]] = 1

    def write_turn(self, s: State, out: Any) -> None:
        out[self.clockwise], out[self.has_placed] = s.options & c.CLOCKWISE != 0, s.has_placed
        out[self.is_ending] = (s.resume if s.phase == c.DECIDING else s.phase) == c.CHOOSING
        out[self.extras], out[self.spare_civs] = s.extras, s.spare_civs
        out[self.leaving] = s.on_red
        for nth in range(s.used_count):
            out[self.used + self.slot[s.used[nth]]] = 1
            uses = self.uses + self.slot[s.used[nth]]
            out[uses] += 1
            out[uses + self.slot_count] += s.used_how[nth] & c.IS_LOST != 0
            out[uses + 2 * self.slot_count] += s.used_how[nth] & c.IS_REOPENED != 0
        if s.phase == c.DECIDING:
            first = s.seat * c.MAX_PENDING
            out[self.decision + self.asker[s.pending_ability[first]]] = 1
            out[self.decision_kind + self.kind[s.pending_effect[first]]] = 1
