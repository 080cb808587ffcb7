"""A position is all that is public in a game between two moves.

This is the one reading of the engine's state. The library's view and the sections that the table's
page draws are both made from it. Cards go by their ids, and abilities by the engine's numbers.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.holdings import holdings_of, tokens_of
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


def player_of(pack: Pack, s: engine.State, seat: int, projected: int) -> Player:
    return {
        "coins": s.coins[seat],
        "points": s.points[seat],
        "projected": projected,
        "workers": s.workers[seat],
        "hand": engine.hand(s, seat),
        "shields": engine.shields(s, seat),
        "war_shields": s.war_shields[seat],
        "tokens": tokens_of(pack, s, seat),
        "pending": [pack.card_with(each).id for each, _ in engine.pending_decisions(s, seat)],
    }


def empire_of(pack: Pack, s: engine.State, seat: int) -> Empire:
    held = holdings_of(pack, s, seat)
    offers = zip(s.wonders[: s.wonders_left], s.reserved, strict=False)
    return {
        "civs": held.civs,
        "leader": id_of(pack, s.leader[seat]),
        "mains": held.mains,
        "room": engine.room_for_civs(s, seat),
        "techs": held.techs,
        "wonders": held.wonders,
        "innovation": id_of(pack, s.innovation[seat]),
        "copies": held.copies,
        "reserved": [pack.card(wonder).id for wonder, holder in offers if holder == seat + 1],
        "spent": [
            {"card": card, "list": pack.find(card).list_names[nth], "index": index}
            for ability, card, nth, index in held.once
            if engine.is_spent(s, seat, ability)
        ],
        "wars_won": s.wars_won[seat],
        "wars_lost": s.wars_lost[seat],
    }


def winners(s: engine.State) -> list[int]:
    if s.phase != c.OVER:
        return []
    return [seat for seat in range(s.players) if engine.final_place(s, seat) == 1]


def id_of(pack: Pack, card: int) -> str | None:
    return pack.card(card).id if card else None


def ids_of(pack: Pack, cards: Iterable[int]) -> list[str]:
    return [pack.card(card).id for card in cards if card]
