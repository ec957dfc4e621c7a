"""This module notices rows that were once read as decimals and are now given as floats."""

from __future__ import annotations

from fractions import Fraction

from ..exact.sums import Sums
from ..formula.terms import Term

FLOATS_FOR_DECIMALS = (
    ". A file's decimals are read exactly, and the float 0.1 is not 1/10; give the rows as "
    "Decimals, or give the file itself"
)

# The sums of some of the rows can need more binary places than the sums of all the rows, but only
# through a cancellation whose chance halves with each extra place.
_SPARE_PLACES = 20


def are_floats_for_decimals(part: Sums[Term], total: Sums[Term]) -> bool:
    """Tell whether `part` seems to be summed from floats, and `total` from decimals.

    That is so if only the total's denominator has a factor of 5, and the part's has far more
    factors of 2.

    >>> from purereg.formula.terms import ONE
    >>> tenths = Sums({(ONE, ONE): 1}, 100)
    >>> [are_floats_for_decimals(Sums({(ONE, ONE): 1}, 2**k), tenths) for k in (2, 110)]
    [False, True]
    """
    if total.denominator % 5 != 0 or part.denominator % 5 == 0:
        return False
    return _twos_in(part.denominator) > _twos_in(total.denominator) + _SPARE_PLACES


def _twos_in(denominator: int) -> int:
    """Return the number of times that 2 divides the denominator."""
    lowest_bit = denominator & -denominator
    return lowest_bit.bit_length() - 1


def mixes_floats_and_decimals(square: Fraction, term: Term, sums: Sums[Term]) -> bool:
    """Tell from its denominator whether `square` cannot be part of the sums.

    `square` is one row's weight times the square of its value of this term. It cannot be part of
    the sums if it comes from floats and they come from decimals, or the reverse.
    """
    if square.denominator % 5 == 0 and sums.denominator % 5 != 0:
        return True
    return (
        _twos_in(square.denominator) > _twos_in(sums.value(term, term).denominator) + _SPARE_PLACES
    )
