"""Tell whether two names could be taken for each other, by Unicode's confusables (UTS #39)."""

import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.utils import load
from precis_i18n import get_profile

from ageofciv.server.user_text import is_visible

_NICKNAME = get_profile("NicknameCasePreserved")


def look_alike(one: str, other: str) -> bool:
    return any(map(str.__eq__, _skeletons(one), _skeletons(other)))


@lru_cache(maxsize=1024)
def _skeletons(name: str) -> tuple[str, ...]:
    """Return how the name looks as typed, in capitals, and in small letters.

    All three are needed, because letters can be alike in one case only, as Greek Η and Latin H are.
    """
    # The profile's `enforce` would refuse joined emoji, so only its mappings are applied.
    name = _NICKNAME.apply_five_rules(name)
    return tuple(map(_skeleton, (name, name.upper(), name.casefold())))


def _skeleton(name: str) -> str:
    """Replace each visible character with the one that stands for all its look-alikes."""
    shown = "".join(filter(is_visible, unicodedata.normalize("NFD", name)))
    return unicodedata.normalize("NFD", shown.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Map each confusable character to its prototype, such as Cyrillic а to a, and m to rn.

    The library lists each pair in both directions, so a prototype is the side with more partners.
    Importing its `confusables` module would keep 9 MB of the same data in memory.
    """
    partners = {
        _unmarked(text): [_unmarked(each["c"]) for each in listed]
        for text, listed in load("confusables.json").items()
    }
    return {
        ord(text): max(text, listed[0], key=lambda each: (len(partners[each]), len(each), each))
        for text, listed in partners.items()
        if len(text) == len(listed) == 1
    }


def _unmarked(text: str) -> str:
    """Remove the direction marks that Unicode's file puts around right-to-left characters."""
    return text.strip("\u200e")
