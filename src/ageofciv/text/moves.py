"""Moves in a few words, for a plan."""

from collections.abc import Sequence

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine import moves as codes
from ageofciv.text.language import Language, later

_WITH_A_CARD = {
    c.RISE: later("Rise as {card}"),
    c.ANNEX: later("Annex {card}"),
    c.BUY: later("Buy {card}"),
    c.CHOOSE: later("Exchange with {card}"),
}
_BARE = {c.REST: later("Rest"), c.END: later("End turn")}
_TAKING = {c.TECH: later("Research {card}"), c.WONDER: later("Build {card}")}
_COLOURS = {"white": later("{card} (white slot)"), "red": later("{card} (red slot)")}


def plan_texts(pack: Pack, moves: Sequence[int], tongue: Language) -> list[str]:
    """A pass and the end of the turn go without saying, if there is anything else."""
    told = [move for move in moves if move not in (c.PASS, c.END, c.CHOOSE)]
    return [_move_text(pack, move, tongue) for move in told or [c.END]]


def _move_text(pack: Pack, move: int, tongue: Language) -> str:
    if move in _BARE:
        return tongue.say(_BARE[move])
    card = pack.card(codes.card_of(move))
    name = tongue.name(card)
    if codes.kind_of(move) != c.PLACE:
        return tongue.say(_WITH_A_CARD[codes.kind_of(move)], card=name)
    slots = [spec.slot for panel in card.panels for spec in panel if spec.slot]
    if len(set(slots)) > 1 and codes.nth_of(move) < len(slots):
        name = tongue.say(_COLOURS[slots[codes.nth_of(move)]], card=name)
    if not (target := codes.target_of(move)):
        return name if card.kind in (c.PERMANENT, c.ACTION) else tongue.say("Use {card}", card=name)
    deed = tongue.say(_TAKING[pack.card(target).kind], card=tongue.name(pack.card(target)))
    return (
        deed if card.kind == c.PERMANENT else tongue.say("{deed} with {card}", deed=deed, card=name)
    )
