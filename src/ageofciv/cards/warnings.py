"""What is valid in a pack, but can never work."""

from collections.abc import Iterator

from ageofciv.cards.emblems import EMBLEMS
from ageofciv.cards.faults import Fault, KeyPath, fault, misspelt_id, quote
from ageofciv.cards.schema import CARD_TYPES, CardSpec, PackSpec
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.conditions import Conditional
from ageofciv.cards.verbs.gains.placements import OnPlacement
from ageofciv.cards.verbs.kinds.change_slots import ChangeSlots
from ageofciv.cards.verbs.kinds.exchange import Exchange
from ageofciv.cards.verbs.kinds.free_action import FreeAction
from ageofciv.cards.verbs.kinds.immune import Immune
from ageofciv.cards.verbs.kinds.limit import Limit
from ageofciv.cards.verbs.kinds.open import Open
from ageofciv.cards.verbs.kinds.red_as_white import RedAsWhite
from ageofciv.cards.verbs.kinds.shields import Shields
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.cards.verbs.kinds.trigger import Trigger
from ageofciv.cards.verbs.rewards import NO_PAYMENT, Reward, Rewarding
from ageofciv.engine import constants as c

ALL_ROUNDS = range(1, c.ROUNDS + 1)
EVENT_ROUNDS = range(c.FIRST_EVENT_ROUND, c.ROUNDS + 1)


def find_warnings(pack: PackSpec) -> Iterator[Fault]:
    survey = _Survey(pack)
    for section in CARD_TYPES:
        for index, card in enumerate(getattr(pack, section)):
            yield from survey.card((section, index), card)
    if pack.tech and not survey.most["tech"]:
        yield fault("no slot in the pack gains a technology", ("tech",))
    if not survey.most["wonder"]:
        yield fault("no slot in the pack gains a wonder", ("wonder",))
    usual = c.MARKET_SIZE + c.MAX_DRAWS
    if survey.most["civ"] > c.MAX_CIVS and len(pack.civ) == usual:
        yield fault("with four players, the deck has no card to spare for a higher limit", ("civ",))


def _abilities(*cards: CardSpec) -> list[AbilitySpec]:
    return [ability for card in cards for each in card.ability_lists for ability in each]


def _rewards(abilities: list[AbilitySpec]) -> list[Reward]:
    return [reward for a in abilities if isinstance(a, Rewarding) for reward in a.rewards]


class _Survey:
    def __init__(self, pack: PackSpec) -> None:
        abilities = _abilities(*pack.cards)
        gains = {verb.key for reward in _rewards(abilities) for verb, _ in reward.gains.items()}
        limits = [a.limit for a in abilities if isinstance(a, Limit)]
        self._perils = {
            peril for peril in ("war", "plague") if any(getattr(a, peril) for a in pack.action)
        }
        self._kinds = {
            (name, slot.slot)
            for card in pack.cards
            for slot in _abilities(card)
            if isinstance(slot, Slot)
            for name in _names_of(card, slot)
        }
        has_shields = "shields" in gains or any(
            isinstance(a, Shields) and a.shields > 0 for a in abilities
        )
        wars = min(sum(action.war for action in pack.action), c.ROUNDS - 1)
        # The most of each thing that a player can have, where that can be too few
        self.most = {
            "shield": c.MAX_AMOUNT * has_shields,
            "tech": len(pack.tech) * ("tech" in gains),
            "wonder": c.MAX_WONDERS * ("wonder" in gains),
            "civ": c.MOST_CIVS if any(each.civs for each in limits) else c.MAX_CIVS,
            "worker": c.MOST_WORKERS if any(each.workers for each in limits) else c.MAX_WORKERS,
            "weaker_rival": (c.MAX_PLAYERS - 1) * has_shields,
            "stronger_rival": (c.MAX_PLAYERS - 1) * has_shields,
            "rival": c.MAX_PLAYERS - 1,
            "round": c.ROUNDS,
            "war_won": wars,
            "war_lost": wars,
        }

    def card(self, path: KeyPath, card: CardSpec) -> Iterator[Fault]:
        rounds: set[int] = set()
        for name, ability_list in zip(card.list_names, card.ability_lists, strict=True):
            for index, ability in enumerate(ability_list):
                if found := self._dead((*path, name, index), card, ability):
                    yield found
                else:
                    rounds |= _rounds(card, ability)
                    yield from _doubts((*path, name, index), ability)
        if card.emblem and card.emblem not in EMBLEMS:
            unknown = fault(
                "there is no emblem {value}", (*path, "emblem"), value=quote(card.emblem)
            )
            yield misspelt_id((*path, "emblem"), card.emblem, EMBLEMS) or unknown
        if card.text:
            yield fault("this text is shown and printed, but not enforced", (*path, "text"))
        elif not any(card.ability_lists) and card.section != "civ":
            yield fault("this card has no ability", path)
        elif card.section == "event" and (idle := [n for n in EVENT_ROUNDS if n not in rounds]):
            yield fault(
                "this event does nothing when it is dealt for round {rounds}",
                path,
                rounds=", ".join(map(str, idle)),
            )

    def _dead(self, path: KeyPath, card: CardSpec, a: AbilitySpec) -> Fault | None:
        if a.is_empty:
            return fault("this ability gives nothing", path)
        if (peril := _peril_of(a)) and peril not in self._perils:
            return fault("this never works: no action card has {key} = true", path, key=peril)
        has_tokens = any(reward.gains.has("tokens") for reward in _rewards(_abilities(card)))
        most = self.most | {"token": c.MAX_TOKENS * has_tokens}
        paid = [("token", a.cost.tokens)] if isinstance(a, Reward) else []
        for noun, need in (*a.needs(), *paid):
            if need > most.get(noun, c.MAX_AMOUNT):
                return fault(
                    "this never works: it needs {need} of {key}, and a player can have {most}",
                    path,
                    need=need,
                    key=noun,
                    most=most[noun],
                )
        if isinstance(a, RedAsWhite | ChangeSlots) or (
            isinstance(a, Trigger) and a.when == "place"
        ):
            colours = ("red",) if isinstance(a, RedAsWhite) else ("red", "white")
            wanted = f"card {a.action}" if a.action else a.kind or "any"
            if not any((wanted, colour) in self._kinds for colour in colours):
                return fault("this never works: the pack has no slot that it applies to", path)
        if not _rounds(card, a):
            return fault("this never works: its moment does not come in that round", path)
        return None


def _doubts(path: KeyPath, a: AbilitySpec) -> Iterator[Fault]:
    if isinstance(a, FreeAction) and a.cost == NO_PAYMENT and not (a.once or a.once_a_turn):
        yield fault("this costs nothing, so it can be used dozens of times in a turn", path)
    verbs = [verb for reward in _rewards([a]) for verb, _ in reward.gains.items()]
    when = a.when if isinstance(a, Trigger) else None
    if when == "game_end" and any(verb.question and not verb.is_counted for verb in verbs):
        yield fault("nobody can choose a card or a slot after the game has ended", path)
    is_ending = when in ("turn_end", "rest") or isinstance(a, Exchange)
    if is_ending and any(isinstance(verb, OnPlacement) for verb in verbs):
        yield fault("this never works: no slot is occupied at the end of a turn", path)


def _names_of(card: CardSpec, slot: Slot) -> tuple[str, ...]:
    """All the ways in which another ability can name this slot."""
    section = "tech" if card.section == "innovation" else card.section
    return "any", f"card {card.id}", slot.slot, section


def _peril_of(a: AbilitySpec) -> str | None:
    if isinstance(a, Immune):
        return a.immune
    return "war" if isinstance(a, Trigger) and a.is_war else None


def _rounds(card: CardSpec, a: AbilitySpec) -> set[int]:
    """The rounds in which the ability can work. For an event, those that it can be dealt for."""
    rounds, is_peril = set(ALL_ROUNDS), bool(_peril_of(a))
    when = a.when if isinstance(a, Trigger) else None
    if when == "game_end":
        rounds = {c.ROUNDS}
    elif is_peril or when in ("decline", "annex", "pass"):
        rounds -= {1}
    if isinstance(a, Open) and a.open == "next":
        rounds -= {c.ROUNDS}
    for test in a.condition if isinstance(a, Conditional) else ():
        rounds &= {test.round} if test.round else set(ALL_ROUNDS[(test.from_round or 1) - 1 :])
    if card.section != "event":
        return rounds
    # A war or plague comes as the next round begins, just before the event is replaced (R10).
    return {n - is_peril for n in rounds} & set(EVENT_ROUNDS)
