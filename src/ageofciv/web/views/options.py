"""What the player may do now, with each outcome, and why not the rest. The engine decides.

A piece is something to click: `card:ID`, `slot:ID`, `choose:ID`, `pass`, `rest`, `end` or `undo`.
"""

from dataclasses import dataclass

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.engine.records import Panel
from ageofciv.game.game import Game, setup_of, state_of
from ageofciv.game.history import Preview, preview
from ageofciv.game.notation import notation_for
from ageofciv.text.language import Language, later
from ageofciv.text.previews import preview_texts
from ageofciv.text.refusals import refusal_text

_LABELS = {
    c.RISE: later("Rise"),
    c.ANNEX: later("Annex"),
    c.PASS: later("Pass"),
    c.PLACE: later("Place"),
    c.BUY: later("Buy"),
    c.REST: later("Rest"),
    c.END: later("End turn"),
    c.CHOOSE: later("Exchange"),
}
_TAKING = {c.TECH: later("Research"), c.WONDER: later("Build")}
_HINTS = {
    c.RISE: later("It leads, with both abilities."),
    c.ANNEX: later("You gain its legacy only."),
    c.PASS: later("You take no civilization this turn."),
}
_ABOUT_THE_TARGET = (c.ALREADY_RESEARCHED, c.NO_ARROW, c.NOT_ON_OFFER)


@dataclass(frozen=True)
class Choice:
    move: str
    pieces: list[str]
    label: str
    outcome: Preview
    reasons: list[str]
    warning: str
    hint: str
    confirm: bool


class Options:
    """Empty unless it `is_my_turn`."""

    def __init__(self, game: Game, tongue: Language, *, is_my_turn: bool) -> None:
        self._game, self._tongue = game, tongue
        self._state, self._pack = state_of(game), setup_of(game).pack
        self._notation = notation_for(self._pack)
        self._legal = engine.legal_moves(self._state) if is_my_turn else []
        self.can_place = any(moves.kind_of(move) == c.PLACE for move in self._legal)
        self.choices = [self._choice(move) for move in self._legal]
        self.legal = {piece for choice in self.choices for piece in choice.pieces}
        self.refusals: dict[str, str] = {}  # by piece, or by a slot and a target with a space
        if is_my_turn:
            self._explain_refusals()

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

    def _choice(self, move: int) -> Choice:
        outcome = preview(self._game, move)
        reasons = preview_texts(self._pack, self._state.seat, outcome.happenings, self._tongue)
        warning = self._warning(move)
        hint = self._tongue.say(_HINTS.get(moves.kind_of(move), ""))
        # With nothing else left to do, a button that ends the turn is its own confirmation.
        is_closing = moves.kind_of(move) in (c.END, c.CHOOSE)
        confirm = bool(warning) or (outcome.is_final and not is_closing)
        label = _LABELS[c.END if move == c.CHOOSE else moves.kind_of(move)]
        if target := moves.target_of(move):
            label = _TAKING[self._pack.card(target).kind]
        label = self._tongue.say(label)
        return Choice(
            self._notation[move],
            self._pieces(move),
            label,
            outcome,
            reasons,
            warning,
            hint,
            confirm,
        )

    def _warning(self, move: int) -> str:
        if move == c.END and c.REST in self._legal:  # R7
            return self._tongue.say(
                "Are you sure? You have placed no worker, and could rest instead."
            )
        if move == c.END and self.can_place:
            return self._tongue.say("Are you sure? You can still place a worker.")
        if move == c.REST:
            return self._tongue.say("Resting ends your turn.")
        return ""

    def _explain_refusals(self) -> None:
        s, layout = self._state, self._pack.layout
        tiles = s.innovations[: s.innovations_left]
        plain = [c.REST, c.END, *(moves.make_move(c.RISE, civ, 0) for civ in s.market)]
        plain += [moves.make_move(c.BUY, tile, 0) for tile in tiles]
        targets = {
            c.TECH: [self._pack.numbers[tech.id] for tech in self._pack.spec.tech],
            c.WONDER: s.wonders[: s.wonders_left],
        }
        tried: dict[str, list[int]] = {self._pieces(move)[0]: [move] for move in plain}
        for panel in self._panels_on_the_table():
            for slot in layout.abilities[panel.first_slot : panel.slots_end]:
                aimed = [moves.with_target(slot.move, t) for t in targets.get(slot.takes, ())]
                for move in aimed or [slot.move]:
                    pieces = self._pieces(move)
                    for key in {*pieces, " ".join(pieces)}:
                        tried.setdefault(key, []).append(move)
        for key, attempts in tried.items():
            refused = [(engine.check(s, move), move) for move in attempts]
            if all(refusal for refusal, _ in refused):
                refusal, move = min(refused, key=lambda pair: _remoteness(pair[0], key))
                self.refusals[key] = self._refusal_text(key, move, refusal)

    def _refusal_text(self, key: str, move: int, refusal: int) -> str:
        is_slot_alone = key.startswith("slot:") and " " not in key
        if is_slot_alone and refusal in (c.NEEDS_TECH, c.NEEDS_WONDER, *_ABOUT_THE_TARGET):
            return self._tongue.say("Nothing is left for this slot to take")
        return refusal_text(self._pack, move, refusal, self._tongue)

    def _panels_on_the_table(self) -> list[Panel]:
        s, layout = self._state, self._pack.layout
        common = [*(self._pack.numbers[card.id] for card in self._pack.spec.permanent), *s.actions]
        panels = [*(layout.cards[card].panel for card in common), *engine.held_panels(s, s.seat)]
        return [layout.panels[panel] for panel in panels]


def _remoteness(refusal: int, key: str) -> tuple[int, int]:
    """Of several refusals, the one nearest to success is the most use."""
    reason, need, _ = moves.unpack_refusal(refusal)
    if reason in _ABOUT_THE_TARGET:
        return (0 if key.startswith("card:") else 3), 0
    return {c.TOO_FEW_COINS: 1, c.NOT_UNDER_TILE: 4, c.ALREADY_USED: 4}.get(reason, 2), need
