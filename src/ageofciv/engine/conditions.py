"""These checks say whether an ability applies now, and whether the player can pay for it."""

from ageofciv.engine import constants as c
from ageofciv.engine.counts import meets_condition, names_slot
from ageofciv.engine.holdings import hand, is_spent, tokens_on
from ageofciv.engine.moves import shortfall
from ageofciv.engine.state import State


def check_applies(s: State, seat: int, index: int) -> int:
    ability = s.arrays.abilities[index]
    return check_limits(s, seat, index) if ability.once | ability.tests else c.LEGAL


def check_limits(s: State, seat: int, index: int) -> int:
    once = s.arrays.abilities[index].once
    if once and is_spent(s, seat, index):
        return c.ALREADY_USED if once == c.ONCE_A_GAME else c.USED_THIS_TURN
    return c.LEGAL if meets_condition(s, seat, index) else c.CONDITION_UNMET


def answers(s: State, seat: int, index: int) -> bool:
    """Return whether a trigger applies at its moment. One that names slots looks at the last one used."""
    ability = s.arrays.abilities[index]
    if ability.kinds | ability.on_card and not names_slot(s, index, s.used[s.used_count - 1]):
        return False
    return check_applies(s, seat, index) == c.LEGAL


def check_fee(s: State, seat: int, index: int) -> int:
    """Check that the player has the points and tokens that an ability costs."""
    ability = s.arrays.abilities[index]
    if not ability.price_in_points | ability.price_in_tokens:
        return c.LEGAL
    tokens = tokens_on(s, seat, ability.ability_list) if ability.price_in_tokens else 0
    return shortfall(c.TOO_FEW_POINTS, ability.price_in_points, s.points[seat]) or shortfall(
        c.TOO_FEW_TOKENS, ability.price_in_tokens, tokens
    )


def check_payment(s: State, seat: int, index: int) -> int:
    """Check that an exchange, a free action or an option applies, and can be paid for."""
    ability = s.arrays.abilities[index]
    return (
        shortfall(c.TOO_FEW_WORKERS, ability.workers, hand(s, seat))
        or check_fee(s, seat, index)
        or check_applies(s, seat, index)
        or shortfall(c.TOO_FEW_COINS, ability.price, s.coins[seat])
    )
