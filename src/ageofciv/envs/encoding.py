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
from ageofciv.engine.moves import card_of, make_move, nth_of, with_target
from ageofciv.game.notation import IllegalMove, Move, notation_for
from ageofciv.game.view import holdings_of, winners

MOST_SHIELDS = 36 * 8 * 99  # in format 1: ability lists, their abilities, and the largest number
_HIGHEST = {"market_coins": c.MAX_DRAWS, "leaving": c.MAX_WORKERS, "counts": MOST_SHIELDS}
_DECISIONS = (c.GIVE, c.STEAL, *range(c.FIRST_DECISION, c.TAKE_CIV + 1))
_HIGHEST_IN_2 = _HIGHEST | {
    "market_coins": c.MOST_DRAWS,
    "leaving": c.MOST_WORKERS,
    "uses": c.MOST_WORKERS,
    "extras": c.MAX_EXTRAS,
    "pending": c.MAX_PENDING,
    "tokens": c.MAX_TOKENS,
    "wars": c.MAX_AMOUNT,
    "spare_civs": c.MOST_DRAWS,
}


def checked_version(version: object, pack: Pack) -> int:
    """By default, the first that can show all of this pack."""
    if version is None:
        return pack.format
    if version not in (1, 2):
        raise ValueError(f"version must be 1 or 2, not {quote(version)}")
    if version == 1 and pack.format > 1:
        raise ValueError(f"The pack {quote(pack.id)} has format 2, so it needs version 2")
    return 1 if version == 1 else 2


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
    if pack.format > 1:
        moves |= {make_move(c.OPTION, c.NO_CARD, nth) for nth in range(c.MAX_OPTIONS)}
        moves |= {make_move(c.RIVAL, c.NO_CARD, seat) for seat in range(c.MAX_PLAYERS)}
        moves |= {with_target(c.PICK, n) for kind in (c.CIV, c.TECH, c.WONDER) for n in cards[kind]}
        slots = [each.move for each in pack.layout.abilities if not each.moment]
        moves |= {c.SKIP, *(make_move(c.PICK_SLOT, card_of(m), nth_of(m)) for m in slots)}
    return moves


class Encoding:
    def __init__(self, pack: Pack, players: int, version: int) -> None:
        self._pack, self._notation, self.version = pack, notation_for(pack), version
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
        if version > 1:
            self.shapes |= self._shapes_of_2(players)
        self.size = sum(map(math.prod, self.shapes.values()))

    def _shapes_of_2(self, players: int) -> dict[str, tuple[int, ...]]:
        layout = self._pack.layout
        is_decision = [effect.operation in _DECISIONS for effect in layout.effects.rows]
        askers = [
            n
            for n, each in enumerate(layout.abilities)
            if each.takes or any(is_decision[each.first_effect : each.first_effect + each.effects])
        ]
        self._askers = {ability: nth for nth, ability in enumerate(askers)}
        lists = len(layout.ability_lists) - 1
        return {
            "phase": (c.DECIDING + 1,),
            "clockwise": (1,),
            "is_ending": (1,),
            "has_placed": (1,),
            "extras": (1,),
            "uses": (3, len(self._slots)),
            "decision": (len(askers),),
            "decision_kind": (len(_DECISIONS),),
            "pending": (players, len(askers)),
            "held": (players, lists),
            "tokens": (players, lists),
            "reserved": (players, len(self._pack.arrays.of_kind[c.WONDER])),
            "wars": (players, 4),
            "spare_civs": (1,),
        }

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
            section[...] = (_HIGHEST if self.version == 1 else _HIGHEST_IN_2).get(name, 1)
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
        if self.version > 1:
            self._observe_2(seen, s, observer)
        return flat

    def _observe_2(
        self, seen: dict[str, NDArray[np.float32]], s: engine.State, observer: int
    ) -> None:
        layout, is_deciding = self._pack.layout, s.phase == c.DECIDING
        seen["clockwise"][0], seen["has_placed"][0] = s.is_clockwise, s.has_placed
        seen["is_ending"][0] = (s.resume if is_deciding else s.phase) == c.CHOOSING
        seen["extras"][0], seen["spare_civs"][0] = s.extras, s.spare_civs
        for slot, how in zip(s.used[: s.used_count], s.used_how, strict=False):
            place = self._slots[self._notation.slot_id(layout.abilities[slot].move)]
            seen["uses"][:, place] += (1, bool(how & c.IS_LOST), bool(how & c.IS_REOPENED))
        if is_deciding:
            ability, row = engine.pending_decisions(s, s.seat)[0]
            seen["decision"][self._askers[ability]] = 1
            seen["decision_kind"][_DECISIONS.index(layout.effects.rows[row].operation)] = 1
        for row in range(s.players):
            seat = (observer + row) % s.players
            for ability, _ in engine.pending_decisions(s, seat):
                seen["pending"][row, self._askers[ability]] += 1
            for number in engine.held_lists(s, seat):
                seen["held"][row, number - 1] = 1
                seen["tokens"][row, number - 1] = engine.tokens_on(s, seat, number)
            for wonder, holder in zip(s.wonders[: s.wonders_left], s.reserved, strict=False):
                seen["reserved"][row, self._place[wonder]] = holder == seat + 1
            lent = s.war_shields[seat]
            seen["wars"][row] = s.wars_won[seat], s.wars_lost[seat], max(lent, 0), max(-lent, 0)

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
