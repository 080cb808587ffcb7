"""What the table's page must know of an ability, beside its words."""

from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.engine import constants as c
from ageofciv.game.choices import pieces_of


def facts_of(pack: Pack, spec: AbilitySpec, number: int | None) -> dict[str, Any]:
    """`number` is the engine's. A flat static has none."""
    if number is None:
        return {}
    row = pack.layout.abilities[number]
    facts: dict[str, Any] = {"number": number}
    if row.move:
        [facts["piece"]] = pieces_of(pack, row.move)
    if isinstance(spec, Slot):
        facts["slot"] = {"colour": spec.slot, "workers": row.workers, "price": row.price}
    if not (row.per or row.tribute or row.plunder):
        facts["printed"] = (row.gain_points, row.gain_coins, row.gain_workers)
    flags = {
        "has_target": row.takes,
        "is_free_action": row.timing == c.ON_USE,
        "is_past": row.timing == c.ON_GAINED,
        "is_foreseen": row.timing in (0, c.ON_GAME_END) and not row.effects,
    }
    return facts | {flag: True for flag, is_set in flags.items() if is_set}
