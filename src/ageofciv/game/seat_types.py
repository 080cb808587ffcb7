"""These types describe one seat of a position. `seats.py` reads them from the engine's state."""

from collections.abc import Sequence
from typing import TypedDict

Amounts = tuple[int, int, int]  # points, coins and workers


class Player(TypedDict):
    """These are a player's counts, which change with almost every move."""

    coins: int
    points: int  # those that are banked
    projected: int  # the points that the player would have if the game ended now
    workers: int  # in hand and on slots
    hand: int
    shields: int
    war_shields: int  # those of the shields that the next war uses up
    tokens: dict[str, int]  # by card
    pending: list[str]  # the cards that wait for the player's decisions, the first due first


class Spent(TypedDict):
    """This names a once-a-game ability that has been used."""

    card: str
    list: str
    index: int


class Empire(TypedDict):
    """These are a player's cards, in the order taken, and what else changes seldom."""

    civs: Sequence[str]
    leader: str | None
    mains: Sequence[str]  # the civilizations whose main ability applies
    room: int  # how many more civilizations the player may take
    techs: Sequence[str]
    wonders: Sequence[str]
    innovation: str | None
    copies: Sequence[tuple[str, int]]  # of other players' ability lists: the card and the list
    reserved: list[str]
    spent: list[Spent]
    wars_won: int
    wars_lost: int


class PlayerSection(Player):
    worker_limit: int
    to_come: dict[str, int]  # by card, the points that `projected` adds to those banked
    yields: dict[int, Amounts | None]  # by ability; None if it is spent, or its condition is unmet
    costs: dict[int, tuple[int, int]]  # by slot: workers and coins, where they are not as printed


class EmpireSection(Empire):
    reached: list[str]  # the technologies that are not yet researched, and that an arrow leads to
    open: list[int]  # places in the row of action cards
    closing: list[int]  # those of them that no later round opens
    prices: dict[str, int]  # of technologies and wonders
    slot_prices: dict[int, tuple[int, int]]  # the least and the most, target included
