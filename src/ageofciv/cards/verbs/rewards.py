"""Slots, triggers, exchanges and free actions all give a reward: a gain, or one of several."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from ageofciv.cards.faults import Fault, fault
from ageofciv.cards.verbs import gains
from ageofciv.cards.verbs.base import (
    Draft,
    Gain,
    Likeness,
    PackIndex,
    Place,
    Topic,
    Trait,
    Words,
    found_in,
    needing,
    size,
    spec_dataclass,
    within,
)
from ageofciv.cards.verbs.conditions import Conditional, Counted, Once
from ageofciv.cards.verbs.counts import AS_IT_IS, YOU_HAVE, Count
from ageofciv.cards.verbs.inputs import N_, Number, Part, Phrase, Several, Tick, inputs_of
from ageofciv.cards.verbs.ties import Ties, clashes, held, only_with
from ageofciv.engine import constants as c

GAINS: dict[str, Gain] = {
    verb.key: verb() for verb in sorted(found_in(gains, Gain), key=lambda verb: verb.order)
}
GAIN_BY_OPERATION = {verb.operation: verb for verb in GAINS.values() if verb.operation}
LABELLED = Phrase(N_("{label}: {text}"))
MAY_PAY = Phrase(N_("you may pay {cost}: {text}"), N_("may pay {cost} →\u00a0{text}"))
IF_YOU_WISH = Phrase(N_("if you wish: {text}"))
OPTIONAL = Phrase(N_("{text} (optional)"))
PAY = Phrase(N_("pay {cost}: {text}"), N_("{cost} →\u00a0{text}"))
_ALL_PER = Phrase(N_("for every {unit}, {gain}"), N_("({gain}) per {unit}"))
_LEFT = Phrase(N_("{things} you have left after paying"), N_("{things} left"))
_EARLIER = Phrase(N_("{things} that you had before"), N_("earlier {things}"))
_PRICED = Phrase(N_("paying its price"), "")
_FREE = Phrase(N_("without paying its price"), N_("free"))
_FREE_BUT_SURCHARGED = Phrase(_FREE.full, N_("free, but pay any cost increase"))
_SURCHARGES = {
    "tech": Phrase(
        N_(
            "If an ability makes research cost more, you still pay that increase, less any discounts."
        )
    ),
    "wonder": Phrase(
        N_(
            "If an ability makes wonders cost more, you still pay that increase, less any discounts."
        )
    ),
}
_ANY_ORDER = Phrase(N_("ignoring the arrows"), N_("ignore arrows"))
_OR = Phrase(N_("{first} or {second}"))
_OR_APART = Phrase(N_("{first}, or {second}"))
_EITHER = Phrase(N_("either {options}"), "{options}")
_TARGETS = {"tech": c.TECH, "wonder": c.WONDER}
_TRAITS = ("coins", "points", "workers", "tribute", "plunder")


class _Gains:
    """This is what an ability gives. A negative amount is a loss."""

    __slots__ = ()

    def items(self) -> list[tuple[Gain, Any]]:
        return [(verb, value) for key, verb in GAINS.items() if (value := getattr(self, key))]

    def has(self, key: str) -> bool:
        return bool(getattr(self, key))


if TYPE_CHECKING:
    Gains = _Gains
else:
    _body = {key: verb.default for key, verb in GAINS.items()} | {"__doc__": _Gains.__doc__}
    _body["__annotations__"] = {key: Annotated[Any, verb.input] for key, verb in GAINS.items()}
    Gains = spec_dataclass(type("Gains", (_Gains,), _body))
NO_GAINS = Gains()


@spec_dataclass
class Payment:
    """Workers are paid from the hand, and tokens from the card itself."""

    coins: Annotated[int, Number(N_("Coins"), 0)] = 0
    points: Annotated[int, Number(N_("Points"), 0)] = 0
    workers: Annotated[int, Number(N_("Workers"), 0, c.BASE_WORKER_LIMIT)] = 0
    tokens: Annotated[int, Number(N_("Tokens"), 0)] = 0

    def compile(self, draft: Draft) -> None:
        draft.set(price=self.coins, price_in_points=self.points, price_in_tokens=self.tokens)
        draft.set(workers=self.workers)

    def amounts(self, words: Words) -> list[str]:
        nouns = ("point", "coin", "worker", "token")
        return [words.amount(noun, n) for noun in nouns if (n := getattr(self, f"{noun}s"))]

    def text(self, words: Words) -> str:
        return words.joined(self.amounts(words))

    def traits(self) -> Iterator[Trait]:
        yield "pays coins", size(self.coins + self.tokens)
        yield "pays points", size(self.points)
        yield "pays workers", size(self.workers)


NO_PAYMENT = Payment()


@spec_dataclass
class Reward(Counted):
    gain: Annotated[Gains | None, Part(N_("Gain"), Gains)] = None
    free: Annotated[bool, Tick(N_("Without paying its price"))] = False
    any_order: Annotated[bool, Tick(N_("Ignoring the arrows"))] = False
    ties: ClassVar[Ties] = (
        only_with("free", "gain.tech", "gain.wonder"),
        only_with("any_order", "gain.tech"),
        *(held(f"gain.{key}") for key, verb in GAINS.items() if verb.needs_holder),
    )

    @property
    def gains(self) -> Gains:
        return self.gain or NO_GAINS

    @property
    def cost(self) -> Payment:
        """Return what is paid before `per` is counted."""
        return NO_PAYMENT

    @property
    def answers_a_rival_at_once(self) -> bool:
        return False

    @property
    def target(self) -> str | None:
        return next(filter(self.gains.has, _TARGETS), None)

    @property
    def is_empty(self) -> bool:
        return not self.gains.items()

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Counted.faults(self, place)
        for verb, value in self.gains.items():
            if verb.needs_mover(value) and not self.answers_a_rival_at_once:
                yield fault(
                    "this needs a trigger on a rival’s move, with no may or pay", ("gain", verb.key)
                )

    def needs(self) -> Iterator[tuple[str, int]]:
        yield from ((thing, 1) for verb, _ in self.gains.items() for thing in verb.needs)
        if not all(verb.is_counted for verb, _ in self.gains.items()):  # it gives that regardless
            yield from Conditional.needs(self)
        else:
            yield from Counted.needs(self)

    def likeness(self) -> Likeness:
        total = Likeness()
        for verb, value in self.gains.items():
            total.update(verb.likeness(value))
        return total

    def compile_gain(self, draft: Draft, *, names_target: bool = False) -> None:
        """Compile the gains. A target is left as a decision, unless the move `names_target`."""
        self.compile_count(draft)
        draft.set(waives_price=self.free, any_order=self.any_order)
        for verb, value in self.gains.items():
            if names_target and verb.key == self.target:
                draft.set(takes=_TARGETS[verb.key])
            else:
                verb.compile(value, draft)

    def remarks(self, words: Words) -> Iterator[Phrase]:
        yield from Counted.remarks(self, words)
        for verb, value in self.gains.items():
            yield from verb.remarks(value, words)
            if self.free and words.pack_has(Topic.SURCHARGE, verb.key):
                yield _SURCHARGES[verb.key]

    def gain_text(self, words: Words) -> str:
        uncounted = [
            self._with_terms(verb, verb.text(value, words), words)
            for verb, value in self.gains.items()
            if not verb.is_counted
        ]
        rate = self.rate(words, says_whose=True)
        # A bare amount comes first, or it would seem to belong to the card that is chosen.
        is_bare = not self.per and all(v.is_amount for v, _ in self.gains.items() if v.is_counted)
        parts = (rate, *uncounted) if is_bare else (*uncounted, rate)
        return words.listed(filter(None, parts)) or words.tell(Phrase(N_("nothing")))

    def _with_terms(self, verb: Gain, text: str, words: Words) -> str:
        free = _FREE_BUT_SURCHARGED if words.pack_has(Topic.SURCHARGE, verb.key) else _FREE
        ways = [free if self.free else _PRICED] if verb.key in _TARGETS else []
        ways += [_ANY_ORDER] if self.any_order and verb.key == "tech" else []
        how = words.listed(filter(None, map(words.tell, ways)))
        return words.tell(Phrase(N_("{text} ({how})")), text=text, how=how) if how else text

    def rate(self, words: Words, *, says_whose: bool = False) -> str:
        """Put into words the amounts that it gives, and what they are counted by."""
        counted = [(verb, value) for verb, value in self.gains.items() if verb.is_counted]
        amounts = [verb.text(value, words) for verb, value in counted if verb.is_amount]
        others = [verb.text(value, words) for verb, value in counted if not verb.is_amount]
        text = words.listed(filter(None, (words.joined(amounts), *others)))
        if not self.per or not text:
            return text
        whose = self._when_counted(self.per.plain)
        whose = whose or (self._ownership(self.per) if says_whose else AS_IT_IS)
        if len(counted) == 1 and not is_dataclass(counted[0][1]):
            text = self.times(text, self.per, whose, words)
        else:
            unit = words.tell(whose, things=self.per.unit(self.every or 1, words))
            text = text if words.compact else words.all_of(amounts + others)
            text = words.tell(_ALL_PER, gain=text, unit=unit)
        most = [
            verb.text(value * (self.up_to or 0), words) for verb, value in counted if not others
        ]
        return self.capped(text, words, words.joined(most))

    def _ownership(self, count: Count) -> Phrase:
        """Even a face must say whose the things are if it gives the very thing that it counts."""
        is_given = count.plain in ("coin", "point", "worker") and self.gains.has(f"{count.plain}s")
        return YOU_HAVE if is_given else count.ownership

    def _when_counted(self, thing: str | None) -> Phrase | None:
        """Say when a thing is counted, if paying or taking the target changes its number."""
        if thing in _TARGETS:
            return _EARLIER if self.gains.has(thing) else None
        return _LEFT if getattr(self.cost, f"{thing}s", 0) else None

    def gain_traits(self, kind: str) -> Iterator[Trait]:
        likeness = self.likeness()
        for noun in _TRAITS:
            amount = size(likeness[noun] / (self.every or 1))
            yield f"{kind} {noun} counted" if self.per else f"{kind} {noun}", amount
            yield f"{noun} per {self.per.trait}" if self.per else noun, amount
        if self.per:
            yield f"per {self.per.trait}", 1
        if self.target:
            yield f"takes {self.target}", 1
            yield f"free {self.target}", self.free
            yield "any order", self.any_order


@spec_dataclass
class Option(Reward):
    """An option is one of several gains, offered if its condition holds and it can be paid for."""

    pay: Annotated[Payment | None, Part(N_("Cost"), Payment)] = None
    ties: ClassVar[Ties] = (held("pay.tokens"),)

    @property
    def cost(self) -> Payment:
        return self.pay or NO_PAYMENT

    @property
    def worth(self) -> int:
        paid = 50 * self.cost.coins + 100 * self.cost.points + 130 * self.cost.workers
        return self.likeness().worth + 300 * bool(self.target) - paid

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Reward.faults(self, place)
        if self.gain is None:
            yield fault("this key is required", ("gain",))

    def compile(self, draft: Draft) -> None:
        self.compile_gain(draft)
        self.cost.compile(draft)
        draft.set(timing=c.ON_OPTION)

    def text(self, words: Words) -> str:
        text, cost = self.gain_text(words), self.cost.text(words)
        return self.if_met(words.tell(PAY, cost=cost, text=text) if cost else text, words)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield from self.gain_traits("exchange")


def _is_bare_gain(option: object) -> bool:
    return isinstance(option, dict) and not option.keys() & inputs_of(Option).keys()


@spec_dataclass
class Rewarding(Reward):
    one_of: Annotated[
        tuple[Option, ...],
        Several(N_("One of"), Part(N_("Option"), Option, "gain", _is_bare_gain), 2, c.MAX_OPTIONS),
    ] = ()
    once: Once = False
    ties: ClassVar[Ties] = (held("once"), clashes("gain", "one_of"), clashes("per", "one_of"))

    @property
    def rewards(self) -> tuple[Reward, ...]:
        return self.one_of or (self,)

    @property
    def is_empty(self) -> bool:
        return not any(reward.gains.items() for reward in self.rewards)

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Reward.faults(self, place)
        if self.gain is None and not self.one_of:
            yield needing((), self.key, "gain")
        for nth, option in enumerate(self.one_of):
            yield from within(("one_of", nth), option.faults(place))

    def compile_reward(self, draft: Draft, *, names_target: bool = False) -> None:
        if self.one_of:
            self.compile_options(draft, self.one_of)
        else:
            self.compile_gain(draft, names_target=names_target)
        draft.set(once=c.ONCE_A_GAME * self.once)

    def compile_options(self, draft: Draft, options: tuple[Option, ...]) -> None:
        self.compile_count(draft)
        draft.options = options

    def remarks(self, words: Words) -> Iterator[Phrase]:
        for reward in (self, *self.one_of):
            yield from Reward.remarks(reward, words)

    def reward_text(self, words: Words) -> str:
        if not self.one_of:
            return self.gain_text(words)
        texts = [
            words.tell(Phrase(N_("({text})")), text=option.text(words))
            if option.pay or option.condition or len(option.gains.items()) > 1
            else option.text(words)
            for option in self.one_of
        ]
        # A comma alone means "and" on a card. Before "or", it keeps a count or a duration
        # from seeming to reach the next option.
        is_bare = not any(option.per or option.gains.has("shields") for option in self.one_of)
        joint = _OR if is_bare else _OR_APART
        options = reduce(lambda a, b: words.tell(joint, first=a, second=b), texts)
        return words.tell(_EITHER, options=options)

    def reward_traits(self, kind: str) -> Iterator[Trait]:
        best = max(self.one_of, key=lambda option: option.worth, default=None)
        yield from (best or self).gain_traits(kind)
        yield "once", self.once
