"""Find which of the two shipped packs another pack comes from."""

import hashlib
import json
from functools import cache
from pathlib import Path
from random import Random

from ageofciv.cards.loading import FIRST_EDITION, SHIPPED_FILES, shipped_pack
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import CardSpec
from ageofciv.cards.verbs.inputs import written

FORMER_CARDS = Path(__file__).parent / "packs" / "former-cards.txt"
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


def card_digest(card: CardSpec) -> str:
    data = json.dumps(written(card), separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(data.encode()).hexdigest()[:12]


@cache
def _former_cards() -> frozenset[str]:
    """Return the digests of cards that were once built in, and so are no author's own."""
    return frozenset(FORMER_CARDS.read_text("ascii").split())


def was_built_in(card: CardSpec) -> bool:
    return card_digest(card) in _former_cards()


def own_cards(pack: Pack, rng: Random | None = None) -> list[str]:
    """Return the ids of the cards that its author has added, and then of those that they changed.

    `rng` shuffles each of the two groups.
    """
    base = base_of(pack)
    changed = changed_cards(base, pack)
    ids = [card for card in changed if not was_built_in(pack.find(card))]
    return sorted(rng.sample(ids, len(ids)) if rng else ids, key=base.numbers.__contains__)


def has_shipped_cards(pack: Pack) -> bool:
    """Return whether the pack has exactly the cards of a shipped pack.

    Its name is ignored, since stored games hold the first edition under the name that it had then.
    """
    return pack.spec.cards == base_of(pack).spec.cards


@per_pack
def has_earlier_cards(pack: Pack) -> bool:
    """Return whether the pack is the built-in one as an earlier release had it."""
    is_whole = pack.numbers.keys() == base_of(pack).numbers.keys()
    return is_whole and not has_shipped_cards(pack) and not own_cards(pack)
