"""Action numbers, observations and rewards, which both adapters share. docs/research.md has them."""

import math
import operator
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ageofciv import engine
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.engine.moves import make_move, with_target
from ageofciv.game.notation import IllegalMove, Move, notation_for
from ageofciv.game.view import holdings_of, winners

VERSION = 1
MOST_SHIELDS = c.MAX_HELD * c.MAX_LIST * 99
_HIGHEST = {"market_coins": c.MAX_DRAWS, "leaving": c.MAX_WORKERS, "counts": MOST_SHIELDS}


def check_version(version: object) -> None:
    if version != VERSION:
        raise ValueError(f"version must be {VERSION}, not {quote(version)}")


def rewards(s: engine.State) -> list[float]:
    """They add up to 0, and a win alone is 1."""
    won = winners(s)
    if not won:
        return [0.0] * s.players
    return [
        ((seat in won) * s.players / len(won) - 1) / (s.players - 1) for seat in range(s.players)
    ]


def _all_moves(pack: Pack) -> set[int]:
    cards = pack.arrays.of_kind
    moves = {c.PASS, c.REST, c.END, c.CHOOSE}
    for kind, taken in ((c.RISE, c.CIV), (c.ANNEX, c.CIV), (c.BUY, c.INNOVATION)):
        moves |= {make_move(kind, card, 0) for card in cards[taken]}
    for ability in pack.layout.abilities:
        if ability.takes:
            moves |= {with_target(ability.move, card) for card in cards[ability.takes]}
        elif ability.move:
            moves.add(ability.move)
    return moves


class Encoding:
    def __init__(self, pack: Pack, players: int) -> None:
        self._pack, self._notation = pack, notation_for(pack)
        self.codes = sorted(_all_moves(pack), key=self._notation.__getitem__)
        self.moves: tuple[Move, ...] = tuple(self._notation[code] for code in self.codes)
        self._actions = {code: action for action, code in enumerate(self.codes)}

        layout, cards = pack.layout, pack.arrays.of_kind
        self._place = {card: nth for section in cards for nth, card in enumerate(section)}
        slots = {self._notation.slot_id(a.move) for a in layout.abilities if not a.moment}
        self._slots = {slot: nth for nth, slot in enumerate(sorted(slots))}
        limited = [n for n, a in enumerate(layout.abilities) if a.once or a.moment == c.ON_CHOICE]
        limited.sort(key=lambda n: (layout.abilities[n].ability_list, layout.abilities[n].bit))
        self._limited = limited
        civs, wonders, tiles = len(cards[c.CIV]), len(cards[c.WONDER]), len(cards[c.INNOVATION])
        self.shapes: dict[str, tuple[int, ...]] = {
            "round": (c.ROUNDS,),
            "phase": (c.OVER + 1,),
            "to_move": (players,),
            "start": (players,),
            "market": (civs,),
            "market_coins": (civs,),
            "actions": (c.ACTION_CARDS, len(cards[c.ACTION])),
            "events": (c.EVENTS, len(cards[c.EVENT])),
            "wonders_on_offer": (wonders,),
            "innovations_on_offer": (tiles,),
            "used": (len(slots),),
            "leaving": (1,),
            "counts": (players, 5),
            "leader": (players, civs),
            "civs": (players, civs),
            "techs": (players, len(cards[c.TECH])),
            "wonders": (players, wonders),
            "innovation": (players, tiles),
            "spent": (players, len(limited)),
        }
        self.size = sum(map(math.prod, self.shapes.values()))

    def legal_actions(self, s: engine.State) -> list[int]:
        return sorted([self._actions[code] for code in engine.legal_moves(s)])

    def legal_code(self, s: engine.State, action: int) -> int:
        code = self._notation.parse(self.move_of(action))
        if refusal := engine.check(s, code):
            raise self._notation.refuse(code, refusal, s.innovation[s.seat])
        return code

    def action_of(self, code: int) -> int:
        return self._actions[code]

    def move_of(self, action: SupportsIndex) -> Move:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.moves):
            last = len(self.moves) - 1
            raise IllegalMove(f"An action is a whole number from 0 to {last}, not {quote(action)}")
        return self.moves[number]

    def sections(self, flat: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Named views of an observation."""
        found, start = {}, 0
        for name, shape in self.shapes.items():
            end = start + math.prod(shape)
            found[name], start = flat[start:end].reshape(shape), end
        return found

    def highest(self) -> NDArray[np.float32]:
        flat = np.ones(self.size, np.float32)
        for name, section in self.sections(flat).items():
            section[...] = _HIGHEST.get(name, 1)
        return flat

    def observe(self, s: engine.State, observer: int) -> NDArray[np.float32]:
        flat = np.zeros(self.size, np.float32)
        seen, place = self.sections(flat), self._place
        seen["round"][s.round - 1] = seen["phase"][s.phase] = 1
        seen["to_move"][(s.seat - observer) % s.players] = s.phase != c.OVER
        seen["start"][(s.start_seat - observer) % s.players] = 1
        for civ, coins in zip(s.market, s.bonus, strict=True):
            if civ != c.NO_CARD:
                seen["market"][place[civ]], seen["market_coins"][place[civ]] = 1, coins
        for name, row in (("actions", s.actions), ("events", s.events)):
            for nth, card in enumerate(filter(None, row)):
                seen[name][nth, place[card]] = 1
        for card in s.wonders[: s.wonders_left]:
            seen["wonders_on_offer"][place[card]] = 1
        for card in s.innovations[: s.innovations_left]:
            seen["innovations_on_offer"][place[card]] = 1
        for slot in s.used[: s.used_count]:
            seen["used"][
                self._slots[self._notation.slot_id(self._pack.layout.abilities[slot].move)]
            ] = 1
        seen["leaving"][0] = s.on_red
        for nth in range(s.players):
            self._observe_player(seen, nth, s, (observer + nth) % s.players)
        return flat

    def _observe_player(
        self, seen: dict[str, NDArray[np.float32]], row: int, s: engine.State, seat: int
    ) -> None:
        own = (s.coins[seat], s.points[seat], s.workers[seat])
        seen["counts"][row] = (*own, engine.hand(s, seat), engine.shields(s, seat))
        for name, card in (("leader", s.leader[seat]), ("innovation", s.innovation[seat])):
            if card != c.NO_CARD:
                seen[name][row, self._place[card]] = 1
        held = holdings_of(self._pack, s, seat)
        for name in ("civs", "techs", "wonders"):
            for card_id in getattr(held, name):
                seen[name][row, self._place[self._pack.numbers[card_id]]] = 1
        seen["spent"][row] = [engine.is_spent(s, seat, index) for index in self._limited]


encoding_for = per_pack(Encoding)
