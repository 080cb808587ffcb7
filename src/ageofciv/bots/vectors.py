"""Reach into arrays of numbers. Compiled, these give way to the C pointers in the .pxd beside them.

A pointer keeps nothing alive, so whoever holds one must hold its array too.
"""

import math
from array import array
from typing import TypeAlias

Floats: TypeAlias = "memoryview[float]"
Ints: TypeAlias = "array[int] | memoryview[int]"


def floats_in(numbers: "array[float] | Floats") -> Floats:
    return memoryview(numbers).cast("B").cast("f")


def floats_from(numbers: Floats, start: int) -> Floats:
    return numbers[start:]


def square_root(number: float) -> float:
    return math.sqrt(number)
