"""The keys `if`, `per` and `once` limit an ability or scale it."""

from collections.abc import Iterator
from functools import reduce
from typing import Annotated, ClassVar

from ageofciv.cards.faults import Fault, fault
from ageofciv.cards.verbs.base import (
    Ability,
    Draft,
    Place,
    Trait,
    Words,
    clash,
    needing,
    size,
    spec_dataclass,
    within,
)
from ageofciv.cards.verbs.counts import THINGS, Count, count_input
from ageofciv.cards.verbs.inputs import N_, Number, Part, Phrase, Several, Tick
from ageofciv.cards.verbs.ties import Ties, broken_ties, clashes, only_with
from ageofciv.engine import constants as c
from ageofciv.engine import structs

TESTS = ("most", "fewest", "at_least", "at_most", "round", "from_round")
_FORMS = tuple((key, "of") if key.startswith("at_") else (key,) for key in TESTS)
_PHRASES = {
    "most": Phrase(
        N_("you have the most {things}"),
        N_("if you have the most {things} (a tie counts, unless all tie)"),
    ),
    "fewest": Phrase(
        N_("you have the fewest {things}"), N_("if you have the fewest {things} (any tie counts)")
    ),
    "at_least": Phrase(N_("you have at least {amount}"), N_("if you have {amount} or more")),
    # Japanese puts a particle between the noun and its number.
    "at_least_several": Phrase(
        N_("you have at least {n} {things}"), N_("if you have {amount} or more")
    ),
    "at_most": Phrase(N_("you have at most {amount}"), N_("if you have {amount} or fewer")),
    "at_most_several": Phrase(
        N_("you have at most {n} {things}"), N_("if you have {amount} or fewer")
    ),
    "none": Phrase(N_("you have no {things}"), N_("if you have no {things}")),
    "number_at_least": Phrase(
        N_("the number of {things} is at least {n}"), N_("if {things}: {n} or more")
    ),
    "number_at_most": Phrase(
        N_("the number of {things} is at most {n}"), N_("if {things}: {n} or fewer")
    ),
    "round": Phrase(N_("it is round {n}"), N_("in round {n}")),
    "from_round": Phrase(N_("it is round {n} or later"), N_("from round {n} on")),
    "war_round": Phrase(N_("round {n} comes next"), N_("if round {n} is next")),
    "war_from_round": Phrase(
        N_("round {n} or a later one comes next"), N_("if round {n} or later is next")
    ),
}
_IF = Phrase(N_("{text}, if {test}"), N_("{text} {test}"))
_ONLY_IF = Phrase(N_("{text}. You can use this only if {test}"), N_("{text} {test}"))
_PER = Phrase(N_("{gain} for every {unit}"), N_("{gain} per {unit}"))
_TIMES_ROUND = Phrase(N_("{gain} × the number of this round"), N_("{gain} × round"))
_TIMES_PART_OF_ROUND = Phrase(
    N_("{gain} × (the number of this round ÷ {n}, rounded down)"),
    N_("{gain} × (round ÷ {n})"),
)
_AT_MOST = Phrase(N_("{text} (at most {most})"), N_("{text} (max {most})"))
_COUNTING = Phrase(N_("{text} (counting at most {most})"), N_("{text} (count up to {most})"))
_ON_SLOTS = Phrase(N_("Workers on slots count too."))
_AND = Phrase(N_("{first} and {second}"), "{first} {second}")
_TRAITS_OF = ("shield", "tech", "wonder", "civ", "worker", "coin", "point")

Once = Annotated[bool, Tick(N_("Once a game"))]
OnceATurn = Annotated[bool, Tick(N_("Once a turn"))]


@spec_dataclass
class Test:
    """A test has exactly one key, except that at_least and at_most also need `of`."""

    most: Annotated[Count | None, count_input(N_("Having the most"))] = None
    fewest: Annotated[Count | None, count_input(N_("Having the fewest"))] = None
    at_least: Annotated[int | None, Number(N_("Having at least"), 0)] = None
    at_most: Annotated[int | None, Number(N_("Having at most"), 0)] = None
    of: Annotated[Count | None, count_input(N_("Of"))] = None
    round: Annotated[int | None, Number(N_("In one round"), 1, c.ROUNDS)] = None
    from_round: Annotated[int | None, Number(N_("From a round on"), 1, c.ROUNDS)] = None
    ties: ClassVar[Ties] = (clashes("most.whose", "most"), clashes("fewest.whose", "fewest"))

    @property
    def key(self) -> str:
        return next(key for key in TESTS if getattr(self, key) is not None)

    @property
    def count(self) -> Count | None:
        return self.most or self.fewest or self.of

    def faults(self, place: Place) -> Iterator[Fault]:
        if sum(getattr(self, key) is not None for key in TESTS) != 1:
            yield fault("a condition has exactly one of {known}", known=", ".join(TESTS))
        elif self.key.startswith("at_") and not self.of:
            yield needing((), self.key, "of")
        elif self.of and not self.key.startswith("at_"):
            yield clash("of", self.key)
        elif self.count:
            yield from broken_ties(self, place)
            yield from within(("of" if self.of else self.key,), self.count.faults(place))

    def compile(self, draft: Draft) -> structs.Test:
        if not self.count:
            kind = c.EXACTLY if self.round else c.AT_LEAST
            return structs.Test(kind, c.PER_ROUND, getattr(self, self.key))
        kinds = {"most": c.MOST, "fewest": c.FEWEST, "at_least": c.AT_LEAST, "at_most": c.AT_MOST}
        number = getattr(self, self.key) if self.of else 0
        return structs.Test(kinds[self.key], self.count.compile(draft.pack), number)

    def text(self, words: Words, is_war: bool) -> str:
        key, n = self.key, getattr(self, self.key)
        if not self.count:  # a war falls between two rounds, and is tested as part of the later
            return words.tell(_PHRASES[f"war_{key}" if is_war else key], n=n)
        if not self.of:
            return words.tell(_PHRASES[key], things=self.count.plural(words))
        if (noun := self.of.plain) and not THINGS[noun].phrase.full and noun != "token":
            if n == 0 and key == "at_most":
                return words.tell(_PHRASES["none"], things=words.plural(noun))
            phrase = _PHRASES[f"{key}_several" if n > 1 else key]
            return words.tell(phrase, amount=words.amount(noun, n), n=n, things=words.plural(noun))
        return words.tell(_PHRASES[f"number_{key}"], things=self.of.plural(words), n=n)

    def traits(self) -> Iterator[Trait]:
        for name in (*TESTS[:4], "of", *TESTS[4:]):
            value = getattr(self, name)
            if isinstance(value, Count) and value.plain in _TRAITS_OF:
                yield f"if {name} {value.plain}", 1
            elif isinstance(value, int):
                yield f"if {name}", 1
                yield f"if {name} number", size(value)


@spec_dataclass
class Conditional(Ability):
    """A conditional ability applies only when all of its tests hold."""

    condition: Annotated[
        tuple[Test, ...],
        Several(N_("Conditions"), Part(N_("Condition"), Test, forms=_FORMS), 1, c.MAX_TESTS),
    ] = ()

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from broken_ties(self, place)
        for nth, test in enumerate(self.condition):
            yield from within(("if", nth), test.faults(place))

    @property
    def things_counted(self) -> set[str]:
        return {thing for test in self.condition if test.count for thing in test.count.of}

    @property
    def can_meet_placed_workers(self) -> bool:
        """Return whether it can apply while the player has workers on slots."""
        return True

    def remarks(self, words: Words) -> Iterator[Phrase]:
        if "worker" in self.things_counted and self.can_meet_placed_workers:
            yield _ON_SLOTS
        if any(test.most for test in self.condition):
            yield Phrase(N_("A tie counts, unless all players tie."))
        elif any(test.fewest for test in self.condition):
            yield Phrase(N_("A tie counts, even if all players tie."))

    def needs(self) -> Iterator[tuple[str, int]]:
        for test in self.condition:
            if test.count and (test.most or test.at_least):
                yield from test.count.needs(test.at_least or 1)

    def compile_condition(self, draft: Draft) -> None:
        draft.tests += [test.compile(draft) for test in self.condition]

    def if_met(
        self, text: str, words: Words, *, is_used: bool = False, is_war: bool = False
    ) -> str:
        """Add the condition to a text. `is_used` says that the player chooses when it applies."""
        if not self.condition:
            return text
        tests = [words.together(test.text(words, is_war)) for test in self.condition]
        return words.tell(
            _ONLY_IF if is_used else _IF,
            text=text,
            test=reduce(lambda a, b: words.tell(_AND, first=a, second=b), tests),
        )

    def condition_traits(self) -> Iterator[Trait]:
        for test in self.condition[:1]:
            yield "if", 1
            yield from test.traits()


@spec_dataclass
class Counted(Conditional):
    per: Annotated[Count | None, count_input(N_("Times the number of"))] = None
    every: Annotated[int | None, Number(N_("Divided by"), 1)] = None
    up_to: Annotated[int | None, Number(N_("At most so many times"), 1)] = None
    ties: ClassVar[Ties] = (only_with("every", "per"), only_with("up_to", "per"))

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Conditional.faults(self, place)
        if self.per:
            yield from within(("per",), self.per.faults(place))

    def needs(self) -> Iterator[tuple[str, int]]:
        if self.per:
            yield from self.per.needs(self.every or 1)
        yield from Conditional.needs(self)

    def compile_count(self, draft: Draft) -> None:
        self.compile_condition(draft)
        draft.set(per=self.per.compile(draft.pack) if self.per else c.FLAT, every=self.every or 1)
        draft.set(up_to=self.up_to or 0)

    @property
    def things_counted(self) -> set[str]:
        counts = [self.per, *(test.count for test in self.condition)]
        return {thing for count in counts if count for thing in count.of}

    def times(self, gain: str, count: Count, whose: Phrase, words: Words) -> str:
        """Say that a gain is multiplied by a count, whose owner this phrase names."""
        every = self.every or 1
        if count.plain == "round":
            phrase = _TIMES_ROUND if every == 1 else _TIMES_PART_OF_ROUND
            return words.tell(phrase, gain=gain, n=every)
        unit = words.tell(whose, things=count.unit(every, words))
        return words.tell(_PER, gain=gain, unit=unit)

    def capped(self, text: str, words: Words, most: str = "") -> str:
        """Add the cap. `most` is the largest gain, and without it the cap is put on the count."""
        if not self.per or not self.up_to:
            return text
        counted = self.per.amount(self.up_to * (self.every or 1), words)
        return words.tell(_AT_MOST if most else _COUNTING, text=text, most=most or counted)

    def compile_static(self, draft: Draft) -> None:
        """Compile an ability whose effects are statics."""
        self.compile_count(draft)
        draft.set(timing=c.ON_STATIC)

    def scaled(self, text: str, words: Words, most: str = "") -> str:
        """Add a static's count and condition to its text."""
        if self.per:
            text = self.times(text, self.per, self.per.ownership, words)
        return self.if_met(self.capped(text, words, most), words)


def once_code(once: bool, once_a_turn: bool) -> int:
    return c.ONCE_A_GAME if once else c.ONCE_A_TURN if once_a_turn else 0
