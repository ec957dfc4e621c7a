"""This module bounds how far the rounding within an expression can move its value.

Some values are small only because larger numbers cancel, such as sin(pi*t) at an integer t, or
x - 1000000 when x is near a million. The error of such a value is relative to those numbers, and
not to itself. Each value gets an error bound, in units of the relative rounding error, which is
carried through each operation to first order.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from ..data.arithmetic import is_far_inside_float_range, sum_of_squares, to_floats
from ..data.column import Column, Numbers
from ..data.numbers import to_numbers
from .expression import COMPARISONS, Call, Expression, Name, integer_exponent, without_own_base
from .expression_values import evaluate_numbers

# Each of these estimates the size of a function's slope, given the absolute values of its argument
# and its value.
_SLOPES: dict[str, Callable[[float, float], float]] = {
    **dict.fromkeys(["log", "log2", "log10"], lambda argument, _: 1 / argument),
    # The slope 1/(1 + x) is e^value for x < 0, where value > argument, and otherwise e^-value.
    "log1p": lambda argument, value: math.exp(value if value > argument else -value),
    **dict.fromkeys(["sin", "cos"], lambda _, __: 1.0),
    "exp": lambda _, value: value,
    "sqrt": lambda argument, value: value / argument,
}


class ErrorSums(NamedTuple):
    """This record sums the squares of the error bounds and of the values. The sums are exact."""

    of_bounds: Fraction = Fraction(0)
    of_values: Fraction = Fraction(0)

    def plus(self, other: ErrorSums, sign: int) -> ErrorSums:
        return ErrorSums(
            self.of_bounds + sign * other.of_bounds, self.of_values + sign * other.of_values
        )

    def magnified(self, tolerance: Fraction) -> Fraction:
        """Multiply the tolerance by ‖bounds‖ / ‖values‖, rounded down to an integer of at least 1.

        The scaled tolerance is capped at 1. A result of 1 means that the values may be nothing but
        rounding error.
        """
        if self.of_bounds <= self.of_values:
            return tolerance
        if self.of_bounds * tolerance**2 >= self.of_values:
            return Fraction(1 if tolerance else 0)
        return tolerance * math.isqrt(self.of_bounds // self.of_values)


def error_sums_of(
    expression: Expression, columns: Mapping[str, Column], values: Numbers
) -> ErrorSums:
    """Sum the squared error bounds of an expression that has these values in a batch.

    >>> difference = Call("-", (Name("a"), Name("b")))
    >>> error_sums_of(difference, {"a": to_numbers([4.5]), "b": to_numbers([4])}, to_numbers([0.5]))
    ErrorSums(of_bounds=Fraction(81, 4), of_values=Fraction(1, 4))
    """
    bounds = _Propagation(columns, expression, values).bounds(expression)
    # A bound that overflows tells nothing. It counts as 0, so it does not magnify the tolerance.
    if not math.isfinite(sum(bounds)):
        bounds = [bound if math.isfinite(bound) else 0.0 for bound in bounds]
    return ErrorSums(sum_of_squares(to_numbers(bounds)), sum_of_squares(values))


class _Propagation:
    def __init__(self, columns: Mapping[str, Column], root: Expression, values: Numbers) -> None:
        self._columns = columns
        self._rows = len(values)
        self._known_numbers = {root: values}
        self._known_sizes: dict[Expression, list[float]] = {}

    def bounds(self, expression: Expression) -> list[float]:
        if isinstance(expression, Name):
            marks = self._numbers(expression).roundings or bytes(self._rows)
            return [size if mark else 0.0 for size, mark in zip(self._sizes(expression), marks)]
        if isinstance(expression, Call) and expression.function not in COMPARISONS:
            return self._of_call(without_own_base(expression))
        return [0.0] * self._rows

    def _of_call(self, call: Call) -> list[float]:
        if call.function in _SLOPES:
            return self._of_function(call)
        if len(call.arguments) == 1:  # Such a call, as abs(x) or -x is, adds no rounding.
            return self.bounds(call.arguments[0])
        left, right = call.arguments
        if call.function in ("+", "-"):
            return [da + db for da, db in zip(self.bounds(left), self.bounds(right))]
        # In each row, the arguments have the sizes a and b and the bounds da and db.
        sizes = map(self._sizes, (call, left, right))
        rows = zip(*sizes, self.bounds(left), self.bounds(right))
        if call.function in ("pmax", "pmin"):
            return [da if value == a else db for value, a, _, da, db in rows]
        if call.function == "*":
            return [da * b + db * a for _, a, b, da, db in rows]
        # A quotient's relative bound is the sum of its operands' relative bounds. A power's is b
        # times the base's relative bound, plus |log a|·db. Each gains 1 if its own result is
        # rounded. Multiplying by the result's size v gives the absolute bound.
        if call.function == "/":
            return [v * (_relative(da, a) + _relative(db, b) + 1) for v, a, b, da, db in rows]
        exponent = integer_exponent(call)
        own = 1 if exponent is None or exponent < 0 else 0
        return [v * (b * _relative(da, a) + _size_of_log(a) * db + own) for v, a, b, da, db in rows]

    def _of_function(self, call: Call) -> list[float]:
        """Bound the error of a function whose argument and value are both rounded to floats."""
        slope = _SLOPES[call.function]
        (operand,) = call.arguments
        rows = zip(self._sizes(call), self._sizes(operand), self.bounds(operand))
        return [
            value + (slope(argument, value) * (argument + bound) if argument else 0.0)
            for value, argument, bound in rows
        ]

    def _numbers(self, expression: Expression) -> Numbers:
        if expression in self._known_numbers:
            return self._known_numbers[expression]
        return evaluate_numbers(expression, self._columns, self._rows)

    def _sizes(self, expression: Expression) -> list[float]:
        if expression not in self._known_sizes:
            self._known_sizes[expression] = _absolute_floats(self._numbers(expression))
        return self._known_sizes[expression]


def _absolute_floats(column: Numbers) -> list[float]:
    """Return the absolute values as floats, cut off at 2¹⁰⁰⁰."""
    if is_far_inside_float_range(column):
        return list(map(abs, to_floats(column)))
    largest = column.denominator << 1000
    return [min(abs(top), largest) / column.denominator for top in column.numerators]


def _relative(bound: float, size: float) -> float:
    return bound / size if size else 0.0


def _size_of_log(size: float) -> float:
    return abs(math.log(size)) if size else 0.0
