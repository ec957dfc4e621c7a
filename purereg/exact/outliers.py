"""Summing apart the few rows that would make every other row's integers long.

A column has one denominator, so a single cell of 1e-300 adds a thousand bits to all its numerators,
and one of 1e300 widens the packed fields as much. Sums over rows can be taken in any groups. With
such rows in a group of their own, the others reduce to short integers again.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import gcd

from ..data.column import Numbers

# A value is an outlier if it is this many bits longer or shorter than its column's median.
_FAR_BITS = 100


def row_groups(columns: Iterable[Numbers], rows: int) -> tuple[list[int], list[int]] | None:
    """The ordinary rows and those with an outlier, if these are few enough to be worth parting.

    >>> row_groups([Numbers.of([5, 0, 7, 10**300, 6, 8, 9, 4])], 8)
    ([0, 1, 2, 4, 5, 6, 7], [3])
    """
    outlying: set[int] = set()
    for column in columns:
        if column.bits > _FAR_BITS:
            outlying.update(_outliers(column))
    if not 0 < len(outlying) <= rows // 4:
        return None
    ordinary = [row for row in range(rows) if row not in outlying]
    return ordinary, sorted(outlying)


def _outliers(column: Numbers) -> list[int]:
    """Their rows. A 0 is no outlier, since it costs nothing."""
    lengths = list(map(int.bit_length, column.numerators))
    distinct = set(lengths) - {0}
    if not distinct or max(distinct) - min(distinct) <= _FAR_BITS:
        return []
    in_order = sorted(filter(None, lengths))
    median = in_order[len(in_order) // 2]
    return [row for row, bits in enumerate(lengths) if bits and abs(bits - median) > _FAR_BITS]


def in_lowest_terms(column: Numbers, rows: Sequence[int]) -> Numbers:
    """These rows of the column, over their least denominator.

    >>> part = in_lowest_terms(Numbers.of([500, 1, 1500], 1000), [0, 2])
    >>> part.numerators, part.denominator
    ([1, 3], 2)
    """
    numerators = [column.numerators[row] for row in rows]
    common = gcd(column.denominator, *numerators)
    if common > 1:
        numerators = [top // common for top in numerators]
    return Numbers.of(numerators, column.denominator // common)
