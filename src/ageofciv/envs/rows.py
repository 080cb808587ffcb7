"""Reach one row of a batch. Compiled, these give way to the C in the .pxd beside them."""

from typing import Any


def numbers_in(rows: Any, row: int) -> Any:
    return rows[row]


flags_in = numbers_in


def prefetch(s: object) -> None:
    """Start loading a position into the processor's cache, which a large batch outgrows."""
