"""A trigger gives its reward whenever the moment in its `when` comes."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from ageofciv.cards.faults import Fault, fault
from ageofciv.cards.verbs import slot_names
from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Place,
    Topic,
    Trait,
    Words,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    OnceATurn,
    once_code,
)
from ageofciv.cards.verbs.inputs import N_, Menu, Part, Phrase, Term, Tick
from ageofciv.cards.verbs.moments import MOMENTS, Moment, Stage
from ageofciv.cards.verbs.rewards import (
    LABELLED,
    MAY_PAY,
    NO_PAYMENT,
    OPTIONAL,
    Option,
    Payment,
    Rewarding,
)
from ageofciv.cards.verbs.ties import Ties, clashes, only_with
from ageofciv.engine import constants as c

_WHEN = {key: Term(each.code, each.label or each.phrase.full) for key, each in MOMENTS.items()}
BY = {
    "you": Term(c.OWN, N_("You")),
    "rival": Term(c.RIVALS, N_("A rival"), Phrase(N_("a rival"))),
    "anyone": Term(
        c.EVERYONE, N_("Anyone"), Phrase(N_("any player, including you,"), N_("anyone"))
    ),
}
_FOR_YOU = Phrase(N_("{text} for you"))
_FIRST_TIME = Phrase(N_("{text} (the first time only)"))
_EACH_TURN = Phrase(N_("{text} (the first time in a turn only)"), N_("{text} (1× a turn)"))
_EACH_PLAYERS_TURN = Phrase(
    N_("{text} (the first time in each player’s turn only)"),
    N_("{text} (1× in each player’s turn)"),
)
_AFTER_RISE = {
    "tech": Phrase(N_("You research after the rise, so your new leader’s abilities apply.")),
    "wonder": Phrase(N_("You build after the rise, so your new leader’s abilities apply.")),
}
_WATCHED = tuple(key for key, each in MOMENTS.items() if each.watched)
_WITH_SLOT = tuple(key for key, each in MOMENTS.items() if each.has_slot)


@spec_dataclass
class Trigger(Rewarding):
    key, order = "when", 2
    example = '{ when = "rest", gain = { points = 1 } }'

    when: Annotated[str, Menu(N_("When something happens"), _WHEN)]
    by: Annotated[str, Menu(N_("Who does it"), BY)] = "you"
    action: slot_names.Action = None
    kind: slot_names.Kind = None
    may: Annotated[bool, Tick(N_("The player may decline"))] = False
    pay: Annotated[Payment | None, Part(N_("Cost, which the player may decline"), Payment)] = None
    once_a_turn: OnceATurn = False
    ties: ClassVar[Ties] = (
        slot_names.ONE_NAME,
        only_with("action", "when", among=_WITH_SLOT),
        only_with("kind", "when", among=_WITH_SLOT),
        only_with("by", "when", among=_WATCHED),
        clashes("pay", "one_of"),
        clashes("once_a_turn", "once"),
    )

    @property
    def cost(self) -> Payment:
        return self.pay or NO_PAYMENT

    @property
    def answers_a_rival_at_once(self) -> bool:
        return self.by != "you" and not (self.may or self.pay)

    def _when_counted(self, thing: str | None) -> Phrase | None:
        """A trigger counts at its moment, which is before any payment."""
        return None if self.pay else Rewarding._when_counted(self, thing)

    @property
    def moment(self) -> Moment:
        return MOMENTS[self.when]

    @property
    def can_meet_placed_workers(self) -> bool:
        return self.moment.stage is Stage.PLACING

    def topics(self) -> Iterator[tuple[Topic, str]]:
        if self.moment.has_slot:
            yield Topic.PLACE_TRIGGER, ""
        if self.kind == "red":
            yield Topic.NAMES_RED_SLOTS, ""
        for verb, _ in self.gains.items():
            yield Topic.TRIGGERED_GAIN, f"{self.when} {verb.key}"

    def remarks(self, words: Words) -> Iterator[Phrase]:
        yield from Rewarding.remarks(self, words)
        counted = self.things_counted - {"token"}  # other cards have tokens of their own
        if any(words.pack_has(Topic.TRIGGERED_GAIN, f"{self.when} {t}s") for t in counted):
            yield Phrase(N_("Count before the other gains of the same moment arrive."))
        if self.when == "decline":
            yield from (_AFTER_RISE[reward.target] for reward in self.rewards if reward.target)
        if self.when == "rise" and self.by != "rival" and words.section == "civ":
            yield Phrase(
                N_("A legacy applies even to the rise that replaces its own civilization.")
            )

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Rewarding.faults(self, place)
        yield from slot_names.faults(self.action, place)
        if self.when == "decline" and place.section != "civ":
            yield fault("decline is for civilizations only", ("when",))

    def needs(self) -> Iterator[tuple[str, int]]:
        if self.moment.needs:
            yield self.moment.needs, 1
        yield from Rewarding.needs(self)

    def compile(self, draft: Draft) -> None:
        if (self.may or self.pay) and not self.one_of:
            terms = {key: getattr(self, key) for key in ("gain", "pay", "free", "any_order")}
            self.compile_options(draft, (Option(**{key: v for key, v in terms.items() if v}),))
        else:
            self.compile_reward(draft)
        slot_names.compile_names(self.action, self.kind, draft)
        code = self.moment.code
        draft.set(timing=c.ON_RIVAL if self.by == "rival" else code)
        draft.set(watches=0 if self.by == "you" else code, is_optional=bool(self.may or self.pay))
        draft.set(once=once_code(self.once, self.once_a_turn))

    def text(self, words: Words) -> str:
        text = self.reward_text(words)
        if self.by != "you" and all(verb.is_amount for verb, _ in self.gains.items()):
            text = text if self.one_of or self.per else words.tell(_FOR_YOU, text=text)
        if self.may or self.pay:
            cost = self.cost.text(words)
            text = words.tell(MAY_PAY if cost else OPTIONAL, cost=cost, text=text)
        # What works once a game must not show the icon for each turn.
        phrase = self.moment.phrases.get(words.section)
        icon = "" if phrase and phrase.short else self.moment.icon
        # After a cap, a second bracket would be lost, so the limit goes with the moment.
        is_capped_once = self.once and self.up_to and not (self.may or self.pay or self.condition)
        if is_capped_once and not words.compact:
            label = words.tell(_FIRST_TIME, text=self._moment_text(words))
            return words.tell(LABELLED, label=label, text=text)
        if words.compact and icon and not (self.once and icon == "each-turn"):
            text = words.marked(icon, text)
        else:
            text = words.tell(LABELLED, label=self._moment_text(words), text=words.together(text))
        text = self.if_met(text, words, is_war=self.moment.is_war)
        if self.once and words.compact:
            return words.marked("once-a-game", text)
        if self.once and (self.may or self.pay):
            return words.tell(Phrase(N_("{text} (once a game)")), text=text)
        if self.once:  # the player does not choose the time
            return words.tell(_FIRST_TIME, text=text)
        each_turn = _EACH_TURN if self.by == "you" else _EACH_PLAYERS_TURN
        return words.tell(each_turn, text=text) if self.once_a_turn else text

    def _moment_text(self, words: Words) -> str:
        slot = slot_names.text(self.action, self.kind, words)
        if self.by != "you" and self.moment.watched:
            return words.tell(self.moment.watched, who=words.tell(BY[self.by].phrase), slot=slot)
        return words.tell(self.moment.phrases.get(words.section, self.moment.phrase), slot=slot)

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        yield f"is {self.moment.trait}", 1
        yield from self.pay.traits() if self.pay else ()
        yield from self.reward_traits(self.moment.trait)
        yield from slot_names.traits(self.action, self.kind, pack)
        yield from self.condition_traits()
