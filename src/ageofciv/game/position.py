"""A position is all that is public in a game between two moves.

With `seats.py`, this is the one reading of the engine's state. The library's view and the sections
that the table's page draws are both made from it. Cards go by their ids, and abilities by the
engine's numbers.
"""

from collections.abc import Iterable
from typing import Literal, TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.builds import empire_of, player_of
from ageofciv.game.seat_types import Empire, Player
from ageofciv.text.decisions import decision_in

Phase = Literal["dawn", "actions", "choosing", "deciding", "over"]
_PHASES: dict[int, Phase] = {
    c.DAWN: "dawn",
    c.ACTIONS: "actions",
    c.CHOOSING: "choosing",
    c.DECIDING: "deciding",
    c.OVER: "over",
}


class Question(TypedDict):
    """This is the decision that the player must make now."""

    card: str
    ability: int
    operation: int


class Turn(TypedDict):
    round: int
    seat: int
    start_seat: int
    phase: Phase
    used: list[int]  # the slots that are occupied, in the order of placement
    decision: Question | None


class Offer(TypedDict):
    """This is a civilization in the market, with its bonus coins."""

    id: str | None  # None while it lies face down
    coins: int


class Position(TypedDict):
    turn: Turn
    market: list[Offer]
    actions: list[str]
    events: list[str]
    wonders: list[str]  # those still on offer
    innovations: list[str]  # likewise
    players: list[Player]
    empires: list[Empire]
    winners: list[int]


def position_of(pack: Pack, s: engine.State) -> Position:
    offers, seats = zip(s.market, s.bonus, strict=True), range(s.players)
    return {
        "turn": turn_of(pack, s),
        "market": [{"id": id_of(pack, civ), "coins": coins} for civ, coins in offers],
        "actions": ids_of(pack, s.actions),
        "events": ids_of(pack, s.events),
        "wonders": ids_of(pack, s.wonders[: s.wonders_left]),
        "innovations": ids_of(pack, s.innovations[: s.innovations_left]),
        "players": [player_of(pack, s, *each) for each in enumerate(engine.projected_points(s))],
        "empires": [empire_of(pack, s, seat) for seat in seats],
        "winners": winners(s),
    }


def turn_of(pack: Pack, s: engine.State) -> Turn:
    question: Question | None = None
    if decision := decision_in(pack, s):
        card = pack.card_with(decision.ability).id
        question = {"card": card, "ability": decision.ability, "operation": decision.operation}
    return {
        "round": s.round,
        "seat": s.seat,
        "start_seat": s.start_seat,
        "phase": _PHASES[s.phase],
        "used": s.used[: s.used_count],
        "decision": question,
    }


def winners(s: engine.State) -> list[int]:
    if s.phase != c.OVER:
        return []
    return [seat for seat in range(s.players) if engine.final_place(s, seat) == 1]


def id_of(pack: Pack, card: int) -> str | None:
    return pack.ids[card] or None


def ids_of(pack: Pack, cards: Iterable[int]) -> list[str]:
    return [pack.ids[card] for card in cards if card]
