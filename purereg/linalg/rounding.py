"""This module correctly rounds a ratio of integers, or its square root, with ties to even.

Exact results become floats here, so that each is rounded only once.
"""

from __future__ import annotations

import sys
from fractions import Fraction
from math import inf, isqrt, log


def nearest(top: int, bottom: int) -> float:
    """The float nearest to top/bottom. Python's division of integers rounds correctly.

    >>> nearest(1, 10), nearest(-(10**400), 1)
    (0.1, -inf)
    """
    try:
        # Without the shifts Python may divide as floats, and 32-bit x86 would then round twice.
        return (top << 64) / (bottom << 64) + 0.0  # Adding zero turns -0.0 into 0.0.
    except OverflowError:
        return inf if top > 0 else -inf


def nearest_root(top: int, bottom: int) -> float:
    """The float nearest to √|top/bottom|, with the sign of top.

    >>> nearest_root(2, 1), nearest_root(-9, 4), nearest_root(10**600, 1)
    (1.4142135623730951, -1.5, 1e+300)
    """
    # Take enough bits after the point for the integer root to have over 55 bits.
    shift = max(0, (bottom.bit_length() - top.bit_length()) // 2 + 58)
    square, remainder = divmod(abs(top) << 2 * shift, bottom)
    below = isqrt(square)
    # With over 55 bits in `below`, no rounding boundary lies strictly between it and the next
    # integer, so any point there rounds as the true root does.
    is_exact = not remainder and below * below == square
    halves = 2 * below if is_exact else 2 * below + 1
    return nearest(halves if top > 0 else -halves, 2 << shift)


def to_53_bits(top: int, bottom: int) -> Fraction:
    """top/bottom rounded as a float is, but with no limit on the exponent.

    >>> to_53_bits(1, 10) == 0.1, to_53_bits(1, 2**5000) == Fraction(1, 2**5000)
    (True, True)
    """
    if is_normal(value := nearest(top, bottom)):
        return Fraction(value)
    unit = Fraction(2) ** (top.bit_length() - bottom.bit_length())
    return Fraction(nearest(top * unit.denominator, bottom * unit.numerator)) * unit


def root_to_53_bits(top: int, bottom: int) -> Fraction:
    """√(top/bottom) rounded as a float is, but with no limit on the exponent.

    >>> root_to_53_bits(9 * 4**5000, 1) == 3 * 2**5000
    True
    """
    unit = Fraction(2) ** ((top.bit_length() - bottom.bit_length()) // 2)
    return Fraction(nearest_root(top * unit.denominator**2, bottom * unit.numerator**2)) * unit


def is_normal(value: float) -> bool:
    """Whether the float kept all 53 bits: its size is finite and above the least normal float."""
    return sys.float_info.min < abs(value) < inf


def logarithm(top: int, bottom: int) -> float:
    """The natural logarithm of top/bottom, even if that ratio is outside the float range.

    >>> logarithm(2, 2), round(logarithm(10**1000, 1))
    (0.0, 2303)
    """
    if top < bottom << 1000 and bottom < top << 1000:
        return log(top / bottom)
    reduced = Fraction(top, bottom)
    return log(reduced.numerator) - log(reduced.denominator)
