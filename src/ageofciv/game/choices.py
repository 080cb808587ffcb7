"""What the player may do now, each with its outcome. The engine decides.

A piece is something to press: `card:ID`, `slot:ID`, `choose:ID`, `pass`, `rest` or `end`.
"""

from typing import Any

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.game.history import is_between_turns, is_final, play_step
from ageofciv.game.notation import notation_for
from ageofciv.game.position import Section, cards_of, counts_of, turn_of
from ageofciv.text.language import N_, Language
from ageofciv.text.log_events import LogEvent
from ageofciv.text.previews import preview_texts

Choice = dict[str, Any]
_TAKES_A_CARD = (c.RISE, c.ANNEX, c.BUY)


@per_pack
def pieces_of(pack: Pack, move: int) -> tuple[str, ...]:
    notation, kind = notation_for(pack), moves.kind_of(move)
    if not moves.card_of(move) or kind == c.CHOOSE:
        return (notation[move].replace(" ", ":"),)
    if kind != c.PLACE:
        return (f"card:{pack.card(moves.card_of(move)).id}",)
    slot, target = f"slot:{notation.slot_id(move)}", moves.target_of(move)
    return (slot, f"card:{pack.card(target).id}") if target else (slot,)


@per_pack
def _notes(pack: Pack, seat: int, events: tuple[LogEvent, ...], language: Language) -> list[str]:
    return preview_texts(pack, seat, events, language)


def choices_in(pack: Pack, s: engine.State, language: Language) -> list[Choice]:
    """An outcome holds what changes in the mover's sections of the position, and nothing unseen."""
    legal, seat, notation = engine.legal_moves(s), s.seat, notation_for(pack)
    turn, counts, cards = turn_of(s), counts_of(s, seat), cards_of(pack, s, seat)
    choices = []
    for move in legal:
        after, kind = s.copy(), moves.kind_of(move)
        engine.forget_deck(after)
        events = tuple(play_step(after, move).log_events)
        ending = {"phase": "ended", "placed": []}
        outcome = {
            "turn": ending if is_between_turns(after) else _changes(turn, turn_of(after)),
            "player": _changes(counts, counts_of(after, seat)),
        }
        choice: Choice = {"move": notation[move], "pieces": pieces_of(pack, move)}
        if target := moves.target_of(move):
            choice["price"] = -events[0].coins
        if target or kind in _TAKES_A_CARD:
            outcome["empire"] = _changes(cards, cards_of(pack, after, seat))
        details = {
            "outcome": outcome,
            "notes": _notes(pack, seat, events, language),
            "not_returning": max(after.on_red - s.on_red, 0),
            "is_final": is_final(move, after),
            "warning": kind in (c.END, c.REST) and language.say(_warning(move, legal)),
        }
        choices.append(choice | {key: value for key, value in details.items() if value})
    return choices


def _changes(before: Section, after: Section) -> Section:
    return {key: value for key, value in after.items() if value != before[key]}


def _warning(move: int, legal: list[int]) -> str:
    if move == c.REST:
        return N_("Resting ends your turn.")
    if c.REST in legal:  # R7
        return N_("Are you sure? You have placed no worker, and could rest instead.")
    can_place = any(moves.kind_of(each) == c.PLACE for each in legal)
    return N_("Are you sure? You can still place a worker.") if can_place else ""
