"""Find which of the two shipped packs another pack comes from."""

from random import Random

from ageofciv.cards.loading import FIRST_EDITION, SHIPPED_FILES, shipped_pack
from ageofciv.cards.pack import Pack, per_pack

BLANK_ID = "my-pack"  # of a file that extends an edition, until its author changes that


def changed_cards(old: Pack, new: Pack) -> list[str]:
    """Return the ids of the cards in `new` that are missing from `old` or differ there."""
    cards = new.spec.cards
    return [c.id for c in cards if c.id not in old.numbers or old.find(c.id) != c]


@per_pack
def edition_of(pack: Pack) -> str:
    """Return the name of the shipped pack that shares the most cards with this one.

    A pack of format 1 always comes from the first edition, since it cannot hold the newer cards.
    """
    names = [FIRST_EDITION] if pack.format == 1 else list(SHIPPED_FILES)
    return min(names, key=lambda name: len(changed_cards(shipped_pack(name), pack)))


def base_of(pack: Pack) -> Pack:
    return shipped_pack(edition_of(pack))


def own_cards(pack: Pack, rng: Random | None = None) -> list[str]:
    """Return the ids of the cards that its author has added, and then of those that they changed.

    `rng` shuffles each of the two groups.
    """
    base = base_of(pack)
    ids = changed_cards(base, pack)
    return sorted(rng.sample(ids, len(ids)) if rng else ids, key=base.numbers.__contains__)


def has_shipped_cards(pack: Pack) -> bool:
    """Return whether the pack has exactly the cards of a shipped pack.

    Its name is ignored, since stored games hold the first edition under the name that it had then.
    """
    return pack.spec.cards == base_of(pack).spec.cards
