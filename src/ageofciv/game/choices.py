"""What the player may do now, each with its outcome. The engine decides.

A piece is something to press: `card:ID`, `slot:ID`, `choose:ID`, `use:ID`, `pass`, `rest` or
`end`. The choices of a decision need none, since the page lists them.
"""

from collections.abc import Sequence
from typing import Any

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.history import is_between_turns, is_final, play_step
from ageofciv.game.notation import notation_for
from ageofciv.game.position import Section, cards_of, counts_of, turn_of
from ageofciv.text.abilities import CardText
from ageofciv.text.covering import abilities_under
from ageofciv.text.decisions import Decision, choice_text, decision_in
from ageofciv.text.language import N_, Language
from ageofciv.text.log_events import LogEvent, abridged
from ageofciv.text.previews import preview_texts

Choice = dict[str, Any]
UNITS_A_CHOICE = 10  # of an allowance
NOTES = 12  # on single abilities, for one choice
CHOICES_IN_FULL = 300  # any further ones come without their notes and their cards


@per_pack
def pieces_of(pack: Pack, move: int) -> tuple[str, ...]:
    notation, kind = notation_for(pack), moves.kind_of(move)
    if not moves.card_of(move) or kind in (c.CHOOSE, c.USE, c.PICK_SLOT):
        return (notation[move].replace(" ", ":"),)
    if kind != c.PLACE:
        return (f"card:{pack.card(moves.card_of(move)).id}",)
    slot, target = f"slot:{notation.slot_id(move)}", moves.target_of(move)
    return (slot, f"card:{pack.card(target).id}") if target else (slot,)


@per_pack
def _notes(pack: Pack, seat: int, events: tuple[LogEvent, ...], language: Language) -> list[str]:
    return preview_texts(pack, seat, events, language)


def choices_in(
    pack: Pack, s: engine.State, language: Language, allowance: Allowance = UNLIMITED
) -> list[Choice]:
    """An outcome holds what changes in the mover's sections of the position, and nothing unseen."""
    legal, seat, notation = engine.legal_moves(s), s.seat, notation_for(pack)
    turn, counts, cards = turn_of(pack, s), counts_of(s, seat), cards_of(pack, s, seat)
    choices, decision = [], decision_in(pack, s)
    allowance.spend(UNITS_A_CHOICE * len(legal))
    for number, move in enumerate(legal):
        is_in_full = number < CHOICES_IN_FULL
        after, kind = s.copy(), moves.kind_of(move)
        engine.forget_deck(after)
        events = play_step(after, move).log_events
        allowance.spend(len(events))
        ending = {"phase": "ended", "placed": []}
        outcome = {
            "turn": ending if is_between_turns(after) else _changes(turn, turn_of(pack, after)),
            "player": _changes(counts, counts_of(after, seat)),
        }
        choice: Choice = {"move": notation[move], "pieces": pieces_of(pack, move)}
        if decision:
            choice |= _answer(pack, s, decision, move, language)
        elif moves.target_of(move):
            choice["price"] = -events[0].coins
        if is_in_full:
            outcome["empire"] = _changes(cards, cards_of(pack, after, seat))
        details = {
            "outcome": outcome,
            "notes": is_in_full and _notes(pack, seat, tuple(abridged(events, NOTES)), language),
            "not_returning": max(after.on_red - s.on_red, 0),
            "is_final": is_final(move, after),
            "warning": kind in (c.END, c.REST) and language.say(_warning(move, legal)),
        }
        choices.append(choice | {key: value for key, value in details.items() if value})
    return choices


def _answer(
    pack: Pack, s: engine.State, decision: Decision, move: int, language: Language
) -> Choice:
    """With the card or the rival that it picks, and the ability list or slot that it is after."""
    kind, tile = moves.kind_of(move), s.innovation[s.seat]
    answer: Choice = {"label": choice_text(pack, decision, move, tile, language)}
    if kind == c.RIVAL:
        answer["rival"] = moves.nth_of(move)
    if card := moves.target_of(move) or moves.card_of(move):
        answer["card"] = pack.card(card).id
        specs: Sequence[AbilitySpec] = abilities_under(pack, card, tile)
        if kind == c.PICK_SLOT:
            specs = [spec for spec in specs if isinstance(spec, Slot)][moves.nth_of(move) :][:1]
        elif pack.card(card).kind == c.CIV and decision.operation != c.TAKE_BONUS:
            specs = pack.card(card).ability_lists[decision.detail != c.MAINS]
        elif decision.operation == c.TAKE_BONUS:
            specs = []
        answer["text"] = language.sentences(map(CardText(pack, language).ability, specs))
    return answer


def _changes(before: Section, after: Section) -> Section:
    return {key: value for key, value in after.items() if value != before[key]}


def _warning(move: int, legal: list[int]) -> str:
    if move == c.REST:
        return N_("Resting ends your turn.")
    if c.REST in legal:  # R7
        return N_("Are you sure? You have placed no worker, and could rest instead.")
    can_place = any(moves.kind_of(each) == c.PLACE for each in legal)
    return N_("Are you sure? You can still place a worker.") if can_place else ""
