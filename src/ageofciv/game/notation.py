"""The notation turns the engine's codes for moves into words, and back."""

import re
import weakref
from typing import cast

from ageofciv import engine
from ageofciv.cards.checks import NO_EXCHANGE
from ageofciv.cards.faults import BadValue, fault, near_miss, quote
from ageofciv.cards.normalising import to_half_width
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.text.language import ENGLISH
from ageofciv.text.refusals import refusal_text

VERBS = {
    "rise": c.RISE,
    "annex": c.ANNEX,
    "pass": c.PASS,
    "place": c.PLACE,
    "buy": c.BUY,
    "rest": c.REST,
    "end": c.END,
    "choose": c.CHOOSE,
    "use": c.USE,
    "option": c.OPTION,
    "rival": c.RIVAL,
    "pick": c.PICK,
    "slot": c.PICK_SLOT,
    "skip": c.SKIP,
}
_WORDS = {kind: verb for verb, kind in VERBS.items()}
_FORMS = {
    c.RISE: fault("rise CIV"),
    c.ANNEX: fault("annex CIV"),
    c.PLACE: fault("place SLOT, place SLOT TECH or place SLOT WONDER"),
    c.BUY: fault("buy TILE"),
    c.CHOOSE: fault("choose OPTION or choose {none}", none=NO_EXCHANGE),
    c.USE: fault("use CARD"),
    c.OPTION: fault("option NUMBER, from 1"),
    c.RIVAL: fault("rival SEAT, from 0"),
    c.PICK: fault("pick CARD"),
    c.PICK_SLOT: fault("slot SLOT"),
}
# These moves name a number, which counts from here.
_FIRST_NUMBER = {c.OPTION: 1, c.RIVAL: 0}


class IllegalMove(BadValue):
    """The move cannot be played. The message says why, and the game is unchanged."""


class Move(str):
    """A move is its own notation, so it compares, prints and stores as a string."""

    __slots__ = ()


class Notation(dict[int, Move]):
    """This maps the engine's codes on one pack to moves, and spells each when it is first used."""

    def __init__(self, pack: Pack) -> None:
        # The codec refers back to this, and that cycle must not keep the pack in memory.
        self._weak_pack = weakref.ref(pack)
        self.codes: dict[str, int] = {}
        self.codec = engine.MoveCodec(self, self.codes, self.parse, self.refuse)

    @property
    def _pack(self) -> Pack:
        return cast("Pack", self._weak_pack())

    def refuse(self, code: int, refusal: int, tile: int = 0) -> IllegalMove:
        return IllegalMove(refusal_text(self._pack, code, refusal, ENGLISH, tile))

    def __missing__(self, code: int) -> Move:
        words = [_WORDS[moves.kind_of(code)]]
        if moves.card_of(code):
            words.append(self.slot_id(code))
        elif moves.kind_of(code) in _FIRST_NUMBER:
            words.append(str(moves.nth_of(code) + _FIRST_NUMBER[moves.kind_of(code)]))
        elif code == c.CHOOSE:
            words.append(NO_EXCHANGE)
        if target := moves.target_of(code):
            words.append(self._pack.card(target).id)
        move = self[code] = Move(" ".join(words))
        self.codes[move] = code
        return move

    def slot_id(self, code: int) -> str:
        card, nth = self._pack.card(moves.card_of(code)).id, moves.nth_of(code)
        return f"{card}.{nth + 1}" if nth else card

    def parse(self, move: object) -> int:
        """Return the code of a well-formed move, legal or not."""
        if not isinstance(move, str):
            raise IllegalMove(
                fault("A move is a string such as 'end', not {value}", value=quote(move))
            )
        if (code := self.codes.get(move)) is not None:
            return code
        verb, *names = to_half_width(move).lower().split() or [""]
        if verb not in VERBS:
            raise IllegalMove(
                fault(
                    "{value} is not a move; moves begin with {known}",
                    value=quote(move),
                    known=", ".join(VERBS),
                )
            )
        kind = VERBS[verb]
        if len(names) not in ((1, 2) if kind == c.PLACE else (1,) if kind in _FORMS else (0,)):
            raise IllegalMove(
                fault(
                    "{value} is not a move; write {form}",
                    value=quote(move),
                    form=_FORMS.get(kind, verb),
                )
            )
        if kind == c.CHOOSE and names == [NO_EXCHANGE]:
            return c.CHOOSE
        if kind in _FIRST_NUMBER:
            if not re.fullmatch(f"[{_FIRST_NUMBER[kind]}-9]", names[0]):
                raise IllegalMove(
                    fault(
                        "{value} is not a move; write {form}", value=quote(move), form=_FORMS[kind]
                    )
                )
            return moves.make_move(kind, c.NO_CARD, int(names[0]) - _FIRST_NUMBER[kind])
        if kind == c.PICK:
            return moves.with_target(kind, self._card(names[0]))
        if kind not in (c.PLACE, c.CHOOSE, c.USE, c.PICK_SLOT):
            return moves.make_move(kind, self._card(names[0]) if names else c.NO_CARD, 0)
        card, dot, number = names[0].partition(".")
        if dot and not re.fullmatch(r"[2-9]|1[0-6]", number):
            raise IllegalMove(
                fault(
                    "There is no {value}; slots and options go ID, ID.2, ID.3",
                    value=quote(names[0]),
                )
            )
        code = moves.make_move(kind, self._card(card), int(number or 1) - 1)
        return moves.with_target(code, self._card(names[1])) if names[1:] else code

    def _card(self, name: str) -> int:
        if name not in self._pack.numbers:
            if guess := near_miss(name, self._pack.numbers):
                raise IllegalMove(
                    fault(
                        "There is no card {value} in this pack: did you mean {guess}?",
                        value=quote(name),
                        guess=guess,
                    )
                )
            raise IllegalMove(fault("There is no card {value} in this pack", value=quote(name)))
        return self._pack.numbers[name]


@per_pack
def notation_for(pack: Pack) -> Notation:
    return Notation(pack)
