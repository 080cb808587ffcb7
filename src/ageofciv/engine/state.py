"""A position is a fixed block of integers, with no history."""

from ageofciv.engine import constants as c
from ageofciv.engine.card_arrays import CardArrays


class State:
    def __init__(self, arrays: CardArrays) -> None:
        self.arrays = arrays
        # Where log events go, if anyone listens. A copy starts with none.
        self.log: list[tuple[int, int, int, int, int, int]] | None = None
        self.players = self.rules = self.options = 0
        self.round = self.start_seat = self.seat = self.phase = 0
        self.drawn = self.wonders_left = self.innovations_left = 0
        self.available_count = self.used_count = self.on_slots = self.on_red = 0
        self.has_placed = self.extras = self.resume = self.spare_civs = 0
        self.spenders = 0  # as bits: the seats that have used up an ability in this turn
        self.has_more_due = self.has_tokens_due = self.has_demands = self.is_scaling = False
        # Whoever tries a move clears this, to learn if it does more than change the mover's amounts.
        self.has_side_effect = False
        self.counting = self.shields_known = 0  # see `begin_counting`
        if not c.COMPILED:  # C arrays exist already, zeroed
            self.make_arrays()

    def make_arrays(self) -> None:
        self.market = [0] * c.MARKET_SIZE
        self.bonus = [0] * c.MARKET_SIZE
        self.deck = [0] * c.MAX_DRAWS
        self.actions = [0] * c.ACTION_CARDS
        self.wonders = [0] * c.MAX_WONDERS
        self.innovations = [0] * c.MAX_INNOVATIONS
        self.events = [0] * c.EVENTS
        self.used = [0] * c.MAX_WORKERS  # each placement holds a worker (R8)
        self.used_how = [0] * c.MAX_WORKERS
        self.available = [0] * c.MAX_SLOTS  # this turn's slots, with occupied ones closed
        # By seat
        self.coins = [0] * c.MAX_PLAYERS
        self.points = [0] * c.MAX_PLAYERS
        self.workers = [0] * c.MAX_PLAYERS  # in hand and on slots
        self.leader = [0] * c.MAX_PLAYERS
        self.innovation = [0] * c.MAX_PLAYERS
        self.cubes = [0] * c.MAX_PLAYERS  # spaces, as bits
        self.reached = [0] * c.MAX_PLAYERS  # spaces, as bits
        self.civ_count = [0] * c.MAX_PLAYERS
        self.tech_count = [0] * c.MAX_PLAYERS
        self.wonder_count = [0] * c.MAX_PLAYERS
        self.held = [0] * c.ALL_HELD  # ability lists, in the order taken
        self.spent = [0] * c.ALL_HELD  # for each of them, as bits: the abilities that are used up
        self.held_count = [0] * c.MAX_PLAYERS
        self.held_key = [0] * c.MAX_PLAYERS  # a hash of them, in any order
        # By seat, summed over the held ability lists
        self.shield_sum = [0] * c.MAX_PLAYERS
        self.research_discount = [0] * c.MAX_PLAYERS
        self.build_discount = [0] * c.MAX_PLAYERS
        self.immunities = [0] * c.MAX_PLAYERS
        self.traits = [0] * c.MAX_PLAYERS  # as bits
        self.watches = [0] * c.MAX_PLAYERS
        self.opens = [0] * c.MAX_PLAYERS
        self.holders = [0] * c.ALL_TRAITS  # for each trait, as bits: the held lists that have it
        # What abilities leave behind them
        self.reserved = [0] * c.MAX_WONDERS  # by place: 1 more than the seat that has reserved it
        self.war_shields = [0] * c.MAX_PLAYERS  # those that last until the next war is over
        self.wars_won = [0] * c.MAX_PLAYERS
        self.wars_lost = [0] * c.MAX_PLAYERS
        self.tokens = [0] * c.ALL_HELD
        self.is_copy = [0] * c.ALL_HELD
        self.pending_count = [0] * c.MAX_PLAYERS  # decisions, the first of which is due first
        self.pending_ability = [0] * c.ALL_PENDING
        self.pending_effect = [0] * c.ALL_PENDING
        self.pending_times = [0] * c.ALL_PENDING
        # The sums of the moment in hand. They are 0 between moves, so a copy skips them.
        self.due_coins = [0] * c.MAX_PLAYERS
        self.due_points = [0] * c.MAX_PLAYERS
        self.due_workers = [0] * c.MAX_PLAYERS
        self.due_shields = [0] * c.MAX_PLAYERS
        self.known_shields = [0] * c.MAX_PLAYERS
        self.due_tokens = [0] * c.ALL_HELD
        self.demands = [0] * c.PLAYER_PAIRS  # coins, by taker and then by giver

    def copy_from(self, other: "State") -> None:
        """Overwrite this position with another on the same pack."""
        self.players = other.players
        self.rules = other.rules
        self.options = other.options
        self.round = other.round
        self.start_seat = other.start_seat
        self.seat = other.seat
        self.phase = other.phase
        self.drawn = other.drawn
        self.wonders_left = other.wonders_left
        self.innovations_left = other.innovations_left
        self.used_count = other.used_count
        self.available_count = other.available_count
        self.on_slots = other.on_slots
        self.on_red = other.on_red
        self.has_placed = other.has_placed
        self.extras = other.extras
        self.resume = other.resume
        self.spare_civs = other.spare_civs
        self.spenders = other.spenders
        # A bare assignment would copy in C but alias in Python.
        self.market[:] = other.market
        self.bonus[:] = other.bonus
        self.deck[:] = other.deck
        self.actions[:] = other.actions
        self.wonders[:] = other.wonders
        self.innovations[:] = other.innovations
        self.events[:] = other.events
        self.used[:] = other.used
        self.used_how[:] = other.used_how
        self.coins[:] = other.coins
        self.points[:] = other.points
        self.workers[:] = other.workers
        self.leader[:] = other.leader
        self.innovation[:] = other.innovation
        self.cubes[:] = other.cubes
        self.reached[:] = other.reached
        self.civ_count[:] = other.civ_count
        self.tech_count[:] = other.tech_count
        self.wonder_count[:] = other.wonder_count
        self.held[:] = other.held
        self.held_count[:] = other.held_count
        self.held_key[:] = other.held_key
        self.shield_sum[:] = other.shield_sum
        self.research_discount[:] = other.research_discount
        self.build_discount[:] = other.build_discount
        self.immunities[:] = other.immunities
        self.traits[:] = other.traits
        self.watches[:] = other.watches
        self.opens[:] = other.opens
        self.spent[:] = other.spent
        self.reserved[:] = other.reserved
        self.war_shields[:] = other.war_shields
        self.wars_won[:] = other.wars_won
        self.wars_lost[:] = other.wars_lost
        self.tokens[:] = other.tokens
        self.is_copy[:] = other.is_copy
        self.pending_count[:] = other.pending_count
        # These are long, and little of them is in use.
        for nth in range(other.available_count):
            self.available[nth] = other.available[nth]
        for place in range(other.players * c.TRAITS):
            self.holders[place] = other.holders[place]
        for seat in range(other.players):
            first = seat * c.MAX_PENDING
            for place in range(first, first + other.pending_count[seat]):
                self.pending_ability[place] = other.pending_ability[place]
                self.pending_effect[place] = other.pending_effect[place]
                self.pending_times[place] = other.pending_times[place]

    def copy(self) -> "State":
        twin = State(self.arrays)
        twin.copy_from(self)
        return twin

    def note(self, kind: int, seat: int, subject: int) -> None:
        self.note_change(kind, seat, subject, 0, 0, 0)

    def note_change(
        self, kind: int, seat: int, subject: int, coins: int, points: int, workers: int
    ) -> None:
        is_for_rival = kind in (c.GAINED, c.AFFECTED) and seat != self.seat
        self.has_side_effect |= kind == c.EFFECT_APPLIED or is_for_rival
        if self.log is not None:
            append_log_event(self, kind, seat, subject, coins, points, workers)


def append_log_event(
    s: State, kind: int, seat: int, subject: int, coins: int, points: int, workers: int
) -> None:
    # Apart from note_change(), so that only the test for a listener is inlined.
    if s.log is not None:
        s.log.append((kind, seat, subject, coins, points, workers))
