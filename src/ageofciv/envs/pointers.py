"""Reach one row of a batch. Compiled, these give way to the C in the .pxd beside them."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ageofciv.envs.stepper import Stepper


def numbers_in(rows: Any, row: int) -> Any:
    return rows[row]


bytes_in = numbers_in


def first_byte(numbers: Any) -> Any:
    return numbers


def visit(stepper: "Stepper", number: int) -> None:
    stepper.obey(stepper.rows[number], number)


def prefetch(stepper: "Stepper", number: int, end: int) -> None:
    """Start loading the next rows into the processor's cache, which a large batch outgrows."""
