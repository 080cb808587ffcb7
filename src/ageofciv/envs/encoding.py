"""Every environment shares these actions, observations and rewards. See docs/research.md."""

import math
import operator
from array import array
from contextlib import suppress
from itertools import accumulate
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ageofciv import engine
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import InnovationSpec
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, make_move, nth_of, with_target
from ageofciv.envs.builds import Encoder, Masker, reward_of
from ageofciv.envs.encoder import LARGEST_BYTE
from ageofciv.game.notation import IllegalMove, Move, notation_for
from ageofciv.text.decisions import QUESTIONS

VERSION = 2  # of the layout of actions and observations
# These kinds of decision have a flag with every pack. Any other has one if the pack uses it.
_FIXED_DECISIONS = (c.GIVE, c.STEAL, *range(c.FIRST_DECISION, c.TAKE_CIV + 1))
# These bounds are part of the layout, since a trained model refuses a space that has others.
_HIGHEST = {
    "market_coins": c.MAX_DRAWS,
    "leaving": c.MAX_WORKERS,
    "counts": 28_512,
    "uses": c.MAX_WORKERS,
    "extras": c.MAX_EXTRAS,
    "pending": c.MAX_PENDING,
    "tokens": c.MAX_TOKENS,
    "wars": c.MAX_AMOUNT,
    "spare_civs": c.MAX_DRAWS,
}


def check_version(version: object) -> None:
    """Refuse a program that asks for another layout, since it would misread this one."""
    if version == 1:
        raise ValueError(
            f"Version 1 of the actions and observations was removed. Give version={VERSION} and "
            "train your model again. For the cards that version 1 played by default, give the "
            'pack "first-edition" too.'
        )
    if version not in (None, VERSION):
        raise ValueError(f"version must be {VERSION}, not {quote(version)}")


def check_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    with suppress(TypeError, ValueError):
        if (found := np.dtype(dtype)) in (np.float32, np.uint8):
            return found
    raise ValueError(f"dtype must be np.float32 or np.uint8, not {quote(dtype)}")


def rewards(s: engine.State) -> list[float]:
    return [reward_of(s, seat) for seat in range(s.players)]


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
    moves |= {make_move(c.OPTION, c.NO_CARD, nth) for nth in range(c.MAX_OPTIONS)}
    moves |= {make_move(c.RIVAL, c.NO_CARD, seat) for seat in range(c.MAX_PLAYERS)}
    moves |= {with_target(c.PICK, n) for kind in (c.CIV, c.TECH, c.WONDER) for n in cards[kind]}
    slots = [each.move for each in pack.layout.abilities if not each.timing]
    moves |= {c.SKIP, *(make_move(c.PICK_SLOT, card_of(m), nth_of(m)) for m in slots)}
    return moves


def _decisions(pack: Pack) -> list[int]:
    """List the operations that have a flag, so that a new gain changes no other pack's layout."""
    used = {effect.operation for effect in pack.layout.effects.rows} & QUESTIONS.keys()
    return [*_FIXED_DECISIONS, *sorted(used.difference(_FIXED_DECISIONS))]


def _askers(pack: Pack) -> list[int]:
    """List the abilities that can leave a decision."""
    is_decision = [effect.operation in QUESTIONS for effect in pack.layout.effects.rows]
    return [
        n
        for n, each in enumerate(pack.layout.abilities)
        if each.takes or any(is_decision[each.first_effect : each.first_effect + each.effects])
    ]


class Encoding:
    def __init__(self, pack: Pack, players: int) -> None:
        self._pack, self._notation = pack, notation_for(pack)
        self.codes = sorted(_all_moves(pack), key=self._notation.__getitem__)
        self.moves: tuple[Move, ...] = tuple(self._notation[code] for code in self.codes)
        self.masker = Masker(self.codes)
        self.legal_actions, self.action_of = self.masker.legal_actions, self.masker.action_of

        layout, cards = pack.layout, pack.arrays.of_kind
        slots = {self._notation.slot_id(a.move) for a in layout.abilities if not a.timing}
        self._slots = {slot: nth for nth, slot in enumerate(sorted(slots))}
        limited = [n for n, a in enumerate(layout.abilities) if a.once or a.timing == c.ON_CHOICE]
        limited.sort(key=lambda n: (layout.abilities[n].ability_list, layout.abilities[n].bit))
        self._limited = {ability: nth for nth, ability in enumerate(limited)}
        self._askers = {ability: nth for nth, ability in enumerate(_askers(pack))}
        self._decisions = _decisions(pack)
        lists = len(layout.ability_lists) - 1
        civs, wonders, tiles = len(cards[c.CIV]), len(cards[c.WONDER]), len(cards[c.INNOVATION])
        self.shapes: dict[str, tuple[int, ...]] = {
            "round": (c.ROUNDS,),
            "phase": (c.DECIDING + 1,),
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
            "clockwise": (1,),
            "is_ending": (1,),
            "has_placed": (1,),
            "extras": (1,),
            "uses": (3, len(slots)),
            "decision": (len(self._askers),),
            "decision_kind": (len(self._decisions),),
            "pending": (players, len(self._askers)),
            "held": (players, lists),
            "tokens": (players, lists),
            "reserved": (players, wonders),
            "wars": (players, 4),
            "spare_civs": (1,),
        }
        *starts, self.size = accumulate(map(math.prod, self.shapes.values()), initial=0)
        self._starts = dict(zip(self.shapes, starts, strict=True))
        self.encoder = Encoder(pack.arrays, self.size, self._starts, self._tables())

    def _tables(self) -> dict[str, "array[int]"]:
        """Make the encoder's look-up tables, by the number of a list, ability or effect."""
        layout = self._pack.layout
        abilities, lists = range(len(layout.abilities)), range(len(layout.ability_lists))
        tables = {
            "flag": [place for number in lists for place in self._flags_of(number)],
            "slot": [
                0 if each.timing else self._slots[self._notation.slot_id(each.move)]
                for each in layout.abilities
            ],
            "limited": [self._limited.get(n, -1) for n in abilities],
            "asker": [self._askers.get(n, 0) for n in abilities],
            "kind": [
                self._decisions.index(each.operation) if each.operation in QUESTIONS else -1
                for each in layout.effects.rows
            ],
        }
        return {name: array("i", numbers) for name, numbers in tables.items()}

    def _flags_of(self, ability_list: int) -> list[int]:
        """List where each player's flag for a list's card is, or else their flag in `held`."""
        layout, card = self._pack.layout, ability_list and self._card_shown_for(ability_list)
        kind, parts = layout.cards[card].kind, {c.CIV: "civs", c.TECH: "techs", c.WONDER: "wonders"}
        part = parts.get(kind, "held")
        place = card - self._pack.arrays.of_kind[kind][0] if kind in parts else ability_list - 1
        first = self._starts[part] + place
        return [first + row * self.shapes[part][1] for row in range(c.MAX_PLAYERS)]

    def _card_shown_for(self, ability_list: int) -> int:
        """A special technology's lists count as the technologies that they cover."""
        layout = self._pack.layout
        number = layout.ability_lists[ability_list].card
        if isinstance(card := self._pack.card(number), InnovationSpec):
            covered = layout.covered(card)[ability_list - layout.cards[number].ability_list]
            return self._pack.numbers[covered.id]
        return number

    def legal_code(self, s: engine.State, action: int) -> int:
        code = self._notation.codes[self.move_of(action)]
        if refusal := engine.check(s, code):
            raise self._notation.refuse(code, refusal, s.innovation[s.seat])
        return code

    def move_of(self, action: SupportsIndex) -> Move:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.moves):
            last = len(self.moves) - 1
            raise IllegalMove(f"An action is a whole number from 0 to {last}, not {quote(action)}")
        return self.moves[number]

    def sections(self, flat: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Return named views of an observation, or of an array of them."""
        if flat.shape[-1:] != (self.size,):
            raise ValueError(f"An observation has {self.size} numbers, not the shape {flat.shape}")
        parts = np.split(flat, list(self._starts.values())[1:], axis=-1)
        return {
            name: part.reshape(*flat.shape[:-1], *shape)
            for (name, shape), part in zip(self.shapes.items(), parts, strict=True)
        }

    def highest(self, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        flat = np.ones(self.size, np.float32)
        for name, section in self.sections(flat).items():
            section[...] = _HIGHEST.get(name, 1)
        return flat.clip(max=LARGEST_BYTE).astype(np.uint8) if dtype == np.uint8 else flat

    def observe(
        self, s: engine.State, observer: int, dtype: DTypeLike = np.float32
    ) -> NDArray[Any]:
        out = np.empty(self.size, dtype)
        (self.encoder.fill if out.itemsize == 1 else self.encoder.fill_floats)(s, observer, out)
        return out

    def mask(self, s: engine.State) -> NDArray[np.int8]:
        flags = np.zeros(len(self.moves), np.int8)
        self.masker.fill(s, flags)
        return flags


encoding_for = per_pack(Encoding)
