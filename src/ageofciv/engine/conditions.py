"""Whether an ability applies now."""

from ageofciv.engine.constants import (
    ALREADY_USED,
    ALWAYS,
    AT_LEAST,
    AT_MOST,
    CONDITION_UNMET,
    DEFEAT,
    FEWEST,
    LEGAL,
    MOST,
    NEITHER,
    NO_CARD,
    VICTORY,
)
from ageofciv.engine.holdings import count_of, is_spent
from ageofciv.engine.moves import card_of
from ageofciv.engine.state import State


def standing(s: State, seat: int, count: int) -> int:
    """As in a war (R6): the fewest lose, even if all tie, and otherwise the most win."""
    fewest = most = own = count_of(s, seat, count)
    for other in range(s.players):
        theirs = count_of(s, other, count)
        fewest = min(fewest, theirs)
        most = max(most, theirs)
    if own == fewest:
        return DEFEAT
    return VICTORY if own == most else NEITHER


def meets_condition(s: State, seat: int, index: int) -> bool:
    ability = s.tables.abilities[index]
    if ability.condition == MOST:
        return standing(s, seat, ability.condition_count) == VICTORY
    if ability.condition == FEWEST:
        return standing(s, seat, ability.condition_count) == DEFEAT
    have = count_of(s, seat, ability.condition_count)
    if ability.condition == AT_LEAST:
        return have >= ability.condition_number
    if ability.condition == AT_MOST:
        return have <= ability.condition_number
    return have == ability.condition_number


def check_applies(s: State, seat: int, index: int) -> int:
    ability = s.tables.abilities[index]
    return check_limits(s, seat, index) if ability.once | ability.condition else LEGAL


def check_limits(s: State, seat: int, index: int) -> int:
    if s.tables.abilities[index].once and is_spent(s, seat, index):
        return ALREADY_USED
    if s.tables.abilities[index].condition != ALWAYS and not meets_condition(s, seat, index):
        return CONDITION_UNMET
    return LEGAL


def is_set_off(s: State, seat: int, index: int, moment: int) -> bool:
    """Whether an ability answers this moment. One that names slots looks at the last one used."""
    ability = s.tables.abilities[index]
    if ability.moment != moment:
        return False
    if ability.kinds or ability.on_card != NO_CARD:
        slot = s.tables.abilities[s.used[s.used_count - 1]]
        if not (ability.kinds & slot.kinds or ability.on_card == card_of(slot.move)):
            return False
    return check_applies(s, seat, index) == LEGAL
