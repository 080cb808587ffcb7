"""A record holds a game's setup, with the whole pack, and its moves."""

import json
from collections.abc import Mapping
from typing import Any

from ageofciv.cards.faults import BadValue, fault, near_miss, quote
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.normalising import keyword, whole_number
from ageofciv.cards.pack import Pack, cache_pack, pack_in_use
from ageofciv.engine.constants import RULES_VERSION
from ageofciv.game.setup import Setup
from ageofciv.importing.text_files import MAX_RECORD, decode, parse_json

FORMAT = 1
_KEYS = ("format", "rules", "pack", "players", "deal", "moves")
_OPTIONAL_KEYS = ("expansions", "options")


def write_record(setup: Setup, moves: list[str]) -> dict[str, Any]:
    pack = json.loads(setup.pack.json)
    return {
        "format": FORMAT,
        "rules": setup.rules,
        "pack": pack,
        **setup.arguments(),
        "moves": moves,
    }


def read_record(record: object) -> tuple[dict[str, Any], list[Any]]:
    """Return the arguments of `make_setup`, and the moves."""
    if not isinstance(record, Mapping):
        raise BadValue(fault("A record is a JSON object, not {value}", value=quote(record)))
    fields = {keyword(key): value for key, value in record.items()}
    for key, newest in (("format", FORMAT), ("rules", RULES_VERSION)):
        version = whole_number(fields.get(key, newest))
        if type(version) is not int or not 1 <= version <= newest:
            raise BadValue(
                fault(
                    "The record has {key} {value}; this release reads {key} up to {newest}",
                    key=key,
                    value=quote(version),
                    newest=newest,
                )
            )
    if missing := [key for key in _KEYS if fields.get(key) is None]:
        raise BadValue(fault("The record has no {keys}", keys=", ".join(missing)))
    _refuse_misspelt_keys(fields)
    if not isinstance(fields["moves"], list):
        raise BadValue(
            fault("The record's moves must be a list, not {value}", value=quote(fields["moves"]))
        )
    arguments = {key: _keywords(fields.get(key)) for key in ("expansions", "options", "deal")}
    arguments["players"] = whole_number(fields["players"])
    arguments["rules"] = whole_number(fields["rules"])
    arguments["pack"] = _pack_of(fields["pack"])
    return arguments, fields["moves"]


def _refuse_misspelt_keys(fields: Mapping[Any, Any]) -> None:
    """Other programs may add keys, but one that was meant as ours would change the game."""
    absent = [key for key in _OPTIONAL_KEYS if not fields.get(key)]
    for key in fields if absent else ():
        if key not in _OPTIONAL_KEYS and (guess := near_miss(str(key), absent, 0.8)):
            raise BadValue(
                fault(
                    "The record has the unknown key {value}: did you mean {guess}?",
                    value=quote(key),
                    guess=guess,
                )
            )


def _pack_of(data: object) -> Pack:
    """Checking a pack takes hundreds of times as long as a game, and most records share theirs."""
    return pack_in_use(data) or cache_pack(pack_from_data(data, "the record's pack"))


def _keywords(value: Any) -> Any:
    if isinstance(value, dict):
        return {keyword(key): _words(item) for key, item in value.items()}
    return _words(value)


def _words(value: Any) -> Any:
    return [keyword(item) for item in value] if isinstance(value, list) else keyword(value)


def parse_record(raw: bytes) -> tuple[Any, str]:
    """Return the file's data and its encoding, or raise `Unreadable`."""
    text, encoding = decode(raw, MAX_RECORD)
    return parse_json(text), encoding
