"""Name a pack as the site shows it."""

from ageofciv.cards.editions import base_of, has_earlier_cards
from ageofciv.cards.pack import Pack
from ageofciv.text.language import Language


def pack_name(pack: Pack, language: Language) -> str:
    """Earlier built-in cards are stored under the name that today's have, and so get another."""
    is_earlier = pack.spec.name == base_of(pack).spec.name and has_earlier_cards(pack)
    return language.say("Earlier built-in cards") if is_earlier else language.name(pack.spec)
