"""This module holds a batch's X by columns, since Xw is far quicker that way than row by row."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import lcm

from ...data.column import Numbers, Split
from ...support.caching import cached
from ..integers import Sparse, sparse, sparse_dot
from ..interval import Enclosure
from ..real import RealVector
from .combination import Combination

# Bounds that agree in this many leading bits round to two different floats in only about one
# row in a thousand.
_NARROW_BITS = 64

NO_TERM = -1
"""This is the position of a column that has no coefficient, such as a baseline's."""


@dataclass
class BatchMatrix:
    """This is the matrix X of one batch, by columns. Each is keyed by its term's position in w.

    >>> X = BatchMatrix(rows=2, constant=0, unsplit={1: Numbers.of([3, 5])}, splits=[])
    >>> X.times({0: 1, 1: 4})
    [13, 21]
    """

    rows: int
    constant: int
    """This is the position of the column of ones."""
    unsplit: Mapping[int, Numbers]
    """These are the ordinary columns."""
    splits: Sequence[Split[int]]
    """Each split packs columns, such as one variable's dummies, that share no nonzero row."""

    @cached
    def denominator(self) -> int:
        """Return the common denominator of all the columns."""
        columns = [*self.unsplit.values(), *(split.values for split in self.splits)]
        return lcm(*(column.denominator for column in columns))

    def times(self, factors: Sparse) -> list[int]:
        """Return the product of X and these factors, times `denominator`."""
        unit = self.denominator
        totals = [factors.get(self.constant, 0) * unit] * self.rows
        for j, column in self.unsplit.items():
            if factor := factors.get(j, 0) * (unit // column.denominator):
                totals = [total + factor * x for total, x in zip(totals, column.numerators)]
        for split in self.splits:
            lift = unit // split.values.denominator
            by_code = [factors.get(j, 0) * lift for j in split.keys]
            if any(by_code):
                rows = zip(totals, split.codes, split.values.numerators)
                totals = [total + by_code[code] * x for total, code, x in rows]
        return totals

    def combination(self, coefficients: RealVector) -> Combination:
        """Return bounds on Xw (equation M1), where w is `coefficients`."""
        w = coefficients.at(0)
        radius = self._radius(w)
        # If the terms nearly cancel, as in the residuals of a close fit, w needs more bits.
        if radius << _NARROW_BITS > abs(sparse_dot(w.centres, self.vector(0))):
            w = coefficients.at(1)
            radius = self._radius(w)
        return Combination(self.times(sparse(w.centres)), radius, w.scale * self.denominator)

    def _radius(self, w: Enclosure) -> int:
        """Bound the error that the radii of w cause in any row of Xw, times `denominator`."""
        unit, radii = self.denominator, sparse(w.radii)
        radius = radii.get(self.constant, 0) * unit
        # No numerator of a column reaches 2^bits.
        for j, column in self.unsplit.items():
            radius += radii.get(j, 0) * (unit // column.denominator) << column.bits
        for split in self.splits:
            widest = max(radii.get(j, 0) for j in split.keys)
            radius += widest * (unit // split.values.denominator) << split.values.bits
        return radius

    @cached
    def vectors(self) -> list[dict[int, int]]:
        """Return each row of X as a sparse vector, times `denominator`."""
        unit = self.denominator
        start = {} if self.constant == NO_TERM else {self.constant: unit}
        vectors = [start.copy() for _ in range(self.rows)]
        for j, column in self.unsplit.items():
            for vector, value in zip(vectors, column.over(unit)):
                if value:
                    vector[j] = value
        for split in self.splits:
            for vector, code, value in zip(vectors, split.codes, split.values.over(unit)):
                if value and split.keys[code] != NO_TERM:
                    vector[split.keys[code]] = value
        return vectors

    def vector(self, i: int) -> dict[int, int]:
        """Return row i of X as a sparse vector, times `denominator`, without making the others."""
        unit = self.denominator
        of_splits = {split.keys[split.codes[i]]: split.values for split in self.splits}
        vector = {self.constant: unit}
        for j, column in (*self.unsplit.items(), *of_splits.items()):
            vector[j] = column.numerators[i] * (unit // column.denominator)
        return {j: value for j, value in vector.items() if value and j != NO_TERM}
