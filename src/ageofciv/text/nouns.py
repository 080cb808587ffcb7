"""The things that are counted, as words or as icons."""

from functools import lru_cache

from ageofciv.text.language import Language, later

# A compact text marks each icon with one private-use character, which a page replaces.
ICONS = {
    noun: chr(0xE000 + index)
    for index, noun in enumerate(("coin", "point", "worker", "shield", "tech", "wonder", "civ"))
}
_LABELS = {
    "coin": later("Coins"),
    "point": later("Points"),
    "worker": later("Workers"),
    "shield": later("Shields"),
    "tech": later("Technologies"),
    "wonder": later("Wonders"),
    "civ": later("Civilizations"),
}
_EXPANSIONS = {"world-change": later("World Change"), "innovation": later("Innovation")}


def label(noun: str, tongue: Language) -> str:
    return tongue.say(_LABELS[noun])


def expansion(name: str, tongue: Language) -> str:
    return tongue.say(_EXPANSIONS[name])


def signed(n: int) -> str:
    return f"{n:+}".replace("-", "−")


def amount(noun: str, n: int, tongue: Language) -> str:
    """`2 coins`"""
    match noun:
        case "coin":
            return tongue.plural("{n} coin", "{n} coins", n)
        case "point":
            return tongue.plural("{n} point", "{n} points", n)
        case "worker":
            return tongue.plural("{n} worker", "{n} workers", n)
        case "shield":
            return tongue.plural("{n} shield", "{n} shields", n)
        case "tech":
            return tongue.plural("{n} technology", "{n} technologies", n)
        case "wonder":
            return tongue.plural("{n} wonder", "{n} wonders", n)
    return tongue.plural("{n} civilization", "{n} civilizations", n)


def change(noun: str, n: int, tongue: Language) -> str:
    """`+2 coins`"""
    match noun:
        case "coin":
            return tongue.plural("{by} coin", "{by} coins", n, by=signed(n))
        case "point":
            return tongue.plural("{by} point", "{by} points", n, by=signed(n))
        case "worker":
            return tongue.plural("{by} worker", "{by} workers", n, by=signed(n))
    return tongue.plural("{by} shield", "{by} shields", n, by=signed(n))


@lru_cache(maxsize=1024)
def changes(coins: int, points: int, workers: int, tongue: Language) -> str:
    """`+2 points, −1 coin`"""
    pairs = (("point", points), ("coin", coins), ("worker", workers))
    return tongue.listed(change(noun, n, tongue) for noun, n in pairs if n)
