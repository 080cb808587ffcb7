"""An experiment can hand a player a card, outside the rules, to measure what it is worth."""

from ageofciv.engine.actions import research, take_target
from ageofciv.engine.constants import (
    ACTIONS,
    BUILT,
    MARKET_SIZE,
    MAX_DRAWS,
    ON_BUILD,
    TOOK_BONUS,
    WONDER,
)
from ageofciv.engine.lookahead import is_unseen
from ageofciv.engine.state import State
from ageofciv.engine.sums import gain
from ageofciv.engine.turn import go_on_placing


def give(s: State, card: int, purse: int) -> None:
    """Give the mover a technology, or a wonder that is not on offer, paid for out of `purse`.

    This comes after the Dawn, takes no worker and needs no arrow. The player keeps the change, or
    the whole purse if they have the technology already.
    """
    face = s.arrays.cards[card]
    is_held = face.spaces & s.cubes[s.seat]
    gain(s, TOOK_BONUS, s.seat, card, purse if is_held else purse - face.price, 0)
    if face.kind == WONDER:
        s.note(BUILT, s.seat, card)
        s.wonder_count[s.seat] += 1
        take_target(s, card, ON_BUILD)
    elif not is_held:
        research(s, card)
    if s.phase == ACTIONS:
        go_on_placing(s)


def set_reach(s: State, opened: int, closed: int) -> None:
    """Let every player research some spaces without an arrow, and others not at all, as bits."""
    for seat in range(s.players):
        s.reached[seat] = (s.reached[seat] | opened) & ~closed


def bring_to_market(s: State, civ: int) -> None:
    """Swap a civilization with the market's newest, unless it has been seen already."""
    if is_unseen(s, civ):
        for place in range(s.drawn, MAX_DRAWS):
            if s.deck[place] == civ:
                s.deck[place] = s.market[MARKET_SIZE - 1]
        s.market[MARKET_SIZE - 1] = civ
