"""Name the two technology spaces that a special technology tile covers after that tile (I4)."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import TechSpec
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.engine import constants as c
from ageofciv.text.language import N_, Language

_SPACES = {1: N_("{card} (bottom row)"), 2: N_("{card} (middle row)")}


def name_under(pack: Pack, card: int, tile: int, language: Language) -> str:
    """Return a card's name as a player with this tile sees it. `tile` is 0 for none."""
    if row := _covered_row(pack, card, tile):
        return language.say(_SPACES[row], card=language.name(pack.card(tile)))
    return language.name(pack.card(card))


def abilities_under(pack: Pack, card: int, tile: int) -> list[AbilitySpec]:
    if row := _covered_row(pack, card, tile):
        return pack.card(tile).ability_lists[row - 1]
    return [spec for ability_list in pack.card(card).ability_lists for spec in ability_list]


def _covered_row(pack: Pack, card: int, tile: int) -> int:
    spec, cards = pack.card(card), pack.layout.cards
    if tile and isinstance(spec, TechSpec) and cards[card].spaces & cards[tile].spaces:
        return spec.row if spec.row < c.TECH_ROWS else 0
    return 0
