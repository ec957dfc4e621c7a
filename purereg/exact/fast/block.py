"""This module eliminates a diagonal block of A exactly, which leaves a small system to solve.

No row of X has two levels of one variable, so its dummy columns make a diagonal block Aₑₑ of XᵀX.
The subscript e marks those eliminated columns, and r marks the `rest`. In that order,

    A = | Aₑₑ  Aₑᵣ |      and the Schur complement is      Ã = Aᵣᵣ − AᵣₑAₑₑ⁻¹Aₑᵣ.
        | Aᵣₑ  Aᵣᵣ |

Reduce a vector x = (xₑ, xᵣ) to x̃ = xᵣ − AᵣₑAₑₑ⁻¹xₑ. Then

    Az = B   if and only if   Ãzᵣ = B̃  and  zₑ = Aₑₑ⁻¹(Bₑ − Aₑᵣzᵣ),
    xᵀA⁻¹y = xₑᵀAₑₑ⁻¹yₑ + x̃ᵀÃ⁻¹ỹ.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import gcd, lcm
from typing import NamedTuple

from ...data.column import rows_where
from ...support.progress import report
from ..integers import IntegerMatrix, Sparse, dense, divide_up, sparse, sparse_dot, submatrix
from ..interval import Enclosure, Interval
from ..sums import Sums

# A block saves nothing unless it has this many columns, and this share of all A's columns.
_FEWEST_COLUMNS = 16
_LEAST_SHARE = 0.2


def diagonal_columns(a: IntegerMatrix) -> list[int]:
    """Choose columns whose submatrix is diagonal and positive, trying the sparsest first.

    >>> diagonal_columns([[5, 2, 3], [2, 2, 0], [3, 0, 3]])
    [1, 2]
    """
    chosen = []
    excluded: set[int] = set()
    for j in sorted(range(len(a)), key=lambda j: a[j].count(0), reverse=True):
        if j not in excluded and a[j][j] > 0:
            chosen.append(j)
            excluded.update(rows_where(a[j]))
    return sorted(chosen)


def worthwhile_columns(a: IntegerMatrix) -> list[int]:
    """Return the `diagonal_columns`, or none if they are too few to save time."""
    if len(a) < _FEWEST_COLUMNS:
        return []
    columns = diagonal_columns(a)
    return columns if len(columns) >= max(_FEWEST_COLUMNS, _LEAST_SHARE * len(a)) else []


class _Pivot(NamedTuple):
    """This is one row of (Aₑₑ, Aₑᵣ), stored as a common `factor` times smaller integers."""

    factor: int
    diagonal: int
    beside: Sparse
    """This is the row of Aₑᵣ, indexed by position in `DiagonalBlock.rest`."""

    @staticmethod
    def of(diagonal: int, beside: Sequence[int]) -> _Pivot:
        factor = gcd(diagonal, *beside)
        shorter = {place: entry // factor for place, entry in sparse(beside).items()}
        return _Pivot(factor, diagonal // factor, shorter)

    def explained(self) -> Sums[int]:
        """Return this row's part of AᵣₑAₑₑ⁻¹Aₑᵣ."""
        pairs = combinations_with_replacement(self.beside.items(), 2)
        products = {(i, j): left * right * self.factor for (i, left), (j, right) in pairs}
        return Sums.reduced(products, self.diagonal)

    def unknown(self, b: int, rest: Enclosure) -> tuple[int, int]:
        """Return this row's entry of zₑ times the scale of zᵣ, as a numerator and a denominator."""
        taken = sparse_dot(rest.centres, self.beside)
        return b * rest.scale - self.factor * taken, self.factor * self.diagonal

    def radius(self, rest: Enclosure) -> int:
        """Bound the error that the radii of zᵣ cause in this row's entry of zₑ, rounding up."""
        return divide_up(rest.radius_along(self.beside), self.diagonal)


class DiagonalBlock:
    """This eliminates some columns of A whose submatrix Aₑₑ is diagonal.

    >>> block = DiagonalBlock([[6, 2, 3], [2, 4, 0], [3, 0, 6]], [1, 2])
    >>> block.rest, block.complement, block.denominator  # 6 − 2²/4 − 3²/6 = 7/2.
    ([0], [[7]], 2)
    """

    def __init__(self, a: IntegerMatrix, columns: Sequence[int]) -> None:
        self.size = len(a)
        self.diagonal = [row[j] for j, row in enumerate(a)]
        self.rest = sorted(set(range(len(a))).difference(columns))
        self._places = {column: place for place, column in enumerate(self.rest)}
        self._pivots = {j: _Pivot.of(a[j][j], [a[j][k] for k in self.rest]) for j in columns}
        self.denominator = lcm(*(pivot.diagonal for pivot in self._pivots.values()))
        self.complement = self._complement(submatrix(a, self.rest))
        """This is Ã times the denominator."""

    @staticmethod
    def find(a: IntegerMatrix) -> DiagonalBlock | None:
        """Return a block that is worth eliminating, if A has one."""
        columns = worthwhile_columns(a)
        return DiagonalBlock(a, columns) if columns else None

    def _complement(self, a_rr: IntegerMatrix) -> list[list[int]]:
        explained = self._explained(list(self._pivots.values()))
        lift = self.denominator // explained.denominator
        return [
            [entry * self.denominator - part * lift for entry, part in zip(row, parts)]
            for row, parts in zip(a_rr, explained.matrix(range(len(a_rr))))
        ]

    def _explained(self, pivots: Sequence[_Pivot], before: int = 0) -> Sums[int]:
        """Return AᵣₑAₑₑ⁻¹Aₑᵣ over these rows. Adding by halves keeps most denominators short."""
        if len(pivots) == 1:
            report(f"solving: level {before + 1} of {len(self._pivots)}")
            return pivots[0].explained()
        half = len(pivots) // 2
        first = self._explained(pivots[:half], before)
        return first + self._explained(pivots[half:], before + half)

    def reduced(self, x: Sparse) -> tuple[dict[int, int], int]:
        """Return the numerators of x̃, and their denominator, which divides `self.denominator`."""
        own = [(self._pivots[j], value) for j, value in x.items() if j in self._pivots]
        denominator = lcm(*(pivot.diagonal for pivot, _ in own))
        tops = {self._places[j]: value * denominator for j, value in x.items() if j in self._places}
        for pivot, value in own:
            multiple = value * (denominator // pivot.diagonal)
            for place, entry in pivot.beside.items():
                tops[place] = tops.get(place, 0) - multiple * entry
        return tops, denominator

    def within(self, x: Sparse, y: Sparse) -> Interval:
        """Return xₑᵀAₑₑ⁻¹yₑ, as a single point."""
        shared = [j for j in x if j in y and j in self._pivots]
        denominator = lcm(*(self.diagonal[j] for j in shared))
        top = sum(x[j] * y[j] * (denominator // self.diagonal[j]) for j in shared)
        return Interval.around(top, 0, denominator)

    def expanded(self, b: Sequence[int], rest: Enclosure) -> Enclosure:
        """Return bounds on all of z from those on zᵣ, rounded outward to the same scale."""
        centres = [0] * self.size
        radii = [0] * self.size
        for place, j in enumerate(self.rest):
            centres[j], radii[j] = rest.centres[place], rest.radii[place]
        for j, pivot in self._pivots.items():
            top, bottom = pivot.unknown(b[j], rest)
            centres[j] = top // bottom
            radii[j] = pivot.radius(rest) + 1  # That division moved the centre by under 1.
        return Enclosure(centres, radii, rest.scale)

    def expanded_exactly(self, b: Sequence[int], rest: Enclosure) -> Enclosure:
        """Return all of z, from the exact zᵣ."""
        own = {j: Fraction(*pivot.unknown(b[j], rest)) for j, pivot in self._pivots.items()}
        lift = lcm(*(value.denominator for value in own.values()))
        centres = [0] * self.size
        for j, centre in zip(self.rest, rest.centres):
            centres[j] = centre * lift
        for j, value in own.items():
            centres[j] = value.numerator * (lift // value.denominator)
        return Enclosure(centres, [0] * self.size, rest.scale * lift)

    def null_vector(self, rest: Sparse) -> Sparse:
        """Return a multiple of the z with Az = 0, from a zᵣ with Ãzᵣ = 0."""
        exact = Enclosure(dense(rest, len(self.rest)), [0] * len(self.rest), 1)
        return sparse(self.expanded_exactly([0] * self.size, exact).centres)
