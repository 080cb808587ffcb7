"""Setup: rules S1 to S5, W1 and I1."""

from ageofciv.engine.card_tables import CardTables
from ageofciv.engine.chance import Chance
from ageofciv.engine.constants import (
    ACTION,
    ACTION_CARDS,
    CIV,
    DAWN,
    EVENT,
    EVENTS,
    EXTRA_INNOVATIONS,
    EXTRA_WONDERS,
    INNOVATION,
    MARKET_SIZE,
    MAX_CIVS,
    STARTING_COINS,
    WONDER,
)
from ageofciv.engine.state import State


def shuffle_deal(
    tables: CardTables, players: int, world_change: bool, innovation: bool, chance: Chance
) -> list[list[int]]:
    """The deck, action cards, wonders, events and special technologies.

    Every pile is shuffled whether it is used or not, so an expansion changes no other pile.
    """
    return [
        chance.shuffled(tables.of_kind[CIV]),
        chance.top_cards(tables.of_kind[ACTION], ACTION_CARDS),
        chance.top_cards(tables.of_kind[WONDER], players + EXTRA_WONDERS),
        chance.top_cards(tables.of_kind[EVENT], EVENTS if world_change else 0),
        chance.top_cards(
            tables.of_kind[INNOVATION], players + EXTRA_INNOVATIONS if innovation else 0
        ),
    ]


def new_game(
    tables: CardTables, players: int, bonus_every_round: bool, deal: list[list[int]]
) -> State:
    """Lay out a deal of the shape that `shuffle_deal` gives. The caller has checked it."""
    civs, actions, wonders, events, innovations = deal
    s = State(tables)
    s.players = players
    s.bonus_every_round = bonus_every_round
    s.round = 1
    s.phase = DAWN
    for place in range(MARKET_SIZE):
        s.market[place] = civs[place]
    for place in range(players * MAX_CIVS):
        s.deck[place] = civs[MARKET_SIZE + place]
    for place in range(ACTION_CARDS):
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
        s.coins[seat] = STARTING_COINS
        s.reached[seat] = tables.bottom_row
    return s
