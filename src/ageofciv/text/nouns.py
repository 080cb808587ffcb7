"""Name the things that are counted, in words or as icons."""

from functools import lru_cache

from ageofciv.text.language import N_, Language

# A compact text marks each icon with one private-use character, which a page replaces.
ICONS = {
    noun: chr(0xE000 + index)
    for index, noun in enumerate(
        ("coin", "point", "worker", "shield", "tech", "wonder", "civ", "token")
    )
}
_LABELS = {
    "coin": N_("Coins"),
    "point": N_("Points"),
    "worker": N_("Workers"),
    "shield": N_("Shields"),
    "tech": N_("Technologies"),
    "wonder": N_("Wonders"),
    "civ": N_("Civilizations"),
    "token": N_("Tokens"),
}
_SECTIONS = {
    "action": N_("Action cards"),
    "permanent": N_("Permanent actions"),
    "event": N_("Events"),
    "innovation": N_("Special technologies"),
}
DISCLAIMER = N_(
    "Age of Civilization was designed by Jeffrey CCH and published by ICE Makes. This edition is "
    "unofficial: it uses none of their art or card text, and its card values are our own."
)
_EXPANSIONS = {"world-change": N_("World Change"), "innovation": N_("Innovation")}


def label(noun: str, language: Language) -> str:
    return language.say(_LABELS[noun])


def section(name: str, language: Language) -> str:
    return language.say((_LABELS | _SECTIONS)[name])


def expansion(name: str, language: Language) -> str:
    return language.say(_EXPANSIONS[name])


def signed(n: int) -> str:
    return f"{n:+}".replace("-", "−")


def margin(n: int) -> str:
    return signed(n) if n else "±0"


def amount(noun: str, n: int, language: Language) -> str:
    """Spell an amount, as in `2 coins`."""
    match noun:
        case "coin":
            return language.plural("{n} coin", "{n} coins", n)
        case "point":
            return language.plural("{n} point", "{n} points", n)
        case "worker":
            return language.plural("{n} worker", "{n} workers", n)
        case "shield":
            return language.plural("{n} shield", "{n} shields", n)
        case "tech":
            return language.plural("{n} technology", "{n} technologies", n)
        case "wonder":
            return language.plural("{n} wonder", "{n} wonders", n)
        case "token":
            return language.plural("{n} token", "{n} tokens", n)
    return language.plural("{n} civilization", "{n} civilizations", n)


def change(noun: str, n: int, language: Language) -> str:
    """Spell an amount with its sign, as in `+2 coins`."""
    match noun:
        case "coin":
            return language.plural("{by} coin", "{by} coins", n, by=signed(n))
        case "point":
            return language.plural("{by} point", "{by} points", n, by=signed(n))
        case "worker":
            return language.plural("{by} worker", "{by} workers", n, by=signed(n))
        case "token":
            return language.plural("{by} token", "{by} tokens", n, by=signed(n))
    return language.plural("{by} shield", "{by} shields", n, by=signed(n))


@lru_cache(maxsize=1024)
def changes(coins: int, points: int, workers: int, language: Language) -> str:
    """List the changes that are not zero, as in `+2 points, −1 coin`."""
    pairs = (("point", points), ("coin", coins), ("worker", workers))
    return language.listed(change(noun, n, language) for noun, n in pairs if n)
