"""A player can try out a turn in private, on a copy that has forgotten the deck."""

from collections.abc import Collection, Sequence

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.game.allowance import Allowance
from ageofciv.game.builds import player_of
from ageofciv.game.choices import Counts, at_turn_end
from ageofciv.game.forecast import Perils, perils_after
from ageofciv.game.game import Game
from ageofciv.game.history import PlayedMove, is_between_turns, play_step
from ageofciv.game.notation import notation_for
from ageofciv.text.language import Language
from ageofciv.text.moves import plan_texts


def is_at_dawn(game: Game) -> bool:
    return game.state.phase == c.DAWN


def has_turn_ahead(game: Game, seats: Collection[int]) -> bool:
    """Return whether these seats wait for another turn."""
    return game.seat not in seats and any(engine.turns_left(game.state, seat) for seat in seats)


class TurnOutcome(Counts):
    """Two turns are compared by these."""

    projected: int
    perils: Perils  # the next war and plague after the turn


class TryOut:
    """This is the turn that one of these seats is about to play, or else their next one.

    It plays as many of the moves as are still legal, since the real game may have moved on.
    """

    def __init__(self, game: Game, seats: Collection[int], moves: Sequence[str]) -> None:
        self._pack = game.pack
        self.state = s = _next_dawn(game.state, seats)
        self.seat = s.seat
        self.moves: list[str] = []
        self.dropped: str | None = None  # the first move that is no longer legal
        self.is_finished = False
        if engine.legal_moves(s) == [c.PASS]:
            engine.apply(s, c.PASS)
        self._start, self._steps = s.copy(), list[PlayedMove]()
        notation = notation_for(game.pack)
        for move in moves:
            if self.is_finished:
                break
            legal = {str(notation[code]): code for code in engine.legal_moves(s)}
            if move not in legal:
                self.dropped = move
                break
            self._steps.append(play_step(s, legal[move]))
            self.moves.append(move)
            self.is_finished = is_between_turns(s)

    def labels(self, language: Language) -> list[str]:
        return plan_texts(self._pack, self._start, [step.move for step in self._steps], language)

    def ending(self, allowance: Allowance) -> TurnOutcome | None:
        """Say where the turn leaves its player, if it is finished."""
        if not self.is_finished:
            return None
        s, events = self.state, [each for step in self._steps for each in step.log_events]
        allowance.spend(len(events))
        before = player_of(self._pack, self._start, self.seat, projected=0)
        return {
            **at_turn_end(before, self.seat, events),
            "projected": engine.projected_points(s)[self.seat],
            "perils": perils_after(s, events, allowance),
        }


def _next_dawn(now: engine.State, seats: Collection[int]) -> engine.State:
    dawns = []
    for seat in seats:
        s = now.copy()
        engine.forget_deck(s)
        if (s.seat, s.phase) != (seat, c.DAWN):
            engine.skip_to_turn_of(s, seat)
        if s.phase != c.OVER:
            dawns.append(s)
    return min(dawns, key=lambda s: (s.round, (s.seat - s.start_seat) % s.players))
