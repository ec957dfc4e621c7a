"""This module computes sums of products of columns, with many products per multiplication.

Lay a row's entries side by side in one long integer, a₀ + a₁·2ʷ + a₂·2²ʷ + …. Multiples and sums of
such integers act on every field at once, and as long as each result fits its w bits, it can be read
back. The loops over entries then run inside the interpreter's integer arithmetic.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...data.column import Numbers
from ...support.progress import report
from ..integers import dot

# Columns are packed this many at a time. The cost grows with the square of that number, and a
# larger one saves little in the multiplications.
_PACKED_COLUMNS = 17
# Packing doubles the digits to multiply. With longer numbers, that costs more than it saves.
_MOST_PACKED_BITS = 300


def cross_products(left: Sequence[Numbers], right: Sequence[Numbers]) -> list[list[int]]:
    """Return rows in which row i holds Σ leftᵢ·rightⱼ for j = 0 … i, using only the numerators.

    `right` holds the columns of `left`, each times the weights if there are any. An extra last row
    holds Σ rightⱼ. Packing stops at the first column of long numbers, so it is quickest to give
    the columns in rising order of their `bits`.

    >>> columns = [Numbers.of([1, 2]), Numbers.of([3, -4])]
    >>> cross_products(columns, columns)
    [[5], [-5, 25], [3, -1]]
    """
    short = next((j for j, each in enumerate(left) if each.bits > _MOST_PACKED_BITS), len(left))
    *rows, totals = _packed_products(left[:short], right[:short])
    for i in range(short, len(left)):
        report(f"summing: column {i + 1} of {len(left)}")
        rows.append([dot(left[i].numerators, each.numerators) for each in right[: i + 1]])
        totals.append(sum(right[i].numerators))
    return [*rows, totals]


def _packed_products(left: Sequence[Numbers], right: Sequence[Numbers]) -> list[list[int]]:
    """Return the `cross_products` of columns whose numbers are short enough to pack."""
    rows: list[list[int]] = [[] for _ in range(len(left) + 1)]
    if not left:
        return rows
    # A column's Euclidean length is below 2^bits, so by Cauchy and Schwarz,
    # |Σ a·b| < 2^(a.bits + b.bits). One more bit holds the sign.
    bits_of_ones = len(left[0]).bit_length()
    headroom = max(bits_of_ones, *(column.bits for column in left)) + 1
    if len(left) == 2 and left == right:
        return _of_two_columns(left[0], left[1], width=2 * headroom)
    for start in range(0, len(right), _PACKED_COLUMNS):
        stop = min(start + _PACKED_COLUMNS, len(right))
        packed = right[start].numerators
        widths: list[int] = []
        # Row j of the result needs the right columns only up to j, so pack one more for each row.
        for j in range(start, stop):
            if offset := sum(widths):
                packed = [low + (high << offset) for low, high in zip(packed, right[j].numerators)]
            widths.append(right[j].bits + headroom)
            rows[j] += _unpack(dot(left[j].numerators, packed), widths)
        for i in range(stop, len(left)):
            rows[i] += _unpack(dot(left[i].numerators, packed), widths)
        rows[-1] += _unpack(sum(packed), widths)
        if stop < len(right):
            report(f"summing: column {stop} of {len(right)}")
    return rows


def _of_two_columns(a: Numbers, b: Numbers, width: int) -> list[list[int]]:
    """Return the `cross_products` of a line's unweighted x and y, by one multiplication a row.

    The square of a + b·2ʷ has the three fields a², 2ab and b².
    """
    packed = [low + (high << width) for low, high in zip(a.numerators, b.numerators)]
    aa, twice_ab, bb = _unpack(dot(packed, packed), [width] * 3)
    return [[aa], [twice_ab // 2, bb], _unpack(sum(packed), [width] * 2)]


def _unpack(packed: int, widths: Sequence[int]) -> list[int]:
    """Split a packed integer into its signed fields, with the least significant first."""
    fields = []
    for width in widths:
        half = 1 << (width - 1)
        # Adding half its range makes the lowest field at least 0, so that a mask can cut it out.
        packed += half
        fields.append((packed & (2 * half - 1)) - half)
        packed >>= width
    return fields
