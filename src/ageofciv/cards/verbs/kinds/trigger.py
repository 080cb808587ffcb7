"""A gain that comes at a moment."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.faults import Fault, fault
from ageofciv.cards.verbs import slot_names
from ageofciv.cards.verbs.base import (
    Draft,
    PackIndex,
    Place,
    Trait,
    Words,
    clash,
    needing,
    spec_dataclass,
)
from ageofciv.cards.verbs.conditions import (
    EACH_TURN,
    OnceATurn,
    once_code,
)
from ageofciv.cards.verbs.inputs import N_, Menu, Part, Phrase, Term, Tick
from ageofciv.cards.verbs.rewards import (
    LABELLED,
    MAY_PAY,
    NO_PAYMENT,
    OPTIONAL,
    Option,
    Payment,
    Rewarding,
)
from ageofciv.engine import constants as c


def _moment(code: int, full: str, short: str = "") -> Term:
    return Term(code, full, Phrase(full, short))


MOMENTS = {
    "gained": _moment(c.ON_GAINED, N_("When you gain this")),
    "decline": _moment(c.ON_DECLINE, N_("When this civilization declines"), N_("When it declines")),
    "rest": _moment(c.ON_REST, N_("When you rest"), N_("If you rest")),
    "research": _moment(
        c.ON_RESEARCH,
        N_("When you research a technology after gaining this"),
        N_("Each new {tech}"),
    ),
    "build": _moment(
        c.ON_BUILD, N_("When you build a wonder after gaining this"), N_("Each new {wonder}")
    ),
    "turn_end": _moment(c.ON_TURN_END, N_("At the end of your turn"), N_("Turn end")),
    "war_won": _moment(c.ON_WAR_WON, N_("When you win a war"), N_("War won")),
    "war_lost": _moment(c.ON_WAR_LOST, N_("When you lose a war"), N_("War lost")),
    "game_end": _moment(c.ON_GAME_END, N_("At the end of the game")),
    "annex": _moment(c.ON_ANNEX, N_("When you annex another civilization"), N_("If you annex")),
    "rise": _moment(c.ON_RISE, N_("When you rise as another civilization"), N_("If you rise")),
    "pass": _moment(c.ON_PASS, N_("When you pass at the Dawn"), N_("If you pass")),
    "place": Term(
        c.ON_PLACE, N_("When you use a slot"), Phrase(N_("When you use {slot}"), N_("Using {slot}"))
    ),
}
# The moments that can also be a rival's
_WATCHED_MOMENTS = {
    "rest": Phrase(N_("When {who} rests")),
    "research": Phrase(N_("When {who} researches a technology"), N_("When {who} gains {tech}")),
    "build": Phrase(N_("When {who} builds a wonder"), N_("When {who} builds {wonder}")),
    "annex": Phrase(N_("When {who} annexes a civilization"), N_("When {who} annexes")),
    "rise": Phrase(N_("When {who} rises as a civilization"), N_("When {who} rises")),
    "pass": Phrase(N_("When {who} passes at the Dawn"), N_("When {who} passes")),
    "place": Phrase(N_("When {who} uses {slot}")),
}
BY = {
    "you": Term(c.OWN, N_("You")),
    "rival": Term(c.RIVALS, N_("A rival"), Phrase(N_("a rival"))),
    "anyone": Term(c.EVERYONE, N_("Anyone"), Phrase(N_("any player"))),
}
_ICONS = {"turn_end": "each-turn", "gained": "once", "game_end": "at-end"}


@spec_dataclass
class Trigger(Rewarding):
    key, order = "when", 2
    example = '{ when = "rest", gain = { points = 1 } }'

    when: Annotated[str, Menu(N_("When something happens"), MOMENTS)]
    by: Annotated[str, Menu(N_("Who does it"), BY)] = "you"
    action: slot_names.Action = None
    kind: slot_names.Kind = None
    may: Annotated[bool, Tick(N_("The player may decline"))] = False
    pay: Annotated[Payment | None, Part(N_("Cost, which the player may decline"), Payment)] = None
    once_a_turn: OnceATurn = False

    @property
    def cost(self) -> Payment:
        return self.pay or NO_PAYMENT

    @property
    def answers_a_rival_at_once(self) -> bool:
        return self.by != "you" and not (self.may or self.pay)

    def _when_counted(self, thing: str | None) -> Phrase | None:
        """At its moment, which is before any payment."""
        return None if self.pay else Rewarding._when_counted(self, thing)

    @property
    def is_war(self) -> bool:
        return self.when in ("war_won", "war_lost")

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from Rewarding.faults(self, place)
        yield from slot_names.faults(self.action, self.kind, place)
        if (self.action or self.kind) and self.when != "place":
            key = "action" if self.action else "kind"
            yield needing((key,), key, 'when = "place"')
        if self.when == "decline" and place.section != "civ":
            yield fault("decline is for civilizations only", ("when",))
        if self.by != "you" and self.when not in _WATCHED_MOMENTS:
            yield needing(("by",), "by", f"when = {' / '.join(_WATCHED_MOMENTS)}")
        if self.pay and self.one_of:
            yield clash("pay", "one_of")

    def needs(self) -> Iterator[tuple[str, int]]:
        if thing := {"research": "tech", "build": "wonder", "war_won": "shield"}.get(self.when):
            yield thing, 1
        yield from Rewarding.needs(self)

    def compile(self, draft: Draft) -> None:
        if (self.may or self.pay) and not self.one_of:
            terms = {key: getattr(self, key) for key in ("gain", "pay", "free", "any_order")}
            self.compile_options(draft, (Option(**{key: v for key, v in terms.items() if v}),))
        else:
            self.compile_reward(draft)
        slot_names.compile_names(self.action, self.kind, draft)
        moment = MOMENTS[self.when].code
        draft.set(moment=c.ON_RIVAL if self.by == "rival" else moment)
        draft.set(watches=0 if self.by == "you" else moment, is_optional=bool(self.may or self.pay))
        draft.set(once=once_code(self.once, self.once_a_turn))

    def text(self, words: Words) -> str:
        text = self.reward_text(words)
        if self.may or self.pay:
            cost = self.cost.text(words)
            text = words.tell(MAY_PAY if cost else OPTIONAL, cost=cost, text=text)
        # What works once a game must not show the icon for each turn.
        if words.compact and self.when in _ICONS and not (self.once and self.when == "turn_end"):
            text = words.marked(_ICONS[self.when], text)
        else:
            text = words.tell(LABELLED, label=self._moment_text(words), text=words.together(text))
        text = self.if_met(text, words, is_war=self.is_war)
        if self.once and words.compact:
            return words.marked("once-a-game", text)
        if self.once and (self.may or self.pay):
            return words.tell(Phrase(N_("{text} (once a game)")), text=text)
        if self.once:  # the player does not choose the time
            return words.tell(Phrase(N_("{text} (the first time only)")), text=text)
        return words.tell(EACH_TURN, text=text) if self.once_a_turn else text

    def _moment_text(self, words: Words) -> str:
        slot = slot_names.text(self.action, self.kind, words)
        if self.by == "you":
            return words.tell(MOMENTS[self.when].phrase, slot=slot)
        return words.tell(
            _WATCHED_MOMENTS[self.when], who=words.tell(BY[self.by].phrase), slot=slot
        )

    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        kind = "annex" if self.when == "rise" else self.when
        yield f"is {kind}", 1
        yield from self.pay.traits() if self.pay else ()
        yield from self.reward_traits(kind)
        yield from slot_names.traits(self.action, self.kind, pack)
        yield from self.condition_traits()
