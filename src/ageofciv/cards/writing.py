"""Write a pack as TOML, and give the JSON Schema of that TOML."""

from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit.items import Item

from ageofciv.cards.editions import base_of, edition_of
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, PICTURE_ID, PackSpec
from ageofciv.cards.verbs.inputs import Part, written


def data_of(pack: Pack) -> dict[str, Any]:
    """Return the pack as plain data, with the keys in the order in which a file has them."""
    return {"format": pack.format} | written(pack.spec)


def as_extension(pack: Pack) -> dict[str, Any]:
    """Return the data of a file that extends the pack's edition and holds only what differs.

    The cards keep their order, since deals depend on it.
    """
    data, base, name = data_of(pack), data_of(base_of(pack)), edition_of(pack)
    short = {key: value for key, value in data.items() if key not in CARD_TYPES}
    removed: list[str] = []
    for section in CARD_TYPES:
        old, cards = {card["id"]: card for card in base.get(section, ())}, data.get(section, [])
        places = iter(old)
        kept = {card["id"] for card in takewhile(lambda card: card["id"] in places, cards)}  # noqa: B023
        removed += [each for each in old if each not in kept]
        short[section] = [c for c in cards if c["id"] not in kept or c != old[c["id"]]]
    return short | {"extends": name} | ({"remove": removed} if removed else {})


def to_toml(pack: Pack) -> str:
    return toml_of(data_of(pack))


def toml_of(data: dict[str, Any]) -> str:
    head = {key: value for key, value in data.items() if key not in CARD_TYPES}
    cards = [f"[[{kind}]]\n{_lines(card)}" for kind in CARD_TYPES for card in data.get(kind, ())]
    return "\n".join([_lines(head), *cards])


def _lines(entries: dict[str, Any]) -> str:
    return "".join(f"{key} = {_inline(value).as_string()}\n" for key, value in entries.items())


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
    """Return the JSON Schema of a pack's file, which leaves out the rules between cards."""
    from pydantic.json_schema import GenerateJsonSchema

    from ageofciv.cards.validation import schema_of

    class OfFiles(GenerateJsonSchema):
        def str_schema(self, schema: Any) -> dict[str, Any]:
            is_path = schema["pattern"] == PICTURE_ID.pattern
            return {"type": "string"} if is_path else super().str_schema(schema)

        def dataclass_schema(self, schema: Any) -> dict[str, Any]:
            return super().dataclass_schema(schema) | {"additionalProperties": False}

    schema = OfFiles().generate(schema_of(Part("", PackSpec)))
    schema["properties"] |= {
        "extends": {
            "type": "string",
            "description": '"built-in", "first-edition", or the path of another pack.',
        },
        "remove": {"type": "array", "items": {"type": "string"}, "description": "Ids to take out."},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "ageofciv pack",
    }
