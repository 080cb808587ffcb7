"""The rules between a pack's fields and cards.

They run on raw data and pass over whatever has the wrong type, so that a pack with a fault of
shape still has all its other faults listed.
"""

from collections.abc import Iterator
from typing import Any

from ageofciv.cards.faults import Fault, KeyPath, fault, misspelt_id, near_miss, quote
from ageofciv.cards.normalising import flag, keyword, whole_number
from ageofciv.cards.schema import CARD_TYPES, LONGEST
from ageofciv.engine import constants as c

Data = dict[str, Any]

FEWEST = {
    "action": c.ACTION_CARDS,
    "civ": c.MARKET_SIZE + c.MAX_DRAWS,
    "wonder": c.MAX_WONDERS,
    "event": c.EVENTS,
    "innovation": c.MAX_INNOVATIONS,
}
OPTIONAL_SECTIONS = ("event", "innovation")
# Each kind of ability: the other keys that it needs, and those that it may have.
KINDS = {
    "slot": (("gain",), ("workers", "coins", "per", "every", "free", "any_order", "if", "once")),
    "when": (("gain",), ("action", "kind", "per", "every", "if", "once")),
    "exchange": (("gain",), ("per", "every", "if", "once")),
    "shields": ((), ()),
    "discount": (("coins",), ()),
    "immune": ((), ()),
    "open": ((), ()),
    "red_as_white": ((), ("action", "kind", "if", "once")),
}
TESTS = ("most", "fewest", "at_least", "at_most", "round", "from_round")
NO_EXCHANGE = "none"  # as in `choose none`
_DETAILS = sorted({key for needed, optional in KINDS.values() for key in needed + optional})


def entries(data: Data, key: str, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Data]]:
    items = data.get(key)
    for index, item in enumerate(items[: c.MAX_SECTION] if isinstance(items, list) else ()):
        if isinstance(item, dict):
            yield (*path, key, index), item


def check_relations(pack: Data) -> Iterator[Fault]:
    yield from _check_counts(pack)
    yield from _check_texts((), pack)
    seen: dict[str, KeyPath] = {}
    commons = [
        card.get("id") for section in ("permanent", "action") for _, card in entries(pack, section)
    ]
    actions = [name for name in commons if isinstance(name, str)]
    for section, spec in CARD_TYPES.items():
        for path, card in entries(pack, section):
            yield from _check_texts(path, card)
            if isinstance(name := card.get("id"), str) and seen.setdefault(name, path) != path:
                yield fault(
                    "{value} is the id of another card too", (*path, "id"), value=quote(name)
                )
            for ability_list in spec.list_names:
                for place, ability in entries(card, ability_list, path):
                    yield from _check_ability(place, ability, section)
                    yield from _check_limits(place, ability, section)
                    yield from _check_slot_filter(place, ability, actions)
                    if "exchange" in ability and name == NO_EXCHANGE:
                        yield fault(
                            "a card with an exchange cannot have the id none", (*path, "id")
                        )
    yield from _check_board(pack)


def check_lengths(data: Data, path: KeyPath = ()) -> Iterator[Fault]:
    """Of a card, or of a pack and all its cards."""
    for key, limit in LONGEST.items():
        texts = value.values() if isinstance(value := data.get(key), dict) else [value]
        if (count := max((len(t) for t in texts if isinstance(t, str)), default=0)) > limit:
            yield fault(
                "has {count} characters; the most is {limit}",
                (*path, key),
                count=count,
                limit=limit,
            )
    for section in () if path else CARD_TYPES:
        for place, card in entries(data, section):
            yield from check_lengths(card, place)


def _number(card: Data, key: str) -> Any:
    return whole_number(card.get(key))


def _check_counts(pack: Data) -> Iterator[Fault]:
    counts = {t: len(cards) for t in CARD_TYPES if isinstance(cards := pack.get(t, []), list)}
    if (count := counts.get("permanent", c.TILE_WIDTH)) != c.TILE_WIDTH:
        yield fault(
            "needs exactly {limit} cards; it has {count}",
            ("permanent",),
            limit=c.TILE_WIDTH,
            count=count,
        )
    for section, fewest in FEWEST.items():
        count = counts.get(section, fewest)
        if section in OPTIONAL_SECTIONS and 0 < count < fewest:
            yield fault(
                "needs at least {limit} cards, or none; it has {count}",
                (section,),
                limit=fewest,
                count=count,
            )
        elif section not in OPTIONAL_SECTIONS and count < fewest:
            yield fault(
                "needs at least {limit} cards; it has {count}",
                (section,),
                limit=fewest,
                count=count,
            )


def _check_texts(path: KeyPath, card: Data) -> Iterator[Fault]:
    for key in ("name", "note"):
        if card.get(key) == {}:
            yield fault("must not be empty", (*path, key))


def _check_ability(path: KeyPath, ability: Data, section: str) -> Iterator[Fault]:
    kinds = [kind for kind in KINDS if kind in ability]
    if len(kinds) != 1:
        # A misspelt kind is reported once, as an unknown key.
        if kinds or not any(near_miss(key, KINDS) for key in list(ability)[:20]):
            found = ", ".join(kinds) or "0"
            yield fault(
                "an ability has exactly one of {known}; this has {found}",
                path,
                known=", ".join(KINDS),
                found=found,
            )
        return
    kind = kinds[0]
    needed, optional = KINDS[kind]
    for key in _DETAILS:
        if key in needed and key not in ability:
            yield fault("{key} needs {other}", path, key=kind, other=key)
        elif key in ability and key not in needed + optional:
            yield fault("{key} does not go with {other}", (*path, key), key=key, other=kind)
    if "every" in ability and "every" in optional and "per" not in ability:
        yield fault("{key} needs {other}", (*path, "every"), key="every", other="per")
    if kind != "slot" and section in ("permanent", "action"):
        yield fault("permanent and action cards carry slots only", (*path, kind))
    if kind == "slot" and section in ("wonder", "event"):
        yield fault("wonders and events cannot have a slot", (*path, kind))
    if keyword(ability.get("when")) == "decline" and section != "civ":
        yield fault("decline is for civilizations only", (*path, "when"))
    if (
        kind == "slot"
        and isinstance(price := whole_number(ability.get("coins")), int)
        and price < 0
    ):
        yield fault(
            "must be at least {limit}, not {value}", (*path, "coins"), limit=0, value=quote(price)
        )
    if isinstance(gain := ability.get("gain"), dict):
        targets = [key for key in ("tech", "wonder") if key in gain]
        if targets and kind != "slot":
            yield fault("only a slot can gain a tech or a wonder", (*path, "gain", targets[0]))
        elif len(targets) > 1:
            yield fault("a slot gains a tech or a wonder, not both", (*path, "gain"))


def _check_limits(path: KeyPath, ability: Data, section: str) -> Iterator[Fault]:
    if flag(ability.get("once")) is True and section in ("permanent", "action"):
        yield fault("once is for cards that a player holds", (*path, "once"))
    if "slot" in ability and isinstance(gain := ability.get("gain"), dict):
        for key, targets in (("free", ["tech", "wonder"]), ("any_order", ["tech"])):
            if flag(ability.get(key)) is True and not gain.keys() & targets:
                other = " / ".join(f"gain.{target}" for target in targets)
                yield fault("{key} needs {other}", (*path, key), key=key, other=other)
    if isinstance(condition := ability.get("if"), dict):
        tests = [test for test in TESTS if test in condition]
        if len(tests) != 1:
            yield fault(
                "a condition has exactly one of {known}", (*path, "if"), known=", ".join(TESTS)
            )
        elif tests[0].startswith("at_") and "of" not in condition:
            yield fault("{key} needs {other}", (*path, "if"), key=tests[0], other="of")
        elif not tests[0].startswith("at_") and "of" in condition:
            yield fault(
                "{key} does not go with {other}", (*path, "if", "of"), key="of", other=tests[0]
            )


def _check_slot_filter(path: KeyPath, ability: Data, actions: list[str]) -> Iterator[Fault]:
    filters = [key for key in ("action", "kind") if key in ability]
    if len(filters) > 1:
        yield fault("{key} does not go with {other}", (*path, "kind"), key="kind", other="action")
    elif filters and keyword(ability.get("when", "place")) != "place":
        yield fault(
            "{key} needs {other}", (*path, filters[0]), key=filters[0], other='when = "place"'
        )
    if isinstance(name := ability.get("action"), str) and name not in actions:
        yield misspelt_id((*path, "action"), name, actions[:20]) or fault(
            "{value} is not a permanent action or an action card",
            (*path, "action"),
            value=quote(name),
        )


def _check_board(pack: Data) -> Iterator[Fault]:
    techs = {
        tech["id"]: tech for _, tech in entries(pack, "tech") if isinstance(tech.get("id"), str)
    }
    spaces: dict[tuple[int, int], Data] = {}
    for path, tech in entries(pack, "tech"):
        column, row, arrows = _number(tech, "column"), _number(tech, "row"), tech.get("from", [])
        if not isinstance(row, int) or not 1 <= row <= c.TECH_ROWS:
            continue
        if (
            isinstance(column, int)
            and (other := spaces.setdefault((column, row), tech)) is not tech
        ):
            yield fault(
                "has the same column and row as {value}",
                (*path, "column"),
                value=quote(other.get("id")),
            )
        if row == 1 and arrows:
            yield fault("a technology in row 1 has no from", (*path, "from"))
        elif row > 1 and arrows == []:
            yield fault("must name a technology in row {row}", (*path, "from"), row=row - 1)
        elif isinstance(arrows, list):
            for index, name in enumerate(arrows[: c.MAX_SECTION]):
                yield from _check_names_row((*path, "from", index), name, row - 1, techs)
    for path, tile in entries(pack, "innovation"):
        top = tile.get("top")
        yield from _check_names_row((*path, "top"), top, c.TECH_ROWS, techs)
        column = _number(techs.get(top, {}), "column") if isinstance(top, str) else None
        if isinstance(column, int) and not all((column, row) in spaces for row in (1, 2)):
            yield fault(
                "the column of {value} needs all three rows", (*path, "top"), value=quote(top)
            )


def _check_names_row(
    path: KeyPath, name: object, row: int, techs: dict[str, Data]
) -> Iterator[Fault]:
    if not isinstance(name, str):
        return
    if name not in techs and (typo := misspelt_id(path, name, list(techs)[: c.MAX_TECHS])):
        yield typo
    elif name not in techs or _number(techs[name], "row") != row:
        yield fault("{value} is not a technology in row {row}", path, value=quote(name), row=row)
