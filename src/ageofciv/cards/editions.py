"""Find which of the two shipped packs another pack comes from."""

from ageofciv.cards.editing.edits import changed_cards
from ageofciv.cards.loading import FIRST_EDITION, SHIPPED_FILES, shipped_pack
from ageofciv.cards.pack import Pack, per_pack


@per_pack
def edition_of(pack: Pack) -> str:
    """Return the name of the shipped pack that shares the most cards with this one.

    A pack of format 1 always comes from the first edition, since it cannot hold the newer cards.
    """
    names = [FIRST_EDITION] if pack.format == 1 else list(SHIPPED_FILES)
    return min(names, key=lambda name: len(changed_cards(shipped_pack(name), pack)))


def base_of(pack: Pack) -> Pack:
    return shipped_pack(edition_of(pack))


def has_shipped_cards(pack: Pack) -> bool:
    """Whether the pack has exactly the cards of a shipped pack.

    Its name is ignored, since stored games hold the first edition under the name that it had then.
    """
    return pack.spec.cards == base_of(pack).spec.cards
