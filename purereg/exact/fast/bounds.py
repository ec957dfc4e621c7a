"""This module does interval arithmetic on all the rows of a batch, so a formula runs only once.

A formula takes the same branch for all rows. A row for which that branch is not proven right is
added to the set `unsure`, and is later recomputed with Reals. docs/rounding.md has the proof.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, isqrt
from operator import add, ge, lt, mul, ne, not_, sub
from typing import TypeVar

from ...data.column import rows_where
from ...linalg.root import Root
from ..interval import Interval
from .combination import is_power_of_two, nearest_floats

Answer = TypeVar("Answer")

# A quotient or a root keeps this many bits, so that the two ends of nearly every row round alike.
_BITS = 85


@dataclass(frozen=True, eq=False)
class Bounds:
    """This bounds a nonnegative number in each row i, from lows[i] to highs[i] times 2^−point.

    >>> unsure = set()
    >>> h = Bounds.of([1, 3, 5], 3, unsure)
    >>> settled(1 / (1 - h), lambda row: f"row {row} is unsure")
    [1.5, 'row 1 is unsure', 'row 2 is unsure']
    """

    lows: Sequence[int]
    highs: Sequence[int]
    point: int
    unsure: set[int]
    """The bounds of these rows are not valid. All the `Bounds` of one batch share this set."""

    @staticmethod
    def of(tops: Sequence[int], denominator: int, unsure: set[int]) -> Bounds:
        """Bound known fractions that have one denominator."""
        return Bounds(tops, tops, 0, unsure) / denominator

    @staticmethod
    def between(lows: Sequence[int], highs: Sequence[int], point: int, unsure: set[int]) -> Bounds:
        """Return these bounds, and mark as unsure each row that may be negative."""
        if min(lows) < 0:
            unsure.update(rows_where([low < 0 for low in lows]))
            lows, highs = [max(low, 0) for low in lows], [max(high, 0) for high in highs]
        return Bounds(lows, highs, point, unsure)

    def constant(self, value: Interval) -> Bounds:
        """Return bounds that have this same value in every row of the batch."""
        point = _BITS + value.scale.bit_length() - value.high.bit_length()
        unit = value.scale / Fraction(2) ** point
        low, high, rows = floor(value.low / unit), ceil(value.high / unit), len(self.lows)
        return Bounds.between([low] * rows, [high] * rows, point, self.unsure)

    def shortened(self) -> Bounds:
        """Round outward, so that the smallest nonzero lower bound keeps _BITS bits."""
        return self._at(self.point + _BITS - _least_length(self.lows))

    def widened(self, bits: int) -> Bounds:
        """Widen by a relative error of 2^−bits. Shifting the negated ends rounds outward."""
        lows = [low + (-low >> bits) for low in self.lows]
        highs = [high - (-high >> bits) for high in self.highs]
        return Bounds(lows, highs, self.point, self.unsure)

    def _at(self, point: int) -> Bounds:
        """Change the unit to 2^−point, rounding outward."""
        shift = abs(point - self.point)
        if not shift:
            return self
        if point > self.point:
            lows, highs = [low << shift for low in self.lows], [top << shift for top in self.highs]
        else:
            lows = [low >> shift for low in self.lows]
            highs = [(high >> shift) + 1 for high in self.highs]
        return Bounds(lows, highs, point, self.unsure)

    def _aligned(self, other: Bounds | int) -> tuple[Bounds, Bounds]:
        """Put two numbers into the finer of their units."""
        if isinstance(other, int):
            point = max(self.point, 0)
            ends = [other << point] * len(self.lows)
            other = Bounds.between(ends, ends, point, self.unsure)
        point = max(self.point, other.point)
        return self._at(point), other._at(point)

    def __add__(self, other: Bounds | int) -> Bounds:
        a, b = self._aligned(other)
        lows, highs = map(add, a.lows, b.lows), map(add, a.highs, b.highs)
        return Bounds(list(lows), list(highs), a.point, self.unsure)

    def __sub__(self, other: Bounds | int) -> Bounds:
        a, b = self._aligned(other)
        lows, highs = map(sub, a.lows, b.highs), map(sub, a.highs, b.lows)
        return Bounds.between(list(lows), list(highs), a.point, self.unsure)

    def __rsub__(self, other: int) -> Bounds:
        own, theirs = self._aligned(other)
        return theirs - own

    def __mul__(self, other: Bounds | int) -> Bounds:
        if isinstance(other, int):
            if is_power_of_two(other):
                return replace(self, point=self.point - other.bit_length() + 1)
            other = self.constant(Interval.at(other))
        if not isinstance(other, Bounds):
            return NotImplemented  # A Root knows how to multiply.
        lows, highs = map(mul, self.lows, other.lows), map(mul, self.highs, other.highs)
        return Bounds(list(lows), list(highs), self.point + other.point, self.unsure)

    __rmul__ = __mul__

    def __truediv__(self, other: Bounds | int) -> Bounds:
        if isinstance(other, int):
            if is_power_of_two(other):
                return replace(self, point=self.point + other.bit_length() - 1)
            return self * self.constant(Interval(1, 1, other))
        other._mark_zeros_unsure()
        needed = _BITS + max(other.highs).bit_length()
        top = self._at(self.point + needed - _least_length(self.lows))
        lows = [low // (high or 1) for low, high in zip(top.lows, other.highs)]
        highs = [-(-high // (low or 1)) for high, low in zip(top.highs, other.lows)]
        return Bounds(lows, highs, top.point - other.point, self.unsure)

    def __rtruediv__(self, other: int) -> Bounds:
        return self.constant(Interval.at(other)) / self

    def __abs__(self) -> Bounds:
        return self

    def __bool__(self) -> bool:
        """Return True, and mark as unsure each row in which the number may be 0."""
        self._mark_zeros_unsure()
        return True

    def __lt__(self, other: Bounds | int) -> bool:
        """Return the majority's answer, and mark as unsure each row not proven to agree."""
        a, b = self._aligned(other)
        not_below = rows_where(list(map(ge, a.highs, b.lows)))
        if 2 * len(not_below) < len(self.lows):
            self.unsure.update(not_below)
            return True
        self.unsure.update(rows_where(list(map(lt, a.lows, b.highs))))
        return False

    def __le__(self, other: Bounds | int) -> bool:
        a, b = self._aligned(other)
        return not b < a

    def _mark_zeros_unsure(self) -> None:
        if not all(self.lows):
            self.unsure.update(rows_where(list(map(not_, self.lows))))

    def root(self) -> Bounds:
        """Bound the square root. The upper end is high/√low, which is at least √high."""
        point = (self.point + 2 * _BITS - _least_length(self.lows)) // 2
        square = self._at(2 * point)
        lows = list(map(isqrt, square.lows))
        highs = [high // (low or 1) + 1 for high, low in zip(square.highs, lows)]
        return Bounds(lows, highs, point, self.unsure)


def settled(value: Bounds | Root[Bounds], settle: Callable[[int], Answer]) -> list[float | Answer]:
    """Round each row to its nearest float. Call `settle(i)` if row i's bounds do not decide."""
    bounds = value.square.root() if isinstance(value, Root) else value
    bounds = bounds._at(max(bounds.point, 0))
    scale = 1 << bounds.point
    try:
        lows, highs = nearest_floats(bounds.lows, scale), nearest_floats(bounds.highs, scale)
    except OverflowError:
        return [settle(row) for row in range(len(bounds.lows))]
    answers: list[float | Answer] = list(lows)
    for row in sorted(bounds.unsure.union(rows_where(list(map(ne, lows, highs))))):
        answers[row] = settle(row)
    return answers


def _least_length(numbers: Sequence[int]) -> int:
    """Count the bits of the least number other than 0."""
    return min(filter(None, numbers), default=0).bit_length()
