"""A position: a fixed block of integers, with no history."""

from ageofciv.engine import constants as c
from ageofciv.engine.card_arrays import CardArrays


class State:
    def __init__(self, arrays: CardArrays) -> None:
        self.arrays = arrays
        # Where log events go, if anyone listens. A copy starts with none.
        self.log: list[tuple[int, int, int, int, int, int]] | None = None
        self.players = self.bonus_every_round = 0
        self.round = self.start_seat = self.seat = self.phase = 0
        self.drawn = self.wonders_left = self.innovations_left = 0
        self.available_count = self.used_count = self.on_slots = self.on_red = 0
        self.has_demands = False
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
        self.used = [0] * c.MAX_WORKERS  # R8 allows no more placements than this
        self.available = [0] * c.MAX_SLOTS  # the slots that are open this turn and not occupied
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
        # By seat, summed over the held ability lists
        self.shield_sum = [0] * c.MAX_PLAYERS
        self.research_discount = [0] * c.MAX_PLAYERS
        self.build_discount = [0] * c.MAX_PLAYERS
        self.immunities = [0] * c.MAX_PLAYERS
        self.moments = [0] * c.MAX_PLAYERS
        self.opens = [0] * c.MAX_PLAYERS
        # The sums of the moment being counted. They are 0 between moves, so a copy skips them.
        self.due_coins = [0] * c.MAX_PLAYERS
        self.due_points = [0] * c.MAX_PLAYERS
        self.due_workers = [0] * c.MAX_PLAYERS
        self.demands = [0] * c.PLAYER_PAIRS  # coins, by taker and then by giver

    def copy_from(self, other: "State") -> None:
        """Become `other`, which uses the same arrays."""
        self.players = other.players
        self.bonus_every_round = other.bonus_every_round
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
        # A bare assignment would copy in C but alias in Python.
        self.market[:] = other.market
        self.bonus[:] = other.bonus
        self.deck[:] = other.deck
        self.actions[:] = other.actions
        self.wonders[:] = other.wonders
        self.innovations[:] = other.innovations
        self.events[:] = other.events
        self.used[:] = other.used
        self.available[:] = other.available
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
        self.shield_sum[:] = other.shield_sum
        self.research_discount[:] = other.research_discount
        self.build_discount[:] = other.build_discount
        self.immunities[:] = other.immunities
        self.moments[:] = other.moments
        self.opens[:] = other.opens
        self.spent[:] = other.spent

    def copy(self) -> "State":
        twin = State(self.arrays)
        twin.copy_from(self)
        return twin

    def note(self, kind: int, seat: int, subject: int) -> None:
        self.note_change(kind, seat, subject, 0, 0, 0)

    def note_change(
        self, kind: int, seat: int, subject: int, coins: int, points: int, workers: int
    ) -> None:
        if self.log is not None:
            append_log_event(self.log, kind, seat, subject, coins, points, workers)


def append_log_event(
    log: list[tuple[int, int, int, int, int, int]],
    kind: int,
    seat: int,
    subject: int,
    coins: int,
    points: int,
    workers: int,
) -> None:
    # Apart from note_change(), so that only the test for a listener is inlined.
    log.append((kind, seat, subject, coins, points, workers))
