"""Explain a plan by its consequences, and say why it ranks above one that brings more points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.consequences import Consequences
from ageofciv.analysis.plans import Plan
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.text import nouns
from ageofciv.text.covering import name_under
from ageofciv.text.language import N_, Language

MAX_CARDS = 3  # A reason names only the cards that matter most.
_WARS = {
    "wins": N_("It would win the war before round {round}."),
    "safe": N_("It would neither win nor lose the war before round {round}."),
}
_DEFEAT = N_("It would lose the war before round {round}.")
_LAST_WORKER = {
    c.WAR: N_("Otherwise the war before round {round} would take the last worker."),
    c.PLAGUE: N_("Otherwise the plague before round {round} would take the last worker."),
}
_TAKING = (c.ANNEXED, c.RESEARCHED, c.BUILT, c.BOUGHT)


class _Lead(NamedTuple):
    """This is what one plan leaves for later turns, and another does not."""

    spare: list[str]  # amounts of coins and workers
    leaders: list[str]
    taken: list[str]
    keeps_choice: bool  # of a civilization


class Reasons:
    """The reasons for a plan. What lies beyond its turn is compared with doing nothing."""

    def __init__(
        self, pack: Pack, s: engine.State, moves: Sequence[int], language: Language
    ) -> None:
        self._pack, self._before, self._language = pack, s, language
        self._own, self._idle = Consequences(pack, s, moves), Consequences(pack, s, ())

    def texts(self) -> list[str]:
        found = [*self._this_turn(), *self._later_points(), *self._rivals_later()]
        found += [*self._perils(), *self._next_turn()]
        return found or [self._language.say("It scores no points this turn.")]

    def _points(self, n: int) -> str:
        return nouns.amount("point", abs(n), self._language)

    def _name(self, card: int) -> str:
        return name_under(self._pack, card, self._own.tile, self._language)

    def _this_turn(self) -> Iterator[str]:
        own, say = self._own, self._language.say
        if own.is_win:
            yield say("It wins the game.")
        if (now := own.points_now) > 0:
            yield say("It scores {points} this turn.", points=self._points(now))
        elif now:
            yield say("It costs {points} this turn.", points=self._points(now))
        for card in own.cards(c.TOOK_MAIN):
            yield say("It also gains the main ability of {card}.", card=self._name(card))
        if change := nouns.changes(*own.for_rivals(), self._language):
            yield say("It does this to the rivals: {change}.", change=change)

    def _shares(self, by_card: Counter[str], points: int) -> str:
        """List the cards that account for most of these points."""
        largest = sorted(filter(by_card.get, by_card), key=lambda card: -abs(by_card[card]))
        parts = [
            f"{self._language.name(self._pack.find(card))} {nouns.signed(by_card[card])}"
            for card in largest[:MAX_CARDS]
        ]
        if sum(by_card[card] for card in largest[:MAX_CARDS]) != points:
            parts.append("…")
        return self._language.listed(parts)

    def _later_points(self) -> Iterator[str]:
        language, by_card = self._language, self._own.later_by_card()
        if not (more := self._own.points_later - self._idle.points_later):
            return
        by_card.subtract(self._idle.later_by_card())
        values = {"points": self._points(more), "cards": self._shares(by_card, more)}
        if more > 0:
            yield language.say("It would add {points} later ({cards}).", **values)
        else:
            yield language.say("It would give up {points} later ({cards}).", **values)

    def _rivals_later(self) -> Iterator[str]:
        if more := self._own.rivals_points_later - self._idle.rivals_points_later:
            change = nouns.change("point", more, self._language)
            yield self._language.say(
                "Later it would do this to the rivals: {change}.", change=change
            )

    def _perils(self) -> Iterator[str]:
        say, peril = self._language.say, self._idle.peril_to_last_worker()
        if peril and self._own.next_turn()[1]:
            yield say(_LAST_WORKER[peril], round=self._before.round + 1)
        war, otherwise = self._own.next_war(), self._idle.next_war()
        if war and (not otherwise or _WARS.get(war[1]) != _WARS.get(otherwise[1])):
            yield say(_WARS.get(war[1], _DEFEAT), round=war[0])

    def _next_turn(self) -> Iterator[str]:
        language, (coins, workers) = self._language, self._own.next_turn()
        if self._own.has_next_turn:
            yield language.say(
                "The next turn would begin with {coins} and {workers}.",
                coins=nouns.amount("coin", coins, language),
                workers=nouns.amount("worker", workers, language),
            )

    def against(self, plan: Plan, worse: Sequence[Plan], message: str) -> list[str]:
        """Say why this plan is preferred, if a worse one brings more points.

        `message` introduces that other plan, and takes the difference as `points`.
        """
        others = [(Consequences(self._pack, self._before, each.moves), each) for each in worse]
        richer = [each for each in others if each[0].points > self._own.points]
        if not richer:
            return []
        other, rival_plan = max(richer, key=lambda each: each[0].points)
        language = self._language
        texts = [language.say(message, points=self._points(other.points - self._own.points))]
        if edges := [*self._edges(other)]:
            texts.append(language.say("This one has {edges}.", edges=language.all_of(edges)))
        return [*texts, self._expectation(plan, rival_plan)]

    def over(self, plan: Plan, worse: Plan) -> list[str]:
        """Say why this plan, which is the best, beats one that stands beside it."""
        own, other = self._own, Consequences(self._pack, self._before, worse.moves)
        say, texts = self._language.say, []
        if sorted(plan.moves) == sorted(worse.moves):
            texts.append(say("Both plans have the same moves, but their order matters here."))
        if (more := other.points - own.points) > 0:
            message = N_("For now, the other plan brings {points} more.")
            texts.append(say(message, points=self._points(more)))
        gains = [*self._gains_in_points(other), *self._gains_for_later(other)]
        if own.has_next_turn or not gains:
            gains.append(self._expectation(plan, worse))
        return [*texts, say("Here is where the best plan gains."), *gains]

    def _gains_in_points(self, other: Consequences) -> Iterator[str]:
        own, say = self._own, self._language.say
        if own.is_win and not other.is_win:
            yield say("It wins the game.")
        if (more := own.points - other.points) > 0:
            (by_card := own.by_card()).subtract(other.by_card())
            cards = self._shares(by_card, more)
            yield say("It brings {points} more ({cards}).", points=self._points(more), cards=cards)
        if (fewer := other.rivals_points - own.rivals_points) > 0:
            yield say("It leaves the rivals {points} less.", points=self._points(fewer))

    def _gains_for_later(self, other: Consequences) -> Iterator[str]:
        own, language, say = self._own, self._language, self._language.say
        if own.has_next_turn:
            spare, leaders, taken, keeps_choice = self._lead_over(other)
            for card in leaders:
                yield say("It has {card} as leader.", card=card)
            if taken:
                yield say("It takes {cards}.", cards=language.all_of(taken))
            if spare:
                yield say("It has {amounts} more next turn.", amounts=language.all_of(spare))
            if keeps_choice:
                yield say("It leaves a civilization still to choose.")
        if (war := own.next_war()) and war[1] in _WARS and war != other.next_war():
            yield say(_WARS[war[1]], round=war[0])

    def _edges(self, other: Consequences) -> Iterator[str]:
        if not self._own.has_next_turn:
            return
        say, (spare, leaders, taken, keeps_choice) = self._language.say, self._lead_over(other)
        yield from (say("{amount} more", amount=each) for each in spare)
        yield from (say("{card} as leader", card=each) for each in leaders)
        yield from taken
        if keeps_choice:
            yield say("a civilization still to choose")

    def _lead_over(self, other: Consequences) -> _Lead:
        own = self._own
        held = zip(("coin", "worker"), own.next_turn(), other.next_turn(), strict=True)
        leaders = own.cards(c.ROSE) or other.cards(c.DECLINED)
        taken = [card for card in own.cards(*_TAKING) if card not in other.cards(c.ROSE, *_TAKING)]
        return _Lead(
            [nouns.amount(noun, a - b, self._language) for noun, a, b in held if a > b],
            [self._name(card) for card in leaders if card not in other.cards(c.ROSE)],
            list(map(self._name, taken[:MAX_CARDS])),
            bool(other.cards(c.ROSE, c.ANNEXED) and not own.cards(c.ROSE, c.ANNEXED)),
        )

    def _expectation(self, plan: Plan, other: Plan) -> str:
        say, seat = self._language.say, self._own.seat
        if (more := round(plan.outlook.lead(seat)) - round(other.outlook.lead(seat))) > 0:
            return say(
                "The bot expects its final margin to be {points} better.", points=self._points(more)
            )
        if plan.outlook.chances[seat] > other.outlook.chances[seat]:
            return say("The bot gives it a better chance of winning.")
        return say("The bot expects much the same result from both.")
