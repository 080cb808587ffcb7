"""A set of small numbers is the bits of an integer. Compiled, these give way to the .pxd's C."""


def only_bit(number: int) -> int:
    return 1 << number


def lowest_bit(bits: int) -> int:
    """Return the least number in a set that is not empty. `bits &= bits - 1` removes it."""
    return (bits & -bits).bit_length() - 1
