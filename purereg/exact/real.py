"""This module defines exact numbers that are computed lazily, to the precision that is needed.

A number is known through bounds that narrow by *stages* 0, 1, 2 and so on, and in the end meet.
Stage 0 is cheap, and answers nearly every question. Each stage is stored by one assignment, so
neither Ctrl-C nor a second thread can see it half computed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from operator import add, mul, sub, truediv
from typing import TypeVar, overload

from ..linalg.root import Root
from ..linalg.rounding import nearest, nearest_root
from .integers import Sparse
from .interval import Enclosure, Interval

Rounded = TypeVar("Rounded", float, Fraction)

_NARROW_BITS = 70


class Real:
    """A Real is a rational number with the exact operators that the statistics' formulas use.

    >>> third = 1 / Real.of(3)
    >>> rounded(1 - third), 3 * third == 1
    (0.6666666666666666, True)
    """

    __slots__ = ("_enclose", "_stages")

    def __init__(self, enclose: Callable[[int], Interval]) -> None:
        self._enclose = enclose
        self._stages: dict[int, Interval] = {}

    @staticmethod
    def of(value: int | Fraction, denominator: int = 1) -> Real:
        """Return the Real whose value is exactly value / denominator."""
        point = Interval(value.numerator, value.numerator, value.denominator * denominator)
        return Real(lambda _: point)

    def at(self, stage: int) -> Interval:
        """Return the bounds at this stage. Only purereg.exact calls this."""
        if stage not in self._stages:
            self._stages[stage] = self._enclose(stage)
        return self._stages[stage]

    def rounded_by(self, rounding: Callable[[int, int], Rounded]) -> Rounded:
        """Narrow until both ends round alike. Rounding is monotonic, so all between do too."""
        for stage in count():
            bounds = self.at(stage)
            low = rounding(bounds.low, bounds.scale)
            if low == rounding(bounds.high, bounds.scale):
                break
        return low

    def narrow_bounds(self) -> Interval:
        """Narrow until the two ends agree to more bits than a float has."""
        for bounds in map(self.at, count()):
            if (bounds.high - bounds.low) << _NARROW_BITS <= abs(bounds.low):
                break
        return bounds

    def sign(self) -> int:
        """Return the sign as −1, 0 or 1."""
        bounds = self._showing_sign(stage=0)
        return (bounds.low > 0) - (bounds.high < 0)

    def _showing_sign(self, stage: int) -> Interval:
        """Narrow from this stage on, until the bounds exclude 0 or are a single point."""
        bounds = self.at(stage)
        is_open = bounds.low <= 0 <= bounds.high and bounds.low < bounds.high
        return self._showing_sign(stage + 1) if is_open else bounds

    def _with(self, operation: Callable[[Interval, Interval], Interval], other: object) -> Real:
        if isinstance(other, Real):
            return Real(lambda stage: operation(self.at(stage), other.at(stage)))
        if isinstance(other, int):
            return Real(lambda stage: operation(self.at(stage), Interval(other, other)))
        unsupported: Real = NotImplemented
        return unsupported

    def __add__(self, other: Real | int) -> Real:
        return self._with(add, other)

    def __sub__(self, other: Real | int) -> Real:
        return self._with(sub, other)

    def __mul__(self, other: Real | int) -> Real:
        return self._with(mul, other)

    def __truediv__(self, other: Real | int) -> Real:
        if isinstance(other, int) and other > 0:  # This keeps the bounds' integers short.
            return Real(lambda stage: self.at(stage).over(other))
        # Bounds that contain 0 cannot divide, so a divisor skips those stages.
        divisor = Real(other._showing_sign) if isinstance(other, Real) else other
        return self._with(truediv, divisor)

    def __rsub__(self, other: int) -> Real:
        return Real.of(other) - self

    def __rmul__(self, other: int) -> Real:
        return self * other

    def __rtruediv__(self, other: int) -> Real:
        return Real.of(other) / self

    def __abs__(self) -> Real:
        return Real(lambda stage: abs(self.at(stage)))

    def _compared_with(self, other: Real | int) -> int:
        is_zero = isinstance(other, int) and other == 0
        return (self if is_zero else self - other).sign()

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Real, int)) and self._compared_with(other) == 0

    def __lt__(self, other: Real | int) -> bool:
        return self._compared_with(other) < 0

    def __le__(self, other: Real | int) -> bool:
        return self._compared_with(other) <= 0


@overload
def rounded(value: Real | Root[Real] | float) -> float: ...
@overload
def rounded(value: None) -> None: ...
def rounded(value: Real | Root[Real] | float | None) -> float | None:
    """Return the nearest float.

    An infinity stays as it is, and so does None, which means undefined.
    """
    if isinstance(value, Real):
        return value.rounded_by(nearest)
    if isinstance(value, Root):
        return value.signed_square.rounded_by(nearest_root)
    return value


class RealVector:
    """This is a vector of Reals, whose entries narrow together."""

    def __init__(self, enclose: Callable[[int], Enclosure]) -> None:
        self._enclose = enclose
        self._stages: dict[int, Enclosure] = {}

    def at(self, stage: int) -> Enclosure:
        """Return the bounds at this stage. Only purereg.exact calls this."""
        if stage not in self._stages:
            self._stages[stage] = self._enclose(stage)
        return self._stages[stage]

    def __getitem__(self, j: int) -> Real:
        return Real(lambda stage: self.at(stage).entry(j))

    def dot(self, x: Sparse, denominator: int = 1) -> Real:
        """Return the product with the known vector x / denominator."""
        return Real(lambda stage: self.at(stage).dot(x, denominator))

    def __matmul__(self, other: RealVector) -> Real:
        return Real(lambda stage: self.at(stage).inner(other.at(stage)))

    def mapped(self, change: Callable[[Enclosure], Enclosure]) -> RealVector:
        """Return the vector whose bounds at each stage are `change` applied to this one's."""
        return RealVector(lambda stage: change(self.at(stage)))

    def scattered(self, positions: Sequence[int], size: int) -> RealVector:
        """Return a longer vector, with these entries at these positions and 0 elsewhere."""

        def scatter(own: Enclosure) -> Enclosure:
            centres, radii = [0] * size, [0] * size
            for j, centre, radius in zip(positions, own.centres, own.radii):
                centres[j], radii[j] = centre, radius
            return Enclosure(centres, radii, own.scale)

        return self if len(positions) == size else self.mapped(scatter)

    def residual_factors(self) -> RealVector:
        """Return (−w, 1) for these coefficients w. Its product with (x, y) is the residual."""

        def factors(w: Enclosure) -> Enclosure:
            return Enclosure([*(-centre for centre in w.centres), w.scale], [*w.radii, 0], w.scale)

        return self.mapped(factors)

    def exactly(self) -> Enclosure:
        """Narrow the bounds until every entry is exact, and return them."""
        return next(found for found in map(self.at, count()) if found.is_exact)

    def fractions(self) -> tuple[Fraction, ...]:
        """Return the exact entries. This is slow for a long vector."""
        found = self.exactly()
        return tuple(Fraction(centre, found.scale) for centre in found.centres)
