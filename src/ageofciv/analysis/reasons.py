"""Explain why a plan is good, by what it does and what follows if nobody does anything more."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine import moves as codes
from ageofciv.game.history import play_step, start_for, unforeseen
from ageofciv.game.position import winners
from ageofciv.text import nouns
from ageofciv.text.covering import name_under
from ageofciv.text.language import Language

MAX_REASONS = 2


def _next_turn(s: engine.State, seat: int) -> engine.State:
    """Skip from the end of this seat's turn to its next Dawn, or to the end of the game."""
    later = s.copy()
    if later.phase != c.OVER and later.seat != seat:
        engine.skip_to_turn_of(later, seat)
    return later


def _after_idle_turn(s: engine.State) -> engine.State:
    later = unforeseen(s, [c.PASS] if s.phase == c.DAWN else [])
    engine.skip_to_turn_of(later, s.seat)
    return later


def _final_points(s: engine.State, seat: int) -> int:
    """Return the seat's final points if nobody acts again. `s` is at that seat's Dawn."""
    while s.phase != c.OVER:
        s = _after_idle_turn(s)
    return s.points[seat]


def _scored(s: engine.State, moves: Sequence[int]) -> int:
    """Count the points of a turn and its exchanges, but not of a later war, event or final scoring."""
    after = start_for(s, moves)
    log_events = (each for move in moves for each in play_step(after, move).log_events)
    in_turn = takewhile(lambda each: each.kind not in (c.ROUND_BEGAN, c.FINAL_SCORING), log_events)
    return sum(each.points for each in in_turn if each.seat == s.seat)


def _within_reach(s: engine.State) -> set[int]:
    """Return the wonders and technologies that the first placement of the turn could take."""
    if s.phase == c.OVER:
        return set()
    after = unforeseen(s, [c.PASS])
    while after.phase == c.DECIDING:
        # The last choice skips the decision, if it can be skipped.
        engine.apply(after, engine.legal_moves(after)[-1])
    return {codes.target_of(move) for move in engine.legal_moves(after)} - {0}


class Reasons:
    """The reasons for a plan, each of which compares it with ending the turn at once."""

    def __init__(
        self, pack: Pack, s: engine.State, moves: Sequence[int], language: Language
    ) -> None:
        self._pack, self._language, self._moves = pack, language, moves
        self._before, self._seat = s, s.seat
        self._acted = unforeseen(s, moves[:-1])  # This is before any war or plague that follows.
        self._after = unforeseen(s, moves)
        self._next, self._idle = _next_turn(self._after, s.seat), _after_idle_turn(s)

    def texts(self) -> list[str]:
        if len(engine.legal_moves(self._before)) == len(self._moves) == 1:
            return [self._language.say("Nothing else is possible.")]
        kinds = (self._result, self._perils, self._points, self._civilizations, self._resources)
        found = [text for kind in kinds for text in kind()]
        return found[:MAX_REASONS] or [
            self._language.say("It spends nothing that is needed later.")
        ]

    def _result(self) -> Iterator[str]:
        if self._after.phase == c.OVER and winners(self._after) == [self._seat]:
            yield self._language.say("It wins the game.")

    def _perils(self) -> Iterator[str]:
        s, seat = self._before, self._seat
        if s.round == c.ROUNDS:
            return
        say = partial(self._language.say, round=s.round + 1)
        perils = self._pack.layout.cards[engine.arriving_card(s, s.round + 1)].perils
        is_losing = engine.war_result(s, seat) == c.DEFEAT
        if s.workers[seat] and not self._idle.workers[seat] and self._next.workers[seat]:
            if perils & c.WAR and is_losing:
                yield say("Otherwise the war before round {round} would take the last worker.")
            elif perils & c.PLAGUE:
                yield say("Otherwise the plague before round {round} would take the last worker.")
        result = engine.war_result(self._acted, seat)
        if perils & c.WAR and result != engine.war_result(s, seat):
            if result == c.VICTORY:
                yield say("As shields stand, it wins the war before round {round}.")
            elif is_losing:
                yield say("As shields stand, it avoids defeat in the war before round {round}.")

    def _civilizations(self) -> Iterator[str]:
        s, language, first = self._before, self._language, self._moves[0]
        if codes.kind_of(first) not in (c.RISE, c.ANNEX) or not s.leader[self._seat]:
            return
        card = language.name(self._pack.card(codes.card_of(first)))
        had, has = s.workers[self._seat], unforeseen(s, [first]).workers[self._seat]
        if codes.kind_of(first) == c.ANNEX:
            leader = language.name(self._pack.card(s.leader[self._seat]))
            yield language.say(
                "It keeps the main ability of {leader}, and adds the legacy of {card}.",
                leader=leader,
                card=card,
            )
        elif has > had:
            yield language.say(
                "Rising as {card} takes the workers from {before} to {after}.",
                card=card,
                before=had,
                after=has,
            )

    def _points(self) -> Iterator[str]:
        seat, language = self._seat, self._language
        now = _scored(self._before, self._moves)
        in_all = _final_points(self._next, seat) - _final_points(self._idle, seat)
        if in_all > max(now, 0):
            yield language.say(
                "As things stand, it adds {points} by the end of the game.",
                points=nouns.amount("point", in_all, language),
            )
        elif now > 0:
            yield language.say("It scores {points}.", points=nouns.amount("point", now, language))

    def _resources(self) -> Iterator[str]:
        seat, language, cards = self._seat, self._language, self._pack.layout.cards
        if self._next.phase == c.OVER:
            return
        if opened := _within_reach(self._next) - _within_reach(self._idle):
            dearest = max(opened, key=lambda card: (cards[card].price, card))
            name = name_under(self._pack, dearest, self._next.innovation[seat], language)
            yield language.say("It brings {card} within reach next turn.", card=name)
        coins = max(self._next.coins[seat] - self._idle.coins[seat], 0)
        workers = max(self._next.workers[seat] - self._idle.workers[seat], 0)
        workers *= bool(self._before.leader[seat])  # Any first civilization brings workers.
        if coins or workers:
            gain = nouns.changes(coins, 0, workers, language)
            yield language.say("The next turn begins with {gain}.", gain=gain)
