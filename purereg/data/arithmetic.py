"""This module does arithmetic on columns. Sums and products are exact."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import add, mul

from ..errors import CellError
from ..support.formatting import significant
from .column import Numbers
from .input_rounding import Rounding
from .numbers import to_numbers


def ones(count: int) -> Numbers:
    return Numbers([1] * count, 1, count.bit_length() // 2 + 1)


def plus(a: Numbers, b: Numbers) -> Numbers:
    denominator = math.lcm(a.denominator, b.denominator)
    numerators = list(map(add, a.over(denominator), b.over(denominator)))
    return Numbers.of(numerators, denominator, _coarsest([a.roundings, b.roundings]))


def minus(a: Numbers, b: Numbers) -> Numbers:
    return plus(a, negated(b))


def negated(a: Numbers) -> Numbers:
    return Numbers([-top for top in a.numerators], a.denominator, a.bits, a.roundings)


def times(a: Numbers, b: Numbers) -> Numbers:
    """Multiply two columns, row by row.

    >>> list(times(Numbers.of([1, 3], 2), Numbers.of([4, 5])))
    [Fraction(2, 1), Fraction(15, 2)]
    """
    numerators = list(map(mul, a.numerators, b.numerators))
    roundings = _coarsest([a.roundings, b.roundings])
    return Numbers(numerators, a.denominator * b.denominator, a.bits + b.bits, roundings)


def power(a: Numbers, exponent: int) -> Numbers:
    """Raise each value to an integer power. A negative power is a `quotient`, and so is rounded."""
    if exponent < 0:
        return quotient(ones(len(a)), power(a, -exponent))
    if exponent == 0:
        return ones(len(a))
    numerators = [top**exponent for top in a.numerators]
    return Numbers(numerators, a.denominator**exponent, a.bits * exponent, a.roundings)


def absolute(a: Numbers) -> Numbers:
    return Numbers(list(map(abs, a.numerators)), a.denominator, a.bits, a.roundings)


def chosen(choose: Callable[[int, int], int], a: Numbers, b: Numbers) -> Numbers:
    """Return, in each row, the one of the two values that `max` or `min` chooses."""
    denominator = math.lcm(a.denominator, b.denominator)
    numerators = list(map(choose, a.over(denominator), b.over(denominator)))
    return Numbers.of(numerators, denominator, _coarsest([a.roundings, b.roundings]))


def total(a: Numbers) -> Fraction:
    """Return Σ a.

    >>> total(Numbers.of([1, 3], 2))
    Fraction(2, 1)
    """
    return Fraction(sum(a.numerators), a.denominator)


def sum_of_squares(a: Numbers) -> Fraction:
    """Return Σ a².

    >>> sum_of_squares(Numbers.of([1, 3], 2))
    Fraction(5, 2)
    """
    return Fraction(sum(map(mul, a.numerators, a.numerators)), a.denominator**2)


def quotient(a: Numbers, b: Numbers) -> Numbers:
    """Return the float nearest to each quotient.

    Exact quotients would have unbounded denominators.
    """
    values = []
    for row, (top, bottom) in enumerate(zip(a.numerators, b.numerators)):
        if bottom == 0:
            raise CellError(row, "division by 0")
        values.append(_to_float(top * b.denominator, bottom * a.denominator, row))
    return _rounded(values, [a, b])


def in_floats(function: Callable[[float], float], name: str, a: Numbers) -> Numbers:
    """Apply a function of `math` to each value. Messages call the function by `name`."""
    arguments = to_floats(a)
    values: list[float] = []
    try:
        values.extend(map(function, arguments))  # After an error, the earlier values remain.
    except (ValueError, OverflowError) as error:
        row, fault = len(values), "undefined" if isinstance(error, ValueError) else "too large"
        raise CellError(row, f"the {name} of {significant(arguments[row])} is {fault}") from None
    return _rounded(values, [a])


def float_power(a: Numbers, b: Numbers) -> Numbers:
    """Raise to a power in floats, for an exponent that varies or is not an integer."""
    values = []
    for row, (base, exponent) in enumerate(zip(to_floats(a), to_floats(b))):
        try:
            values.append(math.pow(base, exponent))
        except (ValueError, OverflowError):
            shown = f"{significant(base)} to the power {significant(exponent)}"
            raise CellError(row, f"{shown} is undefined or too large") from None
    return _rounded(values, [a, b])


def to_floats(a: Numbers) -> list[float]:
    """Return the nearest floats. A value that would overflow, or underflow to 0, is refused."""
    if not is_far_inside_float_range(a):
        return [_to_float(top, a.denominator, row) for row, top in enumerate(a.numerators)]
    denominator = a.denominator
    if denominator & (denominator - 1):
        return [top / denominator for top in a.numerators]
    scale = 1 / denominator  # A power of two scales exactly, and faster than a long division.
    return [top * scale for top in a.numerators]


def is_far_inside_float_range(a: Numbers) -> bool:
    """Tell whether the integers are so small that no value can overflow or underflow a float."""
    return max(a.bits, a.denominator.bit_length()) < 1000


def _to_float(top: int, bottom: int, row: int) -> float:
    try:
        value = top / bottom
    except OverflowError:
        raise CellError(row, "the value is too large for a float") from None
    if top and not value:
        raise CellError(row, "the value is too small for a float")
    return value


def _rounded(values: Sequence[float], operands: Sequence[Numbers]) -> Numbers:
    """Make a column of computed floats. Each counts as rounded, even if it is an integer."""
    column = to_numbers(values)
    inherited = _coarsest([operand.roundings for operand in operands]) or bytes(len(values))
    roundings = inherited.replace(bytes([Rounding.NONE]), bytes([Rounding.DOUBLE]))
    return Numbers(column.numerators, column.denominator, column.bits, roundings)


def _coarsest(roundings: Sequence[bytes]) -> bytes:
    distinct = set(roundings) - {b""}
    return bytes(map(max, *distinct)) if len(distinct) > 1 else b"".join(distinct)
