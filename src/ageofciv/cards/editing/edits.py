"""Make single edits to a pack. Each returns a new valid pack, or raises `PackError`."""

import json
from collections.abc import Iterator
from itertools import count, product
from typing import Any

from ageofciv.cards.checks import MIN_CARDS, OPTIONAL_SECTIONS, check_lengths, entries
from ageofciv.cards.faults import PackError, fault
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, CardSpec
from ageofciv.engine import constants as c

Data = dict[str, Any]


def _data(pack: Pack) -> Data:
    data: Data = {section: [] for section in CARD_TYPES} | json.loads(pack.json)
    return data


def _check_texts(pack: Pack, edited: Data) -> None:
    """Check only the edited texts, so that a stored pack with longer ones can still be mended."""
    if faults := list(check_lengths(edited)):
        raise PackError(pack.id, faults)


def change_pack(pack: Pack, fields: Data) -> Pack:
    """Set the pack's top-level keys.

    A value of `None` restores the key's default. The civilizations of a removed region are left
    with no region.
    """
    _check_texts(pack, fields)
    data = _data(pack) | fields
    kept = {str(region.get("id")) for _, region in entries(data, "regions")}
    removed = {region.id for region in pack.spec.regions} - kept
    for civ in data["civ"]:
        if civ.get("region") in removed:
            del civ["region"]
    return pack_from_data(data, pack.id)


def put_card(pack: Pack, section: str, card_id: str, card: Data) -> Pack:
    """Replace a card but for its picture, or add it if the section has none with this id.

    If its id changes, the cards that name it are updated too.
    """
    _check_texts(pack, card)
    data, new_id = _data(pack), card.get("id")
    if isinstance(new_id, str) and card_id in pack.numbers and new_id not in pack.numbers:
        _rename_references(data, card_id, new_id)
    cards = data[section]
    place = next((n for n, old in enumerate(cards) if old["id"] == card_id), len(cards))
    picture = cards[place].get("picture") if cards[place:] else None
    cards[place : place + 1] = [card | {"picture": picture}]
    return pack_from_data(data, pack.id)


def _rename_references(value: Any, old: str, new: str) -> None:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key in ("top", "action") and item == old:
            value[key] = new
        elif key == "from":
            value[key] = [new if name == old else name for name in item]
        elif isinstance(item, dict | list):
            _rename_references(item, old, new)


def add_card(pack: Pack, section: str, name: dict[str, str]) -> tuple[Pack, str]:
    """Add a blank card, and return the new pack and the card's id.

    The first card of an expansion comes with as many others as the expansion needs.
    """
    data = _data(pack)
    ids = (f"new-{section}-{n}" for n in count(1) if f"new-{section}-{n}" not in pack.numbers)
    wanted = MIN_CARDS[section] if section in OPTIONAL_SECTIONS and not data[section] else 1
    cards = [{"id": next(ids), "name": name, **_required(pack, section)} for _ in range(wanted)]
    data[section] += cards
    return pack_from_data(data, pack.id), cards[0]["id"]


def _required(pack: Pack, section: str) -> Data:
    if section == "civ":
        return {"workers": 2}
    if section == "tech":
        if space := next(_free_spaces(pack), None):
            return space
        raise PackError(pack.id, [fault("the technology board is full")])
    if section == "innovation":
        spaces = {(tech.column, tech.row) for tech in pack.spec.tech}
        for tech in pack.spec.tech:
            if tech.row == c.TECH_ROWS and {(tech.column, 1), (tech.column, 2)} <= spaces:
                return {"top": tech.id}
        raise PackError(pack.id, [fault("a special technology needs a column with all three rows")])
    return {}


def _free_spaces(pack: Pack) -> Iterator[Data]:
    taken = {(tech.column, tech.row): tech.id for tech in pack.spec.tech}
    for column, row in product(range(1, c.MAX_COLUMNS + 1), range(1, c.TECH_ROWS + 1)):
        if (column, row) not in taken:
            yield {
                "column": column,
                "row": row,
                "from": [taken[column, row - 1]] if row > 1 else [],
            }


def removes_expansion(pack: Pack, card: CardSpec) -> bool:
    """Return whether removing this card removes its whole expansion, which has no card to spare."""
    cards = getattr(pack.spec, card.section)
    return card.section in OPTIONAL_SECTIONS and len(cards) == MIN_CARDS[card.section]


def remove_card(pack: Pack, card_id: str) -> Pack:
    data, card = _data(pack), pack.find(card_id)
    kept = [each for each in data[card.section] if each["id"] != card_id]
    data[card.section] = [] if removes_expansion(pack, card) else kept
    return pack_from_data(data, pack.id)


def set_picture(pack: Pack, card_id: str, picture_id: str | None) -> Pack:
    data = _data(pack)
    cards = data[pack.find(card_id).section]
    next(card for card in cards if card["id"] == card_id)["picture"] = picture_id
    return pack_from_data(data, pack.id)
