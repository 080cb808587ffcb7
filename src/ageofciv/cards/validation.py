"""Turn the specs' inputs into the schemas with which pydantic checks a user's data.

Importing pydantic and having it derive these would take longer than all the rest of a start.
"""

from dataclasses import MISSING, Field, fields
from functools import cache
from typing import Any

from pydantic_core import CoreSchema, SchemaValidator
from pydantic_core import core_schema as cs

from ageofciv.cards.normalising import flag, keyword, whole_number
from ageofciv.cards.schema import Spec
from ageofciv.cards.verbs import KINDS, TAG, AnyAbility, shared, tag_of
from ageofciv.cards.verbs.base import Ability
from ageofciv.cards.verbs.inputs import (
    ID_PATTERN,
    Input,
    ListOf,
    Menu,
    Name,
    Number,
    Part,
    Several,
    Text,
    Tick,
    inputs_of,
)

_before = cs.no_info_before_validator_function  # The schema checks what the function returns.


class _Schemas:
    """This defines each spec once, however many fields hold it."""

    def __init__(self) -> None:
        self.definitions: dict[type, CoreSchema] = {}

    def of(self, given: Input) -> CoreSchema:
        match given:
            case Number():
                bounded = cs.int_schema(strict=True, ge=given.least, le=given.most)
                return _before(whole_number, bounded)
            case Tick():
                ticked = cs.literal_schema([True]) if given.is_always else cs.bool_schema(True)
                return _before(flag, ticked)
            case Menu():
                return _before(keyword, cs.literal_schema(list(given.terms)))
            case Name():
                name = cs.str_schema(strict=True, pattern=ID_PATTERN)
                return _before(keyword, name) if given.refers_to == "region" else name
            case Text():
                return cs.str_schema(strict=True, pattern=given.pattern)
            case Part(short_key=""):
                return self._spec(given.spec)
            case Part():
                whole, short = self._spec(given.spec), inputs_of(given.spec)[given.short_key].input
                either = cs.union_schema([whole, self.of(short)])
                return _before(given.widen, whole, json_schema_input_schema=either)
            case Several():
                item, bounds = self.of(given.item), (given.least, given.most)
                many = cs.tuple_schema(
                    [item], variadic_item_index=0, min_length=bounds[0], max_length=bounds[1]
                )
                if given.least > 1:
                    return many
                either = cs.union_schema([many, item])
                return _before(given.widen, many, json_schema_input_schema=either)
            case ListOf():
                return cs.list_schema(self.of(given.item), max_length=given.most)
            case AnyAbility():
                kinds = {TAG + key: self._spec(kind) for key, kind in KINDS.items()}
                any_kind = cs.tagged_union_schema(kinds, tag_of)
                return cs.no_info_after_validator_function(shared, any_kind)
        raise NotImplementedError(type(given))

    def _spec(self, spec: type) -> CoreSchema:
        name, names = spec.__name__, [field.name for field in fields(spec)]
        if spec not in self.definitions:
            own = [
                self._field(spec, field, key, entry.input)
                for field, (key, entry) in zip(fields(spec), inputs_of(spec).items(), strict=True)
            ]
            arguments = cs.dataclass_args_schema(name, own, extra_behavior="forbid")
            self.definitions[spec] = cs.dataclass_schema(
                spec, arguments, names, slots=True, frozen=True, ref=name
            )
        return cs.definition_reference_schema(name)

    def _field(self, spec: type, field: Field[Any], key: str, given: Input) -> cs.DataclassField:
        schema = self.of(given)
        if field.default is None and issubclass(spec, Spec):
            schema = cs.nullable_schema(schema)
        if field.default is not MISSING:
            schema = cs.with_default_schema(schema, default=field.default)
        elif field.default_factory is not MISSING:
            schema = cs.with_default_schema(schema, default_factory=field.default_factory)
        return cs.dataclass_field(field.name, schema, kw_only=True, validation_alias=key)


def schema_of(given: Input) -> CoreSchema:
    schemas = _Schemas()
    return cs.definitions_schema(schemas.of(given), list(schemas.definitions.values()))


@cache
def validator_of(spec: type) -> SchemaValidator:
    return SchemaValidator(schema_of(AnyAbility("") if spec is Ability else Part("", spec)))


def validated(spec: type, data: object) -> Any:
    """Make a spec, or any kind of `Ability`, from data. Raises pydantic's `ValidationError`."""
    return validator_of(spec).validate_python(data)
