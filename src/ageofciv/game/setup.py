"""Check the arguments of a game, and fix its deal."""

import operator
import secrets
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ageofciv import engine
from ageofciv.cards.faults import BadValue, fault, quote
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.options import check_options, variants_in

MIN_PLAYERS, MAX_PLAYERS = c.MIN_PLAYERS, c.MAX_PLAYERS
EXPANSIONS = {"world-change": "event", "innovation": "innovation"}  # and the section each needs
# The piles of a deal, in the engine's order, and the section that each is drawn from
PILES = {
    "civs": "civ",
    "actions": "action",
    "wonders": "wonder",
    "events": "event",
    "innovations": "innovation",
}


class Setup(NamedTuple):
    """A setup is all that a game is before its first move."""

    pack: Pack
    players: int
    expansions: tuple[str, ...]
    options: dict[str, str]
    rules: int
    piles: list[list[int]]

    def lay_out(self) -> engine.State:
        bits, coins = _start_for(self.players, self.pack.spec.starting_coins, *self.options.items())
        return engine.new_game(self.pack.arrays, self.players, self.rules, bits, coins, self.piles)

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of `Game` as JSON values, all but the pack."""
        piles = zip(PILES, self.piles, strict=True)
        return {
            "players": self.players,
            "expansions": list(self.expansions),
            "options": dict(self.options),
            "deal": {key: [self.pack.card(n).id for n in pile] for key, pile in piles if pile},
        }


@lru_cache
def _start_for(players: int, purse: int, *options: tuple[str, str]) -> tuple[int, list[int]]:
    """Return the options as the engine's bits, and each seat's coins."""
    variants = variants_in(dict(options))
    bits, coins = sum([variant.bit for variant in variants]), [purse] * players
    for variant in variants:
        if variant.coins:
            coins = list(map(operator.add, coins, variant.coins(players, bits)))
    return bits, coins


def make_setup(
    pack: Pack,
    players: Any,
    seed: Any,
    expansions: Any,
    deal: Any,
    options: Any,
    rules: int = c.RULES_VERSION,
) -> Setup:
    if not isinstance(pack, Pack):
        raise BadValue(fault("pack must come from load_pack(), not be {value}", value=quote(pack)))
    players = integer("players", players)
    if not c.MIN_PLAYERS <= players <= c.MAX_PLAYERS:
        raise BadValue(fault("players must be 2, 3 or 4, not {value}", value=quote(players)))
    chosen = _check_expansions(pack, expansions)
    rng = seeded(seed)
    piles = engine.shuffle_deal(
        pack.arrays, players, "world-change" in chosen, "innovation" in chosen, rng
    )
    if deal is not None:
        piles = _check_deal(pack, players, deal, [len(pile) for pile in piles])
    return Setup(pack, players, chosen, check_options(options), rules, piles)


def expansions_of(pack: Pack) -> tuple[str, ...]:
    """List the expansions that a pack has cards for."""
    return tuple(name for name, section in EXPANSIONS.items() if getattr(pack.spec, section))


def integer(name: str, value: Any) -> int:
    try:
        if not isinstance(value, bool):
            return operator.index(value)
    except TypeError:
        pass
    raise BadValue(
        fault("{name} must be a whole number, not {value}", name=name, value=quote(value))
    )


def seeded(seed: object) -> engine.RandomGenerator:
    return engine.RandomGenerator(secrets.randbits(64) if seed is None else integer("seed", seed))


def _check_expansions(pack: Pack, expansions: Any) -> tuple[str, ...]:
    if expansions is None:
        return ()
    is_list = isinstance(expansions, (list, tuple))  # much quicker than the abstract types
    if not is_list and (
        isinstance(expansions, str | Mapping) or not hasattr(expansions, "__iter__")
    ):
        raise BadValue(
            fault("expansions must be a list of names, not {value}", value=quote(expansions))
        )
    names = list(expansions)
    for name in names:
        if not isinstance(name, str) or name not in EXPANSIONS:
            known = ", ".join(EXPANSIONS)
            raise BadValue(
                fault(
                    "unknown expansion {value}; the expansions are {known}",
                    value=quote(name),
                    known=known,
                )
            )
        if not getattr(pack.spec, EXPANSIONS[name]):
            raise BadValue(
                fault(
                    "the expansion {name} needs {section} cards, and the pack {value} has none",
                    name=name,
                    section=EXPANSIONS[name],
                    value=quote(pack.id),
                )
            )
    return tuple([name for name in EXPANSIONS if name in names])


def _check_deal(pack: Pack, players: int, deal: object, sizes: list[int]) -> list[list[int]]:
    if not isinstance(deal, Mapping):
        raise BadValue(fault("deal must be a dict, not {value}", value=quote(deal)))
    for key in deal:
        if key not in PILES:
            raise BadValue(
                fault(
                    "deal has an unknown key {value}; it takes {known}",
                    value=quote(key),
                    known=", ".join(PILES),
                )
            )
    piles = []
    for key, size in zip(PILES, sizes, strict=True):
        pile = _check_pile(pack, key, deal.get(key, [])) if size else []
        if key == "civs":
            if len(pile) < (fewest := c.MARKET_SIZE + c.BASE_CIV_LIMIT * players):
                raise BadValue(
                    fault(
                        "deal: civs needs at least {fewest} cards; it has {count}",
                        fewest=fewest,
                        count=len(pile),
                    )
                )
        elif len(pile) != size:
            raise BadValue(
                fault(
                    "deal: {key} needs {size} cards; it has {count}",
                    key=key,
                    size=size,
                    count=len(pile),
                )
            )
        piles.append(pile)
    return piles


def _check_pile(pack: Pack, key: str, names: object) -> list[int]:
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise BadValue(
            fault("deal: {key} must be a list of ids, not {value}", key=key, value=quote(names))
        )
    pile: list[int] = []
    for name in names:
        number = pack.numbers.get(name) if isinstance(name, str) else None
        if number is None or pack.card(number).section != PILES[key]:
            raise BadValue(
                fault(
                    "deal: {key} has {value}, which is no {section} in the pack",
                    key=key,
                    value=quote(name),
                    section=PILES[key],
                )
            )
        if number in pile:
            raise BadValue(fault("deal: {key} has {value} twice", key=key, value=quote(name)))
        pile.append(number)
    return pile
