"""This module rounds a linear combination of columns, such as Xw, in all the rows at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import ne
from typing import NamedTuple

from ...data.column import rows_where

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
        if lows != highs:
            for row in rows_where(list(map(ne, lows, highs))):
                lows[row] = settle(row)
        return lows


def nearest_floats(tops: Sequence[int], scale: int, offset: int = 0) -> list[float]:
    """Round each (top + offset)/scale to its nearest float, or raise OverflowError."""
    if is_power_of_two(scale) and scale < _LARGEST_QUICK_SCALE:
        # Rounding an integer is quicker than dividing two, and this product is then exact.
        unit = 1 / scale
        return [(top + offset) * unit for top in tops]
    return [(top + offset) / scale + 0.0 for top in tops]  # Adding zero turns -0.0 into 0.0.


def is_power_of_two(number: int) -> bool:
    """Tell whether an integer is one of 1, 2, 4 and so on."""
    return number > 0 and number & (number - 1) == 0
