"""This module says how coarsely a value may have been rounded before purereg saw it.

Integers and Fractions carry no rounding. Nor does a float of integer value whose size is below its
type's limit in `INTEGERS_BELOW`. A decimal follows the rule for doubles, unless it is written as a
plain integer, which is never taken as rounded.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from itertools import repeat
from operator import mod


class Rounding(IntEnum):
    """This is the float type to which a value may have been rounded, from finest to coarsest.

    Decimal text counts as double, since most of it was printed from doubles.
    """

    NONE = 0
    DOUBLE = 1
    SINGLE = 2
    HALF = 3


FLOAT_TYPES = {"float32": Rounding.SINGLE, "float16": Rounding.HALF}

INTEGERS_BELOW = {Rounding.DOUBLE: 2**53, Rounding.SINGLE: 2**24, Rounding.HALF: 2**11}
"""Each float type holds every integer below this size."""

TOLERANCES = {Rounding.DOUBLE: 1e-14, Rounding.SINGLE: 1e-6, Rounding.HALF: 2e-3}
"""A few operations in each float type can leave this relative error in a value."""


def rounding_of(numerator: int, denominator: int, held_in: Rounding) -> Rounding:
    """Return the rounding that one value may carry, given the type that it was `held_in`.

    >>> rounding_of(1, 2, Rounding.DOUBLE).name, rounding_of(6, 2, Rounding.DOUBLE).name
    ('DOUBLE', 'NONE')
    """
    if held_in is Rounding.NONE:
        return held_in
    integer, remainder = divmod(abs(numerator), denominator)
    return held_in if remainder or integer >= INTEGERS_BELOW[held_in] else Rounding.NONE


def roundings_of_decimals(numerators: Sequence[int], denominator: int) -> bytes:
    """Return each decimal's `Rounding`, or no bytes if the denominator is 1.

    Every value must be below 2^53 in size, so that only those that are not integers are rounded.

    >>> list(roundings_of_decimals([15, 20], 10))
    [1, 0]
    """
    if denominator == 1:
        return b""
    # Usually no value is an integer, and checking that is quicker than marking them one by one.
    if all(map(mod, numerators, repeat(denominator))):
        return bytes([Rounding.DOUBLE]) * len(numerators)
    return bytes([top % denominator > 0 for top in numerators])  # True is Rounding.DOUBLE.
