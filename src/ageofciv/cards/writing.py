"""A pack as TOML, and the JSON Schema of that TOML."""

from typing import Any

import tomlkit
from tomlkit.items import Item

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, PackSpec


def to_toml(pack: Pack) -> str:
    data = pack.spec.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    head = {"format": pack.format} | {
        key: value for key, value in data.items() if key not in CARD_TYPES
    }
    cards = [f"[[{table}]]\n{_lines(card)}" for table in CARD_TYPES for card in data.get(table, ())]
    return "\n".join([_lines(head), *cards])


def _lines(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {_inline(value).as_string()}\n" for key, value in table.items())


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], dict))
    item: Item = tomlkit.item(value)
    return item


def json_schema() -> dict[str, Any]:
    """Keys, types and ranges. The rules between cards are for `pack check`."""
    schema = PackSpec.model_json_schema()
    schema["properties"] |= {
        "extends": {"type": "string", "description": '"built-in", or the path of another pack.'},
        "remove": {"type": "array", "items": {"type": "string"}, "description": "Ids to take out."},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "ageofciv pack",
    }
