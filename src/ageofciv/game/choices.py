"""What the player may do now, with each outcome, and why not the rest. The engine decides.

A piece is something to click: `card:ID`, `slot:ID`, `choose:ID`, `pass`, `rest`, `end` or `undo`.
"""

from functools import cache, lru_cache, partial
from typing import Any

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.game.history import COUNTED, Preview, preview_from
from ageofciv.game.notation import notation_for
from ageofciv.text.language import N_, Language
from ageofciv.text.previews import preview_texts
from ageofciv.text.refusals import refusal_text

_LABELS = {
    c.RISE: N_("Rise"),
    c.ANNEX: N_("Annex"),
    c.PASS: N_("Pass"),
    c.PLACE: N_("Place"),
    c.BUY: N_("Buy"),
    c.REST: N_("Rest"),
    c.END: N_("End turn"),
    c.CHOOSE: N_("Exchange"),
}
_TAKING = {c.TECH: N_("Research"), c.WONDER: N_("Build")}
_HINTS = {
    c.RISE: N_("It leads, with both abilities."),
    c.ANNEX: N_("You gain its legacy only."),
    c.PASS: N_("You take no civilization this turn."),
}
_ABOUT_THE_TARGET = (c.ALREADY_RESEARCHED, c.NO_ARROW, c.NOT_ON_OFFER)


class Wording:
    """Choices and refusals in one language. The same few recur at every table, so they are kept."""

    def __init__(self, pack: Pack, language: Language) -> None:
        self._pack, self._language, self._notation = pack, language, notation_for(pack)
        self._naming = lru_cache(maxsize=4096)(self._name)
        self._reasons = lru_cache(maxsize=8192)(partial(preview_texts, pack, language=language))
        self._explained = lru_cache(maxsize=4096)(self._refusal)
        self.refusals = lru_cache(maxsize=4096)(self._refusals)
        self.slots = cache(self._slots)
        self.attempts = lru_cache(maxsize=1024)(self._attempts)
        self.pieces = lru_cache(maxsize=4096)(self._pieces)
        self.techs = tuple(pack.numbers[tech.id] for tech in pack.spec.tech)
        self.permanent = [pack.numbers[card.id] for card in pack.spec.permanent]

    def _pieces(self, move: int) -> list[str]:
        if not moves.card_of(move) or moves.kind_of(move) == c.CHOOSE:
            return [self._notation[move].replace(" ", ":")]
        if moves.kind_of(move) != c.PLACE:
            return [self._card_piece(moves.card_of(move))]
        target = moves.target_of(move)
        return [
            f"slot:{self._notation.slot_id(move)}",
            *([self._card_piece(target)] if target else []),
        ]

    def _card_piece(self, card: int) -> str:
        return f"card:{self._pack.card(card).id}"

    def choice(self, move: int, seat: int, outcome: Preview, warning: str) -> dict[str, Any]:
        kind = moves.kind_of(move)
        counts: list[tuple[object, ...]] = [
            ("count", noun, before, after)
            for noun, before, after in zip(COUNTED, outcome.before, outcome.after, strict=True)
            if before != after or (noun == "worker" and kind in (c.RISE, c.ANNEX))
        ]
        if kind == c.PLACE:
            counts.append(("hand", *outcome.hand, outcome.not_returning))
        return {
            **self._naming(move, warning, outcome.is_final),
            "outcome": counts,
            "reasons": self._reasons(seat, outcome.log_events),
        }

    def _name(self, move: int, warning: str, is_final: bool) -> dict[str, Any]:
        say, kind = self._language.say, moves.kind_of(move)
        label = _LABELS[c.END if move == c.CHOOSE else kind]
        if target := moves.target_of(move):
            label = _TAKING[self._pack.card(target).kind]
        return {
            "move": self._notation[move],
            "pieces": self.pieces(move),
            "label": say(label),
            # With nothing else left to do, a button that ends the turn is its own confirmation.
            "confirm": bool(warning) or (is_final and kind not in (c.END, c.CHOOSE)),
            "warning": say(warning),
            "hint": say(_HINTS.get(kind, "")),
        }

    def _slots(self, number: int) -> tuple[tuple[int, ...], ...]:
        """An ability list's moves: those with no target, those for a technology, and for a wonder."""
        layout = self._pack.layout
        slots = layout.abilities[
            layout.ability_lists[number].first_slot : layout.ability_lists[number].slots_end
        ]
        plain = tuple([slot.move for slot in slots if slot.takes not in _TAKING])
        return plain, *[
            tuple([slot.move for slot in slots if slot.takes == kind]) for kind in _TAKING
        ]

    def _attempts(self, slots: tuple[int, ...], targets: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([moves.with_target(m, target) for m in slots for target in targets]) or slots

    def _refusals(self, attempts: tuple[int, ...], verdicts: tuple[int, ...]) -> dict[str, str]:
        """For each piece, and each pair of them, that is part of no legal move."""
        nearest: dict[str, tuple[tuple[int, int], str]] = {}
        possible: set[str] = set()
        for move, refusal in zip(attempts, verdicts, strict=True):
            for key in {*self.pieces(move), " ".join(self.pieces(move))}:
                if not refusal:
                    possible.add(key)
                    continue
                found = self._explained(key, move, refusal)
                if key not in nearest or found[0] < nearest[key][0]:
                    nearest[key] = found
        return {key: text for key, (_, text) in nearest.items() if key not in possible}

    def _refusal(self, key: str, move: int, refusal: int) -> tuple[tuple[int, int], str]:
        """How far the move is from success, and why it fails."""
        is_slot_alone = key.startswith("slot:") and " " not in key
        if is_slot_alone and refusal in (c.NEEDS_TECH, c.NEEDS_WONDER, *_ABOUT_THE_TARGET):
            text = self._language.say("Nothing is left for this slot to take")
        else:
            text = refusal_text(self._pack, move, refusal, self._language)
        return _remoteness(refusal, key), text


wording_for = per_pack(Wording)


class Choices:
    """Empty unless it `is_my_turn`."""

    def __init__(
        self, pack: Pack, s: engine.State, language: Language, *, is_my_turn: bool
    ) -> None:
        self.can_place = self.can_rest = self.can_pass = False
        self.described: list[dict[str, Any]] = []
        self.refusals: dict[str, str] = {}  # by piece, or by a slot and a target with a space
        self.legal = engine.legal_moves(s) if is_my_turn else []
        if is_my_turn:
            self._state, self._layout, self._words = s, pack.layout, wording_for(pack, language)
            self.can_place = any(moves.kind_of(move) == c.PLACE for move in self.legal)
            self.can_rest, self.can_pass = c.REST in self.legal, c.PASS in self.legal
            self.described = [
                self._words.choice(move, s.seat, preview_from(s, move), self._warning(move))
                for move in self.legal
            ]
            self._explain_refusals()

    def exchanges(self) -> tuple[tuple[str, int], ...]:
        """Those on offer now, each with its piece."""
        legal = set(self.legal)
        return tuple(
            (self._words.pieces(ability.move)[0], index)
            for index, ability in enumerate(self._layout.abilities)
            if ability.moment == c.ON_CHOICE and ability.move in legal
        )

    def allow_only(self, move: str, why: str) -> None:
        [allowed] = [choice for choice in self.described if choice["move"] == move]
        for pieces in (choice["pieces"] for choice in self.described):
            self.refusals |= dict.fromkeys([*pieces, " ".join(pieces)], why)
        for key in (*allowed["pieces"], " ".join(allowed["pieces"])):
            self.refusals.pop(key, None)
        self.described = [allowed]

    def _warning(self, move: int) -> str:
        if move == c.END and self.can_rest:  # R7
            return N_("Are you sure? You have placed no worker, and could rest instead.")
        if move == c.END and self.can_place:
            return N_("Are you sure? You can still place a worker.")
        return N_("Resting ends your turn.") if move == c.REST else ""

    def _explain_refusals(self) -> None:
        check = partial(engine.check, self._state)
        for slots, targets in self._attempts():
            attempts = self._words.attempts(slots, targets)
            self.refusals.update(self._words.refusals(attempts, tuple(map(check, attempts))))

    def _attempts(self) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        """Moves and their targets, in sets that have no piece in common."""
        s, layout, words = self._state, self._layout, self._words
        market = tuple([moves.make_move(c.RISE, civ, 0) for civ in s.market if civ])
        tiles = tuple([moves.make_move(c.BUY, n, 0) for n in s.innovations[: s.innovations_left]])
        found: list[tuple[tuple[int, ...], tuple[int, ...]]] = [
            (market, ()),
            (tiles, ()),
            ((c.REST, c.END), ()),
        ]
        common = [layout.cards[card].ability_list for card in (*words.permanent, *s.actions)]
        research: tuple[int, ...] = ()
        building: tuple[int, ...] = ()
        for ability_list in (*common, *engine.held_lists(s, s.seat)):
            plain, for_techs, for_wonders = words.slots(ability_list)
            research, building = research + for_techs, building + for_wonders
            if plain:
                found.append((plain, ()))
        return [*found, (research, words.techs), (building, tuple(s.wonders[: s.wonders_left]))]


def _remoteness(refusal: int, key: str) -> tuple[int, int]:
    """Of several refusals, the one nearest to success is the most use."""
    reason, need, _ = moves.unpack_refusal(refusal)
    if reason in _ABOUT_THE_TARGET:
        return (0 if key.startswith("card:") else 3), 0
    return {c.TOO_FEW_COINS: 1, c.NOT_UNDER_TILE: 4, c.ALREADY_USED: 4}.get(reason, 2), need
