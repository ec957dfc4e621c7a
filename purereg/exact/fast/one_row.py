"""This module computes the sums of a single row, without the cost of setting up a batch."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations_with_replacement, starmap
from operator import mul

from ...data.column import Numbers
from ..sums import Key, Sums, pair_of


def outer_product(keys: tuple[Key, ...], row: Numbers) -> Sums[Key]:
    """Return the sums of one row, which has a value for each key.

    >>> outer_product(("b", "a"), Numbers.of([1, 2])).products
    {('b', 'b'): 1, ('a', 'b'): 2, ('a', 'a'): 4}
    """
    products = starmap(mul, combinations_with_replacement(row.numerators, 2))
    return Sums.reduced(dict(zip(_pairs(keys), products)), row.denominator**2)


@lru_cache(maxsize=8)
def _pairs(keys: tuple[Key, ...]) -> list[tuple[Key, Key]]:
    return list(starmap(pair_of, combinations_with_replacement(keys, 2)))
