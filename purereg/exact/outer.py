"""Sums of outer products Σ vvᵀ of sparse integer vectors, and quadratic forms in such a sum."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, starmap
from math import isqrt
from operator import mul

from ..data.column import Numbers
from .fast.packed import dot
from .interval import Interval
from .solution import Enclosure
from .sums import Key, Sums, pair_of


def outer_products(vectors: Iterable[Mapping[int, int]], denominator: int) -> Sums[int]:
    """Σ vvᵀ, where each v is a vector over this denominator.

    >>> outer_products([{0: 1, 1: 2}, {1: 3}], 1).matrix([0, 1])
    [[1, 2], [2, 13]]
    """
    products: dict[tuple[int, int], int] = defaultdict(int)
    for vector in vectors:
        for (i, left), (j, right) in combinations_with_replacement(sorted(vector.items()), 2):
            products[i, j] += left * right
    return Sums.reduced(dict(products), denominator**2)


def outer_product(keys: tuple[Key, ...], row: Numbers) -> Sums[Key]:
    """The sums of a single row, which has a value for each key.

    >>> outer_product(("b", "a"), Numbers.of([1, 2])).products
    {('b', 'b'): 1, ('a', 'b'): 2, ('a', 'a'): 4}
    """
    products = starmap(mul, combinations_with_replacement(row.numerators, 2))
    return Sums.reduced(dict(zip(_pairs(keys), products)), row.denominator**2)


@lru_cache(maxsize=8)
def _pairs(keys: tuple[Key, ...]) -> list[tuple[Key, Key]]:
    return list(starmap(pair_of, combinations_with_replacement(keys, 2)))


class SparseMatrix:
    """The numerators of some sums, as a symmetric matrix M. `places` numbers their keys."""

    def __init__(self, sums: Sums[Key], places: Mapping[Key, int]) -> None:
        rows: list[dict[int, int]] = [{} for _ in places]
        for (a, b), value in sums.products.items():
            if a in places and b in places:
                rows[places[a]][places[b]] = rows[places[b]][places[a]] = value
        self._rows = rows
        # By Cauchy and Schwarz, |Mᵢⱼ| ≤ √Mᵢᵢ·√Mⱼⱼ.
        self._roots = [isqrt(row[i] - 1) + 1 if row else 0 for i, row in enumerate(rows)]

    def times(self, v: Enclosure) -> Enclosure:
        """Mv."""
        entry = v.centres.__getitem__
        centres = [sum(map(mul, row.values(), map(entry, row))) for row in self._rows]
        reach = dot(self._roots, v.radii)
        return Enclosure(centres, [root * reach for root in self._roots], v.scale)


def inner(u: Enclosure, v: Enclosure) -> Interval:
    """uᵀv."""
    reach_of_u = [abs(centre) + radius for centre, radius in zip(u.centres, u.radii)]
    radius = dot(reach_of_u, v.radii) + dot(u.radii, list(map(abs, v.centres)))
    return Interval.around(dot(u.centres, v.centres), radius, u.scale * v.scale)
