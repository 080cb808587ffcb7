"""Check the rules that relate a pack's cards to each other.

Each verb checks its own fields. These checks run on raw data and skip any value of the wrong type,
so that a pack with a fault of shape still has all its other faults listed.
"""

from collections.abc import Iterator
from typing import Any

from ageofciv.cards.faults import Fault, KeyPath, fault, misspelt_id, not_one_of, quote
from ageofciv.cards.normalising import keyword, whole_number
from ageofciv.cards.regions import NO_REGION, REGIONS
from ageofciv.cards.schema import CARD_TYPES, LONGEST
from ageofciv.cards.verbs.base import COMMON, Place
from ageofciv.engine import constants as c

Data = dict[str, Any]

MIN_CARDS = {
    "action": c.ACTION_CARDS,
    "civ": c.MARKET_SIZE + c.BASE_DRAWS,
    "wonder": c.MAX_WONDERS,
    "event": c.EVENTS,
    "innovation": c.MAX_INNOVATIONS,
}
OPTIONAL_SECTIONS = ("event", "innovation")
NO_EXCHANGE = "none"  # The move `choose none` declines every exchange.


def entries(data: Data, key: str, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Data]]:
    """Yield each dict in the list `data[key]` with its path, and skip anything else."""
    items = data.get(key)
    for index, item in enumerate(items[: c.MAX_SECTION] if isinstance(items, list) else ()):
        if isinstance(item, dict):
            yield (*path, key, index), item


def check_relations(pack: Data) -> Iterator[Fault]:
    yield from _check_counts(pack)
    yield from _check_texts((), pack)
    seen: dict[str, KeyPath] = {}
    for section, spec in CARD_TYPES.items():
        for path, card in entries(pack, section):
            yield from _check_texts(path, card)
            if isinstance(name := card.get("id"), str) and seen.setdefault(name, path) != path:
                yield fault(
                    "{value} is the id of another card too", (*path, "id"), value=quote(name)
                )
            for ability_list in spec.list_names:
                for _, ability in entries(card, ability_list, path):
                    if "exchange" in ability and name == NO_EXCHANGE:
                        yield fault(
                            "a card with an exchange cannot have the id none", (*path, "id")
                        )
    yield from _check_regions(pack)
    yield from _check_board(pack)


def place_in(pack: Data, section: str) -> Place:
    """Collect the cards, regions and spaces that an ability in this section can name."""
    commons = (card.get("id") for common in COMMON for _, card in entries(pack, common))
    actions = [name for name in commons if isinstance(name, str)]
    spaces = [(_number(tech, "column"), _number(tech, "row")) for _, tech in entries(pack, "tech")]
    return Place(section, actions, _regions(pack), spaces)


def _regions(pack: Data) -> list[str]:
    own = (region.get("id") for _, region in entries(pack, "regions"))
    return [*REGIONS, *(name for name in own if isinstance(name, str))]


def _check_regions(pack: Data) -> Iterator[Fault]:
    known, seen = _regions(pack), {*REGIONS, NO_REGION}
    for path, region in entries(pack, "regions"):
        yield from _check_texts(path, region)
        if isinstance(name := region.get("id"), str):
            if name in seen:
                yield fault("{value} is the id of another region", (*path, "id"), value=quote(name))
            seen.add(name)
    for path, civ in entries(pack, "civ"):
        if isinstance(name := keyword(civ.get("region")), str) and name not in known:
            yield not_one_of((*path, "region"), name, known)


def check_lengths(data: Data, path: KeyPath = ()) -> Iterator[Fault]:
    """Yield a fault for each text that is too long in a card, or in a pack and its cards."""
    for key, limit in LONGEST.items():
        texts = value.values() if isinstance(value := data.get(key), dict) else [value]
        if (count := max((len(t) for t in texts if isinstance(t, str)), default=0)) > limit:
            yield fault(
                "has {count} characters; the most is {limit}",
                (*path, key),
                count=count,
                limit=limit,
            )
    for section in () if path else (*CARD_TYPES, "regions"):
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
    for section, fewest in MIN_CARDS.items():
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
    for key in ("name", "note", "text"):
        if card.get(key) == {}:
            yield fault("must not be empty", (*path, key))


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
