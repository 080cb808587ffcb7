"""With Innovation, each player may buy one special technology (rules I2 to I4 and R9)."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import check_cost
from ageofciv.engine.moves import MoveList, make_move
from ageofciv.engine.state import State
from ageofciv.engine.sums import gain


def innovation_place(s: State, tile: int) -> int:
    for place in range(s.innovations_left):
        if s.innovations[place] == tile:
            return place
    return -1


def check_buyer(s: State) -> int:
    return c.LEGAL if s.innovation[s.seat] == c.NO_CARD else c.ALREADY_BOUGHT  # I2


def check_tile(s: State, tile: int) -> int:
    if s.arrays.cards[tile].spaces & s.cubes[s.seat]:  # I3
        return c.COLUMN_HAS_CUBE
    return check_cost(c.INNOVATION_PRICE, s.coins[s.seat])


def check_purchase(s: State, tile: int) -> int:
    return check_buyer(s) or (
        c.NOT_ON_OFFER if innovation_place(s, tile) < 0 else check_tile(s, tile)
    )


def offer_purchases(s: State, moves: MoveList) -> None:
    if check_buyer(s) == c.LEGAL:
        for place in range(s.innovations_left):
            tile = s.innovations[place]
            moves.add_if(make_move(c.BUY, tile, 0), check_tile(s, tile) == c.LEGAL)


def buy(s: State, tile: int) -> None:
    for place in range(innovation_place(s, tile), s.innovations_left - 1):
        s.innovations[place] = s.innovations[place + 1]
    s.innovations_left -= 1
    s.innovation[s.seat] = tile
    gain(s, c.BOUGHT, s.seat, tile, -c.INNOVATION_PRICE, 0)
