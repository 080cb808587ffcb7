"""Find what comes of a plan, from the log events of a copy on which nobody acts after it."""

from collections import Counter
from collections.abc import Sequence

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import LogEvent, parted, total
from ageofciv.game.forecast import Fate, perils_after
from ageofciv.game.history import is_between_turns, logged, start_for
from ageofciv.game.position import winners


class Consequences:
    """What the mover gets from some moves. With no moves, it is what they get by doing nothing."""

    def __init__(self, pack: Pack, s: engine.State, moves: Sequence[int]) -> None:
        self._pack, self.seat = pack, s.seat
        self._held = s.coins[s.seat], s.workers[s.seat]
        ahead = start_for(s, moves)
        played = [each for move in moves for each in logged(engine.apply, ahead, move)]
        engine.forget_deck(ahead)
        if not moves:
            played += logged(engine.idle, ahead)
        while not is_between_turns(ahead):
            played += logged(engine.idle, ahead)
        self.is_win = ahead.phase == c.OVER and winners(ahead) == [s.seat]
        self._has_newcomers = not all(ahead.leader[: s.players])
        self._perils = perils_after(ahead, played)
        self.tile: int = ahead.innovation[s.seat]
        self._in_turn, after = parted(played)
        self._until_next_turn = list(played)
        while ahead.phase != c.OVER and not (ahead.phase == c.DAWN and ahead.seat == s.seat):
            self._until_next_turn += logged(engine.idle, ahead)
        self.has_next_turn = ahead.phase != c.OVER
        self._later = [*after, *self._until_next_turn[len(played) :]]
        while ahead.phase != c.OVER:
            self._later += logged(engine.idle, ahead)

    def _own(self, log_events: Sequence[LogEvent]) -> list[LogEvent]:
        return [each for each in log_events if each.seat == self.seat]

    def cards(self, *kinds: int) -> list[int]:
        """List the cards that the turn's log events of these kinds are about."""
        return [each.subject for each in self._own(self._in_turn) if each.kind in kinds]

    @property
    def points_now(self) -> int:
        return total(self._own(self._in_turn))[1]

    @property
    def points_later(self) -> int:
        return total(self._own(self._later))[1]

    @property
    def points(self) -> int:
        return self.points_now + self.points_later

    def later_by_card(self) -> Counter[str]:
        return self._by_card(self._later)

    def by_card(self) -> Counter[str]:
        return self._by_card([*self._in_turn, *self._later])

    def _by_card(self, log_events: Sequence[LogEvent]) -> Counter[str]:
        points = Counter[str]()
        for each in self._own(log_events):
            if each.points and each.ability is not None:
                points[self._pack.card_with(each.ability).id] += each.points
        return points

    def for_rivals(self) -> tuple[int, int, int]:
        """Add up the coins, points and workers that the turn gives to the rivals or takes away."""
        return total(each for each in self._in_turn if each.seat != self.seat)

    @property
    def rivals_points_later(self) -> int:
        return total(self._later)[1] - self.points_later

    @property
    def rivals_points(self) -> int:
        return self.for_rivals()[1] + self.rivals_points_later

    def next_turn(self) -> tuple[int, int]:
        """Return the coins and the workers that the next turn begins with."""
        coins, _, workers = total(self._own(self._until_next_turn))
        return self._held[0] + coins, self._held[1] + workers

    def next_war(self) -> tuple[int, Fate] | None:
        """Return the round that the next war comes before, and how it goes for the mover."""
        war = self._perils.get("war")
        fate = war["fates"][self.seat] if war else "unknown"
        return (war["round"], fate) if war and fate != "unknown" else None

    def peril_to_last_worker(self) -> int | None:
        """Return the war or plague that leaves the mover with no worker for the next turn, if any."""
        lost = [each for each in self._own(self._until_next_turn) if each.kind == c.LOST_WORKER]
        is_certain = lost and (lost[-1].subject == c.PLAGUE or not self._has_newcomers)
        return lost[-1].subject if is_certain and not self.next_turn()[1] else None
