"""Whether an ability applies now."""

from ageofciv.engine import constants as c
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
        return c.DEFEAT
    return c.VICTORY if own == most else c.NEITHER


def meets_condition(s: State, seat: int, index: int) -> bool:
    ability = s.arrays.abilities[index]
    if ability.condition == c.MOST:
        return standing(s, seat, ability.condition_count) == c.VICTORY
    if ability.condition == c.FEWEST:
        return standing(s, seat, ability.condition_count) == c.DEFEAT
    have = count_of(s, seat, ability.condition_count)
    if ability.condition == c.AT_LEAST:
        return have >= ability.condition_number
    if ability.condition == c.AT_MOST:
        return have <= ability.condition_number
    return have == ability.condition_number


def check_applies(s: State, seat: int, index: int) -> int:
    ability = s.arrays.abilities[index]
    return check_limits(s, seat, index) if ability.once | ability.condition else c.LEGAL


def check_limits(s: State, seat: int, index: int) -> int:
    if s.arrays.abilities[index].once and is_spent(s, seat, index):
        return c.ALREADY_USED
    if s.arrays.abilities[index].condition != c.ALWAYS and not meets_condition(s, seat, index):
        return c.CONDITION_UNMET
    return c.LEGAL


def is_triggered(s: State, seat: int, index: int, moment: int) -> bool:
    """Whether an ability answers this moment. One that names slots looks at the last one used."""
    ability = s.arrays.abilities[index]
    if ability.moment != moment:
        return False
    if ability.kinds or ability.on_card != c.NO_CARD:
        slot = s.arrays.abilities[s.used[s.used_count - 1]]
        if not (ability.kinds & slot.kinds or ability.on_card == card_of(slot.move)):
            return False
    return check_applies(s, seat, index) == c.LEGAL
