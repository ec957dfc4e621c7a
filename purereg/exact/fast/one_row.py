"""This module computes the sums or the prediction of one row, without setting up a batch."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, starmap
from operator import mul

from ...data.column import Numbers
from ...linalg.rounding import nearest
from ..integers import dot
from ..real import RealVector
from ..sums import Key, Sums, pair_of


def outer_product(keys: tuple[Key, ...], row: Numbers) -> Sums[Key]:
    """Return the sums of one row, which has a value for each key.

    >>> outer_product(("b", "a"), Numbers.of([1, 2])).products
    {('b', 'b'): 1, ('a', 'b'): 2, ('a', 'a'): 4}
    """
    products = starmap(mul, combinations_with_replacement(row.numerators, 2))
    return Sums.reduced(dict(zip(_pairs(keys), products)), row.denominator**2)


def prediction(coefficients: RealVector, positions: Sequence[int], row: Numbers) -> float | None:
    """Return x·w (equation 21) rounded once, or None if the first bounds on w do not decide it.

    The row holds the entries of x at these positions, and the other entries are 0.

    >>> from purereg.exact.interval import Enclosure
    >>> w = RealVector(lambda _: Enclosure(centres=[1, 7, 4], radii=[0, 0, 0], scale=2))
    >>> prediction(w, [0, 2], Numbers.of([1, 3]))
    6.5
    """
    centres, radii, scale = coefficients.at(0)
    centre = dot(map(centres.__getitem__, positions), row.numerators)
    radius = dot(map(radii.__getitem__, positions), map(abs, row.numerators))
    low = nearest(centre - radius, scale * row.denominator)
    return low if low == nearest(centre + radius, scale * row.denominator) else None


@lru_cache(maxsize=8)
def _pairs(keys: tuple[Key, ...]) -> list[tuple[Key, Key]]:
    return list(starmap(pair_of, combinations_with_replacement(keys, 2)))
