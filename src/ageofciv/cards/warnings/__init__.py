"""A warning is about a valid ability that can never work, or can make a turn run on and on."""

from collections import defaultdict
from collections.abc import Iterator

from ageofciv.cards.emblems import EMBLEMS
from ageofciv.cards.faults import Fault, KeyPath, fault, misspelt_id, quote
from ageofciv.cards.schema import CARD_TYPES, CardSpec, PackSpec
from ageofciv.cards.warnings.dead_abilities import dead_parts, why_dead
from ageofciv.cards.warnings.loops import find_loops
from ageofciv.cards.warnings.survey import EVENT_ROUNDS, Printed, Survey
from ageofciv.engine import constants as c


def find_warnings(pack: PackSpec) -> Iterator[Fault]:
    survey = Survey(pack)
    working: list[Printed] = []
    rounds = defaultdict[str, set[int]](set)  # in which each card does something
    for printed in survey.printed:
        if found := why_dead(survey, printed):
            yield found
        else:
            working.append(printed)
            rounds[printed.card.id] |= survey.rounds(printed)
            yield from dead_parts(survey, printed)
    yield from find_loops(survey, working)
    for section in CARD_TYPES:
        for index, card in enumerate(getattr(pack, section)):
            yield from _about_card((section, index), card, rounds[card.id])
    if pack.tech and not survey.most["tech"]:
        yield fault("no slot in the pack gains a technology", ("tech",))
    if not survey.most["wonder"]:
        yield fault("no slot in the pack gains a wonder", ("wonder",))
    usual = c.MARKET_SIZE + c.BASE_DRAWS
    if survey.most["civ"] > c.BASE_CIV_LIMIT and len(pack.civ) == usual:
        yield fault("with four players, the deck has no card to spare for a higher limit", ("civ",))


def _about_card(path: KeyPath, card: CardSpec, rounds: set[int]) -> Iterator[Fault]:
    if card.emblem and card.emblem not in EMBLEMS:
        unknown = fault("there is no emblem {value}", (*path, "emblem"), value=quote(card.emblem))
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
