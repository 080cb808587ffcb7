"""A survey says what a whole pack makes possible, which the warnings about an ability depend on."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ageofciv.cards.schema import CARD_TYPES, CardSpec, PackSpec
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.conditions import Conditional
from ageofciv.cards.verbs.kinds.annex_main import AnnexMain
from ageofciv.cards.verbs.kinds.immune import Immune
from ageofciv.cards.verbs.kinds.limit import Limit
from ageofciv.cards.verbs.kinds.open import Open
from ageofciv.cards.verbs.kinds.shields import Shields
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.cards.verbs.kinds.trigger import Trigger
from ageofciv.cards.verbs.moments import ALL_ROUNDS, MOMENTS, Moment
from ageofciv.cards.verbs.rewards import Reward, Rewarding
from ageofciv.engine import constants as c

EVENT_ROUNDS = range(c.FIRST_EVENT_ROUND, c.ROUNDS + 1)


class Printed(NamedTuple):
    """This is an ability, with the card that it is printed on and its place in the pack."""

    path: tuple[str, int, str, int]
    card: CardSpec
    ability: AbilitySpec

    @property
    def is_main(self) -> bool:
        return self.path[2] == "main"

    @property
    def when(self) -> str | None:
        return self.ability.when if isinstance(self.ability, Trigger) else None

    @property
    def moment(self) -> Moment | None:
        return MOMENTS[self.when] if self.when else None

    @property
    def is_on_own_move(self) -> bool:
        return isinstance(self.ability, Trigger) and self.ability.by == "you"

    @property
    def rewards(self) -> tuple[Reward, ...]:
        return self.ability.rewards if isinstance(self.ability, Rewarding) else ()

    @property
    def peril(self) -> str | None:
        if isinstance(self.ability, Immune):
            return self.ability.immune
        return "war" if self.moment and self.moment.is_war else None

    @property
    def slot_names(self) -> tuple[str, ...]:
        """List the ways in which another ability can name this one, if it is a slot."""
        if not isinstance(self.ability, Slot):
            return ()
        section = "tech" if self.card.section == "innovation" else self.card.section
        return "any", f"card {self.card.id}", self.ability.slot, section

    @property
    def named_slots(self) -> str:
        """Return the name of the slots that this ability is about."""
        action, kind = (getattr(self.ability, key, None) for key in ("action", "kind"))
        return f"card {action}" if action else kind or "any"


def printed_in(pack: PackSpec) -> Iterator[Printed]:
    for section in CARD_TYPES:
        for index, card in enumerate(getattr(pack, section)):
            for name, abilities in zip(card.list_names, card.ability_lists, strict=True):
                for nth, ability in enumerate(abilities):
                    yield Printed((section, index, name, nth), card, ability)


def gains_of(rewards: Iterable[Reward]) -> set[tuple[str, Any]]:
    """Return the key of each gain, with its value if that is a word."""
    pairs = (pair for reward in rewards for pair in reward.gains.items())
    return {(verb.key, value if isinstance(value, str) else None) for verb, value in pairs}


class Survey:
    def __init__(self, pack: PackSpec) -> None:
        self.printed = list(printed_in(pack))
        abilities = [each.ability for each in self.printed]
        self.gains: set[tuple[str, Any]] = set()
        self.cards_with_tokens: set[str] = set()
        for each in self.printed:
            self.gains |= (gains := gains_of(each.rewards))
            if ("tokens", None) in gains:
                self.cards_with_tokens.add(each.card.id)
        self.perils = {
            peril for peril in ("war", "plague") if any(getattr(a, peril) for a in pack.action)
        }
        # Each name of a slot, with each colour that a slot of that name has
        self.slots = {
            (name, each.ability.slot)
            for each in self.printed
            if isinstance(each.ability, Slot)
            for name in each.slot_names
        }
        self.annexes_mid_turn = ("civ", None) in self.gains
        self.annexes_mains = any(isinstance(a, AnnexMain) for a in abilities)
        limits = [a.limit for a in abilities if isinstance(a, Limit)]
        has_shields = ("shields", None) in self.gains or any(
            isinstance(a, Shields) and a.shields > 0 for a in abilities
        )
        wars = min(sum(action.war for action in pack.action), c.ROUNDS - 1)
        civs = c.MAX_CIVS if any(each.civs for each in limits) else c.BASE_CIV_LIMIT
        researches = ("tech", None) in self.gains
        # The most of each thing that a player can have, where that can be too few
        self.most = {
            "shield": c.MAX_AMOUNT * has_shields,
            "tech": len(pack.tech) * researches,
            "wonder": c.MAX_WONDERS * (("wonder", None) in self.gains),
            "civ": civs,
            "region": civs,
            "full_column": len({tech.column for tech in pack.tech}) * researches,
            "worker": c.MAX_WORKERS
            if any(each.workers for each in limits)
            else c.BASE_WORKER_LIMIT,
            "weaker_rival": (c.MAX_PLAYERS - 1) * has_shields,
            "stronger_rival": (c.MAX_PLAYERS - 1) * has_shields,
            "rival": c.MAX_PLAYERS - 1,
            "round": c.ROUNDS,
            "war_won": wars,
            "war_lost": wars,
        }

    def most_for(self, printed: Printed, thing: str) -> int:
        """Return the most of a thing that this ability can count."""
        if thing == "token":
            return c.MAX_TOKENS * (printed.card.id in self.cards_with_tokens)
        if thing == "civ" and printed.when == "decline":  # there is room for the one that rises
            return self.most["civ"] - 1
        return self.most.get(thing, c.MAX_AMOUNT)

    def rounds(self, printed: Printed) -> set[int]:
        """Return the rounds in which an ability can work, or for which its event can be dealt."""
        a, when = printed.ability, printed.when
        rounds = set(printed.moment.rounds if printed.moment else ALL_ROUNDS)
        is_peril = bool(printed.peril)
        # In round 1 everyone rises, holding nothing, and only a gain can annex.
        is_own_rise = when == "rise" and printed.is_on_own_move
        if is_peril or is_own_rise or (when == "annex" and not self.annexes_mid_turn):
            rounds -= {1}
        if isinstance(a, Open) and a.open == "next":
            rounds -= {c.ROUNDS}
        for test in a.condition if isinstance(a, Conditional) else ():
            rounds &= {test.round} if test.round else set(ALL_ROUNDS[(test.from_round or 1) - 1 :])
        if printed.card.section != "event":
            return rounds
        # A war or plague comes as the next round begins, just before the event is replaced (R10).
        return {n - is_peril for n in rounds} & set(EVENT_ROUNDS)
