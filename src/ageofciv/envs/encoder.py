"""Write a position's observation and mask into rows of arrays. It is compiled with the engine."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from ageofciv.bots.tree import zeros
from ageofciv.bots.vectors import floats_in
from ageofciv.engine import constants as c
from ageofciv.engine.card_arrays import CardArrays
from ageofciv.engine.counts import shields
from ageofciv.engine.holdings import hand, tokens_on
from ageofciv.engine.moves import MoveList
from ageofciv.engine.rounds import final_place
from ageofciv.engine.state import State
from ageofciv.engine.turn import offer_moves
from ageofciv.envs.pointers import first_byte

SPREAD: Final = 0x61C88647  # Fibonacci hashing
LARGEST_BYTE: Final = 255
AMOUNTS: Final = 5  # the numbers of a player that can be larger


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


def large_amount(s: State, seat: int, nth: int) -> int:
    if nth < 2:
        return s.points[seat] if nth else s.coins[seat]
    if nth == 2:
        return shields(s, seat)
    return max(s.war_shields[seat] if nth == 3 else -s.war_shields[seat], 0)


def copy_as_floats(written: Any, out: Any, size: int) -> None:
    for nth in range(size):
        out[nth] = written[nth]


class Masker:
    """A masker translates between the engine's move codes and the numbers of actions."""

    def __init__(self, codes: Sequence[int]) -> None:
        self.size = len(codes)
        self.moves = MoveList()
        self.bucket_bits = len(codes).bit_length() + 3
        self.last_bucket = (1 << self.bucket_bits) - 1
        self.keys = zeros("i", self.last_bucket + 1)  # 1 more than the code, or 0
        self.actions = zeros("i", self.last_bucket + 1)
        self.codes = zeros("i", self.size)
        for action in range(self.size):
            self.codes[action] = codes[action]
            bucket = self.bucket_of(self.codes[action])
            self.keys[bucket], self.actions[bucket] = self.codes[action] + 1, action

    def bucket_of(self, code: int) -> int:
        bucket = code * SPREAD >> (32 - self.bucket_bits) & self.last_bucket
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

    def fill(self, s: State, flags: Any) -> None:
        """Set the flags of the legal actions, in an array that is all 0."""
        moves = self.moves if c.COMPILED else MoveList()
        offer_moves(s, moves)
        for nth in range(moves.count):
            flags[self.action_of(moves.moves[nth])] = 1

    def write(self, moves: MoveList, flags: Any, bits: Any) -> None:
        """Write the mask of these moves twice, with a byte and with a bit for each action."""
        size = self.size
        for place in range(size):
            flags[place] = 0
        for place in range((size + 7) >> 3):
            bits[place] = 0
        for nth in range(moves.count):
            action = self.action_of(moves.moves[nth])
            flags[action] = 1
            bits[action >> 3] |= 1 << (action & 7)


class Encoder:
    """Each attribute that is named for a part of an observation says where that part starts."""

    def __init__(
        self, arrays: CardArrays, size: int, starts: Mapping[str, int], tables: Mapping[str, Any]
    ) -> None:
        """`Encoding` describes the tables."""
        self.size = size
        self.round, self.phase = starts["round"], starts["phase"]
        self.to_move, self.start = starts["to_move"], starts["start"]
        self.find_cards(arrays, starts)
        self.used, self.leaving, self.counts = starts["used"], starts["leaving"], starts["counts"]
        self.spent = starts["spent"]
        self.flag = tables["flag"]
        self.slot, self.slot_count = tables["slot"], self.leaving - self.used
        self.limited, self.limited_count = tables["limited"], max(tables["limited"], default=-1) + 1
        self.clockwise, self.is_ending = starts["clockwise"], starts["is_ending"]
        self.has_placed, self.extras = starts["has_placed"], starts["extras"]
        self.uses, self.decision = starts["uses"], starts["decision"]
        self.decision_kind, self.pending = starts["decision_kind"], starts["pending"]
        self.held, self.tokens = starts["held"], starts["tokens"]
        self.wars, self.spare_civs = starts["wars"], starts["spare_civs"]
        self.asker, self.asker_count = tables["asker"], self.decision_kind - self.decision
        self.kind, self.list_count = tables["kind"], len(self.flag) // c.MAX_PLAYERS - 1

    def find_cards(self, arrays: CardArrays, starts: Mapping[str, int]) -> None:
        """Set the starts of the parts that list cards, less the number of their kind's first card."""
        civ, wonder = arrays.kind_starts[c.CIV], arrays.kind_starts[c.WONDER]
        tile = arrays.kind_starts[c.INNOVATION]
        self.market, self.market_coins = starts["market"] - civ, starts["market_coins"] - civ
        self.actions = starts["actions"] - arrays.kind_starts[c.ACTION]
        self.events = starts["events"] - arrays.kind_starts[c.EVENT]
        self.wonders_on_offer = starts["wonders_on_offer"] - wonder
        self.innovations_on_offer = starts["innovations_on_offer"] - tile
        self.leader, self.innovation = starts["leader"] - civ, starts["innovation"] - tile
        self.reserved = starts["reserved"] - wonder

    def fill(self, s: State, observer: int, out: Any) -> None:
        self.write(s, observer, first_byte(out))

    def fill_floats(self, s: State, observer: int, out: Any) -> None:
        written = bytearray(self.size)
        self.write(s, observer, written)
        self.widen(s, observer, written, floats_in(out))

    def widen(self, s: State, observer: int, written: Any, out: Any) -> None:
        """Copy an observation's bytes as floats, with the true amounts where a byte was too small."""
        copy_as_floats(written, out, self.size)
        for seat in range(s.players):
            for nth in range(AMOUNTS):
                place = self.amount_at(from_observer(s, observer, seat), nth)
                if written[place] == LARGEST_BYTE:
                    out[place] = large_amount(s, seat, nth)

    def amount_at(self, row: int, nth: int) -> int:
        if nth < 3:
            return self.counts + 5 * row + (nth if nth < 2 else 4)
        return self.wars + 4 * row + nth - 1

    def write(self, s: State, observer: int, out: Any) -> None:
        """Write an observation as bytes, in which 255 stands for that or more."""
        size = self.size
        for nth in range(size):
            out[nth] = 0
        out[self.round + s.round - 1] = out[self.phase + s.phase] = 1
        out[self.to_move + from_observer(s, observer, s.seat)] = s.phase != c.OVER
        out[self.start + from_observer(s, observer, s.start_seat)] = 1
        self.write_offers(s, observer, out)
        self.write_turn(s, out)
        for seat in range(s.players):
            row = from_observer(s, observer, seat)
            self.write_player(s, seat, row, out)
            self.write_holdings(s, seat, row, out)

    def write_offers(self, s: State, observer: int, out: Any) -> None:
        for nth in range(c.MARKET_SIZE):
            if s.market[nth] != c.NO_CARD:
                out[self.market + s.market[nth]] = 1
                out[self.market_coins + s.market[nth]] = s.bonus[nth]
        for nth in range(c.ACTION_CARDS):
            out[self.actions + nth * s.arrays.kind_sizes[c.ACTION] + s.actions[nth]] = 1
        for nth in range(c.EVENTS):
            if s.events[nth] != c.NO_CARD:
                out[self.events + nth * s.arrays.kind_sizes[c.EVENT] + s.events[nth]] = 1
        for nth in range(s.wonders_left):
            out[self.wonders_on_offer + s.wonders[nth]] = 1
            if s.reserved[nth]:
                row = from_observer(s, observer, s.reserved[nth] - 1)
                out[self.reserved + row * s.arrays.kind_sizes[c.WONDER] + s.wonders[nth]] = 1
        for nth in range(s.innovations_left):
            out[self.innovations_on_offer + s.innovations[nth]] = 1

    def write_player(self, s: State, seat: int, row: int, out: Any) -> None:
        counts = self.counts + 5 * row
        out[counts + 2], out[counts + 3] = s.workers[seat], hand(s, seat)
        for nth in range(AMOUNTS):
            out[self.amount_at(row, nth)] = min(large_amount(s, seat, nth), LARGEST_BYTE)
        if s.leader[seat] != c.NO_CARD:
            out[self.leader + row * s.arrays.kind_sizes[c.CIV] + s.leader[seat]] = 1
        if s.innovation[seat] != c.NO_CARD:
            out[self.innovation + row * s.arrays.kind_sizes[c.INNOVATION] + s.innovation[seat]] = 1
        for place in range(seat * c.MAX_PENDING, seat * c.MAX_PENDING + s.pending_count[seat]):
            out[self.pending + row * self.asker_count + self.asker[s.pending_ability[place]]] += 1
        wars = self.wars + 4 * row
        out[wars], out[wars + 1] = s.wars_won[seat], s.wars_lost[seat]

    def write_holdings(self, s: State, seat: int, row: int, out: Any) -> None:
        first, flags = seat * c.MAX_HELD, self.held + row * self.list_count - 1
        for place in range(first, first + s.held_count[seat]):
            number = s.held[place]
            out[flags + number] = 1
            if not s.is_copy[place]:
                out[self.flag[number * c.MAX_PLAYERS + row]] = 1
        marks = 0
        for nth in range(c.MAX_HELD):  # all of them, so that no branch can be mispredicted
            marks |= s.tokens[first + nth] | s.spent[first + nth]
        if marks:
            self.write_marks(s, seat, row, out)

    def write_marks(self, s: State, seat: int, row: int, out: Any) -> None:
        for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
            number = s.held[place]
            if s.tokens[place]:
                self.write_tokens(s, seat, s.arrays.ability_lists[number].card, row, out)
            if s.spent[place]:
                held = s.arrays.ability_lists[number]
                self.write_spent(s, place, held.first_slot, held.slots_end, row, out)
                self.write_spent(s, place, held.first_trigger, held.triggers_end, row, out)

    def write_tokens(self, s: State, seat: int, card: int, row: int, out: Any) -> None:
        for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
            number = s.held[place]
            if s.arrays.ability_lists[number].card == card:
                out[self.tokens + row * self.list_count + number - 1] = tokens_on(s, seat, number)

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
