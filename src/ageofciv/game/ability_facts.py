"""The table's page must know these facts about an ability, beside its words."""

from typing import TypedDict

from ageofciv.cards.pack import Pack
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.engine import constants as c
from ageofciv.game.choices import pieces_of
from ageofciv.game.seat_types import Amounts


class PrintedSlot(TypedDict):
    colour: str
    workers: int
    price: int


class AbilityFacts(TypedDict, total=False):
    number: int
    piece: str
    slot: PrintedSlot
    printed: Amounts
    has_target: bool
    is_free_action: bool
    is_past: bool  # it acts only when its card is gained
    is_foreseen: bool  # the page can show what it would give now


def facts_of(pack: Pack, spec: AbilitySpec, number: int | None) -> AbilityFacts:
    """Describe the ability with this number in the engine. A flat static has no number."""
    if number is None:
        return {}
    row = pack.layout.abilities[number]
    facts: AbilityFacts = {"number": number}
    if row.move:
        [facts["piece"]] = pieces_of(pack, row.move)
    if isinstance(spec, Slot):
        facts["slot"] = {"colour": spec.slot, "workers": row.workers, "price": row.price}
    if not (row.per or row.tribute or row.plunder):
        facts["printed"] = (row.gain_points, row.gain_coins, row.gain_workers)
    if row.takes:
        facts["has_target"] = True
    if row.timing == c.ON_USE:
        facts["is_free_action"] = True
    if row.timing == c.ON_GAINED:
        facts["is_past"] = True
    if row.timing in (0, c.ON_GAME_END) and not row.effects:
        facts["is_foreseen"] = True
    return facts
