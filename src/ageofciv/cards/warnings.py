"""What is valid in a pack, but can never work."""

from collections.abc import Iterator

from ageofciv.cards.faults import Fault, KeyPath, fault
from ageofciv.cards.schema import CARD_TYPES, AbilitySpec, CardSpec, Condition, Gain, PackSpec
from ageofciv.engine import constants as c

ALL_ROUNDS = range(1, c.ROUNDS + 1)
EVENT_ROUNDS = range(c.FIRST_EVENT_ROUND, c.ROUNDS + 1)
_WAR_MOMENTS = ("war_won", "war_lost")


def find_warnings(pack: PackSpec) -> Iterator[Fault]:
    survey = _Survey(pack)
    for section in CARD_TYPES:
        for index, card in enumerate(getattr(pack, section)):
            yield from survey.card((section, index), card)
    if pack.tech and not survey.most["tech"]:
        yield fault("no slot in the pack gains a technology", ("tech",))
    if not survey.most["wonder"]:
        yield fault("no slot in the pack gains a wonder", ("wonder",))


class _Survey:
    def __init__(self, pack: PackSpec) -> None:
        abilities = [
            a for card in pack.cards for ability_list in card.ability_lists for a in ability_list
        ]
        gains = [a.gain for a in abilities if a.gain]
        self._perils = {
            peril for peril in ("war", "plague") if any(getattr(a, peril) for a in pack.action)
        }
        self._slots = [
            (card, a)
            for card in pack.cards
            for ability_list in card.ability_lists
            for a in ability_list
            if a.slot
        ]
        self._kinds = {(kind, a.slot) for card, a in self._slots for kind in _names_of(card, a)}
        # The most of each thing that a player can have
        self.most = {
            "shield": c.MAX_AMOUNT * any((a.shields or 0) > 0 for a in abilities),
            "tech": len(pack.tech) * any(gain.tech for gain in gains),
            "wonder": c.MAX_WONDERS * any(gain.wonder for gain in gains),
            "civ": c.MAX_CIVS,
            "worker": c.MAX_WORKERS,
            "coin": c.MAX_AMOUNT,
            "point": c.MAX_AMOUNT,
        }
        self.most["weaker_rival"] = c.MAX_PLAYERS - 1 if self.most["shield"] else 0

    def card(self, path: KeyPath, card: CardSpec) -> Iterator[Fault]:
        rounds: set[int] = set()
        for name, ability_list in zip(card.list_names, card.ability_lists, strict=True):
            for index, ability in enumerate(ability_list):
                if found := self._dead((*path, name, index), card, ability):
                    yield found
                else:
                    rounds |= _rounds(card, ability)
        if not any(card.ability_lists) and card.section != "civ":
            yield fault("this card has no ability", path)
        elif card.section == "event" and (idle := [n for n in EVENT_ROUNDS if n not in rounds]):
            yield fault(
                "this event does nothing when it is dealt for round {rounds}",
                path,
                rounds=", ".join(map(str, idle)),
            )

    def _dead(self, path: KeyPath, card: CardSpec, a: AbilitySpec) -> Fault | None:
        if a.gain == Gain() or a.shields == 0 or (a.discount and not a.coins):
            return fault("this ability gives nothing", path)
        peril = "war" if a.when in _WAR_MOMENTS else a.immune
        if peril and peril not in self._perils:
            return fault("this never works: no action card has {key} = true", path, key=peril)
        for noun, need in _needs(a):
            if need > self.most[noun]:
                return fault(
                    "this never works: it needs {need} of {key}, and a player can have {most}",
                    path,
                    need=need,
                    key=noun,
                    most=self.most[noun],
                )
        if a.when == "place" or a.red_as_white:
            colours = ("red",) if a.red_as_white else ("red", "white")
            wanted = f"card {a.action}" if a.action else a.kind or "any"
            if not any((wanted, colour) in self._kinds for colour in colours):
                return fault("this never works: the pack has no slot that it applies to", path)
        if not _rounds(card, a):
            return fault("this never works: its moment does not come in that round", path)
        return None


def _names_of(card: CardSpec, slot: AbilitySpec) -> tuple[str, ...]:
    """All the ways in which another ability can name this slot."""
    return (
        "any",
        f"card {card.id}",
        str(slot.slot),
        "tech" if card.section == "innovation" else card.section,
    )


def _needs(a: AbilitySpec) -> Iterator[tuple[str, int]]:
    gain, test = a.gain or Gain(), a.condition or Condition()
    if gain.tech or "research" in (a.when, a.discount):
        yield "tech", 1
    if "build" in (a.when, a.discount):
        yield "wonder", 1
    if gain.plunder or a.when == "war_won":
        yield "shield", 1
    if a.per and not (gain.tech or gain.wonder):
        yield a.per, a.every or 1
    if test.most:
        yield test.most, 1
    if test.of and test.at_least:
        yield test.of, test.at_least


def _rounds(card: CardSpec, a: AbilitySpec) -> set[int]:
    """The rounds in which the ability can work. For an event, those that it can be dealt for."""
    rounds = set(ALL_ROUNDS)
    is_peril = bool(a.immune) or a.when in _WAR_MOMENTS
    if a.when == "game_end":
        rounds = {c.ROUNDS}
    elif is_peril or a.when in ("decline", "annex", "pass"):
        rounds -= {1}
    if a.open == "next":
        rounds -= {c.ROUNDS}
    if a.condition and a.condition.round:
        rounds &= {a.condition.round}
    elif a.condition and a.condition.from_round:
        rounds -= set(range(a.condition.from_round))
    if card.section != "event":
        return rounds
    # A war or plague comes as the next round begins, just before the event is replaced (R10).
    return {n - is_peril for n in rounds} & set(EVENT_ROUNDS)
