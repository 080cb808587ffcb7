"""These functions shuffle and lay out a new game (rules S1 to S5, W1 and I1)."""

from ageofciv.engine import constants as c
from ageofciv.engine.card_arrays import CardArrays
from ageofciv.engine.random_generator import RandomGenerator
from ageofciv.engine.state import State


def shuffle_deal(
    arrays: CardArrays, players: int, world_change: bool, innovation: bool, rng: RandomGenerator
) -> list[list[int]]:
    """Return the deck, the action cards, the wonders, the events and the special technologies.

    Every pile is shuffled whether it is used or not, so an expansion changes no other pile.
    """
    return [
        rng.shuffled(arrays.of_kind[c.CIV]),
        rng.top_cards(arrays.of_kind[c.ACTION], c.ACTION_CARDS),
        rng.top_cards(arrays.of_kind[c.WONDER], players + c.EXTRA_WONDERS),
        rng.top_cards(arrays.of_kind[c.EVENT], c.EVENTS if world_change else 0),
        rng.top_cards(
            arrays.of_kind[c.INNOVATION], players + c.EXTRA_INNOVATIONS if innovation else 0
        ),
    ]


def new_game(
    arrays: CardArrays,
    players: int,
    rules: int,
    options: int,
    coins: list[int],
    deal: list[list[int]],
) -> State:
    """Lay out a deal of the shape that `shuffle_deal` gives. The caller has checked it."""
    civs, actions, wonders, events, innovations = deal
    s = State(arrays)
    s.players = players
    s.rules = rules
    s.options = options
    s.round = 1
    s.phase = c.DAWN
    for place in range(c.MARKET_SIZE):
        s.market[place] = civs[place]
    s.spare_civs = min(len(civs) - c.MARKET_SIZE, players * c.MAX_CIVS) - players * c.BASE_CIV_LIMIT
    for place in range(players * c.BASE_CIV_LIMIT + s.spare_civs):
        s.deck[place] = civs[c.MARKET_SIZE + place]
    for place in range(c.ACTION_CARDS):
        s.actions[place] = actions[place]
    s.wonders_left = len(wonders)
    for place in range(s.wonders_left):
        s.wonders[place] = wonders[place]
    for place in range(len(events)):
        s.events[place] = events[place]
    s.innovations_left = len(innovations)
    for place in range(s.innovations_left):
        s.innovations[place] = innovations[place]
    for seat in range(players):
        s.coins[seat] = coins[seat]
        s.reached[seat] = arrays.bottom_row
    return s
