"""Noticing rows that were once read as decimals, and have now been given as floats."""

from __future__ import annotations

from ..exact.sums import Sums
from ..formula.terms import Term

FLOATS_FOR_DECIMALS = (
    ". A file's decimals are read exactly, and the float 0.1 is not 1/10; give the rows as "
    "Decimals, or from purereg.table.read_table"
)

# Rows that are among the others can need more binary places than all together, but only by a
# cancellation whose chance halves with each place.
_SPARE_PLACES = 20


def are_floats_for_decimals(part: Sums[Term], whole: Sums[Term]) -> bool:
    """Whether the whole has decimal places, and the part only binary ones, and far more of them.

    >>> from purereg.formula.terms import ONE
    >>> tenths = Sums({(ONE, ONE): 1}, 100)
    >>> [are_floats_for_decimals(Sums({(ONE, ONE): 1}, 2**k), tenths) for k in (2, 110)]
    [False, True]
    """
    if whole.denominator % 5 != 0 or part.denominator % 5 == 0:
        return False
    return _binary_places(part) > _binary_places(whole) + _SPARE_PLACES


def _binary_places(sums: Sums[Term]) -> int:
    """The number of times that 2 divides the denominator."""
    lowest_bit = sums.denominator & -sums.denominator
    return lowest_bit.bit_length() - 1
