"""This module bounds Xw for a batch of rows at once, which is far quicker than row by row."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import repeat
from math import lcm
from typing import NamedTuple

from ...data.column import Numbers, Split, rows_where
from ..real import RealVector

# Below this scale, multiplying by 1/scale gives no subnormal result, and so is exact.
_LARGEST_QUICK_SCALE = 2**600


class Combination(NamedTuple):
    """The value in row i lies within radius / scale of centres[i] / scale."""

    centres: Sequence[int]
    radius: int
    scale: int

    def rounded(self, settle: Callable[[int], float]) -> list[float]:
        """Round each value to its nearest float.

        `settle(i)` is called for the value of row i if its bounds do not decide the rounding.
        """
        try:
            lows = nearest_floats(self.centres, self.scale, -self.radius)
            highs = nearest_floats(self.centres, self.scale, self.radius)
        except OverflowError:
            return list(map(settle, range(len(self.centres))))
        # 0.0 equals -0.0, so a zero is recomputed too, to get its sign right.
        if lows != highs or not all(lows):
            for row in rows_where([low != high or not low for low, high in zip(lows, highs)]):
                lows[row] = settle(row)
        return lows


def nearest_floats(tops: Sequence[int], scale: int, offset: int = 0) -> list[float]:
    """Round each (top + offset)/scale to its nearest float, or raise OverflowError."""
    if is_power_of_two(scale) and scale < _LARGEST_QUICK_SCALE:
        # Rounding an integer is quicker than dividing two, and this product is then exact.
        unit = 1 / scale
        return [(top + offset) * unit for top in tops]
    return [(top + offset) / scale for top in tops]


def is_power_of_two(number: int) -> bool:
    """Tell whether an integer is one of 1, 2, 4 and so on."""
    return number > 0 and number & (number - 1) == 0


def combine(
    coefficients: RealVector,
    rows: int,
    constant: int | None,
    unsplit: Mapping[int, Numbers],
    splits: Sequence[Split[int | None]],
) -> Combination:
    """Return bounds on Xw (equation M1), where w is `coefficients`.

    Columns are keyed by their position in w. `constant` is the position of the column of ones, if
    there is one. In a split, the key None marks a column without a coefficient, such as a baseline.

    >>> from purereg.exact.interval import Enclosure
    >>> w = RealVector(lambda _: Enclosure(centres=[1, 4], radii=[0, 0], scale=2))
    >>> combine(w, rows=2, constant=0, unsplit={1: Numbers.of([3, 5])}, splits=[])
    Combination(centres=[13, 21], radius=0, scale=2)
    """
    w = coefficients.at(0)
    denominators = [column.denominator for column in unsplit.values()]
    unit = lcm(*denominators, *(split.values.denominator for split in splits))
    totals, radius = [0] * rows, 0
    if constant is not None:
        totals, radius = [w.centres[constant] * unit] * rows, w.radii[constant] * unit
    for j, column in unsplit.items():
        lift = unit // column.denominator
        totals = _plus_products(totals, column, repeat(w.centres[j] * lift))
        radius += w.radii[j] * lift << column.bits
    for split in splits:
        lift = unit // split.values.denominator
        centres = [0 if j is None else w.centres[j] * lift for j in split.keys]
        totals = _plus_products(totals, split.values, map(centres.__getitem__, split.codes))
        widest = max((w.radii[j] for j in split.keys if j is not None), default=0)
        radius += widest * lift << split.values.bits
    return Combination(totals, radius, w.scale * unit)


def _plus_products(totals: Sequence[int], column: Numbers, factors: Iterable[int]) -> list[int]:
    rows = zip(totals, factors, column.numerators)
    return [total + factor * value for total, factor, value in rows]
