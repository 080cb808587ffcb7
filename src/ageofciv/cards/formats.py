"""A pack has the lowest format that can express it. Whatever is not listed here needs format 2."""

from typing import Any

NEWEST = 2
_HOLDINGS = ("shield", "tech", "wonder", "civ", "worker", "coin", "point")
_COUNTS = (*_HOLDINGS[:-1], "weaker_rival")
_SLOT_KINDS = ("white", "red", "permanent", "action", "civ", "tech")
_MOMENTS = (
    *("gained", "decline", "rest", "research", "build", "turn_end"),
    *("war_won", "war_lost", "game_end", "annex", "pass", "place"),
)
_REWARD = {"gain", "per", "every", "if", "once"}
_KEYS = {
    "slot": {"workers", "coins", "free", "any_order", *_REWARD},
    "when": {"action", "kind", *_REWARD},
    "exchange": _REWARD,
    "shields": set(),
    "discount": {"coins"},
    "immune": set(),
    "open": set(),
    "red_as_white": {"action", "kind", "if", "once"},
}
_GAINS = {"coins", "points", "workers", "tribute", "plunder"}
_TESTS = {"most", "fewest", "at_least", "at_most", "of", "round", "from_round"}
FORMAT_1_KEYS = frozenset().union(_KEYS, *_KEYS.values(), _GAINS, _TESTS, ("tech", "wonder"))


def format_of(pack: dict[str, Any]) -> int:
    """Return the format of a valid pack's data, from which the defaults have been left out."""
    if pack.keys() & {"regions", "starting_coins"}:
        return NEWEST
    for section, cards in pack.items():
        for card in cards if isinstance(cards, list) else ():
            lists = (
                card.get(key, ()) for key in ("abilities", "main", "legacy", "bottom", "middle")
            )
            if "text" in card or not all(is_format_1(a, section) for each in lists for a in each):
                return NEWEST
    return 1


def is_format_1(ability: dict[str, Any], section: str) -> bool:
    kind = next((kind for kind in _KEYS if kind in ability), None)
    if kind is None or ability.keys() - {kind} - _KEYS[kind]:
        return False
    others, test = ability.get("gain", {}).keys() - _GAINS, ability.get("if", {})
    return (
        (not others or (kind == "slot" and others in ({"tech"}, {"wonder"})))
        and not (kind == "slot" and section in ("wonder", "event"))
        and "tokens" not in ability.get("exchange", ())
        and ability.get("when", "rest") in _MOMENTS
        and ability.get("kind", "red") in _SLOT_KINDS
        and ability.get("per", "coin") in _COUNTS
        and isinstance(test, dict)
        and all(test.get(key, "coin") in _HOLDINGS for key in ("most", "fewest", "of"))
    )
