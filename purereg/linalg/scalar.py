"""This module checks, mixes and sums the number types of a Vector: float, Fraction and Decimal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal, getcontext
from fractions import Fraction
from functools import reduce
from math import inf, isfinite, lcm
from numbers import Integral, Real
from operator import add, mul
from typing import TypeVar, Union, cast

from ..errors import PureregError
from ..support.formatting import quoted, significant

Number = Union[float, Fraction, Decimal]
# Each type variable stands for one of the three types throughout a signature.
Scalar = TypeVar("Scalar", float, Fraction, Decimal)
OtherScalar = TypeVar("OtherScalar", float, Fraction, Decimal)


def total(values: Iterable[Scalar]) -> Scalar:
    """Σ, strictly left to right: the built-in sum of floats differs between Python versions.

    >>> total([1e16, 1.0, -1e16])
    0.0
    """
    return reduce(add, values)


def sum_of_products(a: Sequence[Scalar], b: Sequence[Scalar]) -> Scalar:
    """Σ aᵢbᵢ, left to right like `total`.

    >>> sum_of_products([1.0, 2.0], [3.0, 4.0])
    11.0
    """
    if type(a[0]) is Fraction:
        return cast("Scalar", _sum_of_fraction_products(a, b))
    result = a[0] * b[0]
    for i in range(1, len(a)):
        result += a[i] * b[i]
    return result


def _sum_of_fraction_products(a: Sequence[Number], b: Sequence[Number]) -> Number:
    """Σ aᵢbᵢ for Fractions. It sums integers, which is faster than reducing at every addition."""
    a_tops, a_bottom = _over_one_denominator(a)
    b_tops, b_bottom = _over_one_denominator(b)
    return Fraction(sum(map(mul, a_tops, b_tops)), a_bottom * b_bottom)


def _over_one_denominator(values: Sequence[Number]) -> tuple[list[int], int]:
    """The numerators of the values over their least common denominator, and that denominator."""
    ratios = [value.as_integer_ratio() for value in values]
    denominator = lcm(*{bottom for _, bottom in ratios})
    return [top * (denominator // bottom) for top, bottom in ratios], denominator


def checked(value: object, place: str) -> Number:
    """The value as a finite number. An int becomes a Fraction, so that dividing it is exact.

    >>> checked(float("nan"), "entry 3")
    Traceback (most recent call last):
    purereg.errors.PureregError: entry 3: nan is not a finite number
    """
    if isinstance(value, float) and isfinite(value):
        return float(value)
    if isinstance(value, Integral):
        return Fraction(int(value))
    if isinstance(value, Fraction):
        return Fraction(value)
    if isinstance(value, Decimal) and value.is_finite():
        return Decimal(value)
    if isinstance(value, Real) and isfinite(value):  # Such as NumPy's float32.
        return float(value)
    remedy = ""
    if isinstance(value, str):
        remedy = "; convert text first, as in float(text)"
    elif isinstance(value, Iterable):
        remedy = "; give one number here, as in the flat list [1, 2, 3]"
    raise PureregError(f"{place}: {quoted(value)} is not a finite number{remedy}")


def common_type(values: Iterable[Scalar]) -> type[Scalar]:
    """The type in which to mix the values: Decimal if any is one, else float, else Fraction.

    >>> common_type([Fraction(1, 3), 0.5])
    <class 'float'>
    """
    precedence = [Fraction, float, Decimal]
    return max(set(map(type, values)), key=precedence.index)


def convert(value: Number, number_type: type[Scalar]) -> Scalar:
    """The value in that type: exactly as a Fraction, and otherwise rounded.

    >>> convert(Fraction(1, 4), Decimal)
    Decimal('0.25')
    """
    if isinstance(value, number_type):
        return value
    if issubclass(number_type, Decimal):
        numerator, denominator = value.as_integer_ratio()
        return Decimal(numerator) / denominator
    if issubclass(number_type, float):
        return _to_float(value)
    return number_type(value)


def _to_float(value: Number) -> float:
    """The nearest float. A number too large for one is refused."""
    try:
        rounded = float(value)
    except OverflowError:  # A Fraction raises where a Decimal gives infinity.
        rounded = inf
    if not isfinite(rounded):
        shown = f"{value:.6g}" if isinstance(value, Decimal) else significant(value)
        raise PureregError(f"{shown} is beyond the float range")
    return rounded


def roundoff(number_type: type[Number]) -> Fraction:
    """u, the largest relative error of one operation in that type, if it rounds to nearest.

    Decimals have the precision of the current context, `decimal.getcontext()`.
    """
    if number_type is float:
        return Fraction(1, 2**53)
    if number_type is Decimal:
        return Fraction(5, 10 ** getcontext().prec)
    return Fraction(0)
